"""Trains the context model."""

import torch

from ..training.stage import Stage
from ..training.train_context import GridTensors, train_context
from .grid_features import SOURCES, get_chunk_name

DEPENDENCIES = ("grid_features",)
DATA_SETS = ()

STEP_COUNT = 14_000
MIN_STEP_COUNT = 80  # with fewer, it finds no entries for the next stage
PHOTO_WEIGHT = 4  # the sampling weight of a real photo, relative to a scene


def load_grids(stage: Stage, chunk_names: list[str]) -> dict[int, GridTensors]:
    """Return the grids of the chunks `chunk_names` by their size."""
    parts: dict[int, dict[str, list[torch.Tensor]]] = {}
    for name in chunk_names:
        for chunk in stage.read_chunks(name, "grid_features"):
            for key, values in chunk.items():
                size, field = key.split("/")
                parts.setdefault(int(size), {}).setdefault(field, []).append(torch.tensor(values))
    return {
        size: {field: torch.cat(tensors).to(stage.device) for field, tensors in fields.items()}
        for size, fields in parts.items()
    }


def run(stage: Stage) -> dict[str, float]:
    training = load_grids(stage, [*SOURCES, *["photo"] * PHOTO_WEIGHT])
    validation = {
        name: grids
        for name in (*SOURCES, "photo")
        if (grids := load_grids(stage, [get_chunk_name(name, True)]).get(9))
    }
    step_count = stage.scale(STEP_COUNT, MIN_STEP_COUNT)
    return train_context(stage, list(training.values()), validation, step_count)
