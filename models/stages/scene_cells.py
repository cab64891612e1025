"""Cuts cells for the digit networks from whole scenes, as the recognizer would."""

import random
from collections.abc import Callable
from pathlib import Path

from ..scenes.corpus_assets import load_assets
from ..scenes.labeled_grids import CellLabel, LabeledGrid, draw_classic_grid, label_scene
from ..scenes.variants import draw_layout_scene
from ..training import classes, tiles
from ..training.cell_dataset import Splits, jitter_mesh, pack_cells
from ..training.stage import Arrays, Stage
from ..training.synthesis import LabeledTile

DEPENDENCIES = ()
DATA_SETS = ("digits",)

GridSource = Callable[[Path, str, bool], LabeledGrid]

VALIDATION_SCENE_COUNT = 200
SCENES_PER_CHUNK = 25
# The cells of one scene are similar, so only these fractions of the easy ones are kept.
BLANK_FRACTION, PRINTED_FRACTION = 0.15, 0.5
MAX_BLANK_CONTRAST = 0.15  # relative to a given; an empty cell with more has a drawing or a stain


def draw_constraint_grid(data_directory: Path, seed: str, is_held_out: bool) -> LabeledGrid:
    """Return a scene with thermometers, arrows, lines and other shapes under its digits."""
    assets = load_assets(data_directory, is_held_out)
    return label_scene(draw_layout_scene(random.Random(seed), assets))


# The source and the number of each type of scene.
SOURCES: dict[str, tuple[GridSource, int]] = {
    "classic": (draw_classic_grid, 5000),
    "constraint": (draw_constraint_grid, 3500),
}


def get_labels(cell: CellLabel) -> list[int]:
    if cell.digit:
        label = (classes.HANDWRITTEN if cell.is_handwritten else classes.PRINTED) + cell.digit
    elif cell.sign not in ("", ".", "-"):
        label = classes.DIGIT_ALPHABET.get_printed_class(cell.sign)
    else:
        label = classes.NOTES if cell.notes else classes.EMPTY
    return [classes.OCCLUDED, label] if cell.is_occluded else [label]


def cut_cells(grid: LabeledGrid) -> list[LabeledTile]:
    images = tiles.extract_tiles(grid.pixels, jitter_mesh(grid.intersections))
    cells = []
    for tile, contrast, cell in zip(images.normalized, images.center_contrasts, grid.cells):
        labels = get_labels(cell)
        is_blank = labels == [classes.EMPTY] and contrast < MAX_BLANK_CONTRAST
        is_printed = cell.digit and not cell.is_handwritten
        fraction = BLANK_FRACTION if is_blank else PRINTED_FRACTION if is_printed else 1
        if random.random() < fraction:
            cells.append((tile, labels))
    return cells


def save_cells(stage: Stage, name: str, source: GridSource, count: int, is_held_out: bool) -> None:
    def generate(chunk: int) -> Arrays:
        seeds = (f"{stage.seed}/{name}/{chunk}/{i}" for i in range(min(count, SCENES_PER_CHUNK)))
        grids = (source(stage.data_directory, seed, is_held_out) for seed in seeds)
        cells = [cell for grid in grids for cell in cut_cells(grid)]
        return pack_cells(cells, classes.DIGIT_ALPHABET)

    source(stage.data_directory, "", is_held_out)  # loads the assets, which the workers inherit
    stage.generate_chunks(name, generate, max(1, count // SCENES_PER_CHUNK))


def load_splits(stage: Stage) -> Splits:
    return Splits(
        [stage.load_chunks(name, "scene_cells") for name in SOURCES],
        {
            f"{name} scenes": stage.load_chunks(f"{name} validation", "scene_cells")
            for name in SOURCES
        },
    )


def run(stage: Stage) -> dict[str, float]:
    for name, (source, count) in SOURCES.items():
        save_cells(stage, f"{name} validation", source, stage.scale(VALIDATION_SCENE_COUNT), True)
        save_cells(stage, name, source, stage.scale(count), False)
    return {}
