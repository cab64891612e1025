"""Draws printed and handwritten content on layers. Lengths are in cells, and ink is 0 to 1."""

import math
import random
from random import gauss, uniform

import cv2
import numpy as np

from . import glyphs, tiles

CELL_SIZE = 2 * tiles.CELL_SIZE  # layers are drawn at twice the tile's resolution, then downsampled
LAYER_SIZE = 2 * tiles.TILE_SIZE
# precomputed for speed, and cropped at random
NOISE = np.random.default_rng(0).standard_normal((512, 512), np.float32)
Y, X = (np.mgrid[:LAYER_SIZE, :LAYER_SIZE].astype(np.float32) - LAYER_SIZE / 2) / CELL_SIZE

Point = tuple[float, float]


def sample_bool(probability: float) -> bool:
    return random.random() < probability


def sample_log_uniform(low: float, high: float) -> float:
    return low * (high / low) ** random.random()


def create_layer() -> np.ndarray:
    return np.zeros((LAYER_SIZE, LAYER_SIZE), np.float32)


def to_pixel(x: float, y: float) -> tuple[int, int]:
    """Convert a position relative to the center of the cell to layer pixels."""
    return round(LAYER_SIZE / 2 + x * CELL_SIZE), round(LAYER_SIZE / 2 + y * CELL_SIZE)


def sample_smooth_noise(knot_count: int, size: int = LAYER_SIZE) -> np.ndarray:
    x, y = (random.randrange(len(NOISE) - knot_count) for _ in "xy")
    patch = NOISE[y : y + knot_count, x : x + knot_count]
    return cv2.resize(patch, (size, size), interpolation=cv2.INTER_CUBIC)


def sample_angle() -> float:
    """Return a random direction in radians, which is often nearly parallel to a grid line."""
    quarter_turns = random.randrange(4) + gauss(0, 0.06) if sample_bool(0.3) else uniform(0, 4)
    return quarter_turns * math.pi / 2


def compute_coordinates(angle: float, origin: Point = (0, 0)) -> tuple[np.ndarray, np.ndarray]:
    """Return each pixel's coordinates from `origin`, along the direction `angle` and across it."""
    x, y, cos, sin = X - origin[0], Y - origin[1], math.cos(angle), math.sin(angle)
    return x * cos + y * sin, y * cos - x * sin


def create_soft_mask(distance: np.ndarray, radius: float, softness: float = 0.015) -> np.ndarray:
    """Return 1 where `distance` is below `radius` and 0 beyond it, with a ramp `softness` wide."""
    return np.clip((radius - distance) / softness + 0.5, 0, 1)


def compute_box_distance(
    half_width: float, half_height: float, radius: float, center: Point
) -> np.ndarray:
    """Return each pixel's signed distance from a rounded box, which is negative inside."""
    x, y = np.abs(X - center[0]) - half_width + radius, np.abs(Y - center[1]) - half_height + radius
    outside = cv2.magnitude(np.maximum(x, 0), np.maximum(y, 0))
    return outside + np.minimum(np.maximum(x, y), 0) - radius


def draw_polyline(points: list[Point], thickness: int) -> np.ndarray:
    mask = np.zeros((LAYER_SIZE, LAYER_SIZE), np.uint8)
    path = np.array([to_pixel(*point) for point in points], np.int32)
    cv2.polylines(mask, [path], False, 255, thickness, cv2.LINE_AA)
    return mask.astype(np.float32) / 255


def place_glyph(
    glyph: np.ndarray,
    height: float,
    position: Point,
    width_scale: float = 1,
    shear_deviation: float = 0,
) -> np.ndarray:
    """Return a layer with `glyph` at `position`.

    `shear_deviation` scales its random slant and tilt.
    """
    scale = height * CELL_SIZE / glyphs.DIGIT_HEIGHT
    if scale < 0.6:
        glyph = cv2.blur(glyph, (2, 2) if scale > 0.35 else (3, 3))
    slant, tilt = gauss(-0.2, 1) * shear_deviation, gauss(0, 0.5) * shear_deviation
    transform = scale * np.array([[width_scale, slant], [tilt, 1]], np.float32)
    shift = (
        np.array(to_pixel(*position), np.float32)
        - transform @ np.array(glyph.shape[::-1], np.float32) / 2
    )
    return cv2.warpAffine(glyph, np.column_stack([transform, shift]), (LAYER_SIZE, LAYER_SIZE))


def get_glyph(font: glyphs.Font, character: str, slashed_zero_probability: float) -> np.ndarray:
    glyph = font[character]
    if character == "0" and sample_bool(slashed_zero_probability):
        center = glyphs.GLYPH_SIZE // 2
        x, y = random.choice([(0, 0), (0, 2), (10, 16), (13, 22), (16, 30)])  # a dot or a slash
        endpoints = (center - x, center + y), (center + x, center - y)
        glyph = cv2.line(glyph.copy(), *endpoints, 255, random.randint(3, 6) + (0 if x else 4))
    return glyph


def vary_weight(glyph: np.ndarray) -> np.ndarray:
    if sample_bool(0.2):  # ink bleed
        glyph = cv2.dilate(glyph, np.ones((random.randint(2, 3),) * 2, np.uint8))
    elif sample_bool(0.12):  # a lighter weight, if the strokes are thick enough
        lighter = cv2.erode(glyph, np.ones((random.randint(2, 4),) * 2, np.uint8))
        glyph = np.maximum(lighter, glyph // 4) if lighter.sum() > 0.45 * glyph.sum() else glyph
    return glyph.astype(np.float32) / 255


def render_character(font: glyphs.Font, character: str) -> np.ndarray:
    return vary_weight(get_glyph(font, character, 0.25))


def render_text(font: glyphs.Font, text: str) -> np.ndarray:
    """Return one glyph of all of `text`, cropped to the width of its ink."""
    gap, is_tabular = round(random.triangular(-1, 18, 6)), sample_bool(0.6)
    digit_width = cv2.boundingRect(font["0"])[2]
    line = np.zeros((glyphs.GLYPH_SIZE, 2 * len(text) * glyphs.GLYPH_SIZE), np.uint8)
    end = glyphs.GLYPH_SIZE // 2
    for character in text:
        glyph = get_glyph(font, character, 0.25 if len(text) == 1 else 0.05)
        width = digit_width if is_tabular else cv2.boundingRect(glyph)[2]
        slot = line[:, end + (width - glyphs.GLYPH_SIZE) // 2 :][:, : glyphs.GLYPH_SIZE]
        np.maximum(slot, glyph, out=slot)
        end += width + gap
    left, _, width, _ = cv2.boundingRect(line)
    return vary_weight(line[:, max(left - 2, 0) : left + width + 2])


def draw_printed_character(font: glyphs.Font, character: str, height: float) -> np.ndarray:
    deviation = min(0.05, (1 - height) / 5, height / 8)
    position = (gauss(0, deviation), gauss(0, deviation))
    return place_glyph(
        render_character(font, character), height, position, sample_log_uniform(0.82, 1.2), 0.03
    )


def compute_row_positions(count: int, pitch: float, center: Point) -> list[Point]:
    return [(center[0] + (i - (count - 1) / 2) * pitch, center[1]) for i in range(count)]


def draw_printed_number(font: glyphs.Font, digits: str, height: float, center: Point) -> np.ndarray:
    layer = create_layer()
    for digit, position in zip(
        digits, compute_row_positions(len(digits), height * uniform(0.68, 0.85), center)
    ):
        layer = np.maximum(layer, place_glyph(render_character(font, digit), height, position))
    return layer


def draw_kakuro_clue(font: glyphs.Font) -> np.ndarray:
    layer = cv2.line(
        create_layer(), to_pixel(-0.5, -0.5), to_pixel(0.5, 0.5), 1, random.randint(1, 4)
    )
    for position in random.sample([(0.2, -0.2), (-0.2, 0.2)], random.randint(1, 2)):
        layer += place_glyph(
            render_character(font, str(random.randint(1, 9))), uniform(0.2, 0.3), position
        )
    return np.minimum(layer, 1)


def render_handwriting(
    sample: glyphs.HandwrittenGlyph, height: float, pen_width: float
) -> np.ndarray:
    glyph = sample.render_with_pen(pen_width / height * glyphs.DIGIT_HEIGHT)
    if sample_bool(0.25):
        glyph = sample.scan.astype(np.float32) / sample.scan.max()
    if sample_bool(0.6):  # elastic distortion
        axis = np.arange(glyphs.GLYPH_SIZE, dtype=np.float32)
        x, y = (2.2 * sample_smooth_noise(4, glyphs.GLYPH_SIZE) for _ in "xy")
        glyph = cv2.remap(glyph, x + axis, y + axis[:, None], cv2.INTER_LINEAR)
    if sample_bool(0.06):  # retraced
        glyph = np.maximum(glyph, np.roll(glyph, (random.randint(-4, 4), 3), (0, 1)) * 0.8)
    elif sample_bool(0.08):  # gaps in the ink
        glyph = glyph * np.clip(2.4 - 1.5 * sample_smooth_noise(12, glyphs.GLYPH_SIZE), 0.15, 1)
    return glyph


def draw_handwritten_digit(
    sample: glyphs.HandwrittenGlyph, height: float, position: Point
) -> np.ndarray:
    glyph = render_handwriting(
        sample, height, pen_width=min(sample_log_uniform(0.022, 0.1), height / 7)
    )
    return (
        place_glyph(glyph, height, position, sample_log_uniform(0.72, 1.2), 0.11)
        * sample_pen_pressure()
    )


def sample_pen_pressure() -> np.ndarray:
    """Return a random factor for the ink of a pen or pencil at each pixel."""
    force = 1 - uniform(0, 0.25) * np.abs(sample_smooth_noise(7))
    grain = 1 - uniform(0, 0.25) * np.abs(sample_smooth_noise(50))
    return np.clip(force * grain, 0.25, 1)


def draw_handwritten_notes(
    handwriting: glyphs.HandwritingSampler, is_beside_digit: bool = False
) -> np.ndarray:
    """Return a layer of handwritten candidates, in a row or around the border of the cell."""
    count = random.choice([1, 2, 2, 2, 3, 3, 4, 5])
    if count == 1 and not is_beside_digit and sample_bool(0.6):
        height = uniform(0.24, 0.4)
        positions = [(uniform(-0.3, 0.25), uniform(-0.34, -0.2))]
    elif is_beside_digit or count > 3 or sample_bool(0.35):
        height = uniform(0.15, 0.25 if is_beside_digit else 0.32)
        border_slots = [(x, y) for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3) if x or y]
        corners = [(1.15 * x, 1.1 * y) for x, y in border_slots if x and y]
        slots, count = (corners, min(count, 3)) if is_beside_digit else (border_slots, count)
        positions = random.sample(slots, count)
    else:
        height = uniform(0.2, (0.28, 0.5, 0.38)[count - 1])
        pitch = min(height * uniform(0.6, 1), 0.85 / count)
        x, y = gauss(0, 0.08), uniform(-0.32, 0.1 if height < 0.33 else -0.03)
        positions = compute_row_positions(count, pitch, (x, y))
    layer = create_layer()
    for x, y in positions:
        position = (x + gauss(0, 0.02), y + gauss(0, 0.02))
        layer = np.maximum(
            layer,
            draw_handwritten_digit(
                handwriting.sample_digit(random.randint(1, 9)), height, position
            ),
        )
    return layer


def draw_scribble(size: float, position: Point) -> np.ndarray:
    """Return a layer with a zigzag or tangle that strikes out a digit."""
    count, angle = random.randint(7, 22), uniform(0, np.pi)
    along, across = np.linspace(-0.8, 0.8, count), np.resize([1.0, -1.0], count)
    if sample_bool(0.4):
        along = np.random.uniform(-0.9, 0.9, count)
    points = (along + 1j * across * np.random.uniform(0.5, 1, count)) * np.exp(1j * angle)
    vertices = [
        (position[0] + point.real * size * 0.42, position[1] + point.imag * size / 2)
        for point in points
    ]
    return draw_polyline(vertices, random.randint(1, 4))


def draw_struck_out_digit(
    handwriting: glyphs.HandwritingSampler, size: float, position: Point
) -> np.ndarray:
    return np.maximum(
        draw_handwritten_digit(handwriting.sample_digit(random.randint(1, 9)), size, position),
        draw_scribble(size, position),
    )


def draw_specks() -> np.ndarray:
    """Return a layer of dots, dirt and stray pen marks."""
    layer = create_layer()
    for _ in range(random.choice([1, 1, 2, 3, 5])):
        x, y = uniform(-0.45, 0.45), uniform(-0.45, 0.45)
        length_deviation = random.choice([0.01, 0.01, 0.06])
        end = to_pixel(x + gauss(0, length_deviation), y + gauss(0, length_deviation))
        cv2.line(layer, to_pixel(x, y), end, uniform(0.3, 1), random.randint(1, 5))
    return layer
