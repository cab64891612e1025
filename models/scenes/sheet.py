"""A flat page or screen, with primitives that draw text, lines and boxes on it."""

from functools import lru_cache
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from .scene import Box, Color, GridLabel, Point

FONT_DIRECTORY = Path("/usr/share/fonts")
SANS, SANS_BOLD = "LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"
SERIF, SERIF_BOLD = "LiberationSerif-Regular.ttf", "LiberationSerif-Bold.ttf"
WIDE_SANS, WIDE_SANS_BOLD = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"
PRINT_FONTS = [SANS, SANS_BOLD, SERIF, SERIF_BOLD, WIDE_SANS, WIDE_SANS_BOLD, "DejaVuSerif.ttf"]
HANDWRITING_FONTS = ["ComicNeue-Bold.otf", "ComicNeue-BoldItalic.otf", "Humor-Sans.ttf"]

BLACK, WHITE = (28, 27, 30), (255, 255, 255)
PAPER_COLORS = [
    (238, 233, 220),
    (228, 226, 220),
    (248, 247, 243),
    (240, 228, 204),
    (232, 234, 236),
]
DIGIT_HEIGHT_RATIO = 0.7  # digit height over font size; approximate for all these fonts

WORDS = """the the the of of and and a a to to in in on for with was is at by from that it as
harbour council market garden river bridge morning evening weather village season library
station museum orchard festival winter summer ferry school road plans visitors neighbors
opened closed expected agreed returned found said will again after before early later
nearly every several new old long quiet local small next last 12 40 1987 365""".split()


@lru_cache(maxsize=None)
def _find_font(name: str) -> Path:
    paths = [Path(name)] if Path(name).is_absolute() else sorted(FONT_DIRECTORY.rglob(name))
    if not paths:
        raise FileNotFoundError(
            f"font {name} not found in {FONT_DIRECTORY}; `make test` installs it"
        )
    return paths[-1]


@lru_cache(maxsize=256)
def load_font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_find_font(name)), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _render_text(text: str, font: str, size: int, margin: int = 2) -> Image.Image:
    """Return a mask of `text` with its digits centered vertically.

    Rendering is slow, so it is cached.
    """
    loaded_font = load_font(font, size)
    mask = Image.new("L", (round(loaded_font.getlength(text)) + 2 * margin, 2 * size))
    _, top, _, bottom = loaded_font.getbbox("8", anchor="ls")
    ImageDraw.Draw(mask).text(
        (margin, size - (top + bottom) / 2), text, 255, loaded_font, anchor="ls"
    )
    return mask


@lru_cache(maxsize=256)
def _render_rounded_box(
    width: int, height: int, radius: int, outline_width: int, opacity: float
) -> Image.Image:
    """Return the antialiased mask of a rounded box, or its outline if `outline_width` > 0."""
    if not radius and not outline_width:
        return Image.new("L", (width, height), round(255 * opacity))
    mask, level = Image.new("L", (3 * width, 3 * height)), round(255 * opacity)
    box, radius = (0, 0, mask.width - 1, mask.height - 1), min(3 * radius, min(mask.size) // 2 - 2)
    ImageDraw.Draw(mask).rounded_rectangle(
        box, radius, 0 if outline_width else level, level, 3 * outline_width
    )
    return mask.reduce(3)


def sample_smooth_noise(
    rng: Random, size: tuple[int, ...], knot_counts: tuple[int, int]
) -> NDArray[np.float32]:
    """Return noise of about unit variance, interpolated from `knot_counts` (x, y) samples."""
    coarse = np.random.default_rng(rng.getrandbits(32)).standard_normal(
        knot_counts[::-1], np.float32
    )
    return np.asarray(Image.fromarray(coarse).resize((size[0], size[1]), Image.Resampling.BICUBIC))


def blend_colors(start: Color, end: Color, fraction: float) -> Color:
    red, green, blue = (round(a + (b - a) * fraction) for a, b in zip(start, end))
    return red, green, blue


def get_cell_box(box: Box, index: int, columns: int = 9, rows: int = 9) -> Box:
    width, height = (box[2] - box[0]) / columns, (box[3] - box[1]) / rows
    left, top = box[0] + index % columns * width, box[1] + index // columns * height
    return left, top, left + width, top + height


def get_box_point(box: Box, x_fraction: float = 0.5, y_fraction: float = 0.5) -> Point:
    return box[0] + x_fraction * (box[2] - box[0]), box[1] + y_fraction * (box[3] - box[1])


def expand_box(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def round_box(box: Box) -> tuple[int, int, int, int]:
    return round(box[0]), round(box[1]), round(box[2]), round(box[3])


def create_square(left: float, top: float, size: float) -> Box:
    return left, top, left + size, top + size


class Sheet:
    """A page or screen without perspective, and the labels of the grids drawn on it."""

    def __init__(self, width: float, height: float, paper: Color, ink: Color = BLACK) -> None:
        self.image = Image.new("RGB", (round(width), round(height)), paper)
        self.draw = ImageDraw.Draw(self.image)
        self.paper, self.ink = paper, ink
        self.grids: list[GridLabel] = []
        # Mask of the specular reflection towards the camera.
        self.reflection: Image.Image | None = None

    def fill_box(self, box: Box, color: Color, radius: float = 0) -> None:
        left, top, right, bottom = round_box(box)
        if radius:
            self.draw.rounded_rectangle((left, top, right - 1, bottom - 1), round(radius), color)
        else:
            self.image.paste(color, (left, top, right, bottom))

    def blend_box(
        self, box: Box, color: Color, opacity: float, radius: float = 0, outline_width: float = 0
    ) -> None:
        """Blend `color` over `box`, or only over its outline if `outline_width` is not 0."""
        left, top, right, bottom = round_box(box)
        mask = _render_rounded_box(
            right - left, bottom - top, round(radius), round(outline_width), min(1, opacity)
        )
        self.image.paste(color, (left, top), mask)

    def multiply(self, factors: Image.Image) -> None:
        self.image.paste(ImageChops.multiply(self.image, factors.convert("RGB")))

    def add_bleed_through(
        self, back_page: "Sheet", offset: tuple[int, int], strength: float
    ) -> None:
        mirrored = ImageChops.offset(ImageOps.mirror(back_page.image.convert("L")), *offset)
        blurred = mirrored.filter(ImageFilter.BoxBlur(1.2))
        self.multiply(blurred.point(lambda level: round(255 - strength * (255 - level))))

    def draw_line(self, start: Point, end: Point, width: int, color: Color | None = None) -> None:
        """Draw a horizontal or vertical line."""
        left, top = round(start[0] - width / 2), round(start[1] - width / 2)
        right, bottom = round(end[0] - width / 2) + width, round(end[1] - width / 2) + width
        self.fill_box((left, top, right, bottom), color or self.ink)

    def draw_inner_lines(
        self, box: Box, columns: int, rows: int, width: int, color: Color | None = None
    ) -> None:
        """Draw the lines between the cells of `box`, without its border."""
        for k in range(1, columns):
            self.draw_line(
                get_box_point(box, k / columns, 0),
                get_box_point(box, k / columns, 1),
                width,
                color,
            )
        for k in range(1, rows):
            self.draw_line(
                get_box_point(box, 0, k / rows), get_box_point(box, 1, k / rows), width, color
            )

    def draw_dashed_lines(self, box: Box, width: int, color: Color, dashes_per_cell: int) -> None:
        """Draw the inner lines of a 9 x 9 grid as dashes."""
        for line, k in product(range(1, 9), range(9 * dashes_per_cell)):
            start, end = (k + 0.25) / (9 * dashes_per_cell), (k + 0.75) / (9 * dashes_per_cell)
            self.draw_line(
                get_box_point(box, line / 9, start),
                get_box_point(box, line / 9, end),
                width,
                color,
            )
            self.draw_line(
                get_box_point(box, start, line / 9),
                get_box_point(box, end, line / 9),
                width,
                color,
            )

    def draw_border(self, box: Box, width: int, color: Color | None = None) -> None:
        """Draw a border outside `box`, so that its `width` does not shrink the cells."""
        left, top, right, bottom = round_box(expand_box(box, width - 1))
        self.draw.rectangle((left, top, right, bottom), outline=color or self.ink, width=width)

    def draw_text(
        self,
        position: Point,
        text: str,
        font: str,
        height: float,
        color: Color | None = None,
        align: float = 0.5,
    ) -> None:
        """Draw `text` with digits `height` pixels high.

        `align` is 0 for left and 1 for right alignment.
        """
        size = round(height / DIGIT_HEIGHT_RATIO)
        # The margin allows for the overhang of italics.
        mask = _render_text(text, font, size, 2 + size // 8 * 2 * (align == 0.5))
        corner = round(position[0] - align * mask.width), round(position[1] - mask.height / 2)
        self.image.paste(color or self.ink, corner, mask)

    def draw_paragraphs(self, rng: Random, box: Box, height: float) -> None:
        """Fill `box` with justified paragraphs of random words."""
        left, top, right, bottom = round_box(box)
        size, is_first_line = round(height / DIGIT_HEIGHT_RATIO), True
        for y in range(top + size // 2, bottom - size // 2, round(size * 1.18)):
            is_last_line = not is_first_line and rng.random() < 0.14
            start = left + size * is_first_line
            available_width = (right - start) * (0.6 if is_last_line else 1)
            words = _sample_line_words(rng, available_width, size, is_first_line, is_last_line)
            widths = [_render_text(word, SERIF, size).width for word in words]
            gap = (
                size / 8
                if is_last_line
                else (available_width - sum(widths)) / max(len(words) - 1, 1)
            )
            for k, word in enumerate(words):
                self.draw_text((start + sum(widths[:k]) + k * gap, y), word, SERIF, height, align=0)
            is_first_line = is_last_line


def _sample_line_words(
    rng: Random, available_width: float, size: int, is_first_line: bool, is_last_line: bool
) -> list[str]:
    words: list[str] = []
    for word in rng.sample(WORDS, 24):
        word = word.capitalize() if is_first_line and not words else word
        width = _render_text(word, SERIF, size).width + size / 8
        if width <= available_width:
            words.append(word)
            available_width -= width
    return words[:-1] + [words[-1] + "."] if is_last_line and words else words
