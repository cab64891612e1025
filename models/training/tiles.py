"""Extracts, normalizes and classifies tiles with the recognizer's C code.

A tile is the image of one cell and its margin, as in src/core/recognition/cell_image_types.h.
"""

import ctypes
from dataclasses import dataclass

import numpy as np

from . import classes, native

CELL_SIZE = 40  # pixels
TILE_SIZE = 48  # pixels
TILE_SHAPE = (TILE_SIZE, TILE_SIZE)
NETWORK_NAMES = ("digits_small", "digits_large", "symbols")  # in the order of `network_id`


@dataclass
class GridTiles:
    gray: np.ndarray  # with a dark foreground, and no shadows or circles
    normalized: np.ndarray
    center_contrasts: np.ndarray  # relative to `contrast`
    contrast: float  # of a typical given


def normalize_tile(
    gray: np.ndarray, contrast: float, background: float = 0, removes_marks: bool = False
) -> np.ndarray:
    """Return the networks' input for `gray` (0 to 255). A `background` of 0 is measured."""
    normalized = np.empty(TILE_SHAPE, np.uint8)
    pixels = np.ascontiguousarray(np.clip(gray + 0.5, 0, 255), np.uint8).reshape(TILE_SHAPE)
    arguments = (pixels, float(contrast), float(background), removes_marks, normalized)
    native.call("normalize_gray_tile", *arguments, result_type=None)
    return normalized


def extract_tiles(pixels: np.ndarray, intersections: np.ndarray) -> GridTiles:
    """Return the tiles of the grid with `intersections` in the gray or RGB image `pixels`."""
    cell_count = (len(intersections) - 1) ** 2
    gray, normalized = np.empty((2, cell_count, *TILE_SHAPE), np.uint8)
    contrasts = np.empty(cell_count, np.float32)
    image, mesh = native.ImageBuffer(pixels), native.Mesh(intersections)
    contrast = native.call(
        "extract_tiles", image, mesh, gray, normalized, contrasts, result_type=ctypes.c_float
    )
    return GridTiles(gray, normalized, contrasts, contrast)


def classify_tiles(network_name: str, normalized: np.ndarray) -> np.ndarray:
    """Return Tesseract's probabilities for each tile, by the classes of SYMBOL_ALPHABET."""
    shape = (len(normalized), len(classes.SYMBOL_ALPHABET.class_ids))
    probabilities = np.empty(shape, np.float32)
    network = NETWORK_NAMES.index(network_name)
    if native.call("classify_tiles", network, normalized, len(normalized), probabilities):
        raise RuntimeError(f"Tesseract cannot run {network_name}")
    return probabilities
