"""Trains, calibrates and exports one cell classifier."""

import copy
from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch.nn import functional

from . import classes, export, metrics, tiles
from .cell_dataset import Splits
from .muon import Muon
from .networks import NETWORKS, Network
from .photos import SET_NAMES
from .stage import CHECKPOINT_ALIGNMENT, Arrays, Stage

BATCH_SIZE = 384
PEAK_LEARNING_RATE = 6e-3
PRIORITY_LOSS_OFFSET = 0.02
# The standard deviation of each coefficient of the augmentation's affine transform.
WARP_DEVIATIONS = [[0.05, 0.05, 0.04], [0.03, 0.04, 0.04]]
EXPORT_TILE_COUNT = 400
UNREPORTED_PROBABILITY = 2e-7  # the C code gives 1e-7 to a class that is not a choice
# Between the class probabilities in PyTorch and in Tesseract, which computes with 8-bit integers.
MAX_MEAN_EXPORT_DISTANCE = 0.05


def load_photo_splits(stage: Stage, alphabet: classes.Alphabet) -> Splits:
    """Return the real cells for training, and the held-out ones by set, labeled in `alphabet`."""
    cells = stage.load_chunks("photo", "photo_cells")
    targets = convert_targets(cells["targets"], alphabet)

    def select_cells(mask: np.ndarray) -> Arrays:
        return {"tiles": cells["tiles"][mask], "targets": targets[mask]}

    validation = {
        name: select_cells(cells["is_held_out"] & (cells["set_indexes"] == index))
        for index, name in enumerate(SET_NAMES)
    }
    return Splits([select_cells(~cells["is_held_out"])], validation)


def convert_targets(digit_targets: np.ndarray, alphabet: classes.Alphabet) -> np.ndarray:
    """Convert rows of accepted classes from DIGIT_ALPHABET to `alphabet`."""
    targets = np.zeros((len(digit_targets), len(classes.SYMBOL_ALPHABET.class_ids)), bool)
    targets[:, classes.DIGIT_ALPHABET.class_ids] = digit_targets
    return targets[:, alphabet.class_ids]


@cache
def get_warp_deviations(device: torch.device) -> torch.Tensor:
    return torch.tensor(WARP_DEVIATIONS, device=device)


def sample_views(network: Network, cells: torch.Tensor, jitter: float = 0) -> torch.Tensor:
    """Return the network's input for each tile. `jitter` scales a random affine warp and gain."""
    count, device = len(cells), cells.device
    # Many tiles get little jitter, because most of the recognizer's tiles are well aligned.
    amount = jitter * 1.3 * torch.rand(count, 1, 1, device=device)
    noise = torch.randn(count, 2, 3, device=device) * get_warp_deviations(device)
    warp = torch.eye(2, 3, device=device) + amount * noise
    warp[:, :, :2] *= network.span_in_cells * tiles.CELL_SIZE / tiles.TILE_SIZE
    grid = functional.affine_grid(warp, [count, 1, network.input_size, network.input_size], False)
    pixels = cells[:, None].float() / 127.5 - 1
    views = functional.grid_sample(pixels, grid, padding_mode="border", align_corners=False)
    return (views * (1 + jitter * 0.1 * torch.randn(count, 1, 1, 1, device=device))).clamp(-1, 1)


def compute_learning_rate(progress: float) -> float:
    return PEAK_LEARNING_RATE * min(progress / 0.02, 1, (1.005 - progress) / 0.8)


def train_network(stage: Stage, network: Network, parts: list[Arrays], step_count: int) -> None:
    """Train on the tiles of `parts`, sampled by their latest loss, since most losses near 0."""
    cells, targets = (
        torch.cat([torch.from_numpy(part[key]).to(stage.device) for part in parts])
        for key in ("tiles", "targets")
    )
    muon = Muon([parameter for parameter in network.parameters() if parameter.dim() == 4])
    # Weight decay would shrink the batch norm gains, and so the activations, to a few int8 levels.
    adam = torch.optim.AdamW(
        [parameter for parameter in network.parameters() if parameter.dim() < 4], weight_decay=0
    )
    latest_losses = torch.ones(len(cells), device=stage.device)
    state = {"network": network, "muon": muon, "adam": adam, "losses": latest_losses}
    for step in stage.iterate_steps("network", step_count, **state):
        if step % CHECKPOINT_ALIGNMENT == 0:
            priority = (latest_losses.clamp(max=1) + PRIORITY_LOSS_OFFSET).sqrt()
            batches = torch.multinomial(priority, CHECKPOINT_ALIGNMENT * BATCH_SIZE, True)
        index = batches.view(-1, BATCH_SIZE)[step % CHECKPOINT_ALIGNMENT]
        views = sample_views(network, cells[index], jitter=1)
        learning_rate = compute_learning_rate((step + 1) / step_count)
        with stage.use_low_precision():
            losses = metrics.compute_losses(network(views).float(), targets[index])
            network.zero_grad()
            losses.mean().backward()
            muon.step(learning_rate)
        adam.param_groups[0]["lr"] = learning_rate / 3
        adam.step()
        latest_losses[index] = losses.detach()


@torch.no_grad()
def predict_classes(stage: Stage, network: Network, split: Arrays) -> metrics.Predictions:
    batches = torch.from_numpy(split["tiles"]).to(stage.device).split(512)
    logits = torch.cat([network(sample_views(network, batch)) for batch in batches])
    return logits.cpu(), torch.from_numpy(split["targets"])


def check_export(stage: Stage, network: Network, split: Arrays) -> float:
    """Return the mean total variation distance between the outputs of PyTorch and Tesseract."""
    sample = {key: values[:EXPORT_TILE_COUNT] for key, values in split.items()}
    expected = predict_classes(stage, network, sample)[0].softmax(1).numpy()
    actual = tiles.classify_tiles(stage.name, sample["tiles"])[:, network.alphabet.class_ids]
    # Tesseract reports only its best few choices.
    expected *= actual > UNREPORTED_PROBABILITY
    expected /= expected.sum(1, keepdims=True)
    distance = float(np.abs(actual - expected).sum(1).mean() / 2)
    if not distance < MAX_MEAN_EXPORT_DISTANCE:
        raise ValueError(f"{stage.name}: Tesseract's output differs from PyTorch's by {distance}")
    return distance


def train_classifier(stage: Stage, parts: Sequence[Splits], step_count: int) -> dict[str, float]:
    """Write the network that has the stage's name, and return its scores.

    It is trained on `parts` and on the real cells.
    """
    network = NETWORKS[stage.name]().to(stage.device, memory_format=torch.channels_last)
    parts = [*parts, load_photo_splits(stage, network.alphabet)]
    training_cells = [cells for part in parts for cells in part.training]
    validation_splits = {name: split for part in parts for name, split in part.validation.items()}
    train_network(stage, network, training_cells, stage.scale(step_count, 40))
    network.eval()
    predictions = {
        name: predict_classes(stage, network, split) for name, split in validation_splits.items()
    }
    temperature = metrics.find_best_temperature(*metrics.concatenate_splits(predictions))
    network.head.weight.data /= temperature
    network.head.bias.data /= temperature
    stage.write_weights(
        f"{stage.name}.traineddata", export.encode_traineddata(copy.deepcopy(network).cpu())
    )
    calibrated = {
        name: (logits / temperature, targets) for name, (logits, targets) in predictions.items()
    }
    return metrics.compute_scores(calibrated, network.alphabet) | {
        "temperature": temperature,
        "export distance": check_export(stage, network, validation_splits["plain"]),
    }
