"""Draws quadruples, and the symbols of unsupported constraints on the vertices of the lattice."""

from dataclasses import replace

from ..assets import TextStyle, sample_weighted
from .board import Clue, VariantBoard
from .cages import measure_text_width
from .edge_marks import draw_dot
from .paths import create_polygon
from .puzzle import Constraint

# The most digits in one row of a quadruple.
ROW_LENGTH_WEIGHTS = {2: 72, 3: 8, 4: 20}


def _get_vertex(board: VariantBoard, constraint: Constraint) -> complex:
    return board.puzzle.get_position(max(constraint.cells))


def _draw_quadruples(board: VariantBoard) -> None:
    rng, cell_size, paper = board.rng, board.theme.cell_size, board.appearance.paper
    radius = cell_size * rng.triangular(0.25, 0.42, 0.33)
    width = board.get_line_width(rng.uniform(0.012, 0.045))
    outline = board.sample_mark_color(rng.choice([1, rng.uniform(0.4, 1)]), 0.25)
    color = rng.choice([board.appearance.ink, board.sample_mark_color(rng.uniform(0.7, 1), 0.5)])
    fill = rng.choice([paper, paper, paper, board.sample_mark_color(rng.uniform(0.04, 0.18), 0.5)])
    full_style = TextStyle(board.sample_clue_font(), radius * rng.uniform(0.42, 0.62), color)
    row_length, line_spacing = sample_weighted(rng, ROW_LENGTH_WEIGHTS), rng.uniform(1.15, 1.4)
    separator = rng.choice(["", "", " "]) if row_length == 2 else ""
    is_short_row_first, max_row_width = rng.random() < 0.3, rng.uniform(1.55, 1.9)  # in radii
    for quadruple in board.puzzle.get_constraints("quadruple"):
        vertex, digits = _get_vertex(board, quadruple), list(map(str, quadruple.digits))
        center = board.get_point(vertex)
        draw_dot(board, center, radius, fill, outline, width)
        split = len(digits) - 2 if is_short_row_first else 2
        groups = [digits] if len(digits) <= row_length else [digits[:split], digits[split:]]
        rows = [separator.join(group) for group in groups]
        text_width = max(measure_text_width(full_style, row) for row in rows)
        scale = min(1, (max_row_width if len(rows) == 1 else 1.25) * (radius - width) / text_width)
        text_style = replace(full_style, height=scale * full_style.height)
        spacing = line_spacing * text_style.height
        for k, row in enumerate(rows):
            y = center.imag + (k - (len(rows) - 1) / 2) * spacing
            text_style.draw_text(board.sheet, (center.real, y), row)
        size = complex(scale * text_width, text_style.height + (len(rows) - 1) * spacing)
        start, end = vertex - size / cell_size / 2, vertex + size / cell_size / 2
        text_box = start.real, start.imag, end.real, end.imag
        board.clues.append(Clue("quadruple", vertex, "\n".join(rows), text_box))


def _draw_unknown_marks(board: VariantBoard) -> None:
    rng, paper, ink = board.rng, board.appearance.paper, board.appearance.ink
    symbol = rng.choice(["dot", "checker", "diamond", "cross"])
    radius, width = board.theme.cell_size * rng.uniform(0.13, 0.22), board.get_line_width(0.03)
    color = board.sample_mark_color(rng.uniform(0.4, 1), 0.5)
    for constraint in board.puzzle.get_constraints("unknown-vertex"):
        center = board.get_point(_get_vertex(board, constraint))
        if symbol == "dot":
            draw_dot(board, center, radius, rng.choice([paper, color]), ink, width)
            continue
        with board.paint([center], 1.3 * radius, color) as mask:
            if symbol == "diamond":
                mask.draw_polygon(create_polygon(center, 1.2 * radius, 4))
            for corner in create_polygon(center, radius * (1 + 1j), 4) * (symbol == "cross"):
                mask.draw_line([center, corner], 1.5 * width)
            for offset in (radius * (0.5 + 0.5j), radius * (-0.5 - 0.5j)) * (symbol == "checker"):
                mask.draw_polygon(create_polygon(center + offset, offset, 4))


def draw_vertex_marks(board: VariantBoard) -> None:
    if board.puzzle.get_constraints("quadruple"):
        _draw_quadruples(board)
    if board.puzzle.get_constraints("unknown-vertex"):
        _draw_unknown_marks(board)
