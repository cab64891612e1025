"""An image with its ground truth, and the writer of labelled directories."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from PIL import Image

from .puzzles import PuzzleState, format_board

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Color = tuple[int, int, int]


@dataclass
class GridLabel:
    """The ground truth of one Sudoku in an image."""

    state: PuzzleState
    corners: list[Point]  # the outer corners of r1c1, r1c9, r9c9 and r9c1, in pixels
    caption: str | None = None
    # Cells whose content cannot be determined.
    occluded_cells: list[int] = field(default_factory=list)
    roles_unknown: bool = False  # entries look the same as givens
    handwritten_cells: list[int] = field(default_factory=list)  # those with a handwritten digit
    # of the grid lines, row by row; only in the corpus and in variants
    intersections: list[Point] = field(default_factory=list)
    metadata: dict[str, object] = field(default_factory=dict)  # additional fields of the label

    def transform(self, map_points: Callable[[list[Point]], list[Point]]) -> "GridLabel":
        return replace(
            self, corners=map_points(self.corners), intersections=map_points(self.intersections)
        )


@dataclass
class Scene:
    """An image, and the ground truth of every complete Sudoku in it."""

    image: Image.Image
    grids: list[GridLabel] = field(default_factory=list)
    is_numbered: bool = False  # whether the grids are listed in reading order
    suffix: str = ".jpg"
    jpeg_quality: int = 85
    metadata: dict[str, object] = field(default_factory=dict)  # additional fields of the label

    def crop(self, left: int, top: int, right: int, bottom: int) -> "Scene":
        grids = [
            grid.transform(lambda points: [(x - left, y - top) for x, y in points])
            for grid in self.grids
        ]
        return replace(self, image=self.image.crop((left, top, right, bottom)), grids=grids)

    def save(self, directory: Path, stem: str) -> Path:
        path = directory / (stem + self.suffix)
        self.image.save(path, quality=self.jpeg_quality, compress_level=3)
        return path

    def build_label(self, file_name: str, include_details: bool = False) -> dict[str, object]:
        """Return the scene's record for labels.jsonl."""
        grids = [self._build_grid_label(number, grid) for number, grid in enumerate(self.grids, 1)]
        if include_details:
            grids = [label | _build_label_details(grid) for label, grid in zip(grids, self.grids)]
        return {
            "file": file_name,
            "closed": True,
            "grids": grids,
            "labels_by": "generator",
        } | self.metadata

    def _build_grid_label(self, number: int, grid: GridLabel) -> dict[str, object]:
        width, height = self.image.size
        label = {
            "grid": self.is_numbered and number,
            "caption": grid.caption,
            "givens": format_board(grid.state.givens),
            "entries": any(grid.state.entries) and format_board(grid.state.entries),
            "candidate_cells": sorted(grid.state.notes),
            "corners": [[round(x / width, 4), round(y / height, 4)] for x, y in grid.corners],
            "crossings": [[round(x, 1), round(y, 1)] for x, y in grid.intersections],
        }
        return {key: value for key, value in label.items() if value} | grid.metadata


def _build_label_details(grid: GridLabel) -> dict[str, object]:
    notes = {str(cell): format_board(digits) for cell, digits in sorted(grid.state.notes.items())}
    return {
        "candidates": notes,
        "hidden_cells": grid.occluded_cells,
        "kinds_unknown": grid.roles_unknown,
    }


def get_corners(box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def compute_bounding_box(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points)
    return min(xs), min(ys), max(xs), max(ys)


def write_scenes(directory: Path, scenes: Iterable[tuple[str, Scene]]) -> None:
    """Save (file stem, scene) pairs in `directory`, with one line for each in labels.jsonl."""
    directory.mkdir(parents=True, exist_ok=True)
    labels = [scene.build_label(scene.save(directory, stem).name) for stem, scene in scenes]
    (directory / "labels.jsonl").write_text("".join(json.dumps(label) + "\n" for label in labels))
