"""Prints a classic grid and its givens on a sheet."""

from dataclasses import dataclass
from random import Random

from .puzzles import PuzzleState
from .scene import Box, Color, GridLabel, Point, get_corners
from .sheet import BLACK, PAPER_COLORS, PRINT_FONTS, SANS, Sheet, get_box_point, get_cell_box

SHADED_CELLS = {
    "boxes": [i for i in range(81) if (i // 27 + i % 9 // 3) % 2],
    "diagonals": [i for i in range(81) if i // 9 in (i % 9, 8 - i % 9)],
    "chequers": list(range(0, 81, 2)),
    "all": list(range(81)),
}


@dataclass
class PrintStyle:
    """A publisher's typography and colors. Lengths are fractions of the cell size."""

    font: str = SANS
    digit_height: float = 0.52
    thin_width: float = 0.02
    thick_width: float = 0.06
    border_width: float = 0.07
    paper: Color = PAPER_COLORS[0]
    ink: Color = BLACK
    digit_color: Color | None = None
    tint: Color | None = None
    shading: str = "boxes"  # a key of SHADED_CELLS, or "givens"
    dashes_per_cell: int = 0  # of the thin lines; 0 makes them solid
    digit_center: Point = (0.5, 0.5)


def sample_basic_style(rng: Random) -> PrintStyle:
    thick = rng.uniform(0.045, 0.08)
    return PrintStyle(
        font=rng.choice(PRINT_FONTS),
        digit_height=rng.uniform(0.44, 0.62),
        thin_width=rng.uniform(0.014, 0.03),
        thick_width=thick,
        border_width=thick * rng.uniform(1, 1.4),
        paper=rng.choice(PAPER_COLORS),
    )


def print_grid(
    sheet: Sheet, box: Box, state: PuzzleState, style: PrintStyle, caption: str = ""
) -> None:
    """Print the givens of `state` in `box`, with `caption` above, and append to `sheet.grids`."""
    cell_size = (box[2] - box[0]) / 9
    given_cells = [i for i in range(81) if state.givens[i]]
    if style.tint:
        for i in SHADED_CELLS.get(style.shading, given_cells):
            sheet.fill_box(get_cell_box(box, i), style.tint)
    thin = max(1, round(style.thin_width * cell_size))
    if style.dashes_per_cell:
        sheet.draw_dashed_lines(box, thin, sheet.ink, style.dashes_per_cell)
    else:
        sheet.draw_inner_lines(box, 9, 9, thin)
    sheet.draw_inner_lines(box, 3, 3, max(2, round(style.thick_width * cell_size)))
    if style.border_width:
        sheet.draw_border(box, max(2, round(style.border_width * cell_size)))
    for i, text in ({i: str(state.givens[i]) for i in given_cells} | state.signs).items():
        center = get_box_point(get_cell_box(box, i), *style.digit_center)
        sheet.draw_text(center, text, style.font, style.digit_height * cell_size, style.digit_color)
    if caption:
        height = max(15, 0.36 * cell_size)
        sheet.draw_text((get_box_point(box)[0], box[1] - 1.5 * height), caption, style.font, height)
    sheet.grids.append(GridLabel(state, get_corners(box), caption or None))


def create_solution_state(state: PuzzleState) -> PuzzleState:
    """Return the state of a printed solution, in which every cell has a given or a sign."""
    givens = [
        0 if i in state.signs else state.givens[i] or digit
        for i, digit in enumerate(state.solution)
    ]
    return PuzzleState(givens, state.solution, [0] * 81, {}, state.signs)
