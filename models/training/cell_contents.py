"""Samples the content of a synthetic cell, with its labels."""

import math
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import gauss, uniform

import cv2
import numpy as np

from . import classes, drawing, glyphs, screens
from .drawing import sample_bool, sample_log_uniform

MIN_DIGIT_HEIGHT = 0.23  # in cells; a smaller digit is a candidate, even at the center


@dataclass
class CellContent:
    layer: np.ndarray  # ink, where 1 is as dark as the grid's printed digits
    labels: list[int]  # the accepted classes; several if the image is ambiguous
    height: float  # of the smallest digit that must stay legible; it limits the blur
    is_handwritten: bool = False
    on_screen: bool = False


class ContentSampler:
    alphabet = classes.DIGIT_ALPHABET
    low_resolution_fraction = 0.18  # of the cells, which get close to the minimum resolution

    def __init__(self, fonts: glyphs.FontSampler, handwriting: glyphs.HandwritingSampler) -> None:
        self.fonts, self.handwriting = fonts, handwriting

    def sample_font(self, on_screen: bool) -> glyphs.Font:
        return (
            self.fonts.sample_light_font()
            if on_screen and sample_bool(0.4)
            else self.fonts.sample_font()
        )

    def create_empty(self) -> CellContent:
        if sample_bool(0.02):  # a cage sum without dashes looks the same as a pair of candidates
            labels = [classes.EMPTY, self.alphabet.notes]
            return CellContent(screens.draw_cage_sum(self.fonts.sample_font()), labels, 0.3)
        return CellContent(drawing.create_layer(), [classes.EMPTY], 0.6)

    def create_printed(self, digit: int, on_screen: bool) -> CellContent:
        is_informal = sample_bool(0.06)
        height = uniform(0.4, 0.7) if sample_bool(0.55) else uniform(0.27, 0.88)
        if sample_bool(0.3 if on_screen else 0.03):
            height = uniform(MIN_DIGIT_HEIGHT, 0.4)
        font = self.fonts.sample_font(is_informal) if is_informal else self.sample_font(on_screen)
        layer = drawing.draw_printed_character(font, str(digit), height) * (
            1 if sample_bool(0.65) else uniform(0.25, 1)
        )
        if 0.35 < height < 0.7 and sample_bool(0.1 if on_screen else 0.02):
            layer = np.maximum(layer, screens.draw_corner_notes(font) * uniform(0.4, 1))
        elif not on_screen and height > 0.4 and sample_bool(0.02):
            layer = np.maximum(
                layer, uniform(0.3, 1) * drawing.draw_handwritten_notes(self.handwriting, True)
            )
        labels = [classes.PRINTED + digit] + [classes.HANDWRITTEN + digit] * is_informal
        return CellContent(layer, labels, height)

    def create_letter(self, on_screen: bool) -> CellContent:
        """Return a printed letter or zero.

        These are rare and only slightly blurred, so that an ambiguous B or S is classified as a
        digit.
        """
        character, height = random.choice(glyphs.LETTERS + "000000OSZ"), uniform(0.36, 0.8)
        layer = drawing.draw_printed_character(self.sample_font(on_screen), character, height)
        layer *= 1 if sample_bool(0.7) else uniform(0.4, 1)
        label = self.alphabet.get_printed_class(character.replace("O", "0"))
        return CellContent(layer, [label], 0.75 * height)

    def create_handwritten(self, digit: int) -> CellContent:
        height = uniform(0.45, 0.85) if sample_bool(0.75) else uniform(0.34, 1.05)
        deviation = min(0.075, height / 8)  # a small digit in a corner is a candidate
        layer = drawing.draw_handwritten_digit(
            self.handwriting.sample_digit(digit), height, (gauss(0, deviation), gauss(0, deviation))
        )
        if sample_bool(0.07):
            layer = np.maximum(
                layer, uniform(0.4, 1) * drawing.draw_handwritten_notes(self.handwriting, True)
            )
        elif sample_bool(0.12):  # over an erased digit
            layer = np.maximum(layer, uniform(0.1, 0.3) * self.draw_erased_digit())
        elif sample_bool(0.04):  # beside a struck-out one
            sign, height = random.choice([-1, 1]), uniform(0.38, 0.6)
            position = (sign * uniform(0.22, 0.32), uniform(-0.22, 0.15))
            layer = drawing.draw_handwritten_digit(
                self.handwriting.sample_digit(digit), height, position
            )
            struck_out = drawing.draw_struck_out_digit(
                self.handwriting, uniform(0.4, 0.6), (-sign * uniform(0.1, 0.25), 0)
            )
            layer = np.maximum(layer, struck_out)
        return CellContent(
            layer * sample_log_uniform(0.33, 1.7), [self.alphabet.handwritten[digit]], height, True
        )

    def create_printed_notes(self, on_screen: bool) -> CellContent:
        count = random.choice([1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 6, 7, 9])
        digits = sorted(random.sample(range(1, 10), count))
        height, positions = screens.sample_note_layout(digits)
        labels = [self.alphabet.notes]
        if count == 1 and math.hypot(*positions[0]) < 0.14 and height > MIN_DIGIT_HEIGHT - 0.03:
            # Ambiguous without the other cells.
            labels.append(self.alphabet.printed[str(digits[0])])
        layer = screens.draw_candidates(self.sample_font(on_screen), digits, height, positions)
        return CellContent(layer * uniform(0.35, 1), labels, max(height, 0.25))

    def create_handwritten_notes(self) -> CellContent:
        if sample_bool(0.75):
            layer = drawing.draw_handwritten_notes(self.handwriting)
        else:
            layer = drawing.draw_struck_out_digit(
                self.handwriting, uniform(0.45, 0.8), (gauss(0, 0.07),) * 2
            )
        return CellContent(layer * sample_log_uniform(0.3, 1.3), [self.alphabet.notes], 0.35, True)

    def create_rotated(self, digit: int, on_screen: bool) -> CellContent:
        is_handwritten = not on_screen and sample_bool(0.35)
        content = (
            self.create_handwritten(digit)
            if is_handwritten
            else self.create_printed(digit, on_screen)
        )
        quarter_turns, is_mirrored = divmod(random.randrange(1, 8), 2)
        layer = np.rot90(content.layer[:, ::-1] if is_mirrored else content.layer, quarter_turns)
        labels = [classes.OUT_OF_CLASS]
        # Some rotations of 8, 6, 9 and a handwritten 1 are valid digits.
        base = classes.HANDWRITTEN if content.is_handwritten else classes.PRINTED
        if quarter_turns % 2 == 0 and (digit == 8 or digit == 1 and content.is_handwritten):
            labels.append(base + digit)
        elif quarter_turns == 2 and not is_mirrored and digit in (6, 9):
            labels.append(base + 15 - digit)
        return CellContent(
            np.ascontiguousarray(layer), labels, content.height, content.is_handwritten
        )

    def create_out_of_class(self) -> CellContent:
        font, selector = self.fonts.sample_font(), random.random()
        if selector < 0.45:
            layer = drawing.draw_printed_character(
                font, random.choice(glyphs.OUT_OF_CLASS_CHARACTERS), uniform(0.4, 0.75)
            )
        elif selector < 0.88:
            number = str(random.randint(10, 16 if sample_bool(0.5) else 99))
            layer = drawing.draw_printed_number(
                font, number, uniform(0.36, 0.62), (0, gauss(0, 0.03))
            )
        else:
            layer = drawing.draw_kakuro_clue(font)
        return CellContent(layer, [classes.OUT_OF_CLASS], 0.3)

    def create_small_mark(self) -> CellContent:
        """Return a candidate or a sum's digit, centered and magnified as the recognizer does."""
        height, position = uniform(0.46, 0.66), (gauss(0, 0.025), gauss(0, 0.025))
        if sample_bool(0.4):
            digit, pen_width = random.randint(1, 9), height * uniform(0.06, 0.17)
            glyph = drawing.render_handwriting(
                self.handwriting.sample_digit(digit), height, pen_width
            )
            layer = drawing.place_glyph(
                glyph, height, position, sample_log_uniform(0.75, 1.2), 0.11
            )
            return CellContent(layer, [classes.HANDWRITTEN + digit], height, True)
        character = random.choice("0123456789")
        glyph = drawing.render_character(self.sample_font(on_screen=True), character)
        layer = drawing.place_glyph(glyph, height, position, sample_log_uniform(0.85, 1.2), 0.02)
        return CellContent(layer, [self.alphabet.get_printed_class(character)], height)

    def draw_erased_digit(self) -> np.ndarray:
        position = (gauss(0, 0.08), gauss(0, 0.08))
        layer = drawing.draw_handwritten_digit(
            self.handwriting.sample_digit(random.randint(1, 9)), uniform(0.4, 0.85), position
        )
        return cv2.GaussianBlur(layer, (0, 0), uniform(0.8, 2.5))

    def sample_content(self, weights: Mapping[str, float], on_screen: bool) -> CellContent:
        digit, has_printed_notes = random.randint(1, 9), on_screen or sample_bool(0.2)
        factories: dict[str, Callable[[], CellContent]] = {
            "empty": self.create_empty,
            "printed": lambda: self.create_printed(digit, on_screen),
            "handwritten": lambda: self.create_handwritten(digit),
            "notes": lambda: (
                self.create_printed_notes(on_screen)
                if has_printed_notes
                else self.create_handwritten_notes()
            ),
            "turned": lambda: self.create_rotated(digit, on_screen),
            "out_of_class": self.create_out_of_class,
            "letter": lambda: self.create_letter(on_screen),
        }
        content = factories[random.choices(list(weights), list(weights.values()))[0]]()
        return replace(content, on_screen=on_screen)
