"""Trains the small digit network."""

from ..training.stage import Stage
from ..training.train_classifier import train_digit_classifier

DEPENDENCIES = ("digit_cells",)
DATA_SETS = ()

STEP_COUNT = 40_000


def run(stage: Stage) -> dict[str, float]:
    return train_digit_classifier(stage, STEP_COUNT)
