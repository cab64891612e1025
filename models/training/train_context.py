"""Trains, calibrates and exports the context model."""

import random
from random import Random

import numpy as np
import torch
from torch import Tensor

from ..scenes.assets import load_basic_assets
from ..scenes.classic import draw_classic_scene
from ..scenes.labeled_grids import label_scene
from . import grid_samples, native
from .context_model import (
    ROLE_HYPOTHESIS_COUNT,
    ContextModel,
    Prediction,
    compute_digit_affinities,
)
from .grid_samples import ANY_DIGIT, ENTRY, GIVEN, UNLABELED
from .muon import Muon
from .stage import Stage

# The fields of grid_samples.classify_cells() for grids of one size, each with a row for each grid.
GridTensors = dict[str, Tensor]

CELLS_PER_BATCH, PEAK_LEARNING_RATE = 24 * 81, 5e-3
PRIORITY_LOSS_OFFSET = 0.003
# Noise in the units of cell_features. On the classifiers' log-probabilities, it stops the model
# from relying too much on any one of them. The absolute styles and the features of the whole grid
# would let it memorize each grid, so they get more noise, which is the same in all cells.
NETWORK_FEATURES, NETWORK_NOISE = slice(10, 17), 0.1
ABSOLUTE_FEATURES, ABSOLUTE_NOISE = (slice(17, 34), slice(63, 66)), 0.08
GRID_NOISE, CELL_NOISE = 0.04, 0.02
WEIGHT_DECAY = 0.2
CONTENT_BY_CELL_CLASS = (0, 1, 1, 2, 3, 1, 0)  # indexes of Prediction.content
TEMPERATURES = [0.9, 1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.75, 2, 2.5]
CONFIDENCE_RANGES = ((0.9, 0.99), (0.99, 0.999), (0.999, 2))
# In `cell_probabilities`, the number of floats, and the indexes of the first class and digit.
OUTPUT_WIDTH, FIRST_CLASS, FIRST_DIGIT = 27, 3, 10
MAX_EXPORT_DIFFERENCE = 0.01


def select_grids(grids: GridTensors, selection: Tensor | slice) -> GridTensors:
    return {key: values[selection] for key, values in grids.items()}


def sample_feature_noise(features: Tensor) -> Tensor:
    grid_noise, cell_noise = torch.randn_like(features[:, :1]), torch.randn_like(features)
    grid_noise[..., NETWORK_FEATURES] *= NETWORK_NOISE / GRID_NOISE
    cell_noise[..., NETWORK_FEATURES] *= NETWORK_NOISE / CELL_NOISE
    for indexes in ABSOLUTE_FEATURES:
        grid_noise[..., indexes] *= ABSOLUTE_NOISE / GRID_NOISE
    return GRID_NOISE * grid_noise + CELL_NOISE * cell_noise


def predict_batch(model: ContextModel, grids: GridTensors) -> Prediction:
    features = grids["features"].float()
    prediction: Prediction = model(
        features,
        sample_feature_noise(features) if model.training else torch.zeros_like(features),
        compute_digit_affinities(grids["observed_digits"], grids["glyph_distances"].float()),
        grids["digit_log_probabilities"].float(),
    )
    return prediction


@torch.no_grad()
def predict_all(model: ContextModel, grids: GridTensors) -> Prediction:
    starts = range(0, len(grids["classes"]), 32)
    batches = [predict_batch(model, select_grids(grids, slice(i, i + 32))) for i in starts]
    return Prediction(*map(torch.cat, zip(*batches)))


def get_digit_indexes(grids: GridTensors) -> Tensor:
    return (grids["digits"].long() - 1).clamp(min=0)


def compute_losses(prediction: Prediction, grids: GridTensors) -> Tensor:
    """Return each grid's negative log-likelihood per cell.

    The role hypothesis is marginalized per grid, so one hypothesis must explain all its givens.
    """
    classes = grids["classes"].long()
    contents = torch.tensor(CONTENT_BY_CELL_CLASS, device=classes.device)[classes]
    content_terms = prediction.content.gather(-1, contents[..., None])[..., 0]
    digit_terms = prediction.digit.gather(-1, get_digit_indexes(grids)[..., None])[..., 0]
    cell_terms = content_terms * (classes != UNLABELED) + digit_terms * (contents == 1)
    signs = ((classes == GIVEN).float() - (classes == ENTRY).float())[..., None]
    role_terms = torch.nn.functional.logsigmoid(signs * prediction.given_log_odds) * signs.abs()
    role_term = (prediction.role_hypothesis + role_terms.sum(1)).logsumexp(-1)
    return -(cell_terms.sum(1) + role_term) / classes.shape[1]


def train_model(stage: Stage, model: ContextModel, sizes: list[GridTensors], steps: int) -> None:
    """Train on batches of one size. Grids are sampled by their latest loss, and weighted back."""
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    matrices = [p for p in parameters if p.dim() == 2 and p is not model.output.weight]
    others = [p for p in parameters if p.dim() == 1 or p is model.output.weight]
    muon = Muon(matrices, WEIGHT_DECAY)
    adam = torch.optim.AdamW(others, weight_decay=0, fused=True)
    counts = [len(grids["classes"]) for grids in sizes]
    latest_losses = torch.ones(sum(counts), device=stage.device)
    state = {"model": model, "muon": muon, "adam": adam, "losses": latest_losses}
    for step in stage.iterate_steps("model", steps, **state):
        [(grids, grid_losses)] = random.choices([*zip(sizes, latest_losses.split(counts))], counts)
        priorities = (grid_losses + PRIORITY_LOSS_OFFSET).sqrt()
        priorities /= priorities.mean()
        indexes = torch.multinomial(priorities, CELLS_PER_BATCH // grids["classes"].shape[1], True)
        batch = select_grids(grids, indexes)
        losses = compute_losses(predict_batch(model, batch), batch)
        grid_losses[indexes] = losses.detach()
        model.zero_grad()
        (losses / priorities[indexes]).mean().backward()
        torch.nn.utils.clip_grad_norm_(parameters, 0.5)
        progress = (step + 1) / steps
        learning_rate = PEAK_LEARNING_RATE * min(progress / 0.02, 1, (1.005 - progress) / 0.8)
        muon.step(learning_rate)
        adam.param_groups[0]["lr"] = learning_rate / 2
        adam.step()
    model.eval()


def calibrate_model(model: ContextModel, grids: GridTensors) -> float:
    """Divide the class and role logits by the temperature with the lowest loss, and return it."""

    def compute_loss(temperature: float) -> float:
        model.scale_logits(1 / temperature)
        loss = float(compute_losses(predict_all(model, grids), grids).mean())
        model.scale_logits(temperature)
        return loss

    temperature = min(TEMPERATURES, key=compute_loss)
    model.scale_logits(1 / temperature)
    return temperature


def count_errors(model: ContextModel, name: str, grids: GridTensors) -> dict[str, float]:
    """Count the cells by confidence. A cell is correct if its class and any digit are."""
    prediction = predict_all(model, grids)
    empty, digit, notes, occluded = prediction.content.exp().unbind(-1)
    hypotheses = prediction.role_hypothesis.exp()[:, None]
    given = (prediction.given_log_odds.sigmoid() * hypotheses).sum(-1)
    probabilities = torch.stack([empty, digit * given, digit * (1 - given), notes, occluded], -1)
    class_confidences, classes = probabilities.max(-1)
    digit_confidences, digits = prediction.digit.exp().max(-1)
    has_digit = (classes == GIVEN) | (classes == ENTRY)
    confidences = class_confidences * torch.where(has_digit, digit_confidences, 1)
    is_wrong = (classes != grids["classes"]) | (has_digit & (digits != get_digit_indexes(grids)))
    is_labeled = grids["classes"] < ANY_DIGIT
    scores = {
        f"{name}: loss": float(compute_losses(prediction, grids).mean()),
        f"{name}: grids without an error": float((~is_wrong | ~is_labeled).all(1).float().mean()),
    }
    for low, high in CONFIDENCE_RANGES:
        is_counted = is_labeled & (confidences >= low) & (confidences < high)
        scores[f"{name}: cells from {low}"] = int(is_counted.sum())
        scores[f"{name}: errors from {low}"] = int((is_counted & is_wrong).sum())
    return scores


@torch.no_grad()
def check_export(model: ContextModel) -> float:
    """Return the largest difference between the outputs of PyTorch and of the C code."""
    scene = label_scene(draw_classic_scene(Random(1), load_basic_assets()))
    inputs = grid_samples.classify_cells(grid_samples.convert_scene(scene), False)
    expected = predict_batch(model, {key: torch.tensor(row)[None] for key, row in inputs.items()})
    cells, role_priors = torch.empty(81, OUTPUT_WIDTH), torch.empty(ROLE_HYPOTHESIS_COUNT)
    native.call("get_context_outputs", cells.numpy(), role_priors.numpy(), result_type=None)
    differences = [
        cells[:, :FIRST_CLASS] - expected.given_log_odds,
        cells[:, FIRST_CLASS + np.array([0, 1, 3, 4])] - expected.content.exp(),
        cells[:, FIRST_DIGIT : FIRST_DIGIT + 9] - expected.digit.exp(),
        role_priors.log_softmax(0) - expected.role_hypothesis,
    ]
    difference = float(torch.cat([values.flatten() for values in differences]).abs().max())
    if not difference < MAX_EXPORT_DIFFERENCE:
        raise ValueError(f"the context model's output in C differs by {difference}")
    return difference


def train_context(
    stage: Stage, training: list[GridTensors], validation: dict[str, GridTensors], step_count: int
) -> dict[str, float]:
    """Write the weights, and return the scores of each split of `validation`.

    A third of its classic scenes sets the temperature, and is not scored.
    """
    model = ContextModel(grid_samples.FEATURE_COUNT).to(stage.device)
    train_model(stage, model, training, step_count)
    classic = validation["classic"]
    calibration_count = max(1, len(classic["classes"]) // 3)
    temperature = calibrate_model(model, select_grids(classic, slice(calibration_count)))
    scores = {"temperature": temperature}
    splits = validation | {"classic": select_grids(classic, slice(calibration_count, None))}
    for name, grids in splits.items():
        scores |= count_errors(model, name, grids)
    stage.write_weights("context.f32", model.cpu().export())
    return scores | {"export difference": check_export(model)}
