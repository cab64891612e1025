"""Pages of Sudoku and decoys for the mesh model: adjacent, cut off, blank, or showing through.

Only the lattices are labelled. The digits and drawings of a Sudoku form no valid puzzle.
"""

import math
from dataclasses import replace
from random import Random

from . import random_decoys, random_paper
from .assets import Assets, sample_weighted
from .camera import photograph_sheet
from .damage import apply_damage
from .puzzles import PuzzleState
from .rulings import Panel, sample_ruling
from .scene import Box, GridLabel, Scene, get_corners
from .screens import create_screenshot
from .sheet import WHITE, Sheet, blend_colors, create_square, expand_box, get_box_point

SIZE_WEIGHTS = {4: 9, 6: 11, 8: 4, 9: 68, 12: 4, 16: 4}
BOX_CUE_WEIGHTS = {"lines": 63, "both": 8, "shading": 6, "jigsaw": 8, "": 15}
LAYOUT_WEIGHTS = {(1, 1): 68, (2, 1): 10, (1, 2): 7, (2, 2): 9, (2, 3): 3, (3, 2): 3}


def _sample_jigsaw(panel: Panel) -> list[int]:
    """Cut a random Hamiltonian path into regions. Each step reverses a prefix of the path."""
    size = panel.columns
    path = [i if i // size % 2 else i + size - 1 - 2 * (i % size) for i in panel.cells]
    for _ in range(12 * len(path)):
        path = path[:: panel.rng.choice([1, -1])]
        index = path.index(panel.rng.choice(panel.list_neighbors(path[0])))
        path[:index] = path[:index][::-1]
    return [path.index(i) // size for i in panel.cells]


def _sample_digits(rng: Random, size: int, has_box_cue: bool) -> list[int]:
    """Without a cue for the boxes, only a puzzle's number of digits makes a lattice a Sudoku."""
    weights = {0: 16, rng.uniform(0, 0.15): 18} if has_box_cue else {}
    fraction = sample_weighted(
        rng, weights | {rng.uniform(0.22, 0.6): 46, rng.uniform(0.6, 1.4): 20}
    )
    may_conflict = has_box_cue or (size == 9 and fraction < 0.55)
    error_fraction = sample_weighted(rng, {0: 60, 0.03: 15, 1: 25 * may_conflict})
    rows, columns = rng.sample(range(size), size), rng.sample(range(size), size)
    digits = [(row + column) % size + 1 for row in rows for column in columns]
    digits = [rng.randint(1, size) if rng.random() < error_fraction else d for d in digits]
    return [digit * (rng.random() < fraction) for digit in digits]


def _draw_paths(panel: Panel) -> None:
    rng, size = panel.rng, panel.columns
    color = panel.assets.sample_color(rng, rng.uniform(0.3, 0.85), rng.choice([0, 0, 0.8]))
    width, is_filled = panel.to_pixels(rng.uniform(0.04, 0.4)), rng.random() < 0.5
    for _ in range(rng.randint(2, 2 * size)):
        positions = [(rng.randrange(size), rng.randrange(size))]
        for _ in range(rng.randint(0, 6)):
            x, y = (min(size - 1, max(0, value + rng.randint(-1, 1))) for value in positions[-1])
            positions.append((x, y))
        points = [panel.get_point(y * size + x) for x, y in positions]
        panel.sheet.draw.line(points, color, width, "curve")
        bulb = expand_box((*points[0], *points[0]), rng.choice([0, 0.4, 0.4]) * panel.cell_size)
        panel.sheet.draw.ellipse(bulb, color if is_filled else panel.ruling.paper, color, 2)


def _draw_edge_marks(panel: Panel) -> None:
    rng, ruling = panel.rng, panel.ruling
    fraction, signs = rng.uniform(0.05, 0.9), rng.choice(["", "", "XV", "<>"])
    for i in panel.cells:
        for j in panel.list_neighbors(i):
            if j > i and rng.random() < fraction:
                x, y = panel.get_point(i, *((1, 0.5) if j == i + 1 else (0.5, 1)))
                fill = ruling.paper if signs else rng.choice([ruling.paper, ruling.ink])
                dot = expand_box((x, y, x, y), 0.14 * panel.cell_size)
                panel.sheet.draw.ellipse(dot, fill, fill if signs else ruling.ink)
                if signs:
                    panel.draw_text((x, y), rng.choice(signs), 0.3)


def _draw_cages(panel: Panel) -> None:
    """Draw the sums of cages, and solid walls just inside them."""
    rng = panel.rng
    cages, inset = panel.sample_cages([2, 2, 3, 3, 4, 5]), rng.uniform(0.06, 0.12)
    color, fraction = blend_colors(panel.ruling.paper, panel.ruling.ink, 0.6), rng.uniform(0.3, 2)
    starts = {start for start in sorted(set(cages)) if rng.random() < fraction}
    for i in (i for i in panel.cells if cages[i] in starts):
        corners = get_corners(expand_box(panel.get_cell_box(i), -inset * panel.cell_size))
        for side, step in enumerate((-panel.columns, 1, panel.columns, -1)):
            if i + step not in panel.list_neighbors(i) or cages[i + step] != cages[i]:
                panel.sheet.draw.line((corners[side], corners[(side + 1) % 4]), color)
        if i in starts:
            panel.draw_text(panel.get_point(i, 0.1, 0.22), rng.randint(3, 30), 0.18, 0)


def _draw_margin_clues(panel: Panel) -> None:
    rng, size = panel.rng, panel.columns
    for side in rng.sample(range(4), rng.randint(1, 4)):
        for k in rng.sample(range(size), rng.choice([size, size // 2])):
            position = (k + 0.5) / size, (-0.45 / size, 1 + 0.45 / size)[side % 2]
            point = get_box_point(panel.box, *position[:: 1 if side < 2 else -1])
            panel.sheet.draw_text(
                point, str(rng.randint(0, 35)), panel.ruling.font.path, 0.4 * panel.cell_size
            )


def _draw_sudoku(panel: Panel, box_cue: str, has_margin: bool) -> None:
    rng, size = panel.rng, panel.columns
    width, height = {6: (3, 2), 8: (4, 2), 12: (4, 3)}.get(size, (math.isqrt(size),) * 2)
    boxes = panel.list_blocks(width, height)
    shaded_fraction = rng.uniform(0, 0.3) * (rng.random() < 0.15)
    for i in panel.cells:
        is_odd_box = (i // size // height + i % size // width) % 2
        if (is_odd_box and box_cue in ("both", "shading")) or rng.random() < shaded_fraction:
            panel.sheet.fill_box(panel.get_cell_box(i), panel.ruling.tint)
    has_drawings = box_cue and size <= 9 and rng.random() < 0.5
    if has_drawings and rng.random() < 0.7:
        _draw_paths(panel)
    regions = _sample_jigsaw(panel) if box_cue == "jigsaw" else boxes
    panel.draw_lines(None if box_cue in ("", "shading") else regions)
    for draw in (_draw_edge_marks, _draw_cages, *[_draw_margin_clues] * has_margin):
        if has_drawings and rng.random() < 0.3:
            draw(panel)
    digits, digit_height = _sample_digits(rng, size, bool(box_cue)), rng.uniform(0.38, 0.68)
    has_letters = size > 9 and rng.random() < 0.6
    for i in (i for i in panel.cells if digits[i]):
        text = "0123456789ABCDEFG"[digits[i]] if has_letters else digits[i]
        panel.draw_text(panel.get_point(i), text, min(digit_height, 0.5 if size > 9 else 1))
    intersections = [
        get_box_point(panel.box, x / size, y / size)
        for y in range(size + 1)
        for x in range(size + 1)
    ]
    state = PuzzleState(digits, digits, [0] * len(digits), {})
    panel.sheet.grids.append(GridLabel(state, get_corners(panel.box), intersections=intersections))


def _draw_page(rng: Random, assets: Assets, is_dark: bool) -> tuple[Sheet, Box, float]:
    """Return a page, the box of its lattices, and the side of one lattice in pixels."""
    columns, rows = sample_weighted(rng, LAYOUT_WEIGHTS)
    side = rng.randint(300, 480) if columns * rows == 1 else rng.randint(200, 300)
    size, box_cue = sample_weighted(rng, SIZE_WEIGHTS), sample_weighted(rng, BOX_CUE_WEIGHTS)
    size = size if side > 20 * size else 9
    side = round(side * min(1, size / 9) ** rng.random())
    gap = side / size * rng.choice([rng.uniform(0.15, 2), rng.uniform(0.15, 2), 1, 2])
    margin = side * rng.uniform(0.12, 0.3)
    box = margin, margin, margin + columns * (side + gap) - gap, margin + rows * (side + gap) - gap
    ruling = sample_ruling(rng, assets, is_dark)
    sheet = Sheet(box[2] + margin, box[3] + margin, ruling.paper, ruling.ink)
    if rng.random() < 0.5:
        random_paper.draw_surrounding_text(sheet, rng, assets, box, side // 9)
    decoy_fraction = rng.choice((0.0, 0.0, 1.0, 1.0, 1.0) if columns * rows == 1 else (0, 0, 0.5))
    for k in range(columns * rows):
        left, top = margin + k % columns * (side + gap), margin + k // columns * (side + gap)
        panel = Panel(sheet, rng, assets, ruling, create_square(left, top, side), size, size)
        if rng.random() >= decoy_fraction:
            _draw_sudoku(panel, box_cue, has_margin=columns * rows == 1)
            continue
        decoy_type = sample_weighted(rng, random_decoys.TYPE_WEIGHTS)
        panel.columns, panel.rows = random_decoys.sample_decoy_shape(rng, decoy_type)
        flatness = rng.uniform(0.4, 1) if decoy_type == "table" and rng.random() < 0.3 else 1
        pitch = side / max(panel.columns, panel.rows)
        panel.box = left, top, left + pitch * panel.columns, top + pitch * panel.rows * flatness
        random_decoys.draw_decoy(panel, decoy_type)
    return sheet, box, side


def crop_at_random(rng: Random, scene: Scene) -> Scene:
    """Crop one or two sides of the image by up to three quarters."""
    frame = [0, 0, *scene.image.size]
    for axis in rng.sample(range(2), rng.choice([1, 1, 1, 2])):
        depth = round(scene.image.size[axis] * rng.uniform(0.1, 0.75))
        frame[axis], frame[axis + 2] = rng.choice(
            [(depth, frame[axis + 2]), (0, frame[axis + 2] - depth)]
        )
    return scene.crop(*frame)


def _crop_to_box(rng: Random, scene: Scene, box: Box, scale: float) -> Scene:
    left, top, right, bottom = (round(scale * value) for value in box)
    margin = rng.randint(0, 3)
    return scene.crop(left - margin, top - margin, right + margin, bottom + margin)


def draw_lattice_scene(rng: Random, assets: Assets) -> Scene:
    medium = sample_weighted(rng, {"screen": 35, "scan": 25, "photo": 40})
    sheet, box, side = _draw_page(rng, assets, medium == "screen" and rng.random() < 0.3)
    if medium != "screen" and rng.random() < 0.1:
        front = Sheet(sheet.image.width, sheet.image.height, rng.choice([sheet.paper, WHITE]))
        if rng.random() < 0.4:
            front.draw_paragraphs(rng, (box[0], box[1], box[2], rng.uniform(*box[1::2])), side / 40)
        front.add_bleed_through(sheet, (0, 0), rng.uniform(0.04, 0.2))
        sheet = front
    is_classic = len(sheet.grids) == 1 and len(sheet.grids[0].state.givens) == 81
    if is_classic and medium == "photo" and rng.random() < 0.3:
        apply_damage(sheet, rng, assets, False)
    scale = rng.triangular(0.5, 1.9, 1)
    if medium == "screen":
        scale = rng.choice([1, scale])
        scene = create_screenshot(sheet, rng, scale)
        scene = _crop_to_box(rng, scene, box, scale) if rng.random() < 0.15 else scene
    else:
        settings = random_paper.sample_capture_settings(rng, assets, side / 9, medium == "scan")
        width, height = (round(min(1.3, scale) * length) for length in sheet.image.size)
        settings = replace(settings, size=(width, height), frame_fraction=rng.uniform(0.65, 0.95))
        if medium == "photo" and rng.random() < 0.15:
            settings = replace(settings, tilt=rng.uniform(30, 58), rotation=rng.gauss(0, 20))
        scene = photograph_sheet(sheet, rng, settings, box)
    scene = replace(scene, jpeg_quality=round(rng.triangular(35, 96, 88)))
    return crop_at_random(rng, scene) if rng.random() < 0.22 else scene
