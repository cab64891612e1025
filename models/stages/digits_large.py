"""Trains the large digit network."""

from ..training.stage import Stage
from ..training.train_classifier import train_classifier
from . import digit_cells, scene_cells

DEPENDENCIES = ("digit_cells", "scene_cells")
DATA_SETS = ()

STEP_COUNT = 16_000


def run(stage: Stage) -> dict[str, float]:
    parts = digit_cells.load_splits(stage), scene_cells.load_splits(stage)
    return train_classifier(stage, parts, STEP_COUNT)
