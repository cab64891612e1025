"""Antialiased lines, dashes and shapes. A point is the complex number x + iy."""

import cmath
from bisect import bisect
from itertools import accumulate
from math import floor

from PIL import Image, ImageDraw

from ..scene import Box, Color
from ..sheet import Sheet, round_box

Path = list[complex]


def _round_corner(before: complex, corner: complex, after: complex, radius: float) -> Path:
    if not radius:
        return [corner]
    a, b = ((point - corner) * min(0.5, radius / abs(point - corner)) for point in (before, after))
    return [corner + (1 - t) ** 2 * a + t**2 * b for t in (0, 0.25, 0.5, 0.75, 1)]


def smooth_path(path: Path, radius: float) -> Path:
    """Return the open `path` with its inner corners replaced by quadratic curves of `radius`."""
    curves = (_round_corner(a, b, c, radius) for a, b, c in zip(path, path[1:], path[2:]))
    return [path[0], *(point for curve in curves for point in curve), path[-1]]


def round_corners(loop: Path, radius: float) -> Path:
    """Return `loop` as a closed path whose corners are quadratic curves of `radius`."""
    path = smooth_path(loop[-1:] + loop + loop[:1], radius)[1:-1]
    return path + path[:1]


def normalize(vector: complex) -> complex:
    return vector / abs(vector)


def create_chevron(tip: complex, back_vector: complex, half_angle: float) -> Path:
    """Return two strokes of the length of `back_vector`, each `half_angle` radians from it."""
    turn = cmath.exp(1j * half_angle)
    return [tip + back_vector * turn, tip, tip + back_vector / turn]


def create_polygon(center: complex, radius_vector: complex, corner_count: int) -> Path:
    """Return a regular polygon with a corner at `center` + `radius_vector`."""
    turn = cmath.exp(2j * cmath.pi / corner_count)
    return [center + radius_vector * turn**k for k in range(corner_count)]


def split_into_dashes(
    path: Path, dash_length: float, gap_length: float, is_fitted: bool = False
) -> list[Path]:
    """Return the dashes along `path`.

    If `is_fitted`, stretch them so that both ends have a dash.
    """
    distances = [0.0, *accumulate(abs(b - a) for a, b in zip(path, path[1:]))]
    count = max(1, round((distances[-1] + gap_length) / (dash_length + gap_length)))
    stretch = distances[-1] / (count * (dash_length + gap_length) - gap_length) if is_fitted else 1

    def interpolate_point(distance: float) -> complex:
        k = bisect(distances, distance)
        if k == len(path):
            return path[-1]
        fraction = (distance - distances[k - 1]) / (distances[k] - distances[k - 1])
        return path[k - 1] + fraction * (path[k] - path[k - 1])

    starts = [k * (dash_length + gap_length) * stretch for k in range(count)]
    spans = [(start, start + dash_length * stretch) for start in starts]
    return [
        [
            interpolate_point(a),
            *path[bisect(distances, a) : bisect(distances, b)],
            interpolate_point(b),
        ]
        for a, b in spans
    ]


class Mask:
    """An oversampled mask for part of a sheet, through which one color is painted."""

    def __init__(self, box: Box, scale: int, is_pixel_aligned: bool = False) -> None:
        left, top, right, bottom = round_box(box)
        self.origin, self.scale, self.is_pixel_aligned = complex(left, top), scale, is_pixel_aligned
        self.image = Image.new("L", (scale * (right - left), scale * (bottom - top)))
        self.draw = ImageDraw.Draw(self.image)

    def _to_mask_point(self, point: complex) -> tuple[float, float]:
        point = (point - self.origin) * self.scale
        return point.real, point.imag

    def draw_box(self, box: Box, level: int = 255) -> None:
        # The shift makes both sides of a line round in the same direction.
        scale, x, y, shift = self.scale, self.origin.real, self.origin.imag, 0.51
        factor, step = (1, scale) if self.is_pixel_aligned else (scale, 1)
        left = floor((box[0] - x) * factor + shift) * step
        top = floor((box[1] - y) * factor + shift) * step
        right = floor((box[2] - x) * factor + shift) * step
        bottom = floor((box[3] - y) * factor + shift) * step
        self.draw.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), level)

    def draw_polygon(self, path: Path, level: int = 255) -> None:
        self.draw.polygon([self._to_mask_point(point) for point in path], level)

    def draw_disc(self, center: complex, radius: float, level: int = 255) -> None:
        (x, y), scaled_radius = self._to_mask_point(center), max(1, radius * self.scale)
        self.draw.ellipse(
            (
                round(x - scaled_radius),
                round(y - scaled_radius),
                round(x + scaled_radius) - 1,
                round(y + scaled_radius) - 1,
            ),
            level,
        )

    def draw_line(self, path: Path, width: float, cap: str = "", level: int = 255) -> None:
        """Draw a polyline. `cap` is "", "square" or "round", and also applies to the joints."""
        width = max(1, round(width)) if self.is_pixel_aligned else width
        for a, b in zip(path, path[1:]):
            if abs(b - a) < 1e-6:
                continue
            half = (b - a) / abs(b - a) * width / 2
            a, b = (a - half, b + half) if cap == "square" else (a, b)
            if abs(half.real * half.imag) < 1e-6:
                a, b = a + 1j * half, b - 1j * half
                left, right = (a.real, b.real) if a.real < b.real else (b.real, a.real)
                top, bottom = (a.imag, b.imag) if a.imag < b.imag else (b.imag, a.imag)
                self.draw_box((left, top, right, bottom), level)
            else:
                endpoints = [self._to_mask_point(a), self._to_mask_point(b)]
                self.draw.line(endpoints, level, max(1, round(width * self.scale)))
        for point in path if cap == "round" else []:
            self.draw_disc(point, width / 2, level)

    def paint_onto(self, sheet: Sheet, color: Color, opacity: float = 1) -> None:
        mask = self.image.reduce(self.scale)
        if opacity < 1:
            mask = Image.blend(Image.new("L", mask.size), mask, opacity)
        sheet.image.paste(color, (round(self.origin.real), round(self.origin.imag)), mask)
