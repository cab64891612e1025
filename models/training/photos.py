"""Loads the labeled photos of the training sets, and locates their grids."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from . import native, tiles

SET_NAMES = ("newspaper", "newspaper-filled", "pencil", "conflicts/train")
MAX_MESH_COUNT = 4  # candidates that are compared with a label
MIN_INK_CORRELATION = 0.6  # between the labeled digits and the contrasts of the cells


@dataclass
class Photo:
    set_name: str
    path: Path
    label: dict[str, Any]  # of its first grid

    @property
    def digits(self) -> str:
        """The givens and entries of the 81 cells, with "." for none and "?" for an unknown one."""
        if "digits" in self.label:
            return str(self.label["digits"])
        pairs = zip(self.label["givens"], self.label.get("entries", "." * 81))
        return "".join(entry if given == "." else given for given, entry in pairs)

    @property
    def is_held_out(self) -> bool:
        """Whether its puzzle is in the fifth whose photos are never trained on."""
        return zlib.crc32(self.label.get("givens", self.digits).encode()) % 5 == 0

    def load_pixels(self) -> np.ndarray:
        """Return the RGB image, after its EXIF orientation is applied."""
        return cv2.cvtColor(cv2.imread(str(self.path)), cv2.COLOR_BGR2RGB)


def load_photos(data_directory: Path) -> list[Photo]:
    return [
        Photo(name, data_directory / name / record["file"], record["grids"][0])
        for name in SET_NAMES
        for record in map(
            json.loads, (data_directory / name / "labels.jsonl").read_text().splitlines()
        )
    ]


def get_corners(intersections: np.ndarray) -> np.ndarray:
    return intersections[[0, 0, -1, -1], [0, -1, -1, 0]]


def measure_ink_correlation(photo: Photo, center_contrasts: np.ndarray) -> float:
    has_digit = np.array([digit != "." for digit in photo.digits])
    if not center_contrasts.std() * has_digit.std():
        return 0
    return float(np.corrcoef(has_digit, center_contrasts)[0, 1])


def find_intersections(photo: Photo, pixels: np.ndarray) -> np.ndarray | None:
    """Return the detector's mesh of the labeled grid, as for native.Mesh, or None if it has none.

    The labeled corners select the mesh and its orientation. Without them, the photo is assumed to
    be upright, and the mesh must have ink in the cells that are labeled with digits.
    """
    meshes = (native.Mesh * MAX_MESH_COUNT)()
    count = native.call("list_classic_meshes", native.ImageBuffer(pixels), meshes, len(meshes))
    for candidate in (mesh.get_intersections().copy() for mesh in meshes[:count]):
        if "corners" in photo.label:
            corners = np.array(photo.label["corners"]) * pixels.shape[1::-1]
            max_distance = np.linalg.norm(corners[2] - corners[0]) / 24  # about half a cell
            for rotated in (np.rot90(candidate, turns) for turns in range(4)):
                if np.linalg.norm(get_corners(rotated) - corners, axis=1).max() < max_distance:
                    return np.ascontiguousarray(rotated)
        else:
            contrasts = tiles.extract_tiles(pixels, candidate).center_contrasts
            if measure_ink_correlation(photo, contrasts) > MIN_INK_CORRELATION:
                return candidate
    return None
