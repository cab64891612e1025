"""Trains the network for cage sums and large grids."""

from ..training.stage import Stage
from ..training.train_classifier import train_classifier
from . import symbol_cells

DEPENDENCIES = ("symbol_cells",)
DATA_SETS = ()

STEP_COUNT = 22_000


def run(stage: Stage) -> dict[str, float]:
    return train_classifier(stage, [symbol_cells.load_splits(stage)], STEP_COUNT)
