"""Fits the model that distinguishes a player's mistake from a misread entry.

An entry whose most probable digit differs from its label is an example of a misread. Every entry is
also an example of a mistake, for each other digit that the solution could have had in its cell.
"""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ..scenes.assets import Assets
from ..scenes.classic import draw_classic_scene
from ..scenes.corpus_assets import load_assets
from ..scenes.labeled_grids import label_scene
from ..training import grid_samples, native
from ..training.ensemble import MEMBER_COUNT, fit_ensemble
from ..training.grid_samples import GridSample
from ..training.photos import Photo, load_photos
from ..training.stage import Arrays, Stage

DEPENDENCIES = ("context",)
DATA_SETS = ("digits", "newspaper", "newspaper-filled", "pencil", "conflicts/train")

SCENE_COUNT, SCENES_PER_CHUNK = 900, 10
# Most misread entries are handwritten.
FAMILY_WEIGHTS = {"filled": 80, "screen": 20}
FEATURE_COUNT = 11  # the floats of mistake_features
MISTAKE_RATE = 0.02  # as in src/core/inference/priors.h
MAX_ERROR_PROBABILITY = 0.08  # as in src/core/inference/cell_decisions.c


def list_examples(samples: Iterable[GridSample], fold: int) -> Arrays:
    """Return the features of each example in `samples`, and whether it is a misread."""
    rows = [(np.empty((0, FEATURE_COUNT), np.float32), np.empty(0, bool))]
    for sample in samples:
        grid_samples.classify_cells(sample, is_reclassified=True)
        entries = sample.digits * (sample.classes == grid_samples.ENTRY)
        features, is_misread = np.empty((81 * 9, FEATURE_COUNT), np.float32), np.empty(81 * 9, bool)
        count = native.call("list_mistake_examples", entries, sample.solution, features, is_misread)
        rows.append((features[:count], is_misread[:count]))
    inputs, labels = map(np.concatenate, zip(*rows))
    return {"features": inputs, "is_misread": labels, "folds": np.full(len(inputs), fold)}


def measure_scenes(stage: Stage, assets: list[Assets], chunk: int) -> Arrays:
    fold = (chunk + 1) % (MEMBER_COUNT + 1) - 1  # -1 is for validation
    seeds = (f"{stage.seed}/{stage.name}/{chunk}/{index}" for index in range(SCENES_PER_CHUNK))
    scenes = (draw_classic_scene(Random(seed), assets[fold < 0], FAMILY_WEIGHTS) for seed in seeds)
    return list_examples(map(grid_samples.convert_scene, map(label_scene, scenes)), fold)


def measure_photo(photos: list[Photo], index: int) -> Arrays:
    """The classifiers were trained on these photos, so degraded copies are measured too."""
    sample = grid_samples.convert_photo(photos[index])
    samples = [sample, grid_samples.degrade_image(sample)] if sample else []
    return list_examples(samples, -1 if photos[index].is_held_out else index % MEMBER_COUNT)


def run(stage: Stage) -> dict[str, float]:
    assets = [load_assets(stage.data_directory, is_validation) for is_validation in (False, True)]
    chunk_count = stage.scale(SCENE_COUNT // SCENES_PER_CHUNK)
    stage.generate_chunks("scenes", partial(measure_scenes, stage, assets), chunk_count)
    photos = [photo for photo in load_photos(stage.data_directory) if "entries" in photo.label]
    stage.generate_chunks("photos", partial(measure_photo, photos), stage.scale(len(photos)))
    parts = [stage.load_chunks(name) for name in ("scenes", "photos")]
    examples = {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
    inputs, is_misread, folds = (examples[key] for key in ("features", "is_misread", "folds"))
    labels = torch.from_numpy(~is_misread).float()

    def compute_loss(evaluate: Callable[[Tensor], Tensor], indexes: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(evaluate(indexes)[..., 0], labels[indexes])

    weights = np.where(is_misread, 1 - MISTAKE_RATE, MISTAKE_RATE / 8)
    step_count = stage.scale(1500)
    model = fit_ensemble(stage, "mistakes", inputs, folds, weights, 1, compute_loss, step_count)
    probabilities = 1 / (1 + np.exp(-model.predict(inputs, folds)[:, 0]))
    scores = {}
    for name, is_selected in (("misreads", is_misread), ("mistakes", ~is_misread)):
        selected = probabilities[is_selected & (folds < 0)]
        scores[name] = len(selected)
        scores[f"{name} accepted as correct"] = (selected < MAX_ERROR_PROBABILITY).sum()
        scores[f"{name} reported as mistakes"] = (selected > 1 - MAX_ERROR_PROBABILITY).sum()
    return {name: float(count) for name, count in scores.items()}
