"""Builds the labeled tiles on which the cell classifiers are trained.

A chunk has `tiles`, and `targets`, which is a boolean row of accepted classes for each tile.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from . import classes, glyphs, pen_strokes, tiles
from .stage import Arrays, Stage
from .synthesis import DigitSynthesizer, LabeledTile

CHUNK_SIZE = 1000  # tiles
VALIDATION_COUNT = 4000  # tiles of each category
MESH_JITTER = 0.025  # the largest standard deviation of an intersection, in cells


@dataclass
class Splits:
    training: list[Arrays]
    validation: dict[str, Arrays]  # by name


def pack_cells(cells: Sequence[LabeledTile], alphabet: classes.Alphabet) -> dict[str, np.ndarray]:
    targets = np.zeros((len(cells), len(alphabet.class_ids)), bool)
    for row, (_, labels) in zip(targets, cells):
        row[labels] = True
    images = np.array([tile for tile, _ in cells], np.uint8)
    return {"tiles": images.reshape(-1, *tiles.TILE_SHAPE), "targets": targets}


def jitter_mesh(intersections: np.ndarray) -> np.ndarray:
    """Return `intersections` with random errors, like those of the detector."""
    cell_size = np.linalg.norm(intersections[1, 1] - intersections[0, 0]) / np.sqrt(2)
    deviation = np.random.uniform(0, MESH_JITTER) * cell_size
    errors = np.random.normal(0, deviation, intersections.shape)
    return intersections + errors + np.random.normal(0, deviation, 2)


def synthesize_cells(stage: Stage, synthesizer_class: type[DigitSynthesizer], count: int) -> None:
    """Save `count` tiles as the chunks `training`, and validation chunks for each category.

    The validation tiles use the fonts, writers and real paper that are held out.
    """
    photos = stage.load_chunks("photo", "photo_cells")

    def create_synthesizer(is_held_out: bool) -> DigitSynthesizer:
        handwriting = glyphs.HandwritingSampler(
            stage.data_directory, is_held_out, pen_strokes.draw_digit
        )
        is_in_split = photos["is_paper_held_out"] == is_held_out
        gray, contrasts = photos["paper"][is_in_split], photos["paper_contrasts"][is_in_split]
        empty_cells = list(zip(gray, contrasts.tolist()))
        return synthesizer_class(glyphs.FontSampler(is_held_out), handwriting, empty_cells)

    def save_cells(name: str, synthesizer: DigitSynthesizer, category: str, count: int) -> None:
        def generate(_: int) -> Arrays:
            cells = [synthesizer.create_cell(category) for _ in range(min(count, CHUNK_SIZE))]
            return pack_cells(cells, synthesizer.contents.alphabet)

        stage.generate_chunks(name, generate, max(1, count // CHUNK_SIZE))

    synthesizer = create_synthesizer(is_held_out=True)
    for category in synthesizer_class.category_weights:
        save_cells(category, synthesizer, category, stage.scale(VALIDATION_COUNT, 8))
    save_cells("training", create_synthesizer(is_held_out=False), "", stage.scale(count))


def load_synthetic_splits(
    stage: Stage, stage_name: str, synthesizer_class: type[DigitSynthesizer]
) -> Splits:
    """Return the tiles that synthesize_cells() saved in the stage `stage_name`."""
    return Splits(
        [stage.load_chunks("training", stage_name)],
        {name: stage.load_chunks(name, stage_name) for name in synthesizer_class.category_weights},
    )
