"""Synthesizes single cells for the two digit networks."""

from ..training.cell_dataset import Splits, load_synthetic_splits, synthesize_cells
from ..training.stage import Stage
from ..training.synthesis import DigitSynthesizer

DEPENDENCIES = ("photo_cells",)
DATA_SETS = ("digits",)

CELL_COUNT = 400_000


def load_splits(stage: Stage) -> Splits:
    return load_synthetic_splits(stage, "digit_cells", DigitSynthesizer)


def run(stage: Stage) -> dict[str, float]:
    synthesize_cells(stage, DigitSynthesizer, CELL_COUNT)
    return {}
