"""Draws the thin lines, the boundaries of boxes and regions, and diagonals and windows."""

from ..assets import compute_luma, sample_weighted
from ..scene import Color
from .board import VariantBoard
from .paths import Path, round_corners, split_into_dashes
from .puzzle import WINDOWS
from .styles import DIAGONAL_LINE_STYLES


def _draw_thin_lines(board: VariantBoard) -> None:
    rng, style, cell_size = board.rng, board.style, board.theme.cell_size
    mask = board.create_mask()
    width = board.get_line_width(style.thin_width)
    contrast, gap_fraction = style.thin_contrast, rng.uniform(0.06, 0.25)
    dash_length = (
        max(2, cell_size * rng.uniform(0.06, 0.2)) if style.line_style == "dashed" else 1.2 * width
    )
    is_continuous = style.line_style == "solid" and board.puzzle.extent == board.puzzle.size
    for edge in (
        [[complex(x, board.ys[0]), complex(x, board.ys[-1])] for x in board.xs]
        + [[complex(board.xs[0], y), complex(board.xs[-1], y)] for y in board.ys]
        if is_continuous
        else board.get_boundary_edges([[i] for i in board.puzzle.cells])
    ):
        if style.line_style == "solid":
            mask.draw_line(edge, width, "square")
        elif style.line_style == "segments":
            gap = gap_fraction * (edge[1] - edge[0])
            mask.draw_line([edge[0] + gap, edge[1] - gap], width)
        else:
            for segment in split_into_dashes(
                edge, dash_length, max(2, 0.8 * dash_length, 1.5 * width), is_fitted=True
            ):
                mask.draw_line(segment, width)
    if rng.random() < 0.04:  # an ornament at each intersection
        radius, is_cross = cell_size * rng.uniform(0.03, 0.06), rng.random() < 0.5
        for cell in board.puzzle.cells:
            point = board.get_intersection(board.puzzle.get_position(cell))
            for arm in (2 * radius, 2j * radius) if is_cross else (0.01,):
                mask.draw_line(
                    [point - arm, point + arm], 2 * (width if is_cross else radius), "round"
                )
    ink = board.sample_shade(0.85, 0.4) if rng.random() < 0.15 else board.appearance.ink
    mask.paint_onto(
        board.sheet, ink, contrast if style.line_style == "solid" else max(contrast, 0.45)
    )


def _draw_dashed_boxes(board: VariantBoard) -> None:
    rng, mask = board.rng, board.create_mask()
    dash_length = max(2, board.theme.cell_size * rng.uniform(0.08, 0.25))
    for edge in board.get_boundary_edges(board.puzzle.regions):
        for segment in split_into_dashes(edge, dash_length, 0.8 * dash_length, is_fitted=True):
            mask.draw_line(segment, board.get_line_width(board.style.thin_width))
    mask.paint_onto(board.sheet, board.appearance.ink, rng.uniform(0.2, 0.55))


def _compute_relative_contrast(board: VariantBoard, color: Color) -> float:
    paper = compute_luma(board.appearance.paper)
    return (compute_luma(color) - paper) / (compute_luma(board.appearance.ink) - paper)


def _draw_boundaries(board: VariantBoard) -> None:
    rng, style, puzzle, appearance = board.rng, board.style, board.puzzle, board.appearance
    thin = board.get_line_width(style.thin_width)
    thin = round(thin) if style.is_pixel_aligned else thin
    ink = appearance.ink
    contrast = rng.choice([1, rng.uniform(min(1, style.thin_contrast + 0.4), 1)])
    if style.boundary_style == "coloured":
        ink, contrast = board.sample_shade(rng.uniform(0.6, 0.85), rng.uniform(0.4, 0.9)), 1
    # A boundary has at least 1.6 times the ink (width times contrast) of a thin line.
    contrast_ratio = style.thin_contrast / _compute_relative_contrast(board, ink)
    min_width = 1.6 * thin * max(1, contrast_ratio) + (
        0.5 if style.is_pixel_aligned or style.is_photographed else 0.2
    )
    width = (
        thin
        if style.boundary_style == "dark" or style.has_thin_walls
        else max(board.get_line_width(style.thick_width), min_width)
    )
    if style.cage_outline == "on-lines":
        contrast = rng.uniform(0.3, 0.42)
    has_gaps = (
        style.line_style == "tiles"
        and "jigsaw" not in puzzle.rules
        and style.cage_outline != "on-lines"
    )
    if has_gaps or style.boundary_style == "gap":
        ink = appearance.paper
        contrast = 1
        width = max(width, (0.06 + 0.05 * has_gaps) * board.theme.cell_size)
        width = min(width, 2 * (style.cage_inset or 1) * board.theme.cell_size)
    mask, cap = board.create_mask(), sample_weighted(rng, {"square": 75, "round": 15, "": 10})
    border = board.get_boundary_edges([puzzle.cells])
    has_walls = style.cage_outline == "walls"
    if has_walls or style.boundary_style not in ("", "inset"):
        for edge in board.get_boundary_edges(puzzle.cages if has_walls else puzzle.regions):
            if edge not in border:
                mask.draw_line(edge, width, cap)
    if style.border_width:
        # The border grows outwards, so the cells keep their size.
        border_width = style.border_width * width
        border_width = min(border_width, 0.2 * board.theme.cell_size)
        for corners in board.get_inset_outlines(puzzle.cells, min(0, width - border_width) / 2):
            mask.draw_line(round_corners(corners, 0), border_width, "square")
    mask.paint_onto(board.sheet, ink, contrast)


def _draw_unit_outlines(
    board: VariantBoard, paths: list[Path], width: float, opacity: float, is_dashed: bool
) -> None:
    rng = board.rng
    mask = board.create_mask(is_smooth=True)
    dash_length = board.theme.cell_size * rng.uniform(0.06, 0.25)
    for path in paths:
        for segment in (
            split_into_dashes(path, dash_length, 0.7 * dash_length) if is_dashed else [path]
        ):
            mask.draw_line(segment, width, "square" if len(path) > 2 and not is_dashed else "")
    mask.paint_onto(board.sheet, board.sample_mark_color(rng.uniform(0.45, 0.9), 0.7), opacity)


def _draw_extra_units(board: VariantBoard) -> None:
    rng, style, cell_size, size = board.rng, board.style, board.theme.cell_size, board.puzzle.size
    width, opacity = board.get_line_width(rng.uniform(0.012, 0.045)), rng.uniform(0.45, 1)
    if style.window_style in ("outlined", "both"):
        inset, radius = rng.choice([0, rng.uniform(0.06, 0.12)]), rng.choice([0, 0, 0.2])
        paths = [
            round_corners(outline, radius * cell_size)
            for window in WINDOWS
            for outline in board.get_inset_outlines(window, inset * cell_size)
        ]
        min_width = 0 if inset else board.get_line_width(3 * style.thin_width)
        _draw_unit_outlines(board, paths, max(1.5 * width, min_width), 1, rng.random() < 4 * inset)
    if style.diagonal_style in DIAGONAL_LINE_STYLES:
        endpoints = [
            (size + 0j, size * 1j) if cells[0] else (0j, size + size * 1j)
            for cells in board.puzzle.get_diagonals()
        ]
        paths = [list(map(board.get_intersection, pair)) for pair in endpoints]
        if style.diagonal_style == "band":
            width, opacity = cell_size * rng.uniform(0.08, 0.25), rng.uniform(0.25, 0.4)
        _draw_unit_outlines(board, paths, width, opacity, style.diagonal_style == "dashed")


def draw_grid_lines(board: VariantBoard) -> None:
    if board.style.line_style not in ("absent", "tiles"):
        _draw_thin_lines(board)
    if board.style.has_dashed_boxes:
        _draw_dashed_boxes(board)
    _draw_extra_units(board)
    _draw_boundaries(board)
