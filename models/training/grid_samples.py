"""Labeled grids from scenes and photos, and the recognizer's measurements of their cells."""

import random
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from ..scenes.labeled_grids import CellLabel, LabeledGrid
from . import native
from .cell_dataset import jitter_mesh
from .photos import Photo, find_intersections

# The classes of a cell. ANY_DIGIT is a digit whose role is not labeled.
EMPTY, GIVEN, ENTRY, NOTES, OCCLUDED, ANY_DIGIT, UNLABELED = range(7)
FEATURE_COUNT = 67  # the floats of cell_features
MIN_CELL_SIZE = 16  # pixels, after degrade_image()


@dataclass(frozen=True)
class GridSample:
    pixels: np.ndarray
    intersections: np.ndarray
    classes: np.ndarray  # of each cell
    digits: np.ndarray  # 0 in a cell that has none
    solution: np.ndarray  # the digits themselves, if it is not known
    sums: np.ndarray | None = None  # the cage sum in each cell of a killer
    constraint_count: int = 0

    @property
    def size(self) -> int:
        return len(self.intersections) - 1


def get_cell_class(cell: CellLabel) -> int:
    if cell.is_occluded:
        return OCCLUDED
    if cell.digit:
        return GIVEN if cell.is_given else ENTRY
    return NOTES if cell.notes else EMPTY


def convert_scene(grid: LabeledGrid) -> GridSample:
    metadata: dict[str, Any] = grid.grid.metadata
    sums = np.zeros(len(grid.cells), np.uint8)
    for cage in metadata.get("cages", []):
        sums[min(cage["cells"])] = cage["sum"] or 0
    return GridSample(
        grid.pixels,
        grid.intersections,
        np.array([get_cell_class(cell) for cell in grid.cells], np.uint8),
        np.array([cell.digit for cell in grid.cells], np.uint8),
        np.array(grid.grid.state.solution, np.uint8),
        sums if "cages" in metadata else None,
        len(metadata.get("constraints", [])),
    )


def get_photo_class(photo: Photo, cell: int) -> int:
    digit, givens = photo.digits[cell], photo.label.get("givens")
    # The labels of a photo without roles omit some pen digits.
    if digit == "?" or (digit == "." and not givens):
        return UNLABELED
    if digit == ".":
        return NOTES if cell in photo.label.get("candidate_cells", []) else EMPTY
    return ANY_DIGIT if not givens else ENTRY if givens[cell] == "." else GIVEN


def convert_photo(photo: Photo) -> GridSample | None:
    """Return None if the detector has no mesh for `photo`."""
    pixels = photo.load_pixels()
    if (intersections := find_intersections(photo, pixels)) is None:
        return None
    digits = np.array([int(digit) if digit.isdigit() else 0 for digit in photo.digits], np.uint8)
    classes = np.array([get_photo_class(photo, cell) for cell in range(len(digits))], np.uint8)
    return GridSample(pixels, intersections, classes, digits, digits)


def degrade_image(sample: GridSample) -> GridSample:
    """Resample and compress the image, as a messenger or an image editor would."""
    diagonal = np.linalg.norm(sample.intersections[0, 0] - sample.intersections[-1, -1])
    cell_size = float(diagonal) / sample.size / 2**0.5
    scale = min(max(random.uniform(0.5, 1.3), MIN_CELL_SIZE / cell_size), 90 / cell_size)
    interpolation = random.choice([cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_CUBIC])
    pixels = cv2.resize(sample.pixels, None, fx=scale, fy=scale, interpolation=interpolation)
    if random.random() < 0.6:
        quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 90)]
        encoded = cv2.imencode(".jpg", pixels[..., ::-1], quality)[1]
        pixels = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB))
    return replace(sample, pixels=pixels, intersections=sample.intersections * scale)


def classify_cells(sample: GridSample, is_reclassified: bool) -> dict[str, np.ndarray]:
    """Make `sample`, with a jittered mesh, the current grid of models/native/cells.c.

    Return the inputs and the labels of the context model.
    """
    image, mesh = native.ImageBuffer(sample.pixels), native.Mesh(jitter_mesh(sample.intersections))
    solution = sample.solution if is_reclassified else None
    arguments = (image, mesh, sample.sums, sample.constraint_count, solution)
    native.call("classify_grid", *arguments, result_type=None)
    count = sample.size**2
    features, digit_probabilities, correlations = (
        np.empty((count, width), np.float32) for width in (FEATURE_COUNT, sample.size, count)
    )
    observed_digits = np.empty(count, np.int8)
    outputs = (features, digit_probabilities, observed_digits, correlations)
    native.call("get_context_inputs", *outputs, result_type=None)
    return {
        "features": features,
        "digit_log_probabilities": np.log(digit_probabilities),
        "observed_digits": observed_digits,
        "glyph_distances": 1 - correlations,
        "classes": sample.classes,
        "digits": sample.digits,
    }
