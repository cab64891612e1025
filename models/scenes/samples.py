"""Draws the images in samples/."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from .assets import load_basic_assets
from .camera import CameraSettings, photograph_sheet
from .grid_printing import PrintStyle, print_grid
from .hand_filled import PlayStyle, fill_grid
from .handwriting import PENCIL
from .newspaper import NewspaperPage
from .puzzles import PuzzleState, generate_played_puzzle, generate_puzzle
from .scene import Scene
from .screens import HIGHLIGHTED_THEME, draw_app
from .sheet import SANS_BOLD, Sheet, create_square
from .variants import draw_record_scene

CELL_SIZE = 96
NEWSPRINT_STYLE = PrintStyle(
    font=SANS_BOLD, digit_height=0.5, paper=(244, 238, 224), tint=(214, 222, 222)
)
THERMO_GIVENS = ".....8..........3............1...................................6...8....3......"
THERMO_SOLUTION = (
    "345768921867921435912345786621834597734592168589176342478653219256419873193287654"
)
# The row and column of each cell, from the bulb.
THERMOMETERS = """11-12-13-14-24 19-29-39-49-48 99-98-97-96-86 91-81-71-61-62
    33-34-35-36 77-76-75-74 53-54-44 57-56-66""".split()


def _draw_puzzle_page(rng: Random, state: PuzzleState, style: PrintStyle) -> NewspaperPage:
    page = NewspaperPage(Sheet(20 * CELL_SIZE, 20 * CELL_SIZE, style.paper), CELL_SIZE)
    page.draw_title(rng)
    page.draw_articles(rng)
    print_grid(page.sheet, page.puzzle_box, state, style)
    return page


def _draw_newspaper_sample(rng: Random) -> Scene:
    page = _draw_puzzle_page(rng, generate_puzzle(rng, 28), NEWSPRINT_STYLE)
    settings = CameraSettings(
        (900, 900), 0.74, 0.1, rotation=-5, tilt=16, curvature=0.014, crease_count=1, noise=3
    )
    return photograph_sheet(page.sheet, rng, settings)


def _draw_pencil_sample(rng: Random) -> Scene:
    state = generate_played_puzzle(rng, filled_fraction=0.6, note_probability=0.3, change=(8, 3))
    page = _draw_puzzle_page(rng, state, PrintStyle(paper=(242, 240, 233)))
    fill_grid(
        page.sheet, rng, page.puzzle_box, state, PlayStyle([PENCIL], erasure_probability=0.05)
    )
    settings = CameraSettings((900, 900), 0.76, 0.1, rotation=3, tilt=12, curvature=0.008, noise=3)
    return photograph_sheet(page.sheet, rng, settings)


def _draw_screenshot_sample(rng: Random) -> Scene:
    strength, digit_height = rng.choice([1, 0.9, 0.8]), rng.choice([0.5, 0.55])
    state = generate_played_puzzle(rng, rng.uniform(0, 0.25), note_probability=0.8)
    cell_size = rng.randint(74, 82)
    theme = replace(
        HIGHLIGHTED_THEME,
        is_dark=True,
        cue_strength=strength,
        digit_height=digit_height,
        cell_size=cell_size,
    )
    board_box = create_square((750 - 9 * cell_size) // 2, rng.randint(170, 205), 9 * cell_size)
    sheet = draw_app(rng, load_basic_assets(), theme, state, ((750, 1334), board_box))
    return Scene(sheet.image, sheet.grids, suffix=".png")


def _draw_thermo_sample(rng: Random) -> Scene:
    constraints = [
        {"type": "thermo", "cells": [f"r{cell[0]}c{cell[1]}" for cell in path.split("-")]}
        for path in THERMOMETERS
    ]
    record = {"givens": THERMO_GIVENS, "entries": "." * 81, "solution": THERMO_SOLUTION}
    puzzle = record | {"rules": ["thermo"], "constraints": constraints}
    scene = draw_record_scene(rng, load_basic_assets(), puzzle, "screen")
    return replace(scene, suffix=".png", metadata={})


def draw_samples() -> Iterator[tuple[str, Scene]]:
    yield "newspaper", replace(_draw_newspaper_sample(Random(1)), jpeg_quality=80)
    yield "pencil", replace(_draw_pencil_sample(Random(2)), jpeg_quality=80)
    yield "screenshot", _draw_screenshot_sample(Random(3))
    yield "thermo", _draw_thermo_sample(Random(15))
