"""Fits the parameters of the note model by maximum likelihood, which the C code computes."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice

import numpy as np

from ..scenes.corpus_assets import load_assets
from ..scenes.labeled_grids import LabeledGrid, draw_classic_grid
from ..training import native
from ..training.cell_dataset import jitter_mesh
from ..training.stage import Arrays, Stage

DEPENDENCIES = ("digits_small", "digits_large")
DATA_SETS = ("digits",)

GRID_COUNTS, GRIDS_PER_CHUNK = {"training": 300, "validation": 60}, 5
# The fields of note_parameters in src/core/recognition/note_model.h, with their initial values.
INITIAL_PARAMETERS = {
    "layout_span": 0.8,
    "min_size_spread": 0.06,
    "contrast_spread": 0.2,
    "classifier_exponent": 0.55,
    "probability_floor": 0.001,
    "eliminated_digit_factor": 0.1,
    "spurious_one_weight": 0.005,
    "spurious_seven_weight": 0.001,
    "spurious_non_digit_weight": 0.005,
    "spurious_base_weight": 0.0002,
    "clutter_factor": 3,
    "border_factor": 4,
    "border_distance": 0.38,
}
# A parameter stays within this factor of its initial value. Scenes have fewer spurious marks and
# stale notes than real images, so an unbounded fit rules both out.
MAX_FACTOR = 2
SWEEP_COUNT, INITIAL_STEP = 20, 0.3  # the step is in the log of a parameter


def draw_noted_grids(stage: Stage, name: str, chunk: int) -> Iterator[LabeledGrid]:
    for index in count():
        seed = f"{stage.seed}/{stage.name}/{name}/{chunk}/{index}"
        grid = draw_classic_grid(stage.data_directory, seed, name == "validation")
        if any(cell.notes for cell in grid.cells) and not grid.grid.occluded_cells:
            yield grid


def measure_chunk(stage: Stage, name: str, chunk: int) -> Arrays:
    """Return a row of bytes for each grid, which is a note_sample of models/native/notes.c."""
    sample_size = native.call("get_note_sample_size", result_type=ctypes.c_size_t)
    samples = np.zeros((GRIDS_PER_CHUNK, sample_size), np.uint8)
    for sample, grid in zip(samples, islice(draw_noted_grids(stage, name, chunk), len(samples))):
        digits = np.array([cell.digit for cell in grid.cells], np.uint8)
        has_note = np.array([np.isin(range(1, 10), cell.notes) for cell in grid.cells])
        image, mesh = native.ImageBuffer(grid.pixels), native.Mesh(jitter_mesh(grid.intersections))
        native.call("measure_note_sample", image, mesh, digits, has_note, sample, result_type=None)
    return {"samples": samples}


def compute_loss(samples: np.ndarray, parameters: np.ndarray) -> float:
    losses = np.empty(len(samples))
    arguments = (parameters.astype(np.float32), samples, len(samples), losses)
    native.call("compute_note_losses", *arguments, result_type=None)
    return float(losses.mean())


def minimize_loss(
    evaluate: Callable[[np.ndarray], float], parameters: np.ndarray, sweep_count: int
) -> np.ndarray:
    """Search one parameter at a time. A step that fails is shortened and reversed."""
    steps, best_loss = np.full(len(parameters), INITIAL_STEP), evaluate(parameters)
    bounds = parameters / MAX_FACTOR, parameters * MAX_FACTOR
    for index in list(range(len(parameters))) * sweep_count:
        candidate = parameters.copy()
        candidate[index] *= np.exp(steps[index])
        candidate = candidate.clip(*bounds)
        loss = evaluate(candidate)
        steps[index] = np.clip(steps[index] * (1.5 if loss < best_loss else -0.7), -1, 1)
        if loss < best_loss:
            parameters, best_loss = candidate, loss
    return parameters


def run(stage: Stage) -> dict[str, float]:
    losses = {}
    for name, grid_count in GRID_COUNTS.items():
        load_assets(stage.data_directory, name == "validation")  # the workers inherit them
        chunk_count = stage.scale(grid_count // GRIDS_PER_CHUNK)
        stage.generate_chunks(name, partial(measure_chunk, stage, name), chunk_count)
        losses[name] = partial(compute_loss, stage.load_chunks(name)["samples"])
    initial = np.array(list(INITIAL_PARAMETERS.values()))
    parameters = minimize_loss(losses["training"], initial, stage.scale(SWEEP_COUNT))
    stage.write_weights("notes.f32", parameters.astype("<f4").tobytes())
    return dict(zip(INITIAL_PARAMETERS, parameters)) | {
        "initial loss": losses["validation"](initial),
        "loss": losses["validation"](parameters),
    }
