"""Cuts the cells of the training photos, with labels in DIGIT_ALPHABET."""

import random

import numpy as np

from ..training import classes, tiles
from ..training.cell_dataset import jitter_mesh, pack_cells
from ..training.photos import SET_NAMES, Photo, find_intersections, load_photos
from ..training.stage import Arrays, Stage

DEPENDENCIES = ()
DATA_SETS = ("newspaper", "newspaper-filled", "pencil", "conflicts/train")

# How often each training photo is cut. Real pencil digits are the scarcest data.
COPY_COUNTS = {"newspaper": 2, "newspaper-filled": 4, "pencil": 8, "conflicts/train": 2}
EMPTY_FRACTION = 0.3  # of the empty cells, which are kept for training
PAPER_TILE_COUNT = 8  # empty cells of each photo, on which synthetic digits are drawn
# The labels of conflicts/train omit some pen digits, so its empty cells must have less contrast.
MAX_EMPTY_CONTRAST = 0.3


def get_labels(photo: Photo, cell: int, center_contrast: float) -> list[int]:
    """Return the accepted classes of `cell`, or none if its content is unknown."""
    digit, givens = photo.digits[cell], photo.label.get("givens")
    if digit == "?" or (digit == "." and not givens and center_contrast > MAX_EMPTY_CONTRAST):
        return []
    if digit == ".":
        return [classes.NOTES if cell in photo.label.get("candidate_cells", []) else classes.EMPTY]
    if not givens:
        return [classes.PRINTED + int(digit), classes.HANDWRITTEN + int(digit)]
    return [(classes.HANDWRITTEN if givens[cell] == "." else classes.PRINTED) + int(digit)]


def select_photos(stage: Stage) -> list[Photo]:
    """Return the stage's fraction of the training photos and of the held-out ones of each set."""
    groups: dict[tuple[str, bool], list[Photo]] = {}
    for photo in load_photos(stage.data_directory):
        groups.setdefault((photo.set_name, photo.is_held_out), []).append(photo)
    return [photo for group in groups.values() for photo in group[: stage.scale(len(group))]]


def cut_photo(photo: Photo) -> Arrays:
    pixels = photo.load_pixels()
    intersections = find_intersections(photo, pixels)
    cells, paper = [], []
    copy_count = 1 if photo.is_held_out else COPY_COUNTS[photo.set_name]
    for copy in range(copy_count if intersections is not None else 0):
        assert intersections is not None
        grid = tiles.extract_tiles(pixels, jitter_mesh(intersections) if copy else intersections)
        for cell, contrast in enumerate(grid.center_contrasts):
            labels = get_labels(photo, cell, contrast)
            is_empty = labels == [classes.EMPTY]
            if labels and (photo.is_held_out or not is_empty or random.random() < EMPTY_FRACTION):
                cells.append((grid.normalized[cell], labels))
            if is_empty:
                paper.append((grid.gray[cell], grid.contrast))
    paper = random.sample(paper, min(len(paper), PAPER_TILE_COUNT))
    return pack_cells(cells, classes.DIGIT_ALPHABET) | {
        "set_indexes": np.full(len(cells), SET_NAMES.index(photo.set_name)),
        "is_held_out": np.full(len(cells), photo.is_held_out),
        "paper": np.array([gray for gray, _ in paper], np.uint8).reshape(-1, *tiles.TILE_SHAPE),
        "paper_contrasts": np.array([contrast for _, contrast in paper], np.float32),
        "is_paper_held_out": np.full(len(paper), photo.is_held_out),
    }


def run(stage: Stage) -> dict[str, float]:
    photos = select_photos(stage)
    stage.generate_chunks("photo", lambda index: cut_photo(photos[index]), len(photos))
    counts = [len(chunk["targets"]) for chunk in stage.read_chunks("photo")]
    return {"photos": len(photos), "photos found": np.count_nonzero(counts), "tiles": sum(counts)}
