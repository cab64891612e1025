"""Draws a classic grid whose family, puzzle, style, damage and camera are all sampled at random."""

import math
import zlib
from collections.abc import Mapping
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image

from . import puzzle_pool, random_paper
from .app_plates import add_rare_choices
from .assets import Assets, sample_weighted
from .camera import photograph_sheet
from .damage import apply_damage
from .newspaper import CELL_SIZE
from .puzzles import PuzzleState
from .scene import Point, Scene, compute_bounding_box
from .screens import create_screenshot, draw_app, photograph_screen
from .sheet import Sheet, get_box_point
from .themes import Theme, sample_theme

# "copied" is handwritten in a printed blank grid, and "drawn" in a grid that is drawn by hand.
FAMILY_WEIGHTS = {"screen": 46, "filled": 27, "printed": 14, "answer": 3, "copied": 6, "drawn": 4}
GIVEN_COUNT_WEIGHTS = {(17, 21): 5, (22, 30): 42, (31, 40): 38, (41, 62): 15}
PRINTED_GIVEN_COUNT_WEIGHTS = {(17, 21): 6, (22, 40): 50, (41, 62): 28, (63, 80): 16}
ENTRY_COUNT_WEIGHTS = {(1, 3): 20, (4, 15): 24, (16, 50): 40, (64, 64): 16}
ENTRY_PROBABILITIES = {"screen": 0.8, "filled": 0.96, "copied": 0.3, "drawn": 0.25}
FAULT_WEIGHTS = {"": 86, "sparse": 5, "random": 4, "misprint": 2, "signs": 2, "placeholders": 1}
PRINTED_FAULT_WEIGHTS = FAULT_WEIGHTS | {"": 64, "misprint": 12, "signs": 12, "placeholders": 3}
DAMAGED_FRACTION, CUT_OFF_FRACTION, LONE_NOTES_FRACTION = 0.24, 0.015, 0.07
# These break the symmetry of the givens. Otherwise any digit without a partner is an entry.
EXTRA_GIVENS_FRACTION = 0.45
DIGITAL_PAGE_FRACTION = 0.22  # of the printed pages, which are rendered as from a PDF
THEME_FAMILY_DIVISOR = 7  # one in this many combinations of choices is for validation


def _sample_state(rng: Random, family: str, has_lone_notes: bool) -> PuzzleState:
    is_printed = family in ("printed", "answer")
    weights = PRINTED_GIVEN_COUNT_WEIGHTS if family == "printed" else GIVEN_COUNT_WEIGHTS
    state = puzzle_pool.sample_puzzle(rng, rng.randint(*sample_weighted(rng, weights)))
    if rng.random() < EXTRA_GIVENS_FRACTION:
        puzzle_pool.add_givens(rng, state, rng.choice([1, 1, 2, 3]))
    fault = sample_weighted(rng, PRINTED_FAULT_WEIGHTS if is_printed else FAULT_WEIGHTS)
    if fault == "sparse":
        puzzle_pool.keep_givens(rng, state, rng.randint(0, 16))
    elif fault == "misprint":
        puzzle_pool.add_misprint(rng, state)
    elif fault == "signs" and family not in ("copied", "drawn"):
        puzzle_pool.add_invalid_signs(rng, state)
    if rng.random() < ENTRY_PROBABILITIES.get(family, 0):
        count = rng.randint(*sample_weighted(rng, ENTRY_COUNT_WEIGHTS))
        puzzle_pool.add_entries(rng, state, count, has_mistakes=rng.random() < 0.33)
    if fault == "random":
        puzzle_pool.randomize_digits(rng, state)
    if fault == "placeholders" and family in ("screen", "printed"):
        puzzle_pool.add_placeholders(rng, state)
    elif has_lone_notes or rng.random() < 0.45 * ENTRY_PROBABILITIES.get(family, 0) ** 0.5:
        puzzle_pool.add_notes(rng, state, has_lone_notes)
    return state


def _sample_split_theme(rng: Random, is_validation: bool) -> Theme:
    """Return a theme from the combinations of choices that belong to the split."""
    while True:
        theme = add_rare_choices(rng, sample_theme(rng))
        family = theme.is_dark, theme.line_style, theme.cues, theme.selection, theme.plate_roles
        if (zlib.crc32(repr(family).encode()) % THEME_FAMILY_DIVISOR == 0) == is_validation:
            return theme


def _draw_page(rng: Random, assets: Assets, family: str, state: PuzzleState) -> Sheet:
    if family in ("copied", "drawn"):
        return random_paper.copy_puzzle_by_hand(rng, assets, state, family == "copied")
    is_faxed = family != "filled" and rng.random() < 0.12
    sheet = random_paper.print_page(rng, assets, state, family == "answer", is_faxed)
    if family == "filled":
        random_paper.fill_page(sheet, rng, assets, state, random_paper.GRID_BOX)
        sheet.grids[0].roles_unknown = not any(state.givens)
    return sheet


def _draw_screen(rng: Random, assets: Assets, theme: Theme, state: PuzzleState) -> Sheet:
    has_stylus = not theme.is_dark and theme.cell_size > 44 and rng.random() < 0.05
    if not has_stylus or state.signs:
        return draw_app(rng, assets, theme, state)
    sheet = draw_app(rng, assets, theme, replace(state, entries=[0] * 81, notes={}))
    sheet.grids[0].state = state
    random_paper.fill_page(sheet, rng, assets, state, compute_bounding_box(sheet.grids[0].corners))
    return sheet


def _capture_screen(rng: Random, assets: Assets, sheet: Sheet, cell_size: int) -> Scene:
    if rng.random() < 0.1:
        settings = random_paper.sample_capture_settings(
            rng, assets, min(70, max(32, cell_size * rng.uniform(0.8, 1.3)))
        )
        return photograph_screen(sheet, rng, replace(settings, crease_count=0, shadow=0))
    max_scale = min(1.7, 90 / cell_size)
    scale = max(19 / cell_size, rng.uniform(0.45, max_scale)) if rng.random() < 0.45 else 1
    scene = create_screenshot(sheet, rng, scale)
    return _transform_scene(rng, scene) if rng.random() < 0.15 else scene


def _transform_scene(rng: Random, scene: Scene) -> Scene:
    """Rotate or stretch `scene`, as an image editor would."""
    angle = math.radians(rng.uniform(-12, 12)) if rng.random() < 0.6 else 0
    rotation = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    matrix = rotation * (1 if angle else (rng.uniform(0.8, 1.25), 1))
    size = np.abs(matrix) @ scene.image.size
    offset = (size - matrix @ scene.image.size) / 2
    inverse = np.linalg.inv(matrix)
    image = scene.image.transform(
        (round(size[0]), round(size[1])),
        Image.Transform.AFFINE,
        np.column_stack([inverse, -inverse @ offset]).ravel().tolist(),
        Image.Resampling.BILINEAR,
        fillcolor=rng.choice(["white", "black"]),
    )

    def map_points(points: list[Point]) -> list[Point]:
        return [(x, y) for x, y in (np.array(points) @ matrix.T + offset).tolist()]

    return replace(scene, image=image, grids=[grid.transform(map_points) for grid in scene.grids])


def _capture_page(rng: Random, assets: Assets, sheet: Sheet, is_printed: bool) -> Scene:
    if is_printed and rng.random() < DIGITAL_PAGE_FRACTION:
        return create_screenshot(sheet, rng, rng.triangular(14, 66, 40) / CELL_SIZE)
    is_tiny = is_printed and rng.random() < 0.25
    cell_size = rng.uniform(11, 22) if is_tiny else rng.triangular(20, 66, 44)
    is_scan = rng.random() < (0.35 if is_printed else 0.1)
    settings = random_paper.sample_capture_settings(rng, assets, cell_size, is_scan)
    if not is_scan and rng.random() < 0.06:
        settings = replace(settings, tilt=rng.uniform(35, 55), warp_step=16)
    elif not is_scan and rng.random() < 0.04:
        settings = replace(settings, blur=cell_size * rng.uniform(0.04, 0.07))
    return photograph_sheet(sheet, rng, settings)


def _cut_off_edge(rng: Random, scene: Scene) -> Scene:
    """Crop up to a cell from one side of the grid. A cell whose center is lost is occluded."""
    box, side = compute_bounding_box(scene.grids[0].corners), rng.randrange(4)
    bounds = [0, 0, *scene.image.size]
    depth = rng.uniform(0.1, 1.1) * (box[2] - box[0]) / 9
    bounds[side] = round(box[side] + (depth if side < 2 else -depth))
    scene = scene.crop(*bounds)
    points = np.reshape(scene.grids[0].intersections, (10, 10, 2))
    centers = ((points[1:, 1:] + points[:-1, :-1]) / 2).reshape(81, 2)
    is_outside = ((centers < 0) | (centers > scene.image.size)).any(axis=1)
    occluded_cells = {*scene.grids[0].occluded_cells, *np.flatnonzero(is_outside).tolist()}
    scene.grids[0].occluded_cells = sorted(occluded_cells)
    return scene


def draw_classic_scene(
    rng: Random, assets: Assets, family_weights: Mapping[str, float] = FAMILY_WEIGHTS
) -> Scene:
    """Draw a scene with one 9 x 9 grid, whose label includes its intersections."""
    family = sample_weighted(rng, family_weights)
    has_lone_notes = family in ("screen", "filled") and rng.random() < LONE_NOTES_FRACTION
    state = _sample_state(rng, family, has_lone_notes)
    theme = _sample_split_theme(rng, assets.is_validation) if family == "screen" else None
    if theme and has_lone_notes:
        layout = sample_weighted(rng, {"center": 5, "large": 2, "block": 3})
        theme = replace(theme, note_layout=layout)
    if theme:
        sheet = _draw_screen(rng, assets, theme, state)
    else:
        sheet = _draw_page(rng, assets, family, state)
    grid, box = sheet.grids[0], compute_bounding_box(sheet.grids[0].corners)
    grid.intersections = grid.intersections or [
        get_box_point(box, column / 9, row / 9) for row in range(10) for column in range(10)
    ]
    is_damaged = rng.random() < (DAMAGED_FRACTION / 2 if theme else DAMAGED_FRACTION)
    damage_names = apply_damage(sheet, rng, assets, bool(theme)) if is_damaged else []
    if theme:
        scene = _capture_screen(rng, assets, sheet, theme.cell_size)
    else:
        scene = _capture_page(rng, assets, sheet, family in ("printed", "answer"))
        if rng.random() < 0.06:
            scene = replace(scene, image=scene.image.convert("L").convert("RGB"))
    if rng.random() < CUT_OFF_FRACTION:
        scene = _cut_off_edge(rng, scene)
    metadata: dict[str, object] = {
        "family": family,
        "damage": damage_names,
        "theme": theme and vars(theme),
    }
    return replace(scene, jpeg_quality=round(rng.triangular(35, 96, 88)), metadata=metadata)
