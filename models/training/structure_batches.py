"""Holds the scenes of the structure network on the device, and forms augmented batches."""

import math
import random
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor

from .stage import Stage
from .structure_labels import (
    CHANNEL_INDEXES,
    CHANNELS,
    EXTENT_CHANNELS,
    EXTENT_SCALE,
    get_slice,
)
from .structure_network import convert_to_input

Scenes = dict[str, Tensor]  # the fields of draw_sample(), for scenes of one size
PLANE_NAMES = ("luma", "chroma", "gate_luma")
# A symmetry transposes, flips the rows and flips the columns, in that order. Most images are
# upright, and a V can be told from a chevron only if the network may assume so.
Symmetry = tuple[bool, bool, bool]
SYMMETRY_WEIGHTS: dict[Symmetry, float] = {
    (False, False, False): 46,
    (False, False, True): 16,
    (False, True, True): 9,
    (True, False, True): 9,
    (True, True, False): 9,
    (False, True, False): 3,
    (True, False, False): 5,
    (True, True, True): 3,
}
INVERSION_PROBABILITY = 0.1
SYMMETRIES_PER_BATCH = 2


@dataclass
class Batch:
    inputs: Tensor
    gate_inputs: Tensor
    targets: Tensor  # [count, row, column, channel]: 0 or 1, or an extent in cells
    mask: Tensor


def load_scenes(stage: Stage, name: str) -> dict[int, Scenes]:
    """Return the scenes of the split `name` by their size."""
    parts: dict[str, list[Tensor]] = {}
    for chunk in stage.read_chunks(name, "structure_scenes"):
        for key, values in chunk.items():
            parts.setdefault(key, []).append(torch.from_numpy(values).to(stage.device))
    scenes: dict[int, Scenes] = {}
    for key, tensors in parts.items():
        size, field = key.split("/")
        # Each chunk is freed once it is copied, which halves the peak memory.
        merged = tensors[0].new_empty((sum(map(len, tensors)), *tensors[0].shape[1:]))
        for target in merged.split([len(tensor) for tensor in tensors]):
            target.copy_(tensors.pop(0))
        scenes.setdefault(int(size), {})[field] = merged
    return scenes


def unpack_bits(packed: Tensor) -> Tensor:
    shifts = torch.arange(7, -1, -1, dtype=torch.uint8, device=packed.device)
    return (packed[..., None] >> shifts & 1).flatten(-2)


def unpack_scenes(scenes: Scenes) -> Scenes:
    """Return the planes, targets and mask of `scenes` as [count, channel, row, column]."""
    targets = unpack_bits(scenes["labels"]).float()
    targets[..., get_slice(EXTENT_CHANNELS)] = scenes["extents"] / EXTENT_SCALE
    return {name: scenes[name] for name in PLANE_NAMES} | {
        "targets": targets.permute(0, 3, 1, 2),
        "mask": unpack_bits(scenes["mask"]).permute(0, 3, 1, 2),
    }


@cache
def get_channel_sources(symmetry: Symmetry, is_inverted: bool, device: torch.device) -> Tensor:
    """Return the original channel of each channel of a transformed image."""
    is_transposed, flips_rows, flips_columns = symmetry
    names = {"white-dot": "black-dot", "black-dot": "white-dot"} if is_inverted else {}

    def transform_direction(direction: complex) -> complex:
        x, y = (direction.imag, direction.real)[:: 1 if is_transposed else -1]
        return complex(-x if flips_columns else x, -y if flips_rows else y)

    targets = [
        CHANNEL_INDEXES[names.get(name, name), frozenset(map(transform_direction, directions))]
        for name, directions in CHANNELS
    ]
    return torch.tensor(targets, device=device).argsort()


def transform_scenes(scenes: Scenes, symmetry: Symmetry, is_inverted: bool) -> Scenes:
    """Apply `symmetry` to unpacked scenes, and negate their planes if `is_inverted`."""
    flipped_axes = [axis for axis, is_flipped in zip((2, 3), symmetry[1:]) if is_flipped]
    transformed = {}
    for key, values in scenes.items():
        values = (values.transpose(2, 3) if symmetry[0] else values).flip(flipped_axes)
        if key not in PLANE_NAMES:
            values = values[:, get_channel_sources(symmetry, is_inverted, values.device)]
        transformed[key] = -values if is_inverted and key in PLANE_NAMES else values
    return transformed


def create_batch(scenes: Scenes) -> Batch:
    return Batch(
        convert_to_input(scenes["luma"], scenes["chroma"]),
        convert_to_input(scenes["gate_luma"]),
        scenes["targets"].permute(0, 2, 3, 1),
        scenes["mask"].permute(0, 2, 3, 1).float(),
    )


def jitter_colors(scenes: Scenes) -> Scenes:
    """Change each scene's contrast and brightness, and the hue of half of them."""
    count, device = len(scenes["luma"]), scenes["luma"].device
    gain, offset, saturation, angle = torch.rand(4, count, 1, 1, 1, device=device)
    gain, offset = 0.75 + 0.4 * gain, 12 * offset - 6
    angle = (4 * math.pi * angle).clamp(max=2 * math.pi)
    blue, red = (scenes["chroma"] * (0.6 + 0.6 * saturation)).split(1, 1)
    cosine, sine = angle.cos(), angle.sin()
    return scenes | {
        "luma": torch.addcmul(offset, scenes["luma"], gain),
        "gate_luma": torch.addcmul(offset, scenes["gate_luma"], gain),
        "chroma": torch.cat([cosine * blue - sine * red, sine * blue + cosine * red], 1),
    }


def sample_batch(scenes: Scenes, count: int) -> Batch:
    """Return `count` random scenes, augmented."""
    parts, luma = [], scenes["luma"]
    for symmetry in random.choices(
        list(SYMMETRY_WEIGHTS), list(SYMMETRY_WEIGHTS.values()), k=SYMMETRIES_PER_BATCH
    ):
        indexes = torch.randint(len(luma), (count // SYMMETRIES_PER_BATCH,), device=luma.device)
        selected = unpack_scenes({key: values[indexes] for key, values in scenes.items()})
        parts.append(transform_scenes(selected, symmetry, random.random() < INVERSION_PROBABILITY))
    merged = {key: torch.cat([part[key] for part in parts]) for key in parts[0]}
    return create_batch(jitter_colors(merged))
