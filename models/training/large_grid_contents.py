"""The cell contents of 12 x 12 and 16 x 16 grids: numbers up to 16, and letters."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import gauss, uniform

import cv2
import numpy as np

from . import classes, drawing, glyphs
from .cell_contents import CellContent, ContentSampler
from .drawing import sample_bool, sample_log_uniform

# Hexadecimal digits and the numbers up to 16 are the most frequent.
TEXTS = [str(n) for n in range(17)] * 3 + list("ABCDEFG" * 2 + "abcdefg" * 2 + "ABCDEFGHIJKLMNOP")
# The character that each resembles after a transform, keyed by (quarter turns, mirrored first).
ROTATED_CHARACTERS = {
    (0, True): dict(zip("018AHIMObd", "018AHIMOdb")),
    (2, False): dict(zip("01689HINOPd", "01986HINOdP")),
    (2, True): dict(zip("0138BCDEHIKOcPb", "0138BCDEHIKOcbP")),
} | {
    (quarter_turns, is_mirrored): {"O": "O"}
    for quarter_turns in (1, 3)
    for is_mirrored in (False, True)
}


def rotate_randomly(image: np.ndarray, text: str) -> tuple[np.ndarray, str]:
    """Return `image` randomly rotated or mirrored, and the text that `text` then resembles."""
    quarter_turns, is_mirrored = divmod(random.randrange(1, 8), 2)
    rotated = np.ascontiguousarray(
        np.rot90(image[:, ::-1] if is_mirrored else image, quarter_turns)
    )
    rotated_text = "".join(
        ROTATED_CHARACTERS[quarter_turns, bool(is_mirrored)].get(character, "?")
        for character in text
    )
    return rotated, rotated_text if quarter_turns == 2 and is_mirrored else rotated_text[::-1]


def pixelate_glyph(glyph: np.ndarray) -> np.ndarray:
    """Return `glyph` as in a bitmap font, or unchanged if that would remove strokes."""
    scale = uniform(8, 14) / glyphs.DIGIT_HEIGHT
    coarse = cv2.resize(glyph, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    blocks = (coarse > 0.42 * coarse.max()).astype(np.float32)
    blocks = cv2.resize(blocks, glyph.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return blocks if (blocks * glyph).sum() > 0.72 * glyph.sum() else glyph


class LargeGridContentSampler(ContentSampler):
    alphabet = classes.SYMBOL_ALPHABET
    low_resolution_fraction = 0.35

    def sample_font(self, on_screen: bool) -> glyphs.Font:
        return (
            self.fonts.sample_monospace_font()
            if sample_bool(0.15)
            else super().sample_font(on_screen)
        )

    def sample_font_for(self, text: str, on_screen: bool) -> glyphs.Font:
        while not glyphs.can_render(font := self.sample_font(on_screen), text):
            pass
        return font

    def create_printed_text(self, text: str, on_screen: bool) -> CellContent:
        height = uniform(0.42, 0.7) if sample_bool(0.6) else uniform(0.3, 0.85)
        glyph = drawing.render_text(self.sample_font_for(text, on_screen), text)
        glyph = pixelate_glyph(glyph) if sample_bool(0.05) else glyph
        natural_width = height * glyph.shape[1] / glyphs.DIGIT_HEIGHT
        width_scale = min(sample_log_uniform(0.82, 1.2), uniform(0.82, 0.98) / natural_width)
        if width_scale < 0.6:
            height, width_scale = height * width_scale / 0.6, 0.6
        deviation = min(0.05, (1 - height) / 5, height / 8)
        position = (gauss(0, 0.6 * deviation if len(text) > 1 else deviation), gauss(0, deviation))
        if sample_bool(0.12):  # not centered
            max_offset = max(
                0, 0.45 - height * width_scale * glyph.shape[1] / glyphs.DIGIT_HEIGHT / 2
            )
            position = (uniform(-0.7, 0.7) * max_offset, uniform(-0.3, 0.3) * (0.9 - height))
        layer = drawing.place_glyph(glyph, height, position, width_scale, 0.02)
        layer *= 1 if sample_bool(0.7) else uniform(0.3, 1)
        detail_height = height * min(1, width_scale + 0.2) * (0.85 if text.islower() else 1)
        return CellContent(layer, [self.alphabet.get_printed_class(text)], detail_height)

    def create_handwritten_number(self, number: int) -> CellContent:
        if number < 10:
            return self.create_handwritten(number)
        height, pen_width = uniform(0.38, 0.8), sample_log_uniform(0.022, 0.075)
        width_scale = min(sample_log_uniform(0.65, 1.1), 0.55 / height)
        layer = drawing.create_layer()
        pitch = min(0.46, height * width_scale * uniform(0.55, 0.95))
        positions = drawing.compute_row_positions(2, pitch, (gauss(-0.02, 0.04), gauss(0, 0.05)))
        for digit, (x, y) in zip(divmod(number, 10), positions):
            size = height * uniform(0.85, 1.1)
            glyph = drawing.render_handwriting(
                self.handwriting.sample_digit(digit), size, min(pen_width, size / 8)
            )
            position = (x, y + gauss(0, 0.025))
            layer = np.maximum(layer, drawing.place_glyph(glyph, size, position, width_scale, 0.08))
        layer *= drawing.sample_pen_pressure() * sample_log_uniform(0.33, 1.7)
        return CellContent(layer, [self.alphabet.handwritten[number]], 0.85 * height, True)

    def create_many_notes(self, on_screen: bool) -> CellContent:
        """Return candidates in a table of 12 or 16, in their own slots or packed together."""
        font, layer = self.sample_font_for("A", on_screen), drawing.create_layer()
        rows = random.choice([3, 4, 4, 4])
        names = random.choice([[str(n) for n in range(1, 17)], list("123456789ABCDEFG")])
        indexes = sorted(random.sample(range(4 * rows), round(sample_log_uniform(1, 4 * rows))))
        pitch, is_packed = uniform(0.19, 0.24), sample_bool(0.2)
        height = pitch * uniform(0.55, 0.9)
        for order, index in enumerate(indexes):
            row, column = divmod(order if is_packed else index, 4)
            position = ((column - 1.5) * pitch, (row - (rows - 1) / 2) * pitch * 4 / rows)
            glyph = drawing.render_text(font, names[index])
            layer = np.maximum(layer, drawing.place_glyph(glyph, height, position, 0.85))
        return CellContent(layer * uniform(0.4, 1.2), [self.alphabet.notes], uniform(0.25, 0.5))

    def create_notes(self, on_screen: bool) -> CellContent:
        if not on_screen and sample_bool(0.7):
            return self.create_handwritten_notes()
        return (
            self.create_many_notes(on_screen)
            if sample_bool(0.65)
            else self.create_printed_notes(on_screen)
        )

    def create_rotated_text(self, text: str, on_screen: bool) -> CellContent:
        is_handwritten = not on_screen and text.isdigit() and text != "0" and sample_bool(0.3)
        content = (
            self.create_handwritten_number(int(text))
            if is_handwritten
            else self.create_printed_text(text, on_screen)
        )
        layer, rotated_text = rotate_randomly(content.layer, text)
        labels = [self.alphabet.out_of_class, self.alphabet.get_printed_class(rotated_text)]
        if is_handwritten and rotated_text.isdigit():
            labels[1] = self.alphabet.handwritten.get(int(rotated_text), labels[0])
        return replace(content, layer=layer, labels=labels)

    def sample_content(self, weights: Mapping[str, float], on_screen: bool) -> CellContent:
        text = random.choice(TEXTS)
        factories: dict[str, Callable[[], CellContent]] = {
            "empty": self.create_empty,
            "printed": lambda: self.create_printed_text(text, on_screen),
            "handwritten": lambda: self.create_handwritten_number(random.randint(1, 16)),
            "notes": lambda: self.create_notes(on_screen),
            "turned": lambda: self.create_rotated_text(text, on_screen),
            "out_of_class": lambda: self.create_printed_text(
                random.choice("RUVWXYkmn#+?"), on_screen
            ),
        }
        content = factories[random.choices(list(weights), list(weights.values()))[0]]()
        return replace(content, on_screen=on_screen)
