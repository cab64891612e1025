"""Photos of grids whose lines and givens are all drawn by hand."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from .camera import photograph_sheet, sample_camera_settings
from .decoys import draw_squared_paper
from .handwriting import (
    BALLPOINT,
    BLACK_PEN,
    FELT_PENS,
    PENCIL,
    Pen,
    Stroke,
    Writer,
    draw_strokes,
    interpolate_spline,
    sample_writer,
    write_digit,
)
from .newspaper import CELL_SIZE
from .puzzles import PuzzleState, generate_puzzle
from .scene import Color, GridLabel, Scene
from .sheet import PAPER_COLORS, Sheet

CASES = ["ruled", "wobbly", "uneven", "box-lines-only"]
CASES += ["squared-paper", "squared-box-lines", "squared-fine"]
MARGIN = 3 * CELL_SIZE
PENS = [BALLPOINT, BALLPOINT, BLACK_PEN, PENCIL, FELT_PENS[0]]


def _sample_intersections(rng: Random, max_deviation: float) -> NDArray[np.float64]:
    """Return the 10 x 10 intersections, in pixels, of unevenly spaced, slanted and wavy lines."""

    def sample_lines() -> list[list[float]]:
        line_parameters = [
            [rng.uniform(-max_deviation, max_deviation) for _ in range(4)] for _ in range(10)
        ]
        return [
            [k + shift + slope * t + amplitude * np.sin(3 * t + 30 * phase) / 2 for t in steps]
            for k, (shift, slope, amplitude, phase) in enumerate(line_parameters)
        ]

    steps = np.linspace(-1, 1, 10)
    return np.asarray(
        np.dstack([np.transpose(sample_lines()), sample_lines()]) * CELL_SIZE + MARGIN, np.float64
    )


def _draw_line(sheet: Sheet, rng: Random, pen: Pen, path: Stroke, is_bold: bool) -> None:
    """Draw a line along `path`, twice if `is_bold`. Either end may overshoot."""
    for _ in range(1 + is_bold):
        points = path + [[rng.gauss(0, 0.6), rng.gauss(0, 0.6)] for _ in path]
        points[0] += (points[0] - points[1]) * rng.uniform(-0.03, 0.15)
        points[-1] += (points[-1] - points[-2]) * rng.uniform(-0.03, 0.15)
        draw_strokes(
            sheet, rng, pen, [interpolate_spline(points)], pen.width * (48 if is_bold else 30)
        )


def draw_empty_grid(
    rng: Random, case: str, paper: Color, pens: list[Pen]
) -> tuple[Sheet, Stroke, Pen]:
    """Return a sheet with an empty grid, the grid's intersections, and the pen that was chosen."""
    sheet = Sheet(9 * CELL_SIZE + 2 * MARGIN, 9 * CELL_SIZE + 2 * MARGIN, paper)
    is_squared = case.startswith("squared")
    if is_squared:
        draw_squared_paper(sheet, CELL_SIZE / 2 if case == "squared-fine" else CELL_SIZE)
    pen = rng.choice(pens)
    intersections = _sample_intersections(
        rng, 0.02 if is_squared or case == "ruled" else rng.uniform(0.06, 0.11)
    )
    if case == "uneven":  # one narrow row and one narrow column, each beside a wide one
        intersections[rng.randint(1, 8), :, 1] += 0.2 * CELL_SIZE
        intersections[:, rng.randint(1, 8), 0] -= 0.2 * CELL_SIZE
    # On squared paper, thin box lines would be invisible.
    has_bold_boxes = rng.random() < 0.75 or is_squared
    for k in range(0, 10, 3 if "box-lines" in case else 1):
        for path in (intersections[k], intersections[:, k]):
            _draw_line(sheet, rng, pen, path, has_bold_boxes and k % 3 == 0)
    return sheet, intersections, pen


def write_givens(
    sheet: Sheet, rng: Random, intersections: Stroke, state: PuzzleState, writer: Writer
) -> None:
    for i, digit in enumerate(state.givens):
        if digit:
            x, y = intersections[i // 9 : i // 9 + 2, i % 9 : i % 9 + 2].mean(axis=(0, 1))
            center = x + rng.uniform(-4, 4), y + rng.uniform(-4, 4)
            write_digit(sheet, rng, writer, digit, center, 0.92 * writer.digit_height * CELL_SIZE)
    sheet.grids.append(
        GridLabel(state, [(x, y) for x, y in intersections[[0, 0, 9, 9], [0, 9, 9, 0]].tolist()])
    )


def draw_case(case: str, rng: Random) -> Scene:
    sheet, intersections, pen = draw_empty_grid(rng, case, rng.choice(PAPER_COLORS), PENS)
    write_givens(sheet, rng, intersections, generate_puzzle(rng), sample_writer(rng, pen))
    return photograph_sheet(sheet, rng, sample_camera_settings(rng))
