"""Draws digits from stroke templates, in forms that are rare in the scanned collections."""

import random
from random import gauss, uniform

import cv2
import numpy as np

IMAGE_SIZE = 64
SPLINE_STEPS = 6  # interpolated points per pair of knots

# A template is a comma-separated list of smooth strokes. A knot is two digits, x and y, each from 0
# to 9. Strokes that share a knot stay connected at it.
DIGIT_TEMPLATES = {
    1: ["50 49", "23 60, 60 59", "06 33 60, 60 69", "08 44 60, 60 65 79", "22 50, 50 59, 19 89",
        "14 42 70, 70 49", "31 50, 50 59", "15 34 60, 60 55 59 78", "04 50, 50 59, 29 89"],
    2: ["12 40 72 55 19, 19 99", "12 40 71 65 39 08 27 58 89 98", "21 50 72 19, 19 48 89",
        "10 80, 80 19, 19 99", "33 12 40 72 46 09, 09 38 69 98", "10 51 54 18 39 88"],
    3: ["11 40 71 63 34, 34 75 87 49 08", "10 80, 80 34, 34 75 77 49 08",
        "20 61 53 34, 34 66 58 19", "11 50 72 44, 44 86 69 29 17", "10 50 62 44 65 77 59 19"],
    4: ["60 06, 06 96, 60 69", "20 05, 05 95, 71 69", "40 15 26 85, 63 59", "10 13 35 74, 70 79",
        "59 60, 60 06, 06 96", "50 23 06 46 95, 64 69", "20 03 24 63 70, 70 59",
        "30 15, 15 55 73, 73 69", "50 07, 07 97, 55 59"],
    5: ["20 14, 14 53 86 59 08, 20 90", "80 20, 20 24, 24 64 77 49 18", "80 31 23 55 77 49 08",
        "30 24, 24 65 67 39 18, 31 90", "21 14, 14 44 76 58 19, 40 90", "20 13 44 76 59 28, 20 80"],
    6: ["70 32 16 39 78 75 45 17", "50 23 17 49 87 65 36 38", "81 50 13 17 49 87 64 15",
        "40 15 28 68 86 56 39", "60 24 18 49 77 56 27"],
    7: ["00 80, 80 39", "00 80, 80 39, 15 85", "13 10, 10 80, 80 55 49",
        "01 20 51 80, 80 49, 25 95", "11 50 71 65 49, 25 84", "12 10, 10 80, 80 39, 25 85",
        "11 70, 70 69, 35 95", "10 40 80, 80 54 39"],
    8: ["71 40 12 44 77 49 17 44 71", "44 12 40 72 44, 44 17 49 87 44", "60 21 33 66 59 18 35 80",
        "70 30 23 66 69 29 26 63 91", "20 23 55 77 49 17 45 72 60"],
    9: ["71 40 12 24 53 71, 71 69", "71 40 12 24 54 72, 72 76 59 18", "50 11 13 44 72, 72 76 59 18",
        "60 21 13 34 73, 71 77 49 08", "40 11 13 44 71, 71 76 58 19", "74 34 12 40 72 75 58 29",
        "81 50 22 34 63 81, 81 39", "70 30 12 34 63, 63 76 59 19", "60 30 02 24 62, 62 66 69 88",
        "71 40 11 23 53 72, 72 87 59 17", "60 31 23 44 62 75 68 39 18", "61 30 12 34 73, 70 79"],
}  # fmt: skip


def interpolate_spline(knots: np.ndarray) -> np.ndarray:
    """Return the Catmull-Rom spline through `knots`."""
    padded = np.concatenate([knots[:1], knots, knots[-1:]])
    a, b, c, digit = (padded[i : len(padded) - 3 + i, None] for i in range(4))
    t = np.linspace(0, 1, SPLINE_STEPS)[:, None]
    curve = b + t / 2 * (
        c - a + t * (2 * a - 5 * b + 4 * c - digit + t * (3 * (b - c) + digit - a))
    )
    return curve.reshape(-1, 2)


def draw_digit(digit: int) -> np.ndarray:
    """Return a randomly distorted template of `digit`, light on dark like the scans."""
    template = random.choice(DIGIT_TEMPLATES[digit])
    width, vertical_exponent, jitter = uniform(2.4, 4.4), uniform(0.8, 1.25), uniform(0.15, 0.45)
    knot_positions = {}
    for knot in template.replace(",", "").split():
        x, y = int(knot[0]) - 4.5, 9 * (int(knot[1]) / 9) ** vertical_exponent - 4.5
        knot_positions[knot] = (width * (x + gauss(0, jitter)), 5 * (y + gauss(0, 0.7 * jitter)))
    image = np.zeros((IMAGE_SIZE, IMAGE_SIZE), np.uint8)
    for stroke in template.split(","):
        path = IMAGE_SIZE / 2 + interpolate_spline(
            np.array([knot_positions[knot] for knot in stroke.split()])
        )
        cv2.polylines(image, [np.int32(path * 16)], False, 255, 2, cv2.LINE_AA, 4)
    return image
