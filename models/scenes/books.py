"""Scanned pages of puzzle books, with their grids in reading order."""

from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image

from .camera import CameraSettings, photograph_sheet
from .grid_printing import PrintStyle, create_solution_state, print_grid, sample_basic_style
from .puzzles import generate_puzzle
from .scene import Scene
from .sheet import SERIF, WHITE, Sheet, create_square, get_box_point, get_cell_box

PAGE_WIDTH, PAGE_HEIGHT = 1240, 1754  # A4 at 150 dpi
LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4), 24: (4, 6)}  # columns, rows
MIN_SOLUTION_PAGE_GRIDS = 12  # a page with at least this many grids shows solutions
CASES = [f"grids-{grid_count}" for grid_count in LAYOUTS]
CASES += ["spread", "skewed", "gutter", "bleed-through", "upside-down", "blank", "text-only"]


def _draw_page(rng: Random, style: PrintStyle, grid_count: int, first_number: int) -> Sheet:
    """Draw a page of `grid_count` grids whose captions are numbered from `first_number`."""
    sheet = Sheet(PAGE_WIDTH, PAGE_HEIGHT, style.paper)
    body = (90, 110, PAGE_WIDTH - 90, PAGE_HEIGHT - 110)
    sheet.draw_text((PAGE_WIDTH / 2, PAGE_HEIGHT - 65), str(first_number // 4 + 3), SERIF, 16)
    for k in range(grid_count):
        slot = get_cell_box(body, k, *LAYOUTS[grid_count])
        size = 9 * (min(0.88 * (slot[2] - slot[0]), 0.88 * (slot[3] - slot[1]) - 15) // 9)
        x, y = get_box_point(slot, 0.5, 0.55)
        box = create_square(round(x - size / 2), round(y - size / 2), size)
        if grid_count >= MIN_SOLUTION_PAGE_GRIDS:
            state, title = create_solution_state(generate_puzzle(rng, 81)), "Solution"
        else:
            state, title = generate_puzzle(rng), "Puzzle"
        print_grid(sheet, box, state, style, f"{title} {first_number + k}")
    return sheet


def _join_pages(left_page: Sheet, right_page: Sheet) -> Sheet:
    sheet = Sheet(2 * PAGE_WIDTH, PAGE_HEIGHT, left_page.paper)
    sheet.image.paste(left_page.image, (0, 0))
    sheet.image.paste(right_page.image, (PAGE_WIDTH, 0))
    shifted_grids = [
        replace(grid, corners=[(x + PAGE_WIDTH, y) for x, y in grid.corners])
        for grid in right_page.grids
    ]
    sheet.grids = left_page.grids + shifted_grids
    return sheet


def _shade_gutter(sheet: Sheet, rng: Random, spine_x: int) -> None:
    distance = np.abs(np.arange(sheet.image.width) - spine_x)
    light = 255 * (1 - rng.uniform(0.55, 0.75) * np.exp(-distance / rng.uniform(70, 140)))
    sheet.multiply(Image.fromarray(light[None].astype(np.uint8)).resize(sheet.image.size))


def _add_bleed_through(sheet: Sheet, rng: Random, style: PrintStyle) -> None:
    back_page = _draw_page(rng, replace(style, paper=WHITE), rng.choice([2, 4, 6]), 1)
    sheet.add_bleed_through(
        back_page, (rng.randint(-25, 25), rng.randint(-25, 25)), rng.uniform(0.1, 0.18)
    )


def _sample_scanner_settings(rng: Random, case: str, size: tuple[int, int]) -> CameraSettings:
    skew = rng.choice([-1, 1]) * (rng.uniform(2.5, 5) if case == "skewed" else rng.uniform(0, 0.8))
    return CameraSettings(
        size,
        frame_fraction=1,
        rotation=skew + 180 * (case == "upside-down"),
        curvature=0.007 if case in ("gutter", "spread") else 0,
        light_gradient=0.02,
        blur=0,
        noise=3,
        background=(60, 60, 60),
    )


def draw_case(case: str, rng: Random) -> Scene:
    style = sample_basic_style(rng)
    first_number = rng.randint(1, 180)
    grid_count = rng.choice([2, 4, 6])
    style.digit_height = max(style.digit_height, 0.54)
    if case.startswith("grids-"):
        grid_count = int(case.removeprefix("grids-"))
    sheet = _draw_page(
        rng, style, 0 if case in ("blank", "text-only") else grid_count, first_number
    )
    if case == "text-only":
        sheet.draw_paragraphs(rng, (140, 180, PAGE_WIDTH - 140, PAGE_HEIGHT - 180), 19)
    if case in ("bleed-through", "blank"):
        _add_bleed_through(sheet, rng, style)
    if case == "gutter":
        _shade_gutter(sheet, rng, rng.choice([0, PAGE_WIDTH]))
    if case == "spread":
        sheet = _join_pages(sheet, _draw_page(rng, style, grid_count, first_number + grid_count))
        _shade_gutter(sheet, rng, PAGE_WIDTH)
    width, height = sheet.image.size
    scan = photograph_sheet(
        sheet, rng, _sample_scanner_settings(rng, case, (width, height)), (0, 0, width, height)
    )
    return replace(scan, is_numbered=True)
