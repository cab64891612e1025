"""Draws the backgrounds, candidates and cages of app cells.

Only light themes are drawn, because the recognizer inverts dark ones.
"""

import random
from random import gauss, uniform

import cv2
import numpy as np

from . import drawing, glyphs
from .drawing import (
    Point,
    X,
    Y,
    compute_box_distance,
    compute_row_positions,
    create_soft_mask,
    sample_bool,
    sample_log_uniform,
)

# corners first
BORDER_SLOTS = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0)]


def blend_brightness(
    scene: np.ndarray, mask: np.ndarray, brightness: float | np.ndarray
) -> np.ndarray:
    return scene + mask * (brightness - scene)


def draw_background(ink_contrast: float, cell_brightness: float) -> np.ndarray:
    """Return an empty cell of `cell_brightness`, its neighbors and their lines or gaps."""
    x, y = gauss(0, 0.015), gauss(0, 0.015)
    neighbor_brightness = 1 if sample_bool(0.7) else cell_brightness
    levels = np.where(
        np.random.random((3, 3)) < 0.25, 1 - ink_contrast * uniform(-0.1, 0.6), neighbor_brightness
    )
    is_disc = sample_bool(0.25)
    levels[1, 1] = 1 if is_disc else cell_brightness
    columns, rows = (np.digitize(X[0] - shift, [-0.5, 0.5]) for shift in (x, y))
    scene = levels.astype(np.float32)[:, columns][rows]
    line_brightness = 1 - ink_contrast * sample_log_uniform(0.06, 1.1)
    thin = sample_log_uniform(0.006, 0.03)
    if sample_bool(0.15):  # tiles, with gaps
        half_width, line_brightness = uniform(0.43, 0.49), uniform(0.5, 1.3)
        tile = create_soft_mask(
            compute_box_distance(half_width, half_width, uniform(0, 0.2), (x, y)), 0
        )
        scene = blend_brightness(scene, 1 - tile, line_brightness)
    for across, along in ((X[:1] - x, Y[:, :1] - y), (Y[:, :1] - y, X[:1] - x)):
        is_short, is_absent = sample_bool(0.04), sample_bool(0.06)
        for edge in (-0.5, 0.5):
            if sample_bool(0.3):
                bold_mask = create_soft_mask(np.abs(across - edge), thin * uniform(1, 3))
                scene = blend_brightness(
                    scene, bold_mask, min(line_brightness, 1 - ink_contrast * uniform(0.3, 1))
                )
            elif not is_absent:
                mask = create_soft_mask(np.abs(across - edge), thin)
                scene = blend_brightness(
                    scene, mask * (np.abs(along) < 0.3) if is_short else mask, line_brightness
                )
    half_width = uniform(0.37, 0.5)
    if is_disc:
        scene = blend_brightness(
            scene,
            create_soft_mask(
                compute_box_distance(
                    half_width, half_width, sample_corner_radius(half_width), (x, y)
                ),
                0,
            ),
            cell_brightness,
        )
    if sample_bool(0.12):  # the cursor's ring or frame
        outline = np.abs(
            compute_box_distance(half_width, half_width, sample_corner_radius(half_width), (x, y))
        )
        scene = blend_brightness(
            scene,
            create_soft_mask(outline, uniform(0.008, 0.04)),
            1 - ink_contrast * uniform(0.2, 1),
        )
    if sample_bool(0.08):  # a gradient or a texture
        scene *= 1 + ink_contrast * uniform(0.01, 0.06) * drawing.sample_smooth_noise(
            random.choice([2, 6, 20])
        )
    return scene


def sample_corner_radius(half_width: float) -> float:
    return half_width * random.choice([0, uniform(0.1, 0.6), 1, 1])


def sample_note_layout(digits: list[int]) -> tuple[float, list[Point]]:
    """Return the height of an app's candidates `digits`, and the position of each."""
    count, selector = len(digits), random.random()
    if selector < 0.5:  # each digit in its slot of a 3 x 3 block
        pitch, flip = uniform(0.24, 0.34), -1 if sample_bool(0.1) else 1
        positions = [((digit - 1) % 3 - 1, flip * ((digit - 1) // 3 - 1)) for digit in digits]
        return pitch * uniform(0.45, 0.9), [(x * pitch, y * pitch) for x, y in positions]
    if selector < 0.62 and count < 9:
        offset = uniform(0.27, 0.36)
        return uniform(0.14, 0.28), [(x * offset, y * offset) for x, y in BORDER_SLOTS[:count]]
    if selector < 0.75 or count > 6:  # as wrapped text, or a stack
        notes_per_line = random.choice([n for n in (1, 2, 3, 3, 4, 5) if 3 * n >= count])
        line_count = -(-count // notes_per_line)
        height = uniform(0.15, min(0.36, 0.75 / line_count, 1.1 / notes_per_line))
        top = -0.58 * height * (line_count - 1) if sample_bool(0.6) else -0.44 + height / 2
        rows = [
            compute_row_positions(notes_per_line, 0.8 * height, (0, top + 1.17 * height * i))
            for i in range(line_count)
        ]
        return height, sum(rows, [])
    height = uniform(0.15, min(0.45, 1.15 / count))
    pitch = min(height * uniform(0.68, 1), 0.9 / count)
    x = 0 if sample_bool(0.6) else random.choice([-1, -1, 1]) * (0.45 - pitch * count / 2)
    y = 0 if sample_bool(0.55) else random.choice([-1, -1, 1]) * (0.44 - height / 2)
    return height, compute_row_positions(count, pitch, (x, y))


def draw_candidate(font: glyphs.Font, digit: int, height: float, position: Point) -> np.ndarray:
    """Return a layer with one candidate, which may be highlighted, circled or struck out."""
    layer = drawing.place_glyph(drawing.render_character(font, str(digit)), height, position)
    if sample_bool(0.88):
        return layer
    half_width = min(height * uniform(0.6, 0.9), 0.22)
    outline = compute_box_distance(
        half_width, half_width, sample_corner_radius(half_width), position
    )
    selector = random.random()
    if selector < 0.45:
        return np.maximum(layer, create_soft_mask(outline, 0) * uniform(0.15, 0.8))
    if selector < 0.65:
        return create_soft_mask(outline, 0) * (1 - layer) * uniform(0.5, 1)
    if selector < 0.8:
        return np.maximum(layer, create_soft_mask(np.abs(outline), 0.012))
    endpoints = [
        (position[0] - half_width, position[1] + half_width),
        (position[0] + half_width, position[1] - half_width),
    ]
    return np.maximum(layer, drawing.draw_polyline(endpoints, random.randint(1, 2)))


def draw_candidates(
    font: glyphs.Font, digits: list[int], height: float, positions: list[Point]
) -> np.ndarray:
    return np.max(
        [
            draw_candidate(font, digit, height, position)
            for digit, position in zip(digits, positions)
        ],
        axis=0,
    )


def draw_corner_notes(font: glyphs.Font) -> np.ndarray:
    """Return a layer of small digits along the border of a cell that also has a large digit."""
    positions = [
        (0.35 * x, 0.33 * y) for x, y in random.sample(BORDER_SLOTS[:5], random.randint(1, 3))
    ]
    return draw_candidates(font, random.sample(range(1, 10), 3), uniform(0.12, 0.22), positions)


def draw_cage_sum(font: glyphs.Font) -> np.ndarray:
    digits, height = str(random.randint(3, 9 if sample_bool(0.3) else 45)), uniform(0.12, 0.25)
    x, y = uniform(-0.48, -0.36) + 0.38 * height * len(digits), uniform(-0.48, -0.37) + height / 2
    return drawing.draw_printed_number(font, digits, height, (x, y))


def draw_cage(font: glyphs.Font) -> np.ndarray:
    """Return a layer with a cage's dashes on some sides of the cell, and maybe its sum."""
    has_sum, inset = sample_bool(0.55), uniform(0.37, 0.46)
    boundaries = [
        has_sum or sample_bool(0.55),
        has_sum or sample_bool(0.55),
        sample_bool(0.55),
        sample_bool(0.55),
    ]
    left, top, right, bottom = (inset if has_boundary else 1 for has_boundary in boundaries)
    center = ((right - left) / 2, (bottom - top) / 2)
    distance = compute_box_distance(
        (left + right) / 2, (top + bottom) / 2, uniform(0, 0.08), center
    )
    neighbor_distance = np.where(distance > 0, np.abs(distance - 1 + 2 * inset), 1)
    layer = create_soft_mask(
        np.minimum(np.abs(distance), neighbor_distance), uniform(0.005, 0.018)
    )
    layer *= ((X + Y) / uniform(0.05, 0.22) + random.random()) % 1 < uniform(0.4, 1.05)
    layer *= uniform(0.3, 1)
    if not has_sum:
        return layer
    sum_layer = draw_cage_sum(font)
    if sample_bool(0.7):  # the sum interrupts the dashes
        layer *= cv2.dilate(sum_layer, np.ones((11, 11), np.uint8)) < 0.1
    return np.maximum(layer, sum_layer * uniform(0.6, 1))
