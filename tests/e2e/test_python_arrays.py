"""NumPy arrays and Pillow images as input to the Python package."""

import numpy
from harness import CliTestCase
from PIL import Image
from PIL.ImageFilter import BoxBlur
from python_package import ninesight, requires_shared_library
from record_requests import PHOTO_PATH, PUZZLE

BOARD = numpy.array([int(cell) for cell in PUZZLE.replace(".", "0")]).reshape(9, 9)


@requires_shared_library
class ArrayInputs(CliTestCase):
    def assert_givens(self, inputs, expected_rows=BOARD.tolist()):
        for name, value in inputs.items():
            with self.subTest(name):
                actual = [puzzle.rows("givens") for puzzle in ninesight.read(value)]
                self.assertEqual(actual, [expected_rows])

    def load_gray_image(self):
        with Image.open(PHOTO_PATH) as image:
            gray = numpy.asarray(image.convert("L"), float)
        # Stretches the contrast until the background is white and the print is black.
        background = numpy.asarray(Image.fromarray(gray.astype(numpy.uint8)).filter(BoxBlur(25)))
        return ((gray / background.clip(1) - 0.45) * 560).clip(0, 255).astype(numpy.uint8)

    def test_masked_cells_are_empty(self):
        solved = numpy.ma.array(ninesight.solve(PUZZLE)[0].rows(), mask=BOARD == 0)
        self.assert_givens(
            {
                "array": solved,
                "floats": solved.astype(float),
                "rows": list(solved),
                "cells": [list(row) for row in solved],
                "flat": solved.ravel(),
                "strings": solved.astype(str),
            }
        )

    def test_empty_cells_of_small_boards(self):
        board = numpy.array([[2, 0, 0, 0], [4, 0, 0, 0], [0, 0, 1, 4], [0, 0, 0, 3]])
        self.assert_givens(
            {
                "masked": numpy.ma.array(numpy.where(board, board, 1), mask=board == 0),
                "minus one": numpy.where(board, board, -1),
                "NaN": numpy.where(board, board, numpy.nan),
                "zero-based": board - 1,
            },
            board.tolist(),
        )

    def test_value_ranges(self):
        gray = self.load_gray_image()
        binary = gray > 160
        self.assert_givens(
            {
                "overshoot": gray / 255 * 1.0001,
                "ringing": gray / 255 * 1.3 - 0.15,
                "mode F": Image.fromarray((gray / 255 * 1.01).astype(numpy.float32)),
                "boolean": binary,
                "0 and 1": binary.astype(numpy.uint8),
                "0 and 1 in mode L": Image.fromarray(binary.astype(numpy.uint8)),
                "NaN background": numpy.where(gray > 240, numpy.nan, gray / 255),
                "masked background": numpy.ma.array(numpy.zeros_like(gray), mask=binary),
            }
        )

    def test_pillow_modes(self):
        gray = self.load_gray_image()
        palette_image = Image.fromarray(gray).convert("P")
        palette_image.putpalette(
            [value for index in range(256) for value in (0, 0, 0, 255 - index)], "RGBA"
        )
        transparent = Image.merge("LA", [Image.fromarray(0 * gray), Image.fromarray(255 - gray)])
        gray_16_bit = gray.astype(numpy.uint16) * 200 + 1000
        keyed = Image.fromarray(numpy.where(gray > 240, 0, gray_16_bit).astype(numpy.uint16))
        keyed.info["transparency"] = 0
        neutral = Image.new("L", gray.shape[::-1], 128)
        self.assert_givens(
            {
                "palette alpha": palette_image,
                "LA": transparent,
                "La": transparent.convert("La"),
                "RGBa": transparent.convert("RGBA").convert("RGBa"),
                "16-bit color key": keyed,
                "I;16B": Image.frombytes(
                    "I;16B", gray.shape[::-1], gray_16_bit.astype(">u2").tobytes()
                ),
                "LAB": Image.merge("LAB", [Image.fromarray(gray), neutral, neutral]),
                **{
                    mode: Image.fromarray(gray).convert("RGB").convert(mode)
                    for mode in ("1", "HSV", "YCbCr", "RGBX")
                },
            }
        )

    def test_four_channel_frames(self):
        gray = self.load_gray_image()
        frame = numpy.dstack([gray] * 3 + [numpy.full_like(gray, 255)])
        self.assert_givens(
            {
                "BGRA": frame,
                "documented conversion": frame[..., 2::-1],
                "zero padding": numpy.dstack([gray] * 3 + [0 * gray]),
                "alpha from 0 to 1": numpy.dstack([gray] * 3 + [gray * 0.0 + 1]),
            }
        )
