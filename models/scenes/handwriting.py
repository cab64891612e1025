"""Draws handwritten digits and lines, from stroke templates or from scanned digits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw

from .scene import Color, Point
from .sheet import WHITE, Sheet, sample_smooth_noise

Stroke = NDArray[np.float64]  # the points of a pen path, one (x, y) per row
# Samples real handwriting. It takes a digit and the pen width in digit heights, and returns a
# square mask with the digit at its center, and the digit's height in pixels.
ScanSampler = Callable[[Random, int, float], tuple[Image.Image, float]]

# The templates of each digit, as x,y control points in a box 60 wide and 100 high. A stroke is a
# spline through its points; a semicolon starts a new stroke, at a sharp turn or a pen lift.
DIGIT_TEMPLATES = {
    1: [
        "32,0 30,50 28,100",
        "12,22 25,12 35,0; 35,0 33,50 32,100",
        "0,52 22,28 42,0; 42,0 41,50 40,100",
        "12,20 24,11 33,0; 33,0 31,50 30,98; 8,100 30,98 54,99",
    ],
    2: [
        "5,22 16,4 36,1 51,16 46,42 24,72 3,98; 3,98 30,96 62,97",
        "6,20 22,2 44,6 50,32 36,72 14,98 1,90 11,76 34,86 50,98 64,94",
        "4,12 26,0 47,8 47,32 24,66 5,92 14,98 38,95 62,92",
    ],
    3: [
        "6,14 24,1 45,6 49,24 38,40 20,47; 20,47 44,51 57,70 48,92 25,100 3,88",
        "5,2 30,2 54,1; 54,1 38,22 20,42; 20,42 44,45 57,66 47,91 23,100 2,89",
        "8,6 32,0 50,12 42,34 18,48; 18,48 42,50 55,68 42,90 20,99 4,98",
    ],
    4: [
        "14,0 9,32 2,62; 2,62 32,61 64,59; 46,10 45,55 44,102",
        "44,0 22,34 0,68; 0,68 32,67 64,66; 44,0 44,50 44,102",
        "30,0 14,34 2,62 12,69 38,67 64,64; 43,38 41,70 39,104",
        "6,2 3,30 8,49 28,51 51,46; 53,0 51,50 49,102",
    ],
    5: [
        "13,2 10,24 7,46; 7,46 28,37 50,46 56,70 43,94 20,100 2,88; 13,2 35,2 58,0",
        "14,4 11,22 9,42; 9,42 34,42 53,58 50,84 28,99 4,95; 14,7 38,3 64,-2",
        "56,1 34,2 14,3; 14,3 9,22 9,39 32,42 52,58 51,84 28,100 3,90",
    ],
    6: [
        "48,2 28,10 10,38 4,72 16,96 38,98 55,79 48,56 27,53 6,70",
        "38,0 18,28 5,64 11,92 33,100 54,85 53,62 34,56 18,68 13,90",
        "53,11 38,0 17,13 5,50 9,86 30,100 52,87 53,62 32,51 7,61",
    ],
    7: [
        "1,3 30,2 58,1; 58,1 39,48 23,100",
        "2,3 30,3 55,1; 55,1 39,50 25,100; 13,54 38,52 62,50",
        "3,20 3,11 4,3; 4,3 30,3 57,1; 57,1 41,46 31,100",
        "1,7 14,1 34,5 56,1; 56,1 40,46 22,100; 11,56 36,53 60,52",
    ],
    8: [
        "50,13 32,0 11,10 11,31 31,48 52,68 50,91 28,100 7,90 8,68 30,47 48,28 51,10",
        "30,45 11,33 11,11 30,0 49,11 49,33 30,45; 30,45 7,59 5,86 29,100 54,86 53,59 30,45",
        "44,5 24,1 8,16 18,39 42,59 50,83 33,100 11,93 10,70 32,44 48,22 54,4",
    ],
    9: [
        "52,13 34,0 11,9 3,31 18,47 40,41 53,14; 53,10 51,55 48,101",
        "52,14 33,0 10,10 5,33 22,47 43,40 54,16; 54,14 55,54 48,86 28,100 6,89",
        "53,22 42,3 19,2 4,22 12,43 35,44 53,24; 53,18 44,60 27,101",
    ],
}
OVERSAMPLING = 3
SPLINE_STEPS = 6  # interpolated points per pair of control points


@dataclass(frozen=True)
class Pen:
    color: Color
    width: float  # as a fraction of the digit height
    opacity: float = 1
    grain: float = 0.1  # maximum fraction of the ink that the paper's texture removes


BALLPOINT = Pen((28, 48, 150), 0.07, 0.95, 0.15)
BLACK_PEN = Pen((30, 30, 36), 0.07, 0.95, 0.15)
PENCIL = Pen((70, 70, 78), 0.08, 0.85, 0.4)
FAINT_PENCIL = Pen((85, 85, 92), 0.07, 0.6, 0.45)
FELT_PENS = [Pen(ink, 0.135, 1, 0.04) for ink in ((20, 20, 26), (190, 30, 45), (15, 110, 75))]


@dataclass(frozen=True)
class Writer:
    """The handwriting parameters that are constant for all the digits of one person."""

    pen: Pen
    templates: dict[int, str]
    digit_height: float  # as a fraction of the cell size
    width_scale: float
    slant: float
    distortion: float
    scan_sampler: ScanSampler | None = None  # if set, it is used instead of `templates`

    def replace_pen(self, pen: Pen) -> "Writer":
        return replace(self, pen=pen)


def sample_writer(rng: Random, pen: Pen) -> Writer:
    return Writer(
        pen,
        templates={digit: rng.choice(templates) for digit, templates in DIGIT_TEMPLATES.items()},
        digit_height=rng.uniform(0.52, 0.7),
        width_scale=rng.uniform(0.85, 1.2),
        slant=rng.uniform(-0.08, 0.25),
        distortion=rng.uniform(0.02, 0.04),
    )


def interpolate_spline(points: Stroke) -> Stroke:
    """Return the Catmull-Rom spline through `points`."""
    padded = np.vstack([points[:1], points, points[-1:]])[:, None, :]
    a, b, c, d = padded[:-3], padded[1:-2], padded[2:-1], padded[3:]
    t = np.linspace(0, 1, SPLINE_STEPS, endpoint=False)[None, :, None]
    higher_terms = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)
    return np.vstack([(b + t * (c - a + t * higher_terms) / 2).reshape(-1, 2), points[-1:]])


@lru_cache(maxsize=None)
def _parse_template(template: str) -> list[Stroke]:
    """Return the strokes of `template`, one unit high and centered on the origin."""
    parts = [[point.split(",") for point in part.split()] for part in template.split(";")]
    return [interpolate_spline((np.array(part, float) - (30, 50)) / 100) for part in parts]


def write_digit(
    sheet: Sheet, rng: Random, writer: Writer, digit: int, position: Point, height: float
) -> None:
    """Write `digit`, centered on `position` and about `height` pixels high.

    One smooth distortion is applied to all the strokes, so that they stay connected.
    """
    height *= rng.uniform(0.92, 1.08)
    width_scale = writer.width_scale * rng.uniform(0.9, 1.1)
    slant = writer.slant + rng.gauss(0, 0.05)
    shear = np.array([[width_scale, rng.gauss(-0.05, 0.05)], [-slant, 1]])
    # The pen is the same at every size, so small digits have relatively thicker strokes.
    width = writer.pen.width * (0.6 * height + 16)
    if writer.scan_sampler:
        mask, scan_height = writer.scan_sampler(rng, digit, width / height)
        _draw_scan(sheet, rng, writer.pen, mask, shear * height / scan_height, position)
        return
    frequencies = np.array([[rng.uniform(-6, 6) for _ in "xy"] for _ in "xy"])
    phases = [rng.uniform(0, 2 * np.pi) for _ in "xy"]
    strokes = [
        (stroke + writer.distortion * np.sin(stroke @ frequencies + phases)) @ shear * height
        + position
        for stroke in _parse_template(writer.templates[digit])
    ]
    draw_strokes(sheet, rng, writer.pen, strokes, width)


def _draw_scan(
    sheet: Sheet, rng: Random, pen: Pen, mask: Image.Image, transform: Stroke, position: Point
) -> None:
    """Draw `mask` with `pen` at `position`, mapped about its center by the matrix `transform`."""
    half_size = round(0.45 * mask.height * transform[1, 1]) + 1
    inverse = np.linalg.inv(2 * transform).T
    shift = mask.height / 2 - inverse @ (2 * half_size, 2 * half_size)
    affine = np.column_stack([inverse, shift]).ravel().tolist()
    size = 4 * half_size, 4 * half_size
    oversampled = mask.transform(size, Image.Transform.AFFINE, affine, Image.Resampling.BILINEAR)
    pressure = (
        0.92 + 0.08 * sample_smooth_noise(rng, (2 * half_size, 2 * half_size), (4, 4))
    ).clip(0, 1)
    corner = round(position[0]) - half_size, round(position[1]) - half_size
    _apply_ink(sheet, rng, pen, np.asarray(oversampled.reduce(2)) * pressure, corner)


def draw_scribble(sheet: Sheet, rng: Random, pen: Pen, position: Point, height: float) -> None:
    """Draw two zigzags that cover a digit of `height` pixels at `position`."""
    offsets = np.linspace(-0.55, 0.55, 12)
    amplitudes = np.array([(-1) ** k * rng.uniform(0.3, 0.45) for k in range(len(offsets))])
    down = np.column_stack([amplitudes, offsets - 0.2 * amplitudes])
    across = np.column_stack([0.65 * offsets + 0.2 * amplitudes, 1.25 * amplitudes])
    strokes = [interpolate_spline(zigzag) * height + position for zigzag in (down, across)]
    draw_strokes(sheet, rng, pen, strokes, pen.width * (0.6 * height + 16))


def draw_strokes(sheet: Sheet, rng: Random, pen: Pen, strokes: list[Stroke], width: float) -> None:
    """Draw `strokes`, `width` pixels wide, with a pen pressure that varies along each."""
    points = np.vstack(strokes)
    origin = np.floor(points.min(axis=0) - width).astype(int)
    size = np.ceil(points.max(axis=0) + width).astype(int) - origin
    mask = Image.new("L", tuple(size * OVERSAMPLING))
    draw = ImageDraw.Draw(mask)
    for stroke in strokes:
        path = ((stroke - origin) * OVERSAMPLING).tolist()
        pressures = 0.88 + 0.12 * np.sin(np.arange(len(path)) / 5 + rng.uniform(0, 2 * np.pi))
        for start, (x, y), pressure in zip(path[:1] + path, path, pressures.tolist()):
            radius, shade = width * OVERSAMPLING * pressure / 2, round(255 * pressure**0.7)
            draw.line((*start, x, y), shade, round(2 * radius))
            draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), shade)
    left, top = origin.tolist()
    _apply_ink(sheet, rng, pen, np.asarray(mask.reduce(OVERSAMPLING), float), (left, top))


def _apply_ink(
    sheet: Sheet, rng: Random, pen: Pen, coverage: NDArray, corner: tuple[int, int]
) -> None:
    texture = 1 - pen.grain * np.random.default_rng(rng.getrandbits(32)).random(coverage.shape)
    ink = Image.new("RGB", (coverage.shape[1], coverage.shape[0]), WHITE)
    ink.paste(pen.color, mask=Image.fromarray((coverage * texture * pen.opacity).astype(np.uint8)))
    box = (*corner, corner[0] + ink.width, corner[1] + ink.height)
    sheet.image.paste(ImageChops.multiply(sheet.image.crop(box), ink), box)
