"""Adds occluders, stains and pen marks to a grid, and labels the cells that they occlude."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from .assets import BLUE_HUES, BROWN_HUES, Assets, TextStyle, create_gray, sample_weighted
from .handwriting import Pen, draw_strokes
from .scene import Box, Color, compute_bounding_box
from .sheet import WHITE, Sheet, get_box_point, get_cell_box, round_box, sample_smooth_noise

ScalarField = NDArray[np.float32]

SAMPLE_STEP = 2  # pixels between the samples of a shape
MAX_LEGIBLE_OPACITY = 0.82  # a pixel under a higher opacity is unreadable
# A cell is occluded if more than this fraction of the area of its content is covered.
MAX_DIGIT_COVERAGE, MAX_EMPTY_COVERAGE, MAX_NOTES_COVERAGE = 0.35, 0.6, 0.3


@dataclass
class DamageContext:
    """The first grid of a sheet, with helpers that draw over it. Lengths are in cells."""

    sheet: Sheet
    rng: Random
    assets: Assets
    box: Box
    opacity: ScalarField  # the maximum opacity of everything drawn over the sheet so far

    @property
    def cell_size(self) -> float:
        return (self.box[2] - self.box[0]) / 9

    def compute_coordinates(
        self, origin: tuple[float, float], angle: float
    ) -> tuple[ScalarField, ScalarField]:
        """Return each sample's coordinates from `origin`, along `angle` and across it."""
        height, width = self.opacity.shape
        x = (
            np.arange(width, dtype=np.float32)[None, :] * SAMPLE_STEP + SAMPLE_STEP / 2 - origin[0]
        ) / self.cell_size
        y = (
            np.arange(height, dtype=np.float32)[:, None] * SAMPLE_STEP + SAMPLE_STEP / 2 - origin[1]
        ) / self.cell_size
        return x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)

    def sample_coordinates(self) -> tuple[ScalarField, ScalarField]:
        position = get_box_point(
            self.box, self.rng.uniform(0.05, 0.95), self.rng.uniform(0.05, 0.95)
        )
        return self.compute_coordinates(position, self.rng.uniform(0, 2 * np.pi))

    def sample_noise(self, knot_count: int) -> ScalarField:
        return sample_smooth_noise(self.rng, self.opacity.shape[::-1], (knot_count, knot_count))

    def create_mask(self, opacity: ScalarField) -> Image.Image:
        small = Image.fromarray((255 * opacity.clip(0, 1)).astype(np.uint8))
        return small.resize(self.sheet.image.size, Image.Resampling.BILINEAR)

    def apply_tint(self, opacity: ScalarField, color: Color) -> None:
        tint_layer = Image.new("RGB", self.sheet.image.size, WHITE)
        tint_layer.paste(color, mask=self.create_mask(opacity))
        self.sheet.multiply(tint_layer)

    def draw_occluder(
        self, signed_distance: ScalarField, color: Color, shading: ScalarField, shadow: float = 0
    ) -> None:
        """Draw an opaque object where `signed_distance` > 0, with an optional drop shadow."""
        coverage = (0.5 + signed_distance * self.cell_size / SAMPLE_STEP).clip(0, 1)
        if shadow:
            offset = [round(self.rng.uniform(-0.2, 0.2) * self.cell_size) for _ in "xy"]
            shadow_mask = ImageChops.offset(
                self.create_mask(shadow * (0.7 + 4 * signed_distance).clip(0, 1)), *offset
            )
            self.sheet.image.paste(
                create_gray(0), mask=shadow_mask.filter(ImageFilter.BoxBlur(self.cell_size / 12))
            )
        body = Image.fromarray((shading[..., None] * color).clip(0, 255).astype(np.uint8))
        self.sheet.image.paste(body.resize(self.sheet.image.size), mask=self.create_mask(coverage))
        self.opacity = np.maximum(self.opacity, coverage)

    def sample_marked_cells(self) -> list[Box]:
        """Return up to nine cells that a player might mark: givens, any digits, or one digit."""
        state, digit = self.sheet.grids[0].state, self.rng.randint(1, 9)
        digits = state.get_digits()
        selection = self.rng.choice(
            [state.givens, state.givens, digits, [value * (value == digit) for value in digits]]
        )
        cells = [get_cell_box(self.box, i) for i in range(81) if selection[i]]
        return self.rng.sample(cells, min(len(cells), self.rng.randint(1, 9)))


def _draw_thumb(context: DamageContext) -> None:
    rng = context.rng
    angle = context.rng.uniform(0, 2 * np.pi)
    offset = context.rng.uniform(0.15, 0.5)
    tip = get_box_point(context.box, 0.5 + offset * np.cos(angle), 0.5 + offset * np.sin(angle))
    along, across = context.compute_coordinates(tip, angle + rng.uniform(-0.5, 0.5))
    radius = rng.uniform(0.45, 1.1) * (1 + 0.04 * along.clip(0, 8))
    distance = np.hypot(np.minimum(along, 0) / 1.25, across) / radius
    nail = np.hypot(along / 1.3 + 0.1, across) / radius < rng.choice([0, 0.6, 0.7])
    creases = 0.1 * np.sin(16 * along + 3 * across**2) * np.exp(-((along - 2) ** 2) * 4)
    shading = (
        1.05
        - 0.4 * distance.clip(0, 1) ** 3
        + 0.13 * nail
        + creases
        + 0.03 * context.sample_noise(40)
    )
    skin = context.assets.sample_color(
        rng, rng.uniform(0.28, 0.76), rng.uniform(0.17, 0.3), (-8, 36)
    )
    context.draw_occluder(radius * (1 - distance), skin, shading, rng.uniform(0, 0.5))


def _draw_pen(context: DamageContext) -> None:
    """Draw a pen or pencil, whose tip may have another color."""
    rng, (along, across) = context.rng, context.sample_coordinates()
    radius, length, tip_length = rng.uniform(0.14, 0.48), rng.uniform(7, 16), rng.uniform(0.6, 1.6)
    signed_distance = np.minimum(
        radius * (along / tip_length).clip(None, 1) - np.abs(across), length - along
    )
    facets = np.round(1.4 * across / radius) / 1.4 if rng.random() < 0.4 else across / radius
    highlight = rng.uniform(0, 0.8) * np.exp(-(((facets + 0.3) / 0.2) ** 2))
    shading = 1 - 0.35 * facets.clip(-1, 1) ** 2 + highlight
    barrel = context.assets.sample_color(rng, rng.uniform(0.08, 0.85), rng.choice([0, 0.9, 0.9]))
    context.draw_occluder(signed_distance, barrel, shading, rng.uniform(0, 0.5))
    tip = rng.choice(
        [barrel, context.assets.sample_color(rng, 0.72, rng.choice([0, 0.25]), BROWN_HUES)]
    )
    context.draw_occluder(
        np.minimum(signed_distance, tip_length - along),
        tip,
        shading * np.where(along < tip_length / 4, 0.3, 1),
    )


def _draw_object(context: DamageContext) -> None:
    """Draw a coin, an eraser, a scrap of paper or a crumb."""
    rng, (along, across) = context.rng, context.sample_coordinates()
    size = rng.uniform(0.25, 1.4)
    aspect_ratio = rng.choice([1, 1.5, 2.2])
    exponent = rng.choice([2, 8])
    distance = (np.abs(along / aspect_ratio) ** exponent + np.abs(across) ** exponent) ** (
        1 / exponent
    )
    shading = 1 - 0.25 * (distance > 0.88 * size) + rng.uniform(0, 0.12) * context.sample_noise(70)
    color = context.assets.sample_color(rng, rng.uniform(0.1, 0.92), rng.choice([0, 0.2, 0.7]))
    context.draw_occluder(size - distance, color, shading, rng.uniform(0.1, 0.5))


def _draw_popup(context: DamageContext) -> None:
    """Draw an app's message box over the board."""
    rng = context.rng
    position = get_box_point(
        context.box, context.rng.uniform(0.3, 0.7), context.rng.uniform(0.1, 0.95)
    )
    (along, across), level = context.compute_coordinates(position, 0), rng.choice([0.15, 0.3, 0.97])
    signed_distance = np.minimum(
        rng.uniform(1.4, 3) - np.abs(along), rng.uniform(0.35, 1) - np.abs(across)
    )
    context.draw_occluder(
        signed_distance,
        context.assets.sample_color(rng, level, 0.1),
        np.ones_like(signed_distance),
        0.25,
    )
    text_style = TextStyle(
        context.assets.sample_font(rng), context.cell_size / 4, create_gray(level < 0.5)
    )
    text_style.draw_text(
        context.sheet,
        position,
        rng.choice(["Game saved", "2 hints left", "Well done!", "Try again"]),
    )


def _draw_coffee_ring(context: DamageContext) -> None:
    rng, (along, across) = context.rng, context.sample_coordinates()
    ring_distance = (
        np.hypot(along, across) - rng.uniform(1.5, 3.8) + 0.02 * context.sample_noise(20)
    )
    width = rng.uniform(0.04, 0.17) * (1 + 0.45 * context.sample_noise(6))
    coverage = ((width - np.abs(ring_distance)) / 0.03).clip(0, 1)
    opacity = coverage * (0.7 + 0.3 * np.abs(ring_distance) / width.clip(0.02)) + rng.uniform(
        0, 0.15
    ) * (ring_distance < 0)
    coffee = context.assets.sample_color(rng, rng.uniform(0.4, 0.7), 0.4, BROWN_HUES)
    context.apply_tint(rng.uniform(0.4, 1) * opacity, coffee)


def _draw_stain(context: DamageContext) -> None:
    """Draw a spill with a darker edge and splashes, or an opaque ink blot."""
    rng = context.rng
    along, across = context.sample_coordinates()
    is_ink_blot = context.rng.random() < 0.3
    size, distance = rng.uniform(0.3, 0.9 if is_ink_blot else 2), np.hypot(along, across)
    signed_distance = size * (1 + 0.2 * context.sample_noise(14)) - distance
    signed_distance = np.maximum(
        signed_distance, 0.15 * (context.sample_noise(45) - 1.5 - 0.3 * distance / size)
    )
    if is_ink_blot:
        context.draw_occluder(
            signed_distance,
            context.assets.sample_color(rng, 0.12, 0.3, BLUE_HUES),
            np.ones_like(signed_distance),
        )
        return
    opacity = (signed_distance / 0.03).clip(0, 1) * (
        0.55 + 0.45 * np.exp(-np.abs(signed_distance) / 0.08)
    )
    hue_range = rng.choice([BROWN_HUES, BROWN_HUES, (-30, 10)])
    context.apply_tint(
        opacity,
        context.assets.sample_color(rng, rng.uniform(0.4, 0.8), rng.uniform(0.1, 0.45), hue_range),
    )


def _draw_glare(context: DamageContext) -> None:
    rng, (along, across) = context.rng, context.sample_coordinates()
    size, peak = rng.uniform(0.6, 2), rng.choice([rng.uniform(0.5, 0.8), 1.1, 1.5, 2.5])
    distance = np.hypot(along / rng.uniform(1, 2.5), across) / size
    reflection = (
        peak * np.exp(-(distance**2)) * (1 + rng.uniform(0, 0.08) * context.sample_noise(30))
    ).clip(0, 1)
    context.sheet.reflection = context.create_mask(reflection)
    context.opacity = np.maximum(context.opacity, reflection)


def _draw_shadow(context: DamageContext) -> None:
    rng, (along, across) = context.rng, context.sample_coordinates()
    edge = rng.choice([along - rng.uniform(0, 0.4) * across**2, rng.uniform(0.2, 1.5) - abs(along)])
    shade = context.assets.sample_color(rng, rng.uniform(0.35, 0.7), 0.05)
    context.apply_tint(0.5 + edge / rng.uniform(0.08, 1), shade)


def _draw_highlighter(context: DamageContext) -> None:
    rng, cells = context.rng, context.sample_marked_cells()
    ink = context.assets.sample_color(rng, rng.uniform(0.6, 0.9))
    width = rng.uniform(0.4, 0.85) * context.cell_size
    if rng.random() < 0.4:
        cells += [get_cell_box(context.box, i) for i in rng.sample(range(81), 3)]
    endpoints = [
        (get_box_point(cell, rng.uniform(0.2, 0.5)), get_box_point(cell, rng.uniform(0.55, 0.8)))
        for cell in cells
    ]
    if rng.random() < 0.35:
        lines = [(k + 0.5) / 9 for k in rng.sample(range(9), rng.randint(1, 3))]
        direction, start = rng.choice([1, -1]), rng.choice([0, 0, 0.36])
        spans = [((start, k)[::direction], (1, k)[::direction]) for k in lines]
        endpoints = [
            (get_box_point(context.box, *first), get_box_point(context.box, *last))
            for first, last in spans
        ]
    for line in endpoints:
        stroke = np.array(line) + [
            [rng.gauss(0, context.cell_size / 16) for _ in "xy"] for _ in line
        ]
        draw_strokes(context.sheet, rng, Pen(ink, 0, rng.uniform(0.7, 1)), [stroke], width)


def _draw_circles(context: DamageContext) -> None:
    rng = context.rng
    ink = context.assets.sample_color(rng, rng.uniform(0.12, 0.42), rng.choice([0, 0.5, 0.8]))
    width = max(1, rng.uniform(0.022, 0.06) * context.cell_size)
    for cell in context.sample_marked_cells():
        angles = rng.uniform(0, 7) + np.linspace(0, rng.uniform(5.6, 7.8), 30)
        radii = rng.uniform(0.34, 0.52) + np.linspace(0, rng.uniform(-0.06, 0.06), 30)
        width_scale, phase = rng.uniform(0.8, 1.1), rng.gauss(0, 0.15)
        loop = np.column_stack([width_scale * np.cos(angles), np.sin(angles + phase)])
        center = get_box_point(cell, rng.gauss(0.5, 0.035), rng.gauss(0.5, 0.035))
        draw_strokes(
            context.sheet,
            rng,
            Pen(ink, 0),
            [loop * radii[:, None] * context.cell_size + center],
            width,
        )


DAMAGE_WEIGHTS: dict[Callable[[DamageContext], None], float] = {
    _draw_thumb: 12,
    _draw_pen: 14,
    _draw_object: 7,
    _draw_coffee_ring: 10,
}
DAMAGE_WEIGHTS |= {
    _draw_stain: 8,
    _draw_glare: 15,
    _draw_shadow: 6,
    _draw_highlighter: 14,
    _draw_circles: 14,
}


def _find_occluded_cells(context: DamageContext) -> list[int]:
    state, occluded_cells = context.sheet.grids[0].state, []
    for i, digit in enumerate(state.get_digits()):
        cell = get_cell_box(context.box, i)
        content_box = (
            cell
            if i in state.notes
            else (*get_box_point(cell, 0.3, 0.22), *get_box_point(cell, 0.7, 0.78))
        )
        left, top, right, bottom = (max(0, edge // SAMPLE_STEP) for edge in round_box(content_box))
        coverage = (context.opacity[top:bottom, left:right] > MAX_LEGIBLE_OPACITY).mean()
        if coverage > (
            MAX_DIGIT_COVERAGE
            if digit
            else MAX_NOTES_COVERAGE
            if i in state.notes
            else MAX_EMPTY_COVERAGE
        ):
            occluded_cells.append(i)
    return occluded_cells


def apply_damage(sheet: Sheet, rng: Random, assets: Assets, on_screen: bool) -> list[str]:
    """Apply one or two effects to the first grid, and return their names.

    This also sets the grid's `occluded_cells`.
    """
    opacity = np.zeros(
        (sheet.image.height // SAMPLE_STEP, sheet.image.width // SAMPLE_STEP), np.float32
    )
    context = DamageContext(
        sheet, rng, assets, compute_bounding_box(sheet.grids[0].corners), opacity
    )
    weights = DAMAGE_WEIGHTS | {_draw_popup: 8 * on_screen}
    effects = dict.fromkeys(sample_weighted(rng, weights) for _ in range(1 + (rng.random() < 0.2)))
    for effect in effects:
        effect(context)
    sheet.grids[0].occluded_cells = _find_occluded_cells(context)
    return [effect.__name__.removeprefix("_draw_") for effect in effects]
