"""Images of ruled grids that are not Sudoku, for testing false detections."""

import calendar
import math
from collections.abc import Callable
from functools import partial
from random import Random

from .camera import photograph_sheet, sample_camera_settings
from .newspaper import CELL_SIZE, NewspaperPage
from .scene import Box, Scene
from .sheet import (
    PAPER_COLORS,
    PRINT_FONTS,
    SANS,
    SANS_BOLD,
    WHITE,
    WIDE_SANS,
    WORDS,
    Sheet,
    blend_colors,
    get_box_point,
    get_cell_box,
)

SQUARED_PAPER_BLUE = (150, 180, 210)
KENKEN_SIGNS = ["x-/", "\N{MULTIPLICATION SIGN}\N{MINUS SIGN}\N{DIVISION SIGN}"]


def _draw_ruled_grid(sheet: Sheet, box: Box, columns: int, rows: int) -> list[Box]:
    sheet.draw_inner_lines(box, columns, rows, 2)
    sheet.draw_border(box, 4)
    return [get_cell_box(box, i, columns, rows) for i in range(columns * rows)]


def _get_height(cell: Box) -> float:
    return cell[3] - cell[1]


def draw_crossword(sheet: Sheet, rng: Random, box: Box, size: int = 13) -> None:
    cells = _draw_ruled_grid(sheet, box, size, size)
    black_cells = {i for i in range(size * size) if i // size % 2 and i % size % 2}
    for i in rng.sample(range(size * size), size // 2):
        black_cells |= {i, size * size - 1 - i}
    number = 0
    for i, cell in enumerate(cells):
        starts_across = (
            (i % size == 0 or i - 1 in black_cells)
            and i % size < size - 1
            and i + 1 not in black_cells
        )
        starts_down = (
            (i < size or i - size in black_cells)
            and i + size < len(cells)
            and i + size not in black_cells
        )
        if i in black_cells:
            sheet.fill_box(cell, sheet.ink)
        elif starts_across or starts_down:
            number += 1
            sheet.draw_text(
                get_box_point(cell, 0.05, 0.2), str(number), SANS, _get_height(cell) / 5, align=0
            )


def draw_table(sheet: Sheet, rng: Random, box: Box, shape: tuple[int, int] | None = None) -> None:
    columns, rows = shape or (rng.randint(5, 8), rng.randint(10, 14))
    sheet.fill_box(get_cell_box(box, 0, 1, rows), blend_colors(sheet.paper, sheet.ink, 0.2))
    for i, cell in enumerate(_draw_ruled_grid(sheet, box, columns, rows)):
        if i < columns or i % columns == 0:
            sheet.draw_text(get_box_point(cell), rng.choice(WORDS)[:4].title(), SANS_BOLD, 17)
        else:
            sheet.draw_text(
                get_box_point(cell), str(rng.randrange(10 ** rng.randint(1, 3))), SANS, 20
            )


def draw_times_table(sheet: Sheet, rng: Random, box: Box) -> None:
    font = rng.choice(PRINT_FONTS)
    for i, cell in enumerate(_draw_ruled_grid(sheet, box, 9, 9)):
        sheet.draw_text(
            get_box_point(cell), str((i // 9 + 1) * (i % 9 + 1)), font, 0.4 * _get_height(cell)
        )


def draw_word_search(sheet: Sheet, rng: Random, box: Box) -> None:
    font = rng.choice(PRINT_FONTS)
    for cell in _draw_ruled_grid(sheet, box, 9, 9):
        sheet.draw_text(
            get_box_point(cell), chr(ord("A") + rng.randrange(26)), font, _get_height(cell) / 2
        )


def draw_calendar(sheet: Sheet, rng: Random, box: Box) -> None:
    days = calendar.Calendar().itermonthdays(rng.randint(2000, 2040), rng.randint(1, 12))
    texts, font = list("MTWTFSS") + [str(day or "") for day in days], rng.choice(PRINT_FONTS)
    for cell, text in zip(_draw_ruled_grid(sheet, box, 7, len(texts) // 7), texts):
        sheet.draw_text(get_box_point(cell), text, font, _get_height(cell) / 3)


def draw_chessboard(sheet: Sheet, rng: Random, box: Box) -> None:
    dark = blend_colors(sheet.paper, sheet.ink, rng.uniform(0.25, 0.6))
    for i in range(64):
        cell = get_cell_box(box, i, 8, 8)
        if (i // 8 + i) % 2:
            sheet.fill_box(cell, dark)
        if rng.random() < 0.35:
            piece = chr(ord("\N{WHITE CHESS KING}") + rng.randrange(12))
            sheet.draw_text(get_box_point(cell), piece, WIDE_SANS, 0.65 * _get_height(cell))
    _draw_ruled_grid(sheet, box, 8, 8)


def draw_kakuro(sheet: Sheet, rng: Random, box: Box) -> None:
    size, shade = rng.choice([9, 9, 10]), blend_colors(sheet.ink, sheet.paper, rng.uniform(0, 0.4))
    black_cells = {
        i for i in range(size * size) if i < size or i % size == 0 or rng.random() < 0.22
    }
    white_cells = set(range(size * size)) - black_cells
    for i in sorted(black_cells):
        cell = get_cell_box(box, i, size, size)
        sheet.fill_box(cell, shade)
        for neighbor, position in ((i + 1, (0.7, 0.28)), (i + size, (0.3, 0.74))):
            if neighbor in white_cells:
                sheet.draw.line(cell, WHITE, 2)
                sheet.draw_text(
                    get_box_point(cell, *position), str(rng.randint(3, 35)), SANS_BOLD, 16, WHITE
                )
    _draw_ruled_grid(sheet, box, size, size)


def draw_number_table(sheet: Sheet, rng: Random, box: Box, size: int) -> None:
    """Draw a `size` x `size` table of random numbers, which ignore the Sudoku constraints."""
    font, filled_fraction = rng.choice(PRINT_FONTS), rng.choice([1, rng.uniform(0.7, 1)])
    max_value = rng.choice([size, 9, 20, 99])
    for cell in _draw_ruled_grid(sheet, box, size, size):
        if rng.random() < filled_fraction:
            sheet.draw_text(
                get_box_point(cell), str(rng.randint(1, max_value)), font, 0.4 * _get_height(cell)
            )


def _sample_kenken_label(rng: Random, digits: list[int], signs: list[str]) -> str:
    times, minus, divide = signs
    low, high = min(digits), max(digits)
    labels = [f"{sum(digits)}+", f"{math.prod(digits)}{times}"]
    if len(digits) == 2:
        labels += [f"{high - low}{minus}"] + [f"{high // low}{divide}"] * (high % low == 0)
    return rng.choice(labels) if len(digits) > 1 else str(low)


def draw_kenken(sheet: Sheet, rng: Random, box: Box, size: int) -> None:
    """Draw a Latin square divided into bold cages, each labelled with a result and an operator."""
    cells = _draw_ruled_grid(sheet, box, size, size)
    font = rng.choice(PRINT_FONTS)
    boundary_width = rng.randint(5, 8)
    rows, columns = rng.sample(range(size), size), rng.sample(range(size), size)
    digits = [(row + column) % size + 1 for row in rows for column in columns]
    height, signs = rng.uniform(0.16, 0.22) * _get_height(cells[0]), list(rng.choice(KENKEN_SIGNS))
    cage_starts: dict[int, int] = {}
    for start in range(size * size):
        if start in cage_starts:
            continue
        cage = [start]
        for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 2, 3])):
            adjacent = [i + size for i in cage] + [i + 1 for i in cage if (i + 1) % size]
            unassigned = [
                i for i in adjacent if i < size * size and i not in cage_starts and i not in cage
            ]
            cage += rng.sample(unassigned, min(1, len(unassigned)))
        cage_starts |= dict.fromkeys(cage, start)
        label = _sample_kenken_label(rng, [digits[i] for i in cage], signs)
        sheet.draw_text(get_box_point(cells[start], 0.07, 0.2), label, font, height, align=0)
    for i, cell in enumerate(cells):
        for neighbor, corner in ((i + 1, (1, 0)), (i + size, (0, 1))):
            if cage_starts.get(neighbor) != cage_starts[i]:
                sheet.draw_line(
                    get_box_point(cell, *corner), get_box_point(cell, 1, 1), boundary_width
                )
    sheet.draw_border(box, boundary_width)


def draw_squared_paper(sheet: Sheet, pitch: float) -> None:
    """Rule the whole of `sheet` into squares of `pitch` pixels."""
    columns, rows = (int(length // pitch) + 1 for length in sheet.image.size)
    sheet.draw_inner_lines(
        (0, 0, columns * pitch, rows * pitch), columns, rows, 2, SQUARED_PAPER_BLUE
    )


PRINTED_DECOYS: dict[str, tuple[str, Callable[[Sheet, Random, Box], None]]] = {
    "crossword": ("Crossword", draw_crossword),
    "crossword-9x9": ("Crossword", partial(draw_crossword, size=9)),
    "table": ("Results", draw_table),
    "table-9x9": ("Results", partial(draw_table, shape=(9, 9))),
    "times-table": ("Times", draw_times_table),
    "word-search": ("Words", draw_word_search),
    "calendar": ("This month", draw_calendar),
    "chessboard": ("Chess", draw_chessboard),
    "kakuro": ("Kakuro", draw_kakuro),
    **{f"numbers-{n}x{n}": ("Scores", partial(draw_number_table, size=n)) for n in (4, 6, 8, 12)},
    **{f"kenken-{n}x{n}": ("Arithmetic", partial(draw_kenken, size=n)) for n in range(4, 10)},
}
CASES = [*PRINTED_DECOYS, "squared-paper"]


def draw_case(case: str, rng: Random) -> Scene:
    page = NewspaperPage(
        Sheet(20 * CELL_SIZE, 20 * CELL_SIZE, rng.choice(PAPER_COLORS)), CELL_SIZE
    )
    if case == "squared-paper":
        draw_squared_paper(page.sheet, rng.uniform(0.5, 1) * CELL_SIZE)
    else:
        title, draw_decoy = PRINTED_DECOYS[case]
        page.draw_title(rng, title)
        page.draw_articles(rng)
        draw_decoy(page.sheet, rng, page.puzzle_box)
    return photograph_sheet(page.sheet, rng, sample_camera_settings(rng), page.puzzle_box)
