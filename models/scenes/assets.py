"""The fonts, hues and writers from which a scene is sampled."""

import colorsys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from typing import TypeVar

import numpy as np
from PIL import Image, ImageDraw

from .handwriting import ScanSampler
from .scene import Color, Point
from .sheet import (
    DIGIT_HEIGHT_RATIO,
    HANDWRITING_FONTS,
    SANS,
    SANS_BOLD,
    WIDE_SANS,
    WIDE_SANS_BOLD,
    Sheet,
    blend_colors,
    load_font,
)

T = TypeVar("T")
HueRange = tuple[int, int]  # in degrees
# The sampling weight of each writer. None selects the stroke templates of `handwriting`.
WriterWeights = dict[Callable[[Random], ScanSampler] | None, float]
ALL_HUES, RED_HUES, BROWN_HUES, BLUE_HUES = (0, 360), (-20, 12), (15, 55), (200, 245)
MIN_CONTRAST = 0.2  # in luma
# thinner strokes disappear, and thicker ones fill a digit's holes
STROKE_WEIGHT_RANGE = (0.04, 0.25)


@dataclass(frozen=True)
class Font:
    path: str
    family: str
    is_italic: bool
    has_serifs: bool
    has_old_style_digits: bool  # its digits have ascenders and descenders
    scale: float  # multiplies a requested digit height so that the rendered height matches it
    weight: float  # stroke width, in digit heights


@dataclass(frozen=True)
class TextStyle:
    font: Font
    height: float
    color: Color
    is_synthetic_bold: bool = False  # drawn repeatedly with an offset, for a font with no bold face

    def ensure_contrast(self, sheet: Sheet, position: Point) -> "TextStyle":
        """Return this style, darkened or lightened if its contrast at `position` is low."""
        background_luma = compute_luma(
            sheet.image.getpixel((round(position[0]), round(position[1])))
        )
        if abs(background_luma - compute_luma(self.color)) >= MIN_CONTRAST:
            return self
        must_invert = (background_luma < 0.5) == (compute_luma(self.color) < background_luma)
        return replace(
            self,
            color=blend_colors(
                self.color, create_gray(background_luma < 0.5), 1 if must_invert else 0.5
            ),
        )

    def draw_text(self, sheet: Sheet, position: Point, text: object, align: float = 0.5) -> None:
        pass_count = 1 + self.is_synthetic_bold * max(1, round(self.height / 16))
        for k in range(pass_count):
            shifted = (position[0] + k - pass_count // 2, position[1])
            height = self.height * self.font.scale
            sheet.draw_text(shifted, str(text), self.font.path, max(3, height), self.color, align)


def _measure_font(path: str) -> Font | None:
    font, size = load_font(path, 60), (100, 120)
    digits = []
    for digit in "123456789":
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).text((20, 80), digit, 255, font, anchor="ls")
        digits.append(np.asarray(mask) / 255)
    has_letters = bytes(font.getmask("A")) != bytes(font.getmask("B"))
    if len({digit.tobytes() for digit in digits}) < 9 or not has_letters:
        return None
    height, ink = digits[7].any(axis=1).sum(), np.hstack(digits)
    weight = 2 * ink.sum() / np.hypot(*np.gradient(ink)).sum() / height
    family, style = font.getname()
    is_italic = any(word in str(style).lower() for word in ("ital", "oblique", "slant"))
    left, _, right, _ = font.getmask("I").getbbox() or (0, 0, 0, 0)
    has_serifs = bool(right - left > 0.33 * height)
    has_old_style_digits = bool(digits[0].any(axis=1).sum() < 0.85 * height)
    return Font(
        path,
        str(family),
        is_italic,
        has_serifs,
        has_old_style_digits,
        DIGIT_HEIGHT_RATIO * 60 / height,
        weight,
    )


def load_usable_fonts(paths: Iterable[str]) -> list[Font]:
    """Return the fonts among `paths` that have letters and legible digits."""
    return [
        font
        for font in map(_measure_font, paths)
        if font and STROKE_WEIGHT_RANGE[0] < font.weight < STROKE_WEIGHT_RANGE[1]
    ]


def sample_weighted(rng: Random, weights: Mapping[T, float]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


def compute_luma(color: Color) -> float:
    return (0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]) / 255


def create_gray(level: float) -> Color:
    value = round(255 * min(1, max(0, level)))
    return value, value, value


@dataclass
class Assets:
    """The fonts, grouped by package, and the hues and writers that a scene may use."""

    formal_fonts: list[list[Font]]
    informal_fonts: list[list[Font]]
    hues: frozenset[int] = frozenset(range(360))
    writers: WriterWeights = field(default_factory=lambda: {None: 1})
    is_validation: bool = False
    font_weights: dict[tuple[bool, float], dict[Font, float]] = field(default_factory=dict)  # cache

    def sample_font(
        self, rng: Random, is_informal: bool = False, serif_weight: float = 0.7
    ) -> Font:
        """Return a font, preferring upright ones of regular weight.

        `serif_weight` multiplies the sampling weight of fonts with serifs.
        """
        weights = self.font_weights.setdefault((is_informal, serif_weight), {})
        packages = self.informal_fonts if is_informal else self.formal_fonts
        for fonts in [] if weights else packages:
            for font in fonts:
                style_weight = (
                    0.03**font.is_italic
                    * 0.25**font.has_old_style_digits
                    * serif_weight**font.has_serifs
                )
                weights[font] = (
                    style_weight / (1 + (font.weight / 0.04 - 3) ** 2) / len(fonts) ** 0.5
                )
        return sample_weighted(rng, weights)

    def get_family_fonts(self, font: Font) -> list[Font]:
        packages = self.formal_fonts + self.informal_fonts
        return [other for fonts in packages for other in fonts if other.family == font.family]

    def sample_bolder_font(self, rng: Random, font: Font) -> Font | None:
        same_slant = [
            other for other in self.get_family_fonts(font) if other.is_italic == font.is_italic
        ]
        heavier = [other for other in same_slant if other.weight > 1.2 * font.weight]
        return rng.choice(heavier) if heavier else None

    def find_opposite_slant(self, font: Font) -> Font | None:
        others = [
            other for other in self.get_family_fonts(font) if other.is_italic != font.is_italic
        ]
        others.sort(key=lambda other: abs(other.weight - font.weight))
        return others[0] if others else None

    def sample_color(
        self, rng: Random, luma: float, chroma: float = 1, hue_range: HueRange = ALL_HUES
    ) -> Color:
        """Return a color in `hue_range` with `luma`, and `chroma` clamped to the gamut."""
        hue = rng.choice([hue % 360 for hue in range(*hue_range) if hue % 360 in self.hues])
        pure = np.array(colorsys.hsv_to_rgb(hue / 360, 1, 1))
        chroma_axis, luma = pure - pure @ (0.299, 0.587, 0.114), min(1, max(0, luma))
        chroma = min(chroma, (1 - luma) / chroma_axis.max(), luma / -chroma_axis.min())
        red, green, blue = (round(255 * value) for value in luma + chroma * chroma_axis)
        return red, green, blue


@lru_cache(maxsize=None)
def load_basic_assets() -> Assets:
    """Return the assets of the named cases, which need only the fonts that `make test` installs."""
    formal = [load_usable_fonts([SANS, SANS_BOLD]), load_usable_fonts([WIDE_SANS, WIDE_SANS_BOLD])]
    return Assets(formal, [load_usable_fonts(HANDWRITING_FONTS)])
