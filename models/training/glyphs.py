"""Loads digit shapes: printed ones from Debian's fonts, and handwritten ones from DATA/digits.

A glyph is a square mask with the digit at its center, DIGIT_HEIGHT pixels high.
"""

import gzip
import random
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

GLYPH_SIZE = 96
DIGIT_HEIGHT = 56
LETTERS = "ABCDEFGabcdefg"  # of a 16 x 16 puzzle
OUT_OF_CLASS_CHARACTERS = "HKLMNPRTUVWXYhkmnx#+?%@&="  # none resembles a digit
# No training package contains a copy of these typefaces.
VALIDATION_FONTS = """cabin clear-sans crosextra-caladea dosis karla manrope oldstandard paratype
sil-charis sora breip klee rufscript yusei-magic hack""".split()
UNUSABLE_FONT = re.compile(
    "D050000L|Symbol|Math|Initials|Keyboard|_K\\.|_I\\.|Hairline|Outline|cmunu|-SC|AllSC", re.I
)
# The sampling weight of each collection. The European ones have digit forms that MNIST lacks.
COLLECTION_WEIGHTS = dict(mnist=42, swiss=27, pendigits=16, bhmsds=10, hwd1000=3, optdigits=2)
TEMPLATE_FRACTION = 0.14  # of the training digits; they come from pen_strokes.py
MNIST_TRAIN_COUNT = 60000
PENDIGITS_FIRST_TEST_WRITER = 101
DISTANCE_STEPS = 16  # quantization steps per pixel


class Font(dict[str, np.ndarray]):
    """The glyphs of a font on a common baseline. Each is rendered on its first use."""

    def __init__(self, path: str) -> None:
        self.face = ImageFont.truetype(path, 80)
        _, self.top, _, self.height = cv2.boundingRect(self.render_mask("8"))

    def render_mask(self, character: str) -> np.ndarray:
        canvas = Image.new("L", (160, 160))
        ImageDraw.Draw(canvas).text((80, 110), character, 255, self.face, "ms")
        return np.asarray(canvas)

    def __missing__(self, character: str) -> np.ndarray:
        mask, scale = self.render_mask(character), DIGIT_HEIGHT / self.height
        left, _, width, _ = cv2.boundingRect(mask)
        x = GLYPH_SIZE / 2 - scale * (left + width / 2)
        y = GLYPH_SIZE / 2 - scale * (self.top + self.height / 2)
        transform = np.array([[scale, 0, x], [0, scale, y]], np.float32)
        self[character] = cv2.warpAffine(mask, transform, (GLYPH_SIZE, GLYPH_SIZE))
        return self[character]

    def has_digits(self) -> bool:
        return self.height > 0 and not np.array_equal(self["3"], self["8"])


def can_render(font: Font, text: str) -> bool:
    """Return whether `font` has `text`. Some fonts have only digits, or capitals for lower case."""
    a_height, b_height = (cv2.boundingRect(font[letter])[3] for letter in "ab")
    return all(font[character].any() for character in text) and (
        not text.islower() or a_height < 0.9 * b_height
    )


def list_font_files(package: str) -> list[str]:
    """Return the paths of the text fonts in the Debian package `package`, sorted."""
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=True)
    paths = [path for path in listing.stdout.splitlines() if path.endswith((".ttf", ".otf"))]
    return sorted(path for path in paths if not UNUSABLE_FONT.search(path))


def list_font_packages(list_name: str, is_held_out: bool) -> list[list[str]]:
    """Return the validation or training packages in each paragraph of the list `list_name`."""
    text = re.sub("#.*\n", "", Path(__file__).with_name(list_name).read_text())
    return [
        [
            package
            for package in paragraph.split()
            if (package.removeprefix("fonts-") in VALIDATION_FONTS) == is_held_out
        ]
        for paragraph in text.split("\n\n")
    ]


def load_family(package: str) -> list[Font]:
    fonts = []
    for path in list_font_files(package):
        if (font := Font(path)).has_digits():
            fonts += [font] * (1 if re.search("italic|oblique", path, re.I) else 6)
    return fonts


def load_families(list_name: str, is_held_out: bool) -> list[list[list[Font]]]:
    """Return the usable font families in each paragraph of the package list `list_name`."""
    return [
        list(filter(None, map(load_family, packages)))
        for packages in list_font_packages(list_name, is_held_out)
    ]


class FontSampler:
    def __init__(self, is_held_out: bool) -> None:
        self.formal, self.informal = load_families("fonts.txt", is_held_out)
        (self.monospace,) = load_families("monospace_fonts.txt", is_held_out)
        # Large families contain the classic newspaper typefaces, so they have more weight.
        self.formal_weights = [len(fonts) ** 0.5 for fonts in self.formal]

    def sample_font(self, is_informal: bool = False) -> Font:
        if is_informal:
            return random.choice(random.choice(self.informal))
        return random.choice(random.choices(self.formal, self.formal_weights)[0])

    def sample_monospace_font(self) -> Font:
        return random.choice(
            random.choices(self.monospace, [len(family) ** 0.5 for family in self.monospace])[0]
        )

    def sample_light_font(self) -> Font:
        """Return the thinnest of four random fonts, since apps often use light weights."""
        return min((self.sample_font() for _ in range(4)), key=lambda font: int(font["8"].sum()))


def read_idx(path: Path) -> np.ndarray:
    raw = gzip.decompress(path.read_bytes())
    shape = np.frombuffer(raw, ">u4", raw[3], offset=4)
    return np.frombuffer(raw, np.uint8, offset=4 + 4 * raw[3]).reshape(shape)


def get_held_out_mask(directory: Path, name: str, count: int) -> np.ndarray:
    """Return which of the `count` digits of collection `name` are from validation writers."""
    if name == "mnist":
        return np.arange(count) >= MNIST_TRAIN_COUNT
    if name not in ("swiss", "pendigits"):
        return np.zeros(count, bool)
    writers = np.loadtxt(directory / f"{name}-writers.txt", int)
    return writers % 6 == 0 if name == "swiss" else writers >= PENDIGITS_FIRST_TEST_WRITER


@dataclass
class HandwrittenGlyph:
    """A scanned digit, and the distance map of its skeleton for redrawing it with any pen width."""

    scan: np.ndarray
    distance: np.ndarray  # from the skeleton, in 1 / DISTANCE_STEPS pixels

    def render_with_pen(self, width: float) -> np.ndarray:
        ink = np.clip(width / 2 + 1 - np.arange(256, dtype=np.float32) / DISTANCE_STEPS, 0, 1)
        return cv2.LUT(self.distance, ink)


def build_thinning_table(is_second_pass: bool) -> np.ndarray:
    """Return Guo and Hall's table of the pixels to keep.

    The index has a bit for each neighbor, clockwise from the top.
    """
    bits = np.arange(256) >> np.arange(8)[:, None] & 1
    sides, after = bits[::2], bits[1::2]
    before, following = np.roll(after, 1, 0), np.roll(sides, -1, 0)
    crossings = (~sides & (after | following)).sum(0)
    count = np.minimum((sides | before).sum(0), (sides | after).sum(0))
    ring = np.roll(bits, 4 * is_second_pass, 0)
    is_protected = (ring[4] | ring[5] | ~ring[7]) & ring[6]
    return ((crossings != 1) | (count < 2) | (count > 3) | (is_protected == 1)).astype(np.uint8)


THINNING_TABLES = [build_thinning_table(False), build_thinning_table(True)]
NEIGHBOR_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)


def compute_skeleton(mask: np.ndarray) -> np.ndarray:
    """Thin the binary `mask` to a width of one pixel."""
    while True:
        count = cv2.countNonZero(mask)
        for table in THINNING_TABLES:
            mask = mask & cv2.LUT(cv2.filter2D(mask, -1, NEIGHBOR_BITS), table)
        if cv2.countNonZero(mask) == count:
            return mask


def create_handwritten_glyph(image: np.ndarray) -> HandwrittenGlyph:
    left, top, width, height = cv2.boundingRect(np.uint8(image > 60))
    scale = DIGIT_HEIGHT / max(height, 0.75 * width)
    x = GLYPH_SIZE / 2 - scale * (left + width / 2 - 0.5)
    y = GLYPH_SIZE / 2 - scale * (top + height / 2 - 0.5)
    transform = np.array([[scale, 0, x], [0, scale, y]], np.float32)
    scan = cv2.warpAffine(image, transform, (GLYPH_SIZE, GLYPH_SIZE), flags=cv2.INTER_CUBIC)
    skeleton = compute_skeleton((scan > 0.33 * scan.max()).astype(np.uint8))
    distance = cv2.blur(cv2.distanceTransform(1 - skeleton, cv2.DIST_L2, 3), (2, 2))
    return HandwrittenGlyph(scan, np.minimum(distance * DISTANCE_STEPS, 255).astype(np.uint8))


class HandwritingSampler:
    def __init__(
        self, data_directory: Path, is_held_out: bool, draw_template: Callable[[int], np.ndarray]
    ) -> None:
        directory = data_directory / "digits"
        self.draw_template = draw_template
        self.template_fraction = 0 if is_held_out else TEMPLATE_FRACTION
        self.images: dict[str, list[np.ndarray]] = {}
        self.sample_cache: dict[tuple[str, int, int], HandwrittenGlyph] = {}
        for name in COLLECTION_WEIGHTS:
            labels = read_idx(directory / f"{name}-labels-idx1-ubyte.gz")
            is_in_split = get_held_out_mask(directory, name, len(labels)) == is_held_out
            if is_in_split.any():
                images = read_idx(directory / f"{name}-images-idx3-ubyte.gz")
                self.images[name] = [images[is_in_split & (labels == digit)] for digit in range(10)]

    def sample_digit(self, digit: int) -> HandwrittenGlyph:
        if digit and random.random() < self.template_fraction:
            return create_handwritten_glyph(self.draw_template(digit))
        names = list(self.images)
        name = random.choices(names, [COLLECTION_WEIGHTS[name] for name in names])[0]
        key = (name, digit, random.randrange(len(self.images[name][digit])))
        if key not in self.sample_cache:
            self.sample_cache[key] = create_handwritten_glyph(self.images[name][digit][key[2]])
        return self.sample_cache[key]
