"""Photos of printed puzzles, each with one adverse condition or a mix of three."""

from dataclasses import replace
from random import Random

from .camera import CameraSettings, photograph_sheet, sample_camera_settings
from .decoys import draw_crossword
from .grid_printing import (
    SHADED_CELLS,
    PrintStyle,
    create_solution_state,
    print_grid,
    sample_basic_style,
)
from .newspaper import CELL_SIZE, NewspaperPage
from .puzzles import generate_puzzle
from .scene import Scene, compute_bounding_box
from .sheet import HANDWRITING_FONTS, Sheet, blend_colors

GEOMETRY_CASES = ["rotated", "sideways", "upside-down", "mirrored", "steep", "curved", "creased"]
EXPOSURE_CASES = ["shadow", "glare", "blurred", "shaken"]
STYLE_CASES = ["shaded", "coloured", "red-digits", "light-on-dark", "thick-frame", "no-border"]
NEIGHBOR_CASES = ["crossword-beside", "solution-beside"]
CASES = ["plain", *GEOMETRY_CASES, *EXPOSURE_CASES, *STYLE_CASES, *NEIGHBOR_CASES]
CASES += ["handlike-font", "tiny", "border-cut-off", "cells-outside", "mix"]

TINTS = [(250, 214, 110), (160, 205, 235), (180, 220, 160), (245, 180, 185)]
DARK_PAPERS = [(24, 24, 28), (22, 40, 86), (84, 22, 34)]


def _adjust_camera(settings: CameraSettings, rng: Random, condition: str) -> CameraSettings:
    match condition:
        case "rotated":
            return replace(
                settings, rotation=rng.uniform(15, 75) + 90 * rng.randrange(4), frame_fraction=0.92
            )
        case "sideways":
            return replace(settings, rotation=settings.rotation + rng.choice([90, 270]))
        case "upside-down":
            return replace(settings, rotation=settings.rotation + 180)
        case "mirrored":
            return replace(settings, is_mirrored=True)
        case "steep":
            return replace(settings, tilt=rng.uniform(40, 55), frame_fraction=0.9)
        case "curved":
            return replace(
                settings,
                curvature=rng.uniform(0.03, 0.055),
                frame_fraction=min(settings.frame_fraction, 0.8),
            )
        case "creased":
            return replace(settings, crease_count=rng.randint(2, 5), curvature=0.015)
        case "shadow":
            return replace(settings, shadow=rng.uniform(0.45, 0.68))
        case "glare":
            return replace(settings, glare=rng.uniform(0.6, 0.78))
        case "blurred":
            return replace(settings, blur=rng.uniform(2, 3))
        case "shaken":
            return replace(settings, motion_blur=rng.choice([5, 7]))
        case "crossword-beside" | "solution-beside":
            return replace(settings, size=(1400, 1050), frame_fraction=0.88)
        case "tiny":
            return replace(settings, size=(2400, 1800), frame_fraction=0.14, blur=0.5)
        case "border-cut-off":
            return replace(settings, rotation=rng.uniform(-0.5, 0.5), tilt=1, curvature=0)
    return settings


def _adjust_style(style: PrintStyle, rng: Random, condition: str) -> PrintStyle:
    shading = rng.choice([*SHADED_CELLS, "givens"])
    match condition:
        case "shaded":
            gray = blend_colors(style.paper, style.ink, rng.uniform(0.18, 0.38))
            return replace(style, tint=gray, shading=shading)
        case "coloured":
            return replace(style, tint=rng.choice(TINTS), shading=shading)
        case "red-digits":
            return replace(style, digit_color=(rng.randint(190, 230), 45, 50))
        case "light-on-dark":
            return replace(style, paper=rng.choice(DARK_PAPERS), ink=(238, 236, 228))
        case "thick-frame":
            return replace(style, border_width=rng.uniform(0.2, 0.32))
        case "no-border":
            return replace(style, border_width=0)
        case "handlike-font":
            return replace(style, font=rng.choice(HANDWRITING_FONTS))
    return style


def _crop_into_grid(scene: Scene, rng: Random, depth_in_cells: float, side_count: int) -> Scene:
    """Crop `side_count` sides of the image to `depth_in_cells` inside the first grid."""
    xs, ys = (sorted(values) for values in zip(*scene.grids[0].corners))
    depth = depth_in_cells * (xs[2] - xs[1]) / 9
    inside = [xs[1] + depth, ys[1] + depth, xs[2] - depth, ys[2] - depth]
    frame = [0, 0, *scene.image.size]
    for side in rng.sample(range(4), side_count):
        frame[side] = round(inside[side])
    return scene.crop(*frame)


def _draw_photo(rng: Random, conditions: list[str]) -> Scene:
    style, settings = sample_basic_style(rng), sample_camera_settings(rng)
    for condition in conditions:
        style = _adjust_style(style, rng, condition)
        settings = _adjust_camera(settings, rng, condition)
    cell_size, width_in_cells, height_in_cells = (
        (40, 40, 50) if "tiny" in conditions else (CELL_SIZE, 30, 21)
    )
    page = NewspaperPage(
        Sheet(width_in_cells * cell_size, height_in_cells * cell_size, style.paper, style.ink),
        cell_size,
    )
    print_grid(page.sheet, page.puzzle_box, generate_puzzle(rng), style)
    if "crossword-beside" in conditions:
        box = page.reserve_side_box(page.puzzle_size)
        page.draw_heading(box, "Crossword")
        draw_crossword(page.sheet, rng, box, rng.choice([9, 11, 13]))
    if "solution-beside" in conditions:
        box = page.reserve_side_box(0.44 * page.puzzle_size)
        page.draw_heading(box, "Last solution", 0.28)
        print_grid(
            page.sheet,
            box,
            create_solution_state(generate_puzzle(rng, 81)),
            replace(style, digit_height=0.6),
        )
    page.draw_title(rng)
    page.draw_articles(rng)
    left, _, right, _ = compute_bounding_box(
        point for box in page.reserved_boxes for point in (box[:2], box[2:])
    )
    return photograph_sheet(
        page.sheet, rng, settings, (left, page.puzzle_box[1], right, page.puzzle_box[3])
    )


def draw_case(case: str, rng: Random) -> Scene:
    if case == "mix":
        return _draw_photo(
            rng, [rng.choice(group) for group in (GEOMETRY_CASES, EXPOSURE_CASES, STYLE_CASES)]
        )
    scene = _draw_photo(rng, [case])
    if case == "border-cut-off":
        return _crop_into_grid(scene, rng, 0.05, rng.randint(1, 4))
    if case == "cells-outside":
        return replace(_crop_into_grid(scene, rng, rng.uniform(1.2, 3.5), 1), grids=[])
    return scene
