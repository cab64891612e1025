"""Trains the structure network and its gate."""

from ..training.stage import Stage
from ..training.train_structure import train_structure

DEPENDENCIES = ("structure_scenes",)
DATA_SETS = ()

STEP_COUNT = 24_000


def run(stage: Stage) -> dict[str, float]:
    return train_structure(stage, stage.scale(STEP_COUNT, 4))
