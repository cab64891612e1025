"""Trains, calibrates and exports the structure network and its gate."""

import random
from collections import Counter
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from ..scenes.assets import load_basic_assets
from . import native, structure_metrics as metrics
from .muon import Muon
from .stage import Stage
from .structure_batches import Scenes, create_batch, load_scenes, sample_batch, unpack_scenes
from .structure_dataset import draw_labeled_grid, sample_planes
from .structure_labels import find_channels
from .structure_network import ARCHITECTURES, StructureNetwork, convert_to_input

BATCH_SIZE = 16
PEAK_LEARNING_RATE = 4e-3
# A batch has grids of one size, so its statistics differ from the running ones. The last steps
# therefore use the running statistics, as inference does.
FROZEN_NORM_PROGRESS = 0.85
TEMPERATURES = [0.8, 0.9, 1, 1.1, 1.2, 1.35, 1.5, 1.75, 2]
GATE_THRESHOLDS = [-4, -2, 0]  # log-odds at which the gate is scored
MAX_EXPORT_DIFFERENCE = 0.01


@dataclass
class Predictions:
    outputs: Tensor
    gate_log_odds: Tensor
    targets: Tensor
    mask: Tensor
    is_screen: Tensor


def compute_learning_rate(progress: float) -> float:
    return PEAK_LEARNING_RATE * min(progress / 0.03, 1, (1.003 - progress) / 0.75)


def train_networks(stage: Stage, networks: nn.ModuleList, step_count: int) -> None:
    scenes = load_scenes(stage, "training")
    scene_counts = [len(fields["luma"]) for fields in scenes.values()]
    network, gate = networks
    heads = [network.head.weight, gate.head.weight]
    kernels = [p for p in networks.parameters() if p.dim() == 4 and all(p is not h for h in heads)]
    others = [p for p in networks.parameters() if p.dim() < 4] + heads
    muon = Muon(kernels)
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)
    mean_losses = torch.zeros(2, device=stage.device)
    state = {"networks": networks, "muon": muon, "adam": adam}
    for step in stage.iterate_steps("networks", step_count, **state):
        progress = (step + 1) / step_count
        if networks.training and progress > FROZEN_NORM_PROGRESS:
            networks.eval()
        [size] = random.choices(list(scenes), scene_counts)
        batch = sample_batch(scenes[size], BATCH_SIZE if size <= 9 else BATCH_SIZE // 2)
        with stage.use_low_precision():
            outputs, gate_outputs = network(batch.inputs), gate(batch.gate_inputs)
        losses = torch.stack(
            [
                metrics.compute_loss(outputs, batch.targets, batch.mask),
                metrics.compute_gate_loss(gate_outputs, batch.targets),
            ]
        )
        networks.zero_grad()
        losses.sum().backward()
        for model in networks:
            nn.utils.clip_grad_norm_(model.parameters(), 1)
        with stage.use_low_precision():
            muon.step(compute_learning_rate(progress))
        adam.param_groups[0]["lr"] = compute_learning_rate(progress)
        adam.step()
        mean_losses.lerp_(losses.detach(), max(0.01, 1 / (step + 1)))
        if (step + 1) % 1000 == 0:
            print(f"step {step + 1}: losses {mean_losses.tolist()}")


@torch.no_grad()
def predict_sites(networks: nn.ModuleList, scenes: Scenes) -> list[Predictions]:
    predictions = []
    for start in range(0, len(scenes["luma"]), BATCH_SIZE):
        selected = {key: values[start : start + BATCH_SIZE] for key, values in scenes.items()}
        batch = create_batch(unpack_scenes(selected))
        outputs = networks[0](batch.inputs)
        gate_log_odds = metrics.compute_gate_log_odds(networks[1](batch.gate_inputs))
        predictions.append(
            Predictions(outputs, gate_log_odds, batch.targets, batch.mask, selected["is_screen"])
        )
    return predictions


def find_best_temperature(predictions: list[Predictions]) -> float:
    def compute_total_loss(temperature: float) -> float:
        return sum(
            float(metrics.compute_classification_loss(p.outputs / temperature, p.targets, p.mask))
            for p in predictions
        )

    return min(TEMPERATURES, key=compute_total_loss)


def compute_scores(predictions: list[Predictions]) -> dict[str, float]:
    correct_counts, counts = Counter[str](), Counter[str]()
    for p in predictions:
        results = metrics.count_correct_grids(p.outputs, p.targets, p.mask, p.is_screen)
        correct_counts.update(results[0])
        counts.update(results[1])
    scores = {name: correct_counts[name] / count for name, count in counts.items() if count}
    log_odds = torch.cat([p.gate_log_odds for p in predictions])
    has_rules = torch.cat(
        [metrics.find_rule_sites(p.targets).amax((1, 2)) > 0 for p in predictions]
    )
    for threshold in GATE_THRESHOLDS:
        for name, is_selected in (("variants", has_rules), ("classics", ~has_rules)):
            passed_count = int((log_odds[is_selected] > threshold).sum())
            scores[f"{name} above gate {threshold}"] = passed_count / max(1, int(is_selected.sum()))
    extent_count = sum(float(p.mask[..., metrics.EXTENTS].sum()) for p in predictions)
    scores["mean extent error"] = sum(
        float(metrics.compute_extent_errors(p.outputs, p.targets, p.mask)) for p in predictions
    ) / max(1, extent_count)
    return scores


@torch.no_grad()
def check_export(networks: nn.ModuleList) -> float:
    """Return the largest difference between the outputs of PyTorch and of the C code."""
    difference = 0.0
    for size in (6, 9):
        grid, _ = draw_labeled_grid(Random(size), load_basic_assets(), size)
        planes = sample_planes(grid.pixels, grid.intersections)
        luma, chroma, gate_luma = (torch.from_numpy(plane)[None] for plane in planes.values())
        image, mesh = native.ImageBuffer(grid.pixels), native.Mesh(grid.intersections)
        inputs = convert_to_input(luma, chroma), convert_to_input(gate_luma)
        for index, network in enumerate(networks):
            expected = network(inputs[index])[0].numpy()
            actual = np.full(expected.shape, np.nan, np.float32)
            native.call("compute_structure_outputs", index, image, mesh, actual)
            difference = float(np.maximum(difference, np.abs(actual - expected).max()))
    if not difference < MAX_EXPORT_DIFFERENCE:
        raise ValueError(f"the structure network's output in C differs by {difference}")
    return difference


def train_structure(stage: Stage, step_count: int) -> dict[str, float]:
    """Write the weights of both networks, and return their scores on the validation scenes."""
    network, gate = map(StructureNetwork, ARCHITECTURES)
    network.head.bias.data[find_channels("no-mark", "extent")] = 0
    network.head.weight.data[metrics.EXTENTS] = 0
    networks = nn.ModuleList([network, gate]).to(stage.device, memory_format=torch.channels_last)
    train_networks(stage, networks, step_count)
    networks.eval()
    validation_scenes = load_scenes(stage, "validation").values()

    def predict_validation_sites() -> list[Predictions]:
        return [p for scenes in validation_scenes for p in predict_sites(networks, scenes)]

    temperature = find_best_temperature(predict_validation_sites())
    for parameter in network.head.parameters():
        parameter.data[: metrics.EXTENTS.start] /= temperature
    for model in (network, gate):
        model.fold_batch_norms()
        stage.write_weights(model.architecture.file_name, model.quantize())
    scores = compute_scores(predict_validation_sites())
    return scores | {"temperature": temperature, "export difference": check_export(networks.cpu())}
