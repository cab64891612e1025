"""Draws odd and even cells, and the symbols of unsupported constraints on single cells."""

from ..assets import sample_weighted
from ..sheet import blend_colors
from .board import VariantBoard
from .path_marks import draw_arrow_head
from .paths import create_chevron, create_polygon, normalize, round_corners

ODD_STYLE_WEIGHTS = {"solid": 78, "outlined": 8, "ring": 14}
EVEN_STYLE_WEIGHTS = {"solid": 72, "outlined": 8, "ring": 8, "cell": 12}
UNKNOWN_SYMBOL_WEIGHTS = {"minimum": 3, "maximum": 3, "polygon": 3, "arrow": 1.5, "star": 1}


def _draw_parity_marks(board: VariantBoard) -> None:
    rng, cell_size = board.rng, board.theme.cell_size
    contrast = rng.triangular(0.14 if board.style.is_photographed else 0.1, 0.45, 0.2)
    radius, is_colored = cell_size * rng.triangular(0.27, 0.45, 0.38), rng.random() < 0.25
    color = board.sample_mark_color(contrast, is_colored)
    outline_width = board.get_line_width(rng.uniform(0.02, 0.06))
    outline_color = board.sample_mark_color(rng.uniform(0.45, 1), is_colored)
    corner_radius = cell_size * rng.choice([0, 0, rng.uniform(0.03, 0.15)])
    for mark_type, weights in (("odd", ODD_STYLE_WEIGHTS), ("even", EVEN_STYLE_WEIGHTS)):
        style = sample_weighted(rng, weights)
        if style == "cell" and (board.style.coloring or board.style.shading or board.puzzle.rules):
            style = "solid"
        layers = [(color, 0.0)] if style == "solid" else [(outline_color, 0.0)]
        if style in ("outlined", "ring"):
            layers.append((color if style == "outlined" else board.appearance.paper, outline_width))
        for constraint in board.puzzle.get_constraints(mark_type):
            center = board.get_cell_center(constraint.cells[0])
            if style == "cell":
                board.paint_cell(constraint.cells[0], board.appearance.ink, contrast)
                continue
            for layer_color, inset in layers:
                with board.paint([center], radius, layer_color) as mask:
                    if mark_type == "odd":
                        mask.draw_disc(center, radius - inset)
                    else:
                        square = create_polygon(center, (0.94 * radius - inset) * (1 + 1j), 4)
                        mask.draw_polygon(round_corners(square, corner_radius))
        if rng.random() < 0.4:
            color = board.sample_mark_color(contrast, is_colored)


def _draw_unknown_symbols(board: VariantBoard) -> None:
    rng, cell_size = board.rng, board.theme.cell_size
    symbol = sample_weighted(rng, UNKNOWN_SYMBOL_WEIGHTS)
    color = board.sample_mark_color(rng.uniform(0.25, 0.9), 0.4)
    shade = blend_colors(board.appearance.paper, color, rng.choice([0, rng.uniform(0.2, 0.4)]))
    width, radius = (
        board.get_line_width(rng.uniform(0.02, 0.05)),
        rng.uniform(0.3, 0.46) * cell_size,
    )
    corner_count, is_filled = rng.choice([3, 4, 4, 5]), rng.random() < 0.5
    for constraint in board.puzzle.get_constraints("unknown-cell"):
        center = board.get_cell_center(constraint.cells[0])
        if symbol in ("minimum", "maximum"):
            board.paint_cell(constraint.cells[0], shade)
        with board.paint([center], 0.6 * cell_size, color, 0.6 if is_filled else 1) as mask:
            if symbol in ("minimum", "maximum"):
                for side in (1, 1j, -1, -1j):
                    sign = 1 if symbol == "maximum" else -1
                    tip = center + side * cell_size * (0.39 + 0.05 * sign)
                    chevron = create_chevron(tip, -sign * side * 0.15 * cell_size, 0.9)
                    mask.draw_line(chevron, width, "round")
            elif symbol == "arrow":
                vector = radius * normalize(rng.choice([1, 1 + 1j]) * 1j ** rng.randrange(4))
                mask.draw_line([center - vector, center + 0.7 * vector], 2 * width)
                draw_arrow_head(mask, center + 0.7 * vector, -0.8 * vector, 0.6, width, "filled")
            else:
                count = 10 if symbol == "star" else corner_count
                corners = create_polygon(center, -1j * radius, count)
                if symbol == "star":
                    corners[1::2] = [center + 0.45 * (point - center) for point in corners[1::2]]
                mask.draw_line(corners + corners[:1], width, "round")
                if is_filled:
                    mask.draw_polygon(corners)


def draw_cell_marks(board: VariantBoard) -> None:
    if board.puzzle.get_constraints("odd", "even"):
        _draw_parity_marks(board)
    if board.puzzle.get_constraints("unknown-cell"):
        _draw_unknown_symbols(board)
