"""Synthesizes labeled tiles: a cell's content on paper or a screen, as a camera captures it."""

import math
import random
from random import gauss, uniform

import cv2
import numpy as np

from . import classes, drawing, glyphs, occluders, overlays, paper, screens, tiles
from .cell_contents import CellContent, ContentSampler
from .drawing import sample_bool, sample_log_uniform
from .large_grid_contents import LargeGridContentSampler
from .sum_corners import CornerSynthesizer

MIN_CONTENT_CONTRAST = 0.15  # relative to the print; fainter marks are erasures or bleed-through
# The sampling weight of each cell category. "overlaid" and "covered" include both paper and
# screens.
CATEGORY_WEIGHTS = {"plain": 48, "screen": 14, "overlaid": 18, "covered": 12, "enlarged": 8}
# The sampling weight of each content type.
PAPER_CONTENT_WEIGHTS = dict(
    empty=12, printed=21, handwritten=48, notes=8, turned=7.5, out_of_class=1.8, letter=3
)
SCREEN_CONTENT_WEIGHTS = dict(
    empty=13, printed=50, notes=27, turned=3.5, out_of_class=1.5, letter=5
)
OBSTRUCTED_CONTENT_WEIGHTS = dict(empty=28, printed=36, handwritten=30, notes=5, letter=1)

LabeledTile = tuple[np.ndarray, list[int]]  # a tile, and its accepted classes
PaperTile = tuple[np.ndarray, float]  # a real empty cell in gray, and the contrast of its givens


def normalize_tile(gray: np.ndarray, contrast: float) -> np.ndarray:
    """Encode `gray` as a tile, usually with shadows and circles removed.

    Near its threshold the recognizer may or may not remove them, so training includes both.
    """
    return tiles.normalize_tile(gray, contrast, removes_marks=sample_bool(0.7))


class DigitSynthesizer:
    """Synthesizes cells for `digits_small` and `digits_large`."""

    content_sampler_class = ContentSampler
    category_weights = CATEGORY_WEIGHTS
    paper_content_weights = PAPER_CONTENT_WEIGHTS
    screen_content_weights = SCREEN_CONTENT_WEIGHTS
    obstructed_content_weights = OBSTRUCTED_CONTENT_WEIGHTS

    def __init__(
        self,
        fonts: glyphs.FontSampler,
        handwriting: glyphs.HandwritingSampler,
        empty_cells: list[PaperTile],
    ) -> None:
        self.fonts, self.handwriting, self.empty_cells = fonts, handwriting, empty_cells
        self.contents = self.content_sampler_class(fonts, handwriting)

    def draw_bleed_through(self) -> np.ndarray:
        layer, font = drawing.create_layer(), self.fonts.sample_font()
        is_text = sample_bool(0.3)
        height, y = uniform(0.2, 0.4) if is_text else uniform(0.4, 0.8), gauss(0, 0.12)
        for x in list(np.arange(-0.5, 0.6, height * 0.8)) if is_text else [gauss(0, 0.15)]:
            character = random.choice(
                glyphs.LETTERS + glyphs.OUT_OF_CLASS_CHARACTERS if is_text else "123456789"
            )
            layer += drawing.place_glyph(drawing.render_character(font, character), height, (x, y))
        if sample_bool(0.4):
            layer[:, random.randrange(drawing.LAYER_SIZE) :][:, : random.randint(2, 6)] = 1
        return cv2.GaussianBlur(np.minimum(layer, 1)[:, ::-1], (0, 0), sample_log_uniform(0.5, 3))

    def draw_neighbors(self, is_handwritten: bool) -> np.ndarray:
        """Return the adjacent cells' digits. Handwritten ones may extend into the cell."""
        layer = drawing.create_layer()
        for x, y in random.sample([(-1, 0), (1, 0), (0, -1), (0, 1)], random.randint(1, 3)):
            digit, distance = random.randint(1, 9), uniform(0.8, 1) if is_handwritten else 1
            if is_handwritten:
                position = (x * distance, y * distance)
                layer += drawing.draw_handwritten_digit(
                    self.handwriting.sample_digit(digit), uniform(0.6, 1), position
                )
            else:
                glyph = drawing.render_character(self.fonts.sample_font(), str(digit))
                layer += drawing.place_glyph(glyph, uniform(0.5, 0.85), (x, y))
        return np.minimum(layer, 1)

    def draw_clutter(self, content: CellContent) -> np.ndarray:
        layer, is_empty = drawing.create_layer(), content.labels == [classes.EMPTY]
        strength = 1 if is_empty else min(1, float(content.layer.max()))
        if sample_bool(0.35):
            layer += self.draw_neighbors(content.is_handwritten or sample_bool(0.4)) * uniform(
                0.4, 1
            )
        if sample_bool(0.3 if is_empty else 0.1):
            layer += (
                self.draw_bleed_through() * uniform(0.04, 0.36 if is_empty else 0.27) * strength
            )
        elif is_empty and sample_bool(0.2):
            layer += self.contents.draw_erased_digit() * uniform(0.04, 0.16)
        elif is_empty and sample_bool(0.2):  # the next page shows through, not mirrored
            layer += self.draw_bleed_through()[:, ::-1] * uniform(0.04, 0.22)
        if sample_bool(0.15 if is_empty else 0.06):
            layer += drawing.draw_specks() * strength
        return layer

    def draw_overlay(self, content: CellContent) -> np.ndarray:
        if content.height < 0.7 and sample_bool(0.22):
            return screens.draw_cage(self.fonts.sample_font())
        layer = overlays.sample_overlay(content.on_screen)
        return (
            np.maximum(layer, overlays.sample_overlay(content.on_screen))
            if sample_bool(0.08)
            else layer
        )

    def compose_on_paper(self, content: CellContent, ink_contrast: float) -> np.ndarray:
        marked = np.maximum(1 - ink_contrast * (content.layer + self.draw_clutter(content)), 0.03)
        return paper.draw_empty_cell(ink_contrast) * marked * paper.sample_lighting(ink_contrast)

    def compose_on_screen(self, content: CellContent, ink_contrast: float) -> np.ndarray:
        if sample_bool(0.13):  # a selected cell, light on dark
            dark = 1 - ink_contrast * uniform(0.45, 1)
            return screens.blend_brightness(
                screens.draw_background(ink_contrast, dark), content.layer, uniform(1, 1.15)
            )
        tint = 1 if sample_bool(0.5) else 1 - ink_contrast * uniform(-0.15, 0.5)
        return screens.blend_brightness(
            screens.draw_background(ink_contrast, tint), content.layer, 1 - ink_contrast
        )

    def compose_on_real_paper(self, layer: np.ndarray, peak_ink: float) -> np.ndarray:
        gray, contrast = random.choice(self.empty_cells)
        gray = np.rot90(gray, random.randrange(4))
        layer = cv2.resize(layer, gray.shape, interpolation=cv2.INTER_AREA)
        # Real paper is noisier than synthetic paper.
        boost = max(1, 0.3 / peak_ink) if peak_ink else 1
        return normalize_tile(gray * np.maximum(1 - contrast * boost * layer, 0.03), contrast)

    def capture_cell(self, content: CellContent, category: str) -> LabeledTile | None:
        """Return the labeled tile of `content`, or None if its contrast is too low."""
        is_screenshot = content.on_screen and sample_bool(0.75)
        ink_contrast = uniform(0.5 if is_screenshot else 0.25, 0.95)
        max_blur = content.height * (0.07 if content.is_handwritten else 0.125)
        is_blurred = not is_screenshot and sample_bool(0.22 if category == "plain" else 0.1)
        blur = max_blur * (
            uniform(0.4, 1) if is_blurred else uniform(0.02, 0.4 - 0.25 * is_screenshot)
        )
        blur_kernels = paper.sample_blur_kernels(blur)
        # Blur lowers the contrast of print, and the recognizer normalizes each grid by its observed
        # contrast.
        blur_attenuation = math.erf(uniform(0.05, 0.12) / (2.83 * math.hypot(blur, 0.012)))
        blurred = cv2.sepFilter2D(content.layer, -1, *blur_kernels)
        peak_ink, labels = float(blurred.max()) / blur_attenuation, content.labels
        if labels != [classes.EMPTY] and peak_ink < MIN_CONTENT_CONTRAST * (
            2 if category == "overlaid" else 1
        ):
            return None
        if category == "plain" and sample_bool(0.2):
            return self.compose_on_real_paper(blurred / blur_attenuation, peak_ink), labels
        scene = (self.compose_on_screen if content.on_screen else self.compose_on_paper)(
            content, ink_contrast
        )
        # The recognizer underestimates the contrast of thin, small text.
        contrast = (
            ink_contrast
            * blur_attenuation
            * sample_log_uniform(0.5 if content.on_screen else 0.75, 1.2)
        )
        level = uniform(200, 250) if is_screenshot else uniform(90, 250)
        if category == "overlaid":
            scene *= np.maximum(1 - ink_contrast * self.draw_overlay(content), 0.05)
        elif category == "covered":
            occluder = occluders.sample_occluder()
            labels = occluders.compute_occluded_labels(
                occluder, content.layer, labels, peak_ink, self.contents.alphabet
            )
            scene, contrast = occluder.apply_to(scene), contrast * occluder.contrast_factor
            level = min(level, 255 / float(scene.max()))
        scene = cv2.sepFilter2D(scene, -1, *blur_kernels) * level
        is_crisp = (peak_ink > 0.9 or not peak_ink) and blur < 0.02 and ink_contrast > 0.6
        if category == "plain" and is_crisp and sample_bool(0.15):
            threshold = float(np.median(scene)) * (1 - 0.4 * contrast)
            return normalize_tile(paper.apply_bilevel_scan(scene, threshold), 1), labels
        min_resolution = max(8 / content.height, 20 if content.is_handwritten else 12)
        is_high_resolution = sample_bool(1 - self.contents.low_resolution_fraction)
        cell_resolution = (
            uniform(min_resolution, 64) if is_high_resolution else min_resolution * uniform(1, 1.4)
        )
        # Pale halftone print is noisy after its contrast is normalized.
        is_halftone = category == "plain" and not content.is_handwritten and sample_bool(0.18)
        noise_level = (
            uniform(0, 0.2) if is_halftone else uniform(0, 0.25) ** 2 * (not is_screenshot)
        )
        noise = level * contrast * min(peak_ink or 1, 1) * noise_level * min(1, 2 * content.height)
        return normalize_tile(paper.apply_sensor(scene, cell_resolution, noise), contrast), labels

    def sample_content_for(self, category: str) -> CellContent:
        if category == "plain":
            return self.contents.sample_content(self.paper_content_weights, on_screen=False)
        if category == "screen" or sample_bool(0.25 if category == "overlaid" else 0.12):
            return self.contents.sample_content(self.screen_content_weights, on_screen=True)
        return self.contents.sample_content(self.obstructed_content_weights, on_screen=False)

    def create_cell(self, category: str = "") -> LabeledTile:
        """Return a cell of `category`, or of a random category if it is empty."""
        return self.create_category_cell(
            category
            or random.choices(list(self.category_weights), list(self.category_weights.values()))[0]
        )

    def create_category_cell(self, category: str) -> LabeledTile:
        if category == "enlarged":
            mark = self.contents.create_small_mark()
            mark_pixels = sample_log_uniform(8 if mark.is_handwritten else 6, 26)
            return paper.magnify_small_mark(mark.layer, mark_pixels / mark.height), mark.labels
        while True:
            cell = self.capture_cell(self.sample_content_for(category), category)
            if cell:
                return cell


class SymbolSynthesizer(DigitSynthesizer):
    """Synthesizes cells for `symbols`: corners of killer cells, and whole cells of large grids."""

    content_sampler_class = LargeGridContentSampler
    category_weights = {"corner": 50, "clean corner": 10, "plain": 22, "screen": 12}
    category_weights |= {"overlaid": 3, "covered": 3}
    paper_content_weights = dict(
        empty=8, printed=42, handwritten=36, notes=6, turned=7, out_of_class=1
    )
    screen_content_weights = dict(empty=7, printed=72, notes=14, turned=6, out_of_class=1)
    obstructed_content_weights = dict(empty=25, printed=48, handwritten=22, notes=5)

    def create_category_cell(self, category: str) -> LabeledTile:
        if category.endswith("corner"):
            return CornerSynthesizer(self.fonts, self.handwriting).create_cell(
                is_clean=category != "corner"
            )
        return super().create_category_cell(category)
