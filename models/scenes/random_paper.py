"""Puzzles on paper for the corpus, with random print style, handwriting and camera settings."""

from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from . import hand_drawn
from .assets import (
    ALL_HUES,
    BLUE_HUES,
    BROWN_HUES,
    RED_HUES,
    Assets,
    Font,
    TextStyle,
    create_gray,
    sample_weighted,
)
from .camera import CameraSettings
from .grid_printing import PrintStyle, create_solution_state, print_grid
from .hand_filled import PlayStyle, fill_cells, fill_grid
from .handwriting import Pen, Writer, sample_writer, write_digit
from .newspaper import CELL_SIZE
from .puzzles import PuzzleState
from .scene import Box
from .sheet import (
    BLACK,
    WHITE,
    WORDS,
    Sheet,
    blend_colors,
    create_square,
    expand_box,
    get_box_point,
    get_cell_box,
)

MARGIN = 1.6 * CELL_SIZE
SHEET_SIZE = 9 * CELL_SIZE + 2 * MARGIN
GRID_BOX = create_square(round(MARGIN), round(MARGIN), 9 * CELL_SIZE)
MIN_PEN_DIFFERENCE = 60  # in the most different channel, for two pens to be distinguishable
SHADING_WEIGHTS = {"": 68, "boxes": 17, "givens": 6, "diagonals": 3, "chequers": 2, "all": 4}
NOTE_LAYOUT_WEIGHTS = {
    "row": 30,
    "block": 14,
    "corners": 12,
    "stack": 12,
    "center": 14,
    "large": 18,
}


def sample_print_style(rng: Random, assets: Assets, font: Font) -> PrintStyle:
    hue_range = rng.choice([BROWN_HUES, BROWN_HUES, ALL_HUES])
    paper = assets.sample_color(rng, rng.uniform(0.8, 0.99), rng.triangular(0, 0.12, 0), hue_range)
    ink = create_gray(rng.uniform(0.04, 0.26))
    colored_ink = assets.sample_color(rng, rng.uniform(0.2, 0.42), 0.7)
    thin, shading = rng.uniform(0.01, 0.036), sample_weighted(rng, SHADING_WEIGHTS)
    thick = thin if rng.random() < 0.06 else thin + rng.uniform(0.015, 0.07)
    tint = assets.sample_color(rng, rng.uniform(0.6, 0.88), rng.choice([0, rng.uniform(0.1, 0.5)]))
    return PrintStyle(
        font=font.path,
        digit_height=rng.triangular(0.33, 0.76, 0.54) * font.scale,
        thin_width=thin,
        thick_width=thick,
        border_width=thick * sample_weighted(rng, {1: 55, 1.5: 35, 3: 6, 0: 4}),
        paper=paper,
        ink=sample_weighted(rng, {ink: 76, colored_ink: 12, blend_colors(ink, paper, 0.4): 12}),
        digit_color=colored_ink if rng.random() < 0.1 else ink,
        tint=tint if shading else None,
        shading=shading,
        dashes_per_cell=sample_weighted(rng, {0: 94, 4: 3, 9: 3}),
        digit_center=(rng.gauss(0.5, 0.012), rng.gauss(0.5, 0.025)),
    )


def draw_surrounding_text(
    sheet: Sheet,
    rng: Random,
    assets: Assets,
    box: Box,
    cell_size: int = CELL_SIZE,
    name: str = "Sudoku",
) -> None:
    """Draw a heading, sometimes on a colored band, and lines of text around `box`."""
    title_style = TextStyle(assets.sample_font(rng), cell_size * rng.uniform(0.25, 0.6), sheet.ink)
    heading_y = box[1] - 0.3 * cell_size - title_style.height / 2
    if rng.random() < 0.25:
        band = box[0], heading_y - title_style.height, box[2], box[1] - 0.15 * cell_size
        sheet.fill_box(band, assets.sample_color(rng, rng.uniform(0.2, 0.7), 0.6))
    heading = rng.choice([name, "Hard", f"No. {rng.randint(1, 999)}"])
    title_style.draw_text(sheet, (box[0], heading_y), heading, 0)
    body_style = replace(title_style, height=0.2 * cell_size)
    reserved_box = expand_box(box, rng.uniform(0.35, 0.8) * cell_size)
    for k in range(rng.choice([0, 1, 3])):
        body_style.draw_text(
            sheet, (box[0], reserved_box[3] + k * cell_size / 3), " ".join(rng.sample(WORDS, 9)), 0
        )
    for x, align in rng.sample([(reserved_box[0], 1), (reserved_box[2], 0)], rng.randint(0, 2)):
        for y in range(0, sheet.image.height, cell_size // 3):
            body_style.draw_text(sheet, (x, y), rng.choice(WORDS[22:34]), align)


def print_page(
    rng: Random, assets: Assets, state: PuzzleState, is_solution: bool, is_faxed: bool
) -> Sheet:
    """Print `state` on a new sheet.

    If `is_solution`, all the other digits are printed too, sometimes with the givens in bold.
    """
    font = assets.sample_font(rng, is_informal=rng.random() < 0.1)
    style, bold = sample_print_style(rng, assets, font), assets.sample_bolder_font(rng, font)
    if is_faxed:  # thresholding would drop pale ink, and turn a dark tint black
        tint = style.tint and blend_colors(style.paper, style.tint, 0.35)
        style = replace(style, ink=BLACK, digit_color=BLACK, tint=tint)
    elif rng.random() < 0.05:  # faint lines
        line_color = blend_colors(style.ink, style.paper, rng.uniform(0.4, 0.75))
        style = replace(style, ink=line_color, digit_color=style.digit_color or style.ink)
    sheet = Sheet(SHEET_SIZE, SHEET_SIZE, style.paper, style.ink)
    if is_solution and bold and rng.random() < 0.45:
        height = style.digit_height / font.scale
        print_grid(
            sheet, GRID_BOX, state, replace(style, font=bold.path, digit_height=height * bold.scale)
        )
        ink = blend_colors(style.digit_color or style.ink, style.paper, rng.choice([0, 0, 0.3]))
        for i in state.get_empty_cells():
            position = get_box_point(get_cell_box(GRID_BOX, i), *style.digit_center)
            TextStyle(font, height * CELL_SIZE, ink).draw_text(sheet, position, state.solution[i])
        sheet.grids[0].state = create_solution_state(state)
    else:
        print_grid(sheet, GRID_BOX, create_solution_state(state) if is_solution else state, style)
    draw_surrounding_text(sheet, rng, assets, GRID_BOX)
    if rng.random() < 0.2:
        back_page = Sheet(SHEET_SIZE, SHEET_SIZE, WHITE)
        back_state = replace(state, givens=rng.sample(state.givens, 81), signs={})
        print_grid(back_page, GRID_BOX, back_state, replace(style, tint=None))
        offset = rng.randint(-CELL_SIZE, CELL_SIZE), rng.randint(-CELL_SIZE, CELL_SIZE)
        sheet.add_bleed_through(back_page, offset, rng.uniform(0.05, 0.22))
    if is_faxed:
        _apply_fax_effect(sheet, rng)
    return sheet


def _apply_fax_effect(sheet: Sheet, rng: Random) -> None:
    """Threshold `sheet` to low-resolution black and white, with ragged edges and specks."""
    size = round(SHEET_SIZE * rng.uniform(0.4, 0.8))
    blurred = sheet.image.convert("L").resize((size, size)).filter(ImageFilter.BoxBlur(0.5))
    levels, generator = np.asarray(blurred), np.random.default_rng(rng.getrandbits(32))
    noise = rng.uniform(4, 18) * generator.standard_normal(levels.shape, np.float32)
    is_white = levels + noise > np.median(levels) * rng.uniform(0.68, 0.8)
    is_white &= generator.random(levels.shape, np.float32) > rng.choice([0, 0.0005, 0.003])
    sheet.image.paste(Image.fromarray(is_white).resize(sheet.image.size))


def _sample_pen(rng: Random, assets: Assets) -> Pen:
    pen_type = sample_weighted(
        rng, {"pencil": 34, "blue": 28, "black": 20, "red": 6, "any": 5, "felt": 7}
    )
    if pen_type == "pencil":
        graphite = create_gray(rng.uniform(0.2, 0.38))
        return Pen(
            graphite, rng.uniform(0.045, 0.095), rng.uniform(0.6, 0.95), rng.uniform(0.2, 0.5)
        )
    hue_range = {"blue": BLUE_HUES, "red": RED_HUES}.get(pen_type, ALL_HUES)
    ink = assets.sample_color(rng, rng.uniform(0.14, 0.38), rng.uniform(0.25, 0.75), hue_range)
    ink = create_gray(rng.uniform(0.05, 0.2)) if pen_type == "black" or rng.random() < 0.1 else ink
    width = rng.uniform(0.1, 0.16) if pen_type == "felt" else rng.uniform(0.045, 0.1)
    return Pen(ink, width, rng.uniform(0.8, 1), rng.uniform(0.02, 0.25))


def _sample_writer(rng: Random, assets: Assets, is_neat: bool = False) -> Writer:
    pen = (
        Pen(create_gray(0.1), rng.uniform(0.07, 0.12), 1, 0.03)
        if is_neat
        else _sample_pen(rng, assets)
    )
    writer = replace(sample_writer(rng, pen), digit_height=rng.triangular(0.35, 1, 0.56))
    if is_neat:
        writer = replace(writer, digit_height=rng.uniform(0.45, 0.64), slant=0, distortion=0.008)
    scanned_writer = sample_weighted(rng, assets.writers)
    if scanned_writer:
        upright = replace(writer, slant=0 if is_neat else rng.uniform(-0.1, 0.12))
        return replace(
            upright, scan_sampler=scanned_writer(rng), width_scale=rng.uniform(0.72, 1.05)
        )
    return writer


def sample_player(rng: Random, assets: Assets, state: PuzzleState) -> tuple[PlayStyle, Writer]:
    def sample_probability(nonzero_probability: float, maximum: float) -> float:
        return rng.uniform(0.02, maximum) if rng.random() < nonzero_probability else 0

    is_neat = rng.random() < 0.12
    writer = _sample_writer(rng, assets, is_neat)
    note_layout = sample_weighted(rng, NOTE_LAYOUT_WEIGHTS)
    note_height = rng.uniform(0.3, 0.48) if note_layout == "large" else rng.uniform(0.17, 0.3)
    play_style = PlayStyle(
        [_sample_pen(rng, assets)],
        erasure_probability=sample_probability(0.3, 0.3),
        scribble_probability=sample_probability(0.18, 0.08),
        max_entry_offset=0.025 if is_neat else rng.uniform(0.04, 0.13),
        note_layout=note_layout,
        note_height=min(note_height, 0.68 * writer.digit_height),
        max_note_count={"large": 2, "block": 9, "row": 6}.get(note_layout, 4),
        stale_note_probability=sample_probability(0.6 if state.notes else 0.12, 0.5),
        overwrite_probability=sample_probability(0.25, 0.1),
        tick_probability=sample_probability(0.15, 0.25),
        other_pen_probability=sample_probability(0.1, 0.5),
    )
    return play_style, writer


def fill_page(sheet: Sheet, rng: Random, assets: Assets, state: PuzzleState, box: Box) -> None:
    """Write the entries and notes of `state` in `box`. The player may trace over a few givens."""
    play_style, writer = sample_player(rng, assets, state)
    fill_grid(sheet, rng, box, state, play_style, writer)
    sheet.grids[0].handwritten_cells += [i for i in range(81) if state.entries[i]]
    cell_size = (box[2] - box[0]) / 9
    for i in rng.sample(range(81), rng.randint(2, 9)) if rng.random() < 0.07 else []:
        if state.givens[i]:
            center = get_box_point(get_cell_box(box, i))
            write_digit(sheet, rng, writer, state.givens[i], center, 0.56 * cell_size)


def copy_puzzle_by_hand(rng: Random, assets: Assets, state: PuzzleState, is_printed: bool) -> Sheet:
    """Write `state` in a blank grid, which is printed if `is_printed` and otherwise drawn."""
    play_style, writer = sample_player(rng, assets, state)
    writer = replace(writer, digit_height=min(writer.digit_height, 0.8))
    if is_printed:
        sheet = print_page(rng, assets, replace(state, givens=[0] * 81), False, False)
        steps = np.linspace(GRID_BOX[0], GRID_BOX[2], 10)
        intersections = np.dstack(np.meshgrid(steps, steps))
        sheet.grids.clear()
    else:
        paper = assets.sample_color(rng, rng.uniform(0.85, 0.98), 0.05)
        sheet, intersections, _ = hand_drawn.draw_empty_grid(
            rng, rng.choice(hand_drawn.CASES), paper, [writer.pen]
        )
    hand_drawn.write_givens(sheet, rng, intersections, state, writer)
    grid = sheet.grids[0]
    grid.intersections = [(x, y) for x, y in intersections.reshape(-1, 2).tolist()]
    grid.handwritten_cells = [i for i, digit in enumerate(state.get_digits()) if digit]
    pen = _sample_pen(rng, assets) if rng.random() < 0.7 else writer.pen
    color_difference = max(abs(a - b) for a, b in zip(pen.color, writer.pen.color))
    grid.roles_unknown = any(state.entries) and color_difference < MIN_PEN_DIFFERENCE
    pen = writer.pen if grid.roles_unknown else pen
    corners = np.dstack([intersections[:-1, :-1], intersections[1:, 1:]]).reshape(81, 4)
    cells = [(left, top, right, bottom) for left, top, right, bottom in corners.tolist()]
    play_style = replace(play_style, other_pen_probability=0)
    fill_cells(sheet, rng, cells, state, play_style, writer.replace_pen(pen))
    return sheet


def sample_capture_settings(
    rng: Random, assets: Assets, cell_size: float, is_scan: bool = False
) -> CameraSettings:
    """Return settings for a photo or a scan whose cells are about `cell_size` pixels wide."""
    frame_fraction = rng.uniform(0.8, 0.93)
    size = round(9 * cell_size / frame_fraction)
    rotation = sample_weighted(rng, {0: 94, 90: 2, 180: 2, 270: 2})
    scan = CameraSettings(
        (size, size),
        frame_fraction,
        rotation=rotation + rng.gauss(0, 0.7),
        light_gradient=0.02,
        noise=2,
        warp_step=64,
    )
    if is_scan:
        return replace(scan, blur=rng.uniform(0, 0.5), background=WHITE)
    hue_range = rng.choice([BROWN_HUES, BLUE_HUES, ALL_HUES])
    light_color = assets.sample_color(
        rng, rng.triangular(0.45, 1, 0.9), rng.triangular(0, 0.28, 0.03), hue_range
    )
    blur = rng.uniform(0.022, 0.045) if rng.random() < 0.12 else rng.uniform(0.005, 0.02)
    return replace(
        scan,
        rotation=rotation + rng.gauss(0, 4),
        tilt=rng.triangular(0, 35, 5),
        curvature=rng.triangular(0, 0.03, 0),
        crease_count=(crease_count := sample_weighted(rng, {0: 85, 1: 10, 3: 5})),
        warp_step=16 if crease_count else 36,
        light_gradient=rng.uniform(0.04, 0.4),
        shadow=rng.uniform(0.2, 0.55) if rng.random() < 0.12 else 0,
        light_color=rng.choice([WHITE, light_color]),
        blur=cell_size * blur,
        motion_blur=round(cell_size / 36) * 2 + 1 if rng.random() < 0.06 else 0,
        sharpening=sample_weighted(rng, {0: 6, 80: 3, 160: 1}),
        noise=rng.randint(1, 9),
        background=assets.sample_color(rng, rng.uniform(0.1, 0.8), 0.2),
    )
