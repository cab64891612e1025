"""Converts scenes to the pixels and the cell labels from which training samples are cut."""

import io
import math
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .classic import draw_classic_scene
from .corpus_assets import load_assets
from .scene import GridLabel, Scene


@dataclass(frozen=True)
class CellLabel:
    """The contents of one cell, whether or not they are visible."""

    digit: int  # 0 if it has none
    is_given: bool  # also for an entry that looks like the givens
    is_handwritten: bool
    notes: list[int]  # only in a cell without a digit
    sign: str  # printed in place of a digit, such as "0", "A" or "."
    is_occluded: bool  # too much of it is covered to determine the contents


@dataclass(frozen=True)
class LabeledGrid:
    pixels: NDArray[np.uint8]  # [height, width, 3], after any JPEG compression
    intersections: NDArray[np.float32]  # [size + 1, size + 1, 2]; the first is the corner of r1c1
    cells: list[CellLabel]  # row by row
    grid: GridLabel
    metadata: dict[str, object]  # of the scene


def _decode_pixels(scene: Scene) -> NDArray[np.uint8]:
    if scene.suffix != ".jpg":
        return np.asarray(scene.image)
    buffer = io.BytesIO()
    scene.image.save(buffer, "JPEG", quality=scene.jpeg_quality)
    return np.asarray(Image.open(buffer))


def label_scene(scene: Scene) -> LabeledGrid:
    """Return the first grid of `scene`, whose label must have intersections."""
    grid = scene.grids[0]
    state, line_count = grid.state, math.isqrt(len(grid.intersections))
    cells = [
        CellLabel(
            digit,
            is_given=bool(state.givens[i] or digit and grid.roles_unknown),
            is_handwritten=i in grid.handwritten_cells,
            notes=[] if digit else state.notes.get(i, []),
            sign=state.signs.get(i, ""),
            is_occluded=i in grid.occluded_cells,
        )
        for i, digit in enumerate(state.get_digits())
    ]
    intersections = np.array(grid.intersections, np.float32).reshape(line_count, line_count, 2)
    return LabeledGrid(_decode_pixels(scene), intersections, cells, grid, scene.metadata)


def draw_classic_grid(data_directory: Path, seed: str, is_validation: bool = False) -> LabeledGrid:
    """Return the classic scene of `seed`.

    With `is_validation`, its fonts, hues, writers and theme occur in no other scenes. The first
    call for each split loads its assets, so make it before forking workers.
    """
    assets = load_assets(data_directory, is_validation)
    return label_scene(draw_classic_scene(Random(seed), assets))
