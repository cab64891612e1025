"""Draws what is under the grid lines: group colors, shading and an app's highlights."""

from ..app_board import draw_texture
from ..assets import sample_weighted
from ..sheet import blend_colors, expand_box
from .board import VariantBoard
from .paths import round_corners
from .puzzle import WINDOWS, map_cells_to_groups


def _draw_tiles(board: VariantBoard) -> None:
    rng, cell_size = board.rng, board.theme.cell_size
    gap = max(1, cell_size * rng.uniform(0.012, 0.035))
    background = board.sample_shade(rng.uniform(0.09, 0.18))
    board.cells = [expand_box(box, -gap) for box in board.cells]
    board.corner_radius = cell_size * rng.uniform(0.04, 0.16)
    for i in board.puzzle.cells:
        board.paint_cell(i, background)


def _color_groups(board: VariantBoard) -> None:
    puzzle, style = board.puzzle, board.style
    groups = puzzle.cages or puzzle.regions
    is_inset = style.cage_inset and board.rng.random() < 0.35
    for group, color in zip(groups, board.assign_group_colors(groups)):
        outlines = list(board.get_inset_outlines(group, style.cage_inset * board.theme.cell_size))
        if is_inset and len(outlines) == 1:
            mask = board.create_mask(group)
            mask.draw_polygon(
                round_corners(outlines[0], style.cage_corner_radius * board.theme.cell_size)
            )
            mask.paint_onto(board.sheet, color)
            continue
        for i in group:
            board.paint_cell(i, color)
        if style.boundary_style == "inset":
            mask = board.create_mask(group)
            width = board.get_line_width(max(0.035, style.thick_width / 2))
            for corners in board.get_inset_outlines(group, width / 2):
                mask.draw_line(round_corners(corners, 0), width, "square")
            mask.paint_onto(board.sheet, blend_colors(color, board.appearance.ink, 0.55))


def _shade_units(board: VariantBoard) -> None:
    rng, puzzle, style = board.rng, board.puzzle, board.style
    contrast = rng.triangular(0.07, 0.36, 0.14) + 0.14 * (style.line_style == "tiles")
    gray, tint, second_tint = (
        board.sample_shade(contrast, chroma_scale * rng.uniform(0.12, 0.6))
        for chroma_scale in (0, 1, 1)
    )
    mode = style.window_style or style.diagonal_style
    units = WINDOWS if style.window_style else puzzle.get_diagonals()
    colors = {"shaded": [gray], "tinted": [tint], "two-tints": [tint, second_tint]}
    default_color = rng.choice([gray, tint])
    for unit, color in zip(units, (colors | {"both": [default_color]}).get(mode, []) * 4):
        for i in unit:
            board.paint_cell(i, color)
    shaded = []
    if style.shading == "overlaps":
        corner_grid_cells = map_cells_to_groups(puzzle.grids[:2] + puzzle.grids[3:])
        shaded = [i for i in puzzle.grids[2] if i in corner_grid_cells]
    if style.shading == "boxes":
        first_box, extent, parity = puzzle.regions[0], puzzle.extent, rng.randrange(2)
        box_height, box_width = first_box[-1] // extent + 1, first_box[-1] % extent + 1
        shaded = [
            i
            for i in puzzle.cells
            if (i // extent // box_height + i % extent // box_width) % 2 == parity
        ]
        default_color = blend_colors(board.appearance.paper, default_color, 0.7)
    for i in shaded:
        board.paint_cell(i, default_color)


def _draw_highlights(board: VariantBoard) -> None:
    """Draw translucent highlights, through which the colors of regions and cages stay visible."""
    rng, theme, appearance, puzzle = board.rng, board.theme, board.appearance, board.puzzle
    user_colors = [board.sample_pastel(rng.uniform(0.1, 0.4)) for _ in range(rng.randint(1, 4))]
    for i in rng.sample(puzzle.cells, board.style.colored_cell_count):
        board.paint_cell(i, rng.choice(user_colors))
    selected, digits = rng.choice(puzzle.cells), board.state.get_digits()
    color = sample_weighted(
        rng, {appearance.accent: 6, appearance.ink: 1, board.sample_pastel(0.35): 3}
    )
    opacity = rng.uniform(0.1, 0.2) * (
        0.6 if color == appearance.ink or board.style.coloring else 1
    )
    selected_units = [unit for unit in puzzle.get_units() if selected in unit]
    highlighted_units = selected_units[: theme.highlighted_unit_count]
    if theme.selection and rng.random() < 0.2:
        highlighted_units += [cage for cage in puzzle.cages if selected in cage]
    for i in map_cells_to_groups(highlighted_units):
        board.paint_cell(i, color, opacity)
    for i in board.text_styles if theme.same_digit_highlight in ("background", "disc") else []:
        if digits[i] == digits[selected]:
            board.paint_cell(
                i, color, 1.8 * opacity, "disc" if theme.same_digit_highlight == "disc" else "fill"
            )
    if theme.selection == "frame":
        board.paint_cell(selected, rng.choice([appearance.accent, appearance.error]), shape="frame")
    elif theme.selection:
        board.paint_cell(
            selected, color, 2 * opacity, "disc" if theme.selection == "disc" else "fill"
        )
    for i in puzzle.cells:
        if board.state.entries[i] not in (0, puzzle.solution[i]):
            if theme.error_style in ("ink", "both"):
                board.set_digit_color(i, appearance.error)
            if theme.error_style in ("background", "both"):
                board.paint_cell(i, appearance.error, 0.25)


def draw_backgrounds(board: VariantBoard) -> None:
    for i in board.puzzle.cells:
        board.paint_cell(i, board.appearance.paper)
    if board.style.line_style == "tiles":
        _draw_tiles(board)
    if board.style.coloring:
        _color_groups(board)
    _shade_units(board)
    if {"background", "disc"} & set(board.theme.cues):
        opacity = 0.05 + 0.1 * board.theme.cue_strength
        shape = "fill" if "background" in board.theme.cues else "disc"
        for i in board.puzzle.cells:
            if board.state.givens[i]:
                board.paint_cell(i, board.appearance.ink, opacity, shape)
    if board.theme.background in ("textured", "gradient"):
        draw_texture(board)
    if not board.style.is_on_paper:
        _draw_highlights(board)
