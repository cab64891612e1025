"""Fits the mesh model and the plausibility model, which decide whether a lattice is a Sudoku."""

from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

from ..scenes.corpus_assets import load_assets
from ..training import mesh_samples as samples
from ..training.ensemble import MEMBER_COUNT, fit_ensemble
from ..training.photos import load_photos
from ..training.stage import Arrays, Stage

DEPENDENCIES = ("digits_small", "symbols")
DATA_SETS = ("newspaper", "pencil", "conflicts/train", "digits")

SCENE_COUNT, PHOTO_COUNT = 5000, 300
VALIDATION_INTERVAL = 8  # one in this many scenes has the left-out fonts, hues and writers
FALSE_MESH_COUNT = 3  # derived from the true grid of each image
MIN_LOG_ODDS = -5  # as DECISIVE_LOG_ODDS in src/core/pipeline/grid_search.c
# Above this, the mesh model leaves little doubt, and only a fraction of the meshes is classified.
MAX_AMBIGUOUS_LOG_ODDS, UNAMBIGUOUS_FRACTION = 4, 0.12
MAX_CLASSIFIED_PER_IMAGE = 2

Source = tuple[Callable[[], samples.LabeledImage], int]  # an image's loader, and its fold


def list_sources(stage: Stage) -> list[Source]:
    assets = [load_assets(stage.data_directory, is_validation) for is_validation in (False, True)]
    sources: list[Source] = []
    for index in range(stage.scale(SCENE_COUNT, 2 * VALIDATION_INTERVAL)):
        is_validation = index % VALIDATION_INTERVAL == 0
        draw = partial(samples.draw_image, f"lattices/{stage.seed}/{index}", assets[is_validation])
        sources.append((draw, -1 if is_validation else index % MEMBER_COUNT))
    photos = [photo for photo in load_photos(stage.data_directory) if photo.set_name in DATA_SETS]
    Random(stage.seed).shuffle(photos)
    for index, photo in enumerate(photos[: stage.scale(PHOTO_COUNT)]):
        fold = -1 if photo.is_held_out else index % MEMBER_COUNT
        sources.append((partial(samples.load_photo, photo), fold))
    return sources


def measure_image(sources: list[Source], index: int) -> Arrays:
    """Label the meshes of one image, and measure them in it and in a copy with other tones."""
    rng, image = Random(index), sources[index][0]()
    meshes = samples.list_candidates(image.pixels)
    if image.is_photo:
        meshes = [mesh for mesh in meshes if samples.overlaps_a_grid(image, mesh)]
    candidate_count = len(meshes)
    for _ in range(FALSE_MESH_COUNT if image.grids else 0):
        meshes.append(samples.sample_false_mesh(rng, rng.choice(image.grids)))
    distances = np.array([samples.measure_distances(image, mesh) for mesh in meshes]).reshape(-1, 2)
    is_true = distances[:, 0] < samples.MAX_TRUE_DISTANCE
    is_candidate = np.arange(len(meshes)) < candidate_count
    # Meshes of one grid are alike, so each has less weight.
    weights = np.where(is_true, is_true.sum(), (~is_true).sum()) ** -0.5
    weights *= (is_true | (distances[:, 0] > samples.MIN_FALSE_DISTANCE)) * (
        0.3 + 0.7 * is_candidate
    )
    points = np.zeros((len(meshes), 17, 17, 2), np.float32)
    for padded, mesh in zip(points, meshes):
        padded[: len(mesh), : len(mesh)] = mesh
    copies = image.pixels, samples.change_tones(rng, image.pixels)
    rows = np.stack([samples.measure_meshes("measure_geometry", p, meshes) for p in copies], 1)
    return {
        "features": rows[..., :-1],
        "is_cut_off": rows[:, 0, -1] > 0,
        "is_true": is_true,
        "is_candidate": is_candidate,
        "errors": np.where(is_true & (not image.is_photo), distances[:, 1], np.nan),
        "weights": weights,
        "images": np.full(len(meshes), index),
        "folds": np.full(len(meshes), sources[index][1]),
        "points": points,
        "line_counts": np.array([len(mesh) for mesh in meshes], int),
    }


def compute_rate(is_counted: np.ndarray, is_included: np.ndarray) -> float:
    return float((is_counted & is_included).sum() / max(1, is_included.sum()))


def fit_mesh_model(stage: Stage, meshes: Arrays) -> np.ndarray:
    """Return the out-of-fold log-odds of each mesh."""
    copy_count = meshes["features"].shape[1]
    is_true, errors, folds, weights = (
        meshes[key].repeat(copy_count) for key in ("is_true", "errors", "folds", "weights")
    )
    labels = torch.from_numpy(is_true).float()
    log_errors = torch.from_numpy(np.log(errors + 0.02)).float()

    def compute_loss(evaluate: Callable[[Tensor], Tensor], indexes: Tensor) -> Tensor:
        log_odds, predicted = evaluate(indexes).unbind(2)
        targets = log_errors[indexes]
        error_loss = smooth_l1_loss(predicted, torch.where(targets.isnan(), predicted, targets))
        return binary_cross_entropy_with_logits(log_odds, labels[indexes]) + error_loss

    inputs = meshes["features"].reshape(len(labels), -1)
    step_count = stage.scale(8000, 5)
    model = fit_ensemble(stage, "meshes", inputs, folds, weights, 2, compute_loss, step_count)
    return model.predict(inputs, folds)[::copy_count, 0]


def classify_image(source: Source, meshes: Arrays, indexes: np.ndarray) -> Arrays:
    """Classify the cells of the meshes at `indexes`, which are all of the image of `source`."""
    selected = [
        meshes["points"][i, :n, :n] for i, n in zip(indexes, meshes["line_counts"][indexes])
    ]
    features = samples.measure_meshes("measure_cell_classes", source[0]().pixels, selected)
    return {"features": features, "indexes": indexes}


def fit_plausibility_model(
    stage: Stage, sources: list[Source], meshes: Arrays, log_odds: np.ndarray
) -> dict[str, float]:
    is_ambiguous = log_odds < MAX_AMBIGUOUS_LOG_ODDS
    rates = np.where(is_ambiguous | ~meshes["is_true"], 1, UNAMBIGUOUS_FRACTION)
    is_selected = np.random.default_rng(stage.seed).random(len(sources))[meshes["images"]] < rates
    is_selected &= meshes["is_candidate"] & ~meshes["is_cut_off"] & (meshes["weights"] > 0)
    is_selected &= log_odds > MIN_LOG_ODDS
    groups = [
        np.flatnonzero(is_selected & (meshes["images"] == image))[:MAX_CLASSIFIED_PER_IMAGE]
        for image in np.unique(meshes["images"][is_selected])
    ]
    stage.generate_chunks(
        "cells",
        lambda i: classify_image(sources[meshes["images"][groups[i][0]]], meshes, groups[i]),
        len(groups),
    )
    cells = stage.load_chunks("cells")
    indexes, inputs = cells["indexes"], cells["features"]
    inputs[:, 0] = log_odds[indexes]
    is_true, folds = meshes["is_true"][indexes], meshes["folds"][indexes]
    labels = torch.from_numpy(is_true).float()

    def compute_loss(evaluate: Callable[[Tensor], Tensor], batch: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(evaluate(batch)[..., 0], labels[batch])

    weights, step_count = 1 / rates[indexes], stage.scale(1200, 5)
    model = fit_ensemble(stage, "plausibility", inputs, folds, weights, 1, compute_loss, step_count)
    is_accepted = model.predict(inputs, folds)[:, 0] > 0
    is_ambiguous = is_ambiguous[indexes]
    return {
        "ambiguous true meshes accepted": compute_rate(is_accepted, is_true & is_ambiguous),
        "classified false meshes accepted": compute_rate(is_accepted, ~is_true),
    }


def run(stage: Stage) -> dict[str, float]:
    sources = list_sources(stage)
    stage.generate_chunks("meshes", partial(measure_image, sources), len(sources))
    meshes = stage.load_chunks("meshes")
    log_odds = fit_mesh_model(stage, meshes)
    is_scored = meshes["is_candidate"] & (meshes["weights"] > 0) & (meshes["folds"] < 0)
    is_true, is_false = is_scored & meshes["is_true"], is_scored & ~meshes["is_true"]
    return {
        "candidates": int(meshes["is_candidate"].sum()),
        "true meshes classified": compute_rate(log_odds > MIN_LOG_ODDS, is_true),
        "false meshes classified": compute_rate(log_odds > MIN_LOG_ODDS, is_false),
        "true cut-off meshes reported": compute_rate(log_odds > 0, is_true & meshes["is_cut_off"]),
        "false cut-off meshes reported": compute_rate(
            log_odds > 0, is_false & meshes["is_cut_off"]
        ),
    } | fit_plausibility_model(stage, sources, meshes, log_odds)
