"""Photos of printed puzzles with handwritten entries and notes."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from .camera import photograph_sheet, sample_camera_settings
from .grid_printing import print_grid, sample_basic_style
from .handwriting import (
    BALLPOINT,
    BLACK_PEN,
    FAINT_PENCIL,
    FELT_PENS,
    PENCIL,
    Pen,
    Writer,
    draw_scribble,
    draw_strokes,
    sample_writer,
    write_digit,
)
from .newspaper import CELL_SIZE, NewspaperPage
from .puzzles import DIGITS, DigitChange, PuzzleState, generate_played_puzzle
from .scene import Box, Point, Scene
from .sheet import HANDWRITING_FONTS, Sheet, get_box_point, get_cell_box

ERASED_PEN = Pen((110, 108, 110), 0.13, 0.2, 0.6)
TICK = [(-0.08, 0.0), (-0.02, 0.08), (0.12, -0.12)]
DASH, DOT = [(-0.08, 0.03), (0.08, 0.0)], [(0.0, 0.0)]


@dataclass(frozen=True)
class PlayStyle:
    """How a player writes in a grid. The probabilities apply to each cell independently."""

    pens: list[Pen]
    filled_range: tuple[float, float] = (0.35, 0.9)
    note_probability: float = 0
    erasure_probability: float = 0
    scribble_probability: float = 0
    stale_note_probability: float = 0  # of old candidates beside an entry
    overwrite_probability: float = 0
    tick_probability: float = 0
    other_pen_probability: float = 0  # of using `pens[0]` instead of the writer's pen
    note_layout: str = "row"  # or "block", "corners", "stack", "center" or "large"
    max_note_count: int = 4  # a cell with more candidates gets no notes
    # The last three fields are fractions of the cell size.
    entry_height: float = 0  # 0 selects the writer's `digit_height`
    note_height: float = 0.22
    max_entry_offset: float = 0.07  # from the center of the cell


PLAY_STYLES = {
    "pen": PlayStyle([BALLPOINT]),
    "black-pen": PlayStyle([BLACK_PEN]),
    "pencil": PlayStyle([PENCIL]),
    "faint-pencil": PlayStyle([FAINT_PENCIL]),
    "felt-pen": PlayStyle(FELT_PENS),
    "finished": PlayStyle([BALLPOINT, BLACK_PEN, PENCIL], filled_range=(1, 1)),
    "candidates": PlayStyle([PENCIL, BALLPOINT], filled_range=(0, 0.3), note_probability=0.7),
    "erased": PlayStyle([PENCIL], erasure_probability=0.25),
    "scribbled-out": PlayStyle([BALLPOINT, BLACK_PEN], scribble_probability=0.1),
    "over-the-lines": PlayStyle(
        [BALLPOINT, BLACK_PEN, PENCIL], entry_height=0.78, max_entry_offset=0.13
    ),
    "handlike-font": PlayStyle([BALLPOINT, PENCIL]),
    "messy": PlayStyle(
        [PENCIL],
        filled_range=(0.2, 0.5),
        note_probability=0.4,
        erasure_probability=0.15,
        scribble_probability=0.05,
    ),
}
CASES = list(PLAY_STYLES)


def _sample_note_positions(rng: Random, play_style: PlayStyle, notes: list[int]) -> list[Point]:
    """Return the center of each digit in `notes`, in fractions of the cell."""
    height, count = play_style.note_height, len(notes)
    if play_style.note_layout == "row":
        slots = [divmod(k, 4) for k in range(count)]
        return [(0.18 + 0.21 * k, rng.uniform(0.21, 0.26) + 0.3 * line) for line, k in slots]
    if play_style.note_layout in ("block", "corners"):
        slot_indexes = (
            [digit - 1 for digit in notes]
            if play_style.note_layout == "block"
            else [0, 2, 6, 8][:count]
        )
        centers = [(0.2 + slot % 3 * 0.3, 0.2 + slot // 3 * 0.3) for slot in slot_indexes]
        return [(rng.gauss(x, 0.02), rng.gauss(y, 0.02)) for x, y in centers]
    if play_style.note_layout == "stack":
        x, step = rng.choice([0.2, 0.2, 0.5, 0.8]), min(1.15 * height, 0.85 / count)
        return [(rng.gauss(x, 0.02), 0.08 + (k + 0.5) * step) for k in range(count)]
    step = min(height * rng.uniform(0.7, 0.95), 0.88 / count)
    left, y = 0.5 - step * (count - 1) / 2, rng.gauss(0.5, 0.05)
    if play_style.note_layout == "large" and (count == 1 or rng.random() < 0.6):
        left, y = rng.uniform(0.06 + step / 2, left), 0.08 + height / 2
    return [(left + k * step, y + rng.gauss(0, 0.015)) for k in range(count)]


def _write_notes(
    sheet: Sheet, rng: Random, writer: Writer, play_style: PlayStyle, cell: Box, notes: list[int]
) -> None:
    for digit, position in zip(notes, _sample_note_positions(rng, play_style, notes)):
        height = play_style.note_height * (cell[3] - cell[1])
        write_digit(sheet, rng, writer, digit, get_box_point(cell, *position), height)


def _write_cell(
    sheet: Sheet, rng: Random, writer: Writer, play_style: PlayStyle, cell: Box, entry: int
) -> None:
    cell_size, max_offset = cell[3] - cell[1], play_style.max_entry_offset
    position = get_box_point(
        cell, 0.5 + rng.uniform(-max_offset, max_offset), 0.5 + rng.uniform(-max_offset, max_offset)
    )
    height = cell_size * (play_style.entry_height or writer.digit_height)
    if rng.random() < play_style.erasure_probability:
        write_digit(
            sheet,
            rng,
            writer.replace_pen(ERASED_PEN),
            rng.choice(DIGITS),
            get_box_point(cell),
            height,
        )
    if rng.random() < play_style.scribble_probability:
        scribble_center, scribble_height = (
            (get_box_point(cell, 0.27, 0.36), 0.42 * cell_size) if entry else (position, height)
        )
        write_digit(sheet, rng, writer, rng.choice(DIGITS), scribble_center, scribble_height)
        draw_scribble(sheet, rng, writer.pen, scribble_center, scribble_height)
        position, height = get_box_point(cell, 0.7, 0.6), cell_size / 2
    if not entry:
        return
    write_digit(sheet, rng, writer, entry, position, height)
    # The entry is drawn heavily over a fainter digit.
    if rng.random() < play_style.overwrite_probability:
        pen = writer.pen
        light_pen = replace(pen, opacity=pen.opacity * rng.uniform(0.4, 0.7), width=0.8 * pen.width)
        write_digit(sheet, rng, writer.replace_pen(light_pen), rng.choice(DIGITS), position, height)
        heavy_writer = writer.replace_pen(replace(pen, width=1.3 * pen.width))
        seed = rng.random()
        for x in (position[0], position[0] + 1.5):
            write_digit(sheet, Random(seed), heavy_writer, entry, (x, position[1]), height)
    if rng.random() < play_style.stale_note_probability:
        notes = sorted({entry, *rng.sample(DIGITS, rng.randint(1, 2))})
        layout = play_style.note_layout if play_style.note_layout in ("block", "corners") else "row"
        small_note_style = replace(
            play_style, note_layout=layout, note_height=min(play_style.note_height, 0.25)
        )
        _write_notes(sheet, rng, writer, small_note_style, cell, notes)


def _draw_tick(sheet: Sheet, rng: Random, pen: Pen, cell: Box) -> None:
    """Draw a tick, a dash or up to three dots away from the center of `cell`."""
    cell_size, shape = cell[3] - cell[1], rng.choice([TICK, DASH, DOT, DOT])
    for _ in range(rng.randint(1, 3) if shape is DOT else 1):
        position = get_box_point(cell, rng.choice([0.18, 0.8]), rng.uniform(0.18, 0.82))
        stroke = np.array(shape) * cell_size * rng.uniform(0.7, 1.3) + position
        draw_strokes(
            sheet, rng, pen, [stroke], pen.width * cell_size * (0.9 if shape is DOT else 0.5)
        )


def fill_cells(
    sheet: Sheet,
    rng: Random,
    cells: list[Box],
    state: PuzzleState,
    play_style: PlayStyle,
    writer: Writer,
) -> None:
    """Write the entries and notes of `state` into the boxes `cells`.

    Notes longer than `play_style.max_note_count` are removed from `state`. Each cell has its own
    seed, so changing one entry does not alter the others.
    """
    state.notes = {
        i: notes for i, notes in state.notes.items() if len(notes) <= play_style.max_note_count
    }
    for i, cell in enumerate(cells):
        cell_rng, cell_writer = Random(rng.random()), writer
        if (
            play_style.other_pen_probability
            and cell_rng.random() < play_style.other_pen_probability
        ):
            cell_writer = writer.replace_pen(play_style.pens[0])
        if i in state.notes:
            _write_notes(sheet, cell_rng, cell_writer, play_style, cell, state.notes[i])
        elif not state.givens[i]:
            _write_cell(sheet, cell_rng, cell_writer, play_style, cell, state.entries[i])
        if cell_rng.random() < play_style.tick_probability:
            _draw_tick(sheet, cell_rng, cell_writer.pen, cell)


def fill_grid(
    sheet: Sheet,
    rng: Random,
    box: Box,
    state: PuzzleState,
    play_style: PlayStyle,
    writer: Writer | None = None,
) -> None:
    writer = writer or sample_writer(rng, rng.choice(play_style.pens))
    fill_cells(sheet, rng, [get_cell_box(box, i) for i in range(81)], state, play_style, writer)


def draw_case(case: str, rng: Random, change: DigitChange | None = None) -> Scene:
    play_style, style = PLAY_STYLES[case], sample_basic_style(rng)
    if case == "handlike-font":
        style = replace(style, font=rng.choice(HANDWRITING_FONTS))
    state = generate_played_puzzle(
        rng, rng.uniform(*play_style.filled_range), play_style.note_probability, change
    )
    page = NewspaperPage(Sheet(13 * CELL_SIZE, 16 * CELL_SIZE, style.paper), CELL_SIZE)
    page.draw_title(rng)
    print_grid(page.sheet, page.puzzle_box, state, style)
    fill_grid(page.sheet, rng, page.puzzle_box, state, play_style)
    return photograph_sheet(page.sheet, rng, sample_camera_settings(rng))
