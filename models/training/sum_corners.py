"""Synthesizes the top left corner of a killer cell, magnified twice, with or without a cage sum.

Lengths are in cells, and positions are relative to the mesh's estimate of the corner.
"""

import random
from dataclasses import dataclass, replace
from random import gauss, uniform

import cv2
import numpy as np

from . import classes, drawing, glyphs, large_grid_contents, overlays, paper, tiles
from .drawing import Point, create_soft_mask, sample_bool, sample_log_uniform
from .screens import blend_brightness

ZOOM = 2
COORDINATES = (drawing.X[0] + 0.5) / ZOOM  # the coordinate of each pixel row and column
PIXEL_SIZE = 1 / (ZOOM * drawing.CELL_SIZE)
MAX_SUM_EXTENT = 0.57  # the network's view ends at 0.55
SUM_WEIGHTS = [1.0] * 2 + [3.0] * 15 + [2.2] * 8 + [1.0] * 20  # of the sums 1 to 45


@dataclass
class CornerStyle:
    """The parameters that all the cells of one image would share."""

    on_screen: bool
    is_clean: bool  # a screenshot or a rendered page
    corner: Point  # the true intersection of the grid lines
    cage_inset: float
    sum_height: float
    cell_resolution: float


@dataclass
class CageSum:
    layer: np.ndarray
    labels: list[int]
    box: tuple[float, float, float, float]  # left, top, right and bottom


def sample_style(is_clean: bool) -> CornerStyle:
    height = uniform(0.13, 0.24) if sample_bool(0.55) else uniform(0.11, 0.33)
    cell_resolution = min(sample_log_uniform(9 if is_clean else 6.5, 35) / height, 1 / PIXEL_SIZE)
    if not is_clean and sample_bool(0.15):
        cell_resolution = uniform(6.5, 10) / height
    deviation = 0.015 if is_clean or sample_bool(0.6) else 0.04
    x, y = (min(max(gauss(0, deviation), -0.08), 0.08) for _ in "xy")
    return CornerStyle(
        sample_bool(0.5), is_clean, (x, y), uniform(0.04, 0.16), height, cell_resolution
    )


def place_magnified(
    glyph: np.ndarray, height: float, position: Point, width_scale: float = 1
) -> np.ndarray:
    return drawing.place_glyph(glyph, ZOOM * height, to_layer_point(position), width_scale, 0.012)


def to_layer_point(position: Point) -> Point:
    return ZOOM * position[0] - 0.5, ZOOM * position[1] - 0.5


def create_interval_mask(start: float, end: float) -> np.ndarray:
    return create_soft_mask(np.abs(COORDINATES - (start + end) / 2), (end - start) / 2, PIXEL_SIZE)


def create_rectangle_mask(left: float, top: float, right: float, bottom: float) -> np.ndarray:
    return np.outer(create_interval_mask(top, bottom), create_interval_mask(left, right))


def draw_background(style: CornerStyle, ink_contrast: float) -> np.ndarray:
    """Return the reflectance of the cell (1), its neighbors and the lines between them."""
    x, y = style.corner
    levels = np.ones((2, 2), np.float32)
    if sample_bool(0.4):
        levels += (
            (np.random.random((2, 2)) < 0.6) * ink_contrast * np.random.uniform(-0.5, 0.35, (2, 2))
        )
        levels[1, 1] = 1
    if sample_bool(0.08):  # beyond the grid's edge
        levels[(0, slice(None))[:: random.choice([1, -1])]] = uniform(0.05, 1.2)
    scene = levels[:, np.digitize(COORDINATES, [x])][np.digitize(COORDINATES, [y])]
    if sample_bool(0.12):  # a tint that ends at the outline, or up to half way across the cell
        tint_inset = style.cage_inset if sample_bool(0.6) else uniform(0, 0.5)
        left, top = (position + tint_inset if sample_bool(0.7) else -1 for position in (x, y))
        scene *= 1 + ink_contrast * uniform(-0.3, 0.3) * (
            1 - create_rectangle_mask(left, top, 1, 1)
        )
    thin_half_width = sample_log_uniform(0.004, 0.028)
    thin_brightness = 1 - ink_contrast * (uniform(0.1, 1.5) if sample_bool(0.7) else 1)
    for position, shape in ((x, (1, -1)), (y, (-1, 1))):
        half_width, brightness = thin_half_width, thin_brightness
        if sample_bool(0.35):
            half_width = min(thin_half_width * uniform(1.5, 4), 0.07)
            brightness = min(thin_brightness, 1 - ink_contrast * uniform(0.7, 1.6))
        if sample_bool(0.97):
            scene = blend_brightness(
                scene,
                create_interval_mask(position - half_width, position + half_width).reshape(shape),
                max(brightness, 0.02),
            )
    if style.on_screen and sample_bool(0.04):  # the cursor's frame
        frame = create_rectangle_mask(x, y, 1, 1) - create_rectangle_mask(
            x + 3 * thin_half_width, y + 3 * thin_half_width, 1, 1
        )
        scene = blend_brightness(scene, frame, 1 - ink_contrast * uniform(0.3, 0.8))
    return scene


def draw_cage_outlines(style: CornerStyle, has_sum: bool) -> np.ndarray:
    """Return a layer with the cage outlines of the four cells that meet at the corner."""
    inset, half_width = style.cage_inset, sample_log_uniform(0.004, 0.022)
    pitch, duty_cycle = sample_log_uniform(0.06, 0.26), uniform(0.4, 0.75)
    if sample_bool(0.4):  # dots, or a solid line
        pitch, duty_cycle = (
            (max(0.035, half_width * uniform(3.5, 7)), 0.48) if sample_bool(0.6) else (9, 2)
        )
    # The end of a line that continues in the adjacent cell.
    stop = random.choice([-inset, -inset, -inset, 0, inset])
    radius = uniform(0.05, 0.25) if sample_bool(0.25) else 0
    # The cage boundaries that meet at the corner: down, right, up and left.
    down, right = (sample_bool(0.97 if has_sum else 0.55) for _ in "xy")
    up, left = sample_bool(0.65), sample_bool(0.65)
    layer = drawing.create_layer()
    for is_vertical in (False, True):
        along, across = style.corner[:: -1 if is_vertical else 1]
        boundaries, perpendicular = ((down, up), (right, left))[:: 1 if is_vertical else -1]
        for end, has_boundary in zip((1, -1), boundaries):
            for side, has_perpendicular in zip((1, -1), perpendicular):
                start = inset + (radius or -half_width) if has_perpendicular else stop
                if has_boundary:
                    distance = end * (COORDINATES - along) - start
                    phase = distance / pitch + (0 if sample_bool(0.4) else random.random())
                    dashes = create_soft_mask(
                        np.abs(phase % 1 - duty_cycle / 2), duty_cycle / 2, PIXEL_SIZE / pitch
                    )
                    center = across + side * inset
                    line = np.outer(
                        create_interval_mask(center - half_width, center + half_width),
                        dashes * (distance > 0),
                    )
                    layer = np.maximum(layer, line.T if is_vertical else line)
    for (x, y), is_corner in {
        (1, 1): down and right,
        (-1, 1): down and left,
        (1, -1): up and right,
        (-1, -1): up and left,
    }.items():
        if radius and is_corner:
            dx, dy = (
                inset + radius - direction * (COORDINATES - position)
                for direction, position in zip((x, y), style.corner)
            )
            dx, dy = np.meshgrid(dx, dy)
            phase = np.arctan2(dy, dx) * radius / pitch + random.random()
            dashes = create_soft_mask(
                np.abs(phase % 1 - duty_cycle / 2), duty_cycle / 2, PIXEL_SIZE / pitch
            )
            arc = (
                create_soft_mask(np.abs(np.hypot(dx, dy) - radius), half_width, PIXEL_SIZE)
                * (dx > 0)
                * (dy > 0)
            )
            layer = np.maximum(layer, arc * dashes)
    return layer.astype(np.float32)


def create_badge_mask(cage_sum: CageSum) -> np.ndarray:
    """Return a rounded box around `cage_sum`, for a sum printed light on dark."""
    left, top, right, bottom = cage_sum.box
    margin = (bottom - top) * uniform(0.08, 0.35)
    dx = np.maximum(np.abs(COORDINATES - (left + right) / 2) - (right - left) / 2, 0)
    dy = np.maximum(np.abs(COORDINATES - (top + bottom) / 2) - (bottom - top) / 2, 0)
    exponent = uniform(2, 6)
    distance = np.add.outer(dy**exponent, (dx * uniform(0.6, 1)) ** exponent) ** (1 / exponent)
    return create_soft_mask(distance, margin, PIXEL_SIZE).astype(np.float32)


def capture_tile(
    scene: np.ndarray, style: CornerStyle, ink_contrast: float, reference_sum: CageSum
) -> np.ndarray:
    """Convert the reflectance map `scene` to a tile, with lighting, blur and sensor noise."""
    is_sharp = style.is_clean or sample_bool(0.4)
    blur = style.sum_height * (uniform(0, 0.03) if is_sharp else 0.115 * uniform(0.15, 1) ** 1.5)
    if not is_sharp:
        scene = scene * paper.sample_lighting(ink_contrast)
    level = uniform(170, 250) if is_sharp else uniform(90, 240)
    blur_kernels = paper.sample_blur_kernels(ZOOM * blur)
    box_size = max(2, round(1.2 / (PIXEL_SIZE * style.cell_resolution)))
    scene = cv2.sepFilter2D(scene, -1, *blur_kernels) * level
    # Blur lowers the contrast of thin text, and the recognizer normalizes each grid by the observed
    # contrast of its sums.
    blurred = cv2.blur(
        cv2.sepFilter2D(reference_sum.layer, -1, *blur_kernels), (box_size, box_size)
    )
    blur_attenuation = max(0.85 * float(blurred.max()), 0.15)
    noise_level = 0 if style.is_clean else uniform(0, 0.15 if is_sharp else 0.34) ** 2
    gray = paper.apply_sensor(
        scene, style.cell_resolution / ZOOM, level * ink_contrast * blur_attenuation * noise_level
    )
    contrast = ink_contrast * blur_attenuation * 2 ** random.triangular(-1.15, 1)
    interior = np.sort(gray[10:, 10:], axis=None)
    background = interior[len(interior) * 3 // 5] * (1 + ink_contrast * gauss(0, 0.015))
    return tiles.normalize_tile(gray, contrast, background)


class CornerSynthesizer:
    def __init__(self, fonts: glyphs.FontSampler, handwriting: glyphs.HandwritingSampler) -> None:
        self.fonts, self.handwriting = fonts, handwriting

    def sample_font(self) -> glyphs.Font:
        if sample_bool(0.05):
            return (
                self.fonts.sample_monospace_font()
                if sample_bool(0.6)
                else self.fonts.sample_font(is_informal=True)
            )
        return self.fonts.sample_light_font() if sample_bool(0.1) else self.fonts.sample_font()

    def sample_sum(self, style: CornerStyle, is_inside: bool) -> CageSum:
        text = str(random.choices(range(1, 46), SUM_WEIGHTS)[0])
        glyph = drawing.render_text(self.sample_font(), text)
        labels = [classes.SYMBOL_ALPHABET.printed[text]]
        if glyph.mean() < 0.08:  # real sums are not printed in hairline fonts
            glyph = cv2.dilate(glyph, np.ones((4, 4), np.uint8))
        width_scale = sample_log_uniform(0.85, 1.15) if sample_bool(0.85) else uniform(0.65, 0.9)
        if sample_bool(0.06):
            glyph, rotated_text = large_grid_contents.rotate_randomly(glyph, text)
            labels = [
                classes.SYMBOL_ALPHABET.out_of_class,
                classes.SYMBOL_ALPHABET.get_printed_class(rotated_text),
            ]
        _, glyph_top, columns, rows = cv2.boundingRect((glyph > 0.3 * glyph.max()).astype(np.uint8))
        scale = style.sum_height / glyphs.DIGIT_HEIGHT
        start = style.cage_inset + uniform(0.01, 0.09) if is_inside else uniform(0.02, 0.12)
        x, y = (min(max(start + gauss(0, 0.025), 0.01), 0.26) for _ in "xy")
        x += uniform(0, 0.4 * style.sum_height) * (len(text) == 1 and x < 0.1 and sample_bool(0.3))
        if is_inside:
            x, y = (max(position, style.cage_inset - 0.01) for position in (x, y))
        left, top = max(x + style.corner[0], -0.055), max(y + style.corner[1], -0.055)
        scale = min(
            scale, (MAX_SUM_EXTENT - left) / (columns * width_scale), (MAX_SUM_EXTENT - top) / rows
        )
        style.sum_height = scale * glyphs.DIGIT_HEIGHT
        right, bottom = left + scale * columns * width_scale, top + scale * rows
        center = ((left + right) / 2, top + scale * (len(glyph) / 2 - glyph_top))
        layer = place_magnified(glyph, style.sum_height, center, width_scale) ** sample_log_uniform(
            0.7, 1.3
        )
        return CageSum(layer, labels, (left, top, right, bottom))

    def draw_digit(self, style: CornerStyle) -> np.ndarray:
        """Return a layer with the cell's given or entry."""
        digit, (x, y) = random.randint(1, 9), style.corner
        if style.on_screen or sample_bool(0.4):
            glyph = drawing.render_character(self.sample_font(), str(digit))
            position = (x + gauss(0.51, 0.025), y + gauss(0.53, 0.035))
            return place_magnified(glyph, uniform(0.33, 0.75), position) * uniform(0.5, 1.4)
        position = to_layer_point((x + gauss(0.53, 0.06), y + gauss(0.55, 0.06)))
        height = uniform(0.4, 0.8)
        glyph = drawing.render_handwriting(
            self.handwriting.sample_digit(digit), height, sample_log_uniform(0.018, 0.06)
        )
        return drawing.place_glyph(glyph, ZOOM * height, position, 0.9, 0.11) * sample_log_uniform(
            0.3, 1.4
        )

    def draw_candidates(self, style: CornerStyle, cage_sum: CageSum | None) -> np.ndarray:
        """Return a layer of candidates that avoid `cage_sum`.

        Printed candidates also avoid the position where a sum could start.
        """
        (x, y), layer, font = style.corner, drawing.create_layer(), self.sample_font()
        is_handwritten = not style.on_screen and sample_bool(0.8)
        height = uniform(0.11, 0.24)
        x_pitch, y_pitch = height * uniform(0.75, 1.7), height * uniform(1.15, 1.5)
        right, bottom = cage_sum.box[2:] if cage_sum else (x + 0.2, y + 0.22)
        first_x = x + uniform(0.1, 0.3)
        first_y = y + uniform(0.08, 0.35)
        probability = uniform(0.3, 1)
        if sample_bool(0.6):
            first_y = bottom + uniform(0.015, 0.1)
        for top in np.arange(first_y, 0.58, y_pitch).tolist():
            for left in np.arange(first_x, 0.58, x_pitch).tolist():
                is_clear = top > bottom + 0.01 or left > right + 0.6 * style.sum_height
                if (is_clear or (is_handwritten and not cage_sum)) and sample_bool(probability):
                    digit = random.randint(1, 9)
                    if is_handwritten:
                        glyph = self.handwriting.sample_digit(digit).render_with_pen(uniform(4, 8))
                    else:
                        glyph = drawing.render_character(font, str(digit))
                    position = (left + 0.35 * height, top + height / 2)
                    layer = np.maximum(layer, place_magnified(glyph, height, position))
        return layer * uniform(0.35, 1.2)

    def create_cell(self, is_clean: bool) -> tuple[np.ndarray, list[int]]:
        style, is_inside = sample_style(is_clean), sample_bool(0.4)
        ink_contrast = uniform(0.4 if is_clean else 0.25, 0.97)
        reference_sum = self.sample_sum(style, is_inside)
        cage_sum = reference_sum if sample_bool(0.7) else None
        scene, other_ink = draw_background(style, ink_contrast), drawing.create_layer()
        if sample_bool(0.85):
            other_ink = draw_cage_outlines(style, bool(cage_sum)) * uniform(0.3, 1.6)
        # The sum interrupts the outline.
        if cage_sum and not is_inside and (is_clean or sample_bool(0.8)):
            (left, top, right, bottom), gap = cage_sum.box, uniform(0.005, 0.06)
            if sample_bool(0.7):
                left, top = (min(a + gap, b + 0.03) for a, b in zip((left, top), style.corner))
            sum_mask = create_rectangle_mask(left - gap, top - gap, right + gap, bottom + gap)
            other_ink *= 1 - sum_mask * create_rectangle_mask(*style.corner, 1, 1)
            if sample_bool(0.08):  # the sum has its own background
                scene = blend_brightness(scene, sum_mask, 1 + ink_contrast * uniform(-0.1, 0.3))
        if sample_bool(0.35):
            other_ink = np.maximum(other_ink, self.draw_digit(style))
        elif sample_bool(0.25):
            other_ink = np.maximum(other_ink, self.draw_candidates(style, cage_sum))
        if not is_clean and sample_bool(0.08):
            other_ink += (
                overlays.sample_overlay(style.on_screen) * 0.5
                if sample_bool(0.5)
                else drawing.draw_specks()
            )
        scene = scene * np.maximum(1 - ink_contrast * other_ink, 0.03)
        if cage_sum and sample_bool(0.06):
            reference_sum = replace(cage_sum, layer=create_badge_mask(cage_sum))
            scene = blend_brightness(scene, reference_sum.layer, 1 - ink_contrast)
            scene = blend_brightness(scene, cage_sum.layer, uniform(0.85, 1.1))
        elif cage_sum:
            scene = np.minimum(
                scene, blend_brightness(scene, cage_sum.layer, 1 - ink_contrast * uniform(0.8, 1))
            )
        return capture_tile(
            scene, style, ink_contrast, reference_sum
        ), cage_sum.labels if cage_sum else [classes.EMPTY]
