"""Synthesizes single cells for the symbols network."""

from ..training.cell_dataset import Splits, load_synthetic_splits, synthesize_cells
from ..training.stage import Stage
from ..training.synthesis import SymbolSynthesizer

DEPENDENCIES = ("photo_cells",)
DATA_SETS = ("digits",)

CELL_COUNT = 400_000


def load_splits(stage: Stage) -> Splits:
    return load_synthetic_splits(stage, "symbol_cells", SymbolSynthesizer)


def run(stage: Stage) -> dict[str, float]:
    synthesize_cells(stage, SymbolSynthesizer, CELL_COUNT)
    return {}
