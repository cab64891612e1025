"""The graph network that predicts each cell's class, as in src/core/recognition/context_model.c."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

STATE_SIZE, HIDDEN_SIZE, LAYER_COUNT = 48, 72, 3
KEY_SIZE = MESSAGE_SIZE = 4
LEARNED_HEADS, STYLE_HEADS, POSITION_HEADS, DIGIT_HEADS = 2, 5, 4, 2
HEAD_COUNT = LEARNED_HEADS + STYLE_HEADS + POSITION_HEADS + DIGIT_HEADS
TEMPLATE_DISTANCE_SCALE, PRIOR_WEIGHT = 0.03, 0.3
MESSAGE_DROPOUT = 0.1  # the fraction of cells that send no message in a layer, in training
CONTENT_CLASS_COUNT, ROLE_HYPOTHESIS_COUNT = 4, 3
DIGIT_GAIN_OUTPUT = CONTENT_CLASS_COUNT  # sets the temperature of the digits
# Under the last role hypothesis, every digit is a given. If its log-odds were fitted too, it would
# become a third partition, and leave doubt about clean print.
SINGLE_STYLE_LOG_ODDS = 14
OUTPUT_SIZES = [CONTENT_CLASS_COUNT, 1, ROLE_HYPOTHESIS_COUNT - 1, ROLE_HYPOTHESIS_COUNT]

HANDWRITING_INDEX, HANDWRITING_SCALE = 16, 6  # as in src/core/recognition/features.h
# The index of a cell's `glyph_style` (src/core/recognition/features.h) among its features, and the
# names of its floats.
STYLE_START = 17
STYLE_FEATURES = """height weight slant center.x center.y darkness hue.x hue.y
    foreground.light foreground.red foreground.yellow
    background.light background.red background.yellow
    corners.light corners.red corners.yellow""".split()
# The features that each style head compares, each with the difference at which the affinity of two
# cells falls to a quarter.
STYLE_SCALES = [
    {
        "background.light": 0.015,
        "background.red": 0.015,
        "background.yellow": 0.015,
        "corners.light": 0.04,
    },
    {
        "background.light": 0.1,
        "background.red": 0.04,
        "background.yellow": 0.04,
        "corners.light": 0.1,
    },
    {"foreground.light": 0.07, "foreground.red": 0.06, "foreground.yellow": 0.06},
    {"darkness": 0.07, "hue.x": 0.1, "hue.y": 0.1},
    {"weight": 0.05, "height": 0.03, "center.y": 0.05},
]


@cache
def get_off_diagonal_mask(cell_count: int, device: torch.device) -> Tensor:
    return 1 - torch.eye(cell_count, device=device)


@cache
def get_position_affinities(cell_count: int, device: torch.device) -> Tensor:
    """Return four masks of cell pairs: all, adjacent, in one row or column, and opposite."""
    cells, size = torch.arange(cell_count, device=device), math.isqrt(cell_count)
    row_distance, column_distance = (
        (line[:, None] - line).abs() for line in (cells // size, cells % size)
    )
    is_adjacent = (row_distance <= 1) & (column_distance <= 1)
    is_opposite = cells[:, None] + cells == cell_count - 1
    return get_off_diagonal_mask(cell_count, device) * torch.stack(
        [row_distance >= 0, is_adjacent, row_distance * column_distance == 0, is_opposite]
    )


class Prediction(NamedTuple):
    """The model's outputs, indexed by grid and cell; `role_hypothesis` is indexed by grid only."""

    content: Tensor  # the log-probabilities of empty, digit, notes and occluded
    digit: Tensor  # the log-probabilities of each digit
    given_log_odds: Tensor  # of a given against an entry, under each role hypothesis
    role_hypothesis: Tensor  # the log-probabilities of the role hypotheses


def create_perceptron(input_size: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(input_size, HIDDEN_SIZE), nn.ReLU(), nn.Linear(HIDDEN_SIZE, STATE_SIZE)
    )


def create_style_keys() -> nn.Linear:
    keys = nn.Linear(len(STYLE_FEATURES), STYLE_HEADS * KEY_SIZE).requires_grad_(False)
    keys.bias.zero_()
    keys.weight.zero_()
    for head, scales in enumerate(STYLE_SCALES):
        for index, (name, scale) in enumerate(scales.items()):
            keys.weight[KEY_SIZE * head + index, STYLE_FEATURES.index(name)] = 1 / scale
    return keys


def compute_affinities(keys: Tensor) -> Tensor:
    """Return the Student's t kernel of each pair of cells. `keys` is [grid, head, key, cell]."""
    squares = (keys * keys).sum(-2, keepdim=True)
    ones = torch.ones_like(squares)
    left = torch.cat([-2 * keys, squares + 1, ones], -2)
    root = (left.mT @ torch.cat([keys, ones, squares], -2)).reciprocal()
    return root * root * get_off_diagonal_mask(keys.shape[-1], keys.device)


def compute_digit_affinities(observed_digits: Tensor, glyph_distances: Tensor) -> Tensor:
    same_digit = (
        (observed_digits[:, :, None] == observed_digits[:, None, :])
        & (observed_digits[:, :, None] > 0)
    ).float()
    same_digit *= get_off_diagonal_mask(observed_digits.shape[1], observed_digits.device)
    distance = glyph_distances / TEMPLATE_DISTANCE_SCALE
    return torch.stack([same_digit, same_digit / (1 + distance * distance)], 1)


def split_heads(values: Tensor) -> Tensor:
    return values.mT.contiguous().view(len(values), -1, KEY_SIZE, values.shape[1])


class MessagePassingLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.compute_messages = nn.Linear(
            STATE_SIZE, LEARNED_HEADS * KEY_SIZE + HEAD_COUNT * MESSAGE_SIZE
        )
        self.update_state = create_perceptron(STATE_SIZE + HEAD_COUNT * MESSAGE_SIZE)

    def forward(self, state: Tensor, style_affinities: Tensor, digit_affinities: Tensor) -> Tensor:
        keys, messages = split_heads(self.compute_messages(state)).split(
            [LEARNED_HEADS, HEAD_COUNT], 1
        )
        values, gate = messages.split([3, 1], 2)
        gate = gate.sigmoid()
        if self.training:
            is_kept = torch.rand_like(gate[:, :1]) > MESSAGE_DROPOUT
            gate = gate * is_kept / (1 - MESSAGE_DROPOUT)
        by_key, by_style, by_position, by_digit = torch.cat([values * gate, gate], 2).split(
            [LEARNED_HEADS, STYLE_HEADS, POSITION_HEADS, DIGIT_HEADS], 1
        )
        by_position = torch.einsum(
            "ghna,hab->ghnb", by_position, get_position_affinities(state.shape[1], state.device)
        )
        aggregated = [
            by_key @ compute_affinities(keys),
            by_style @ style_affinities,
            by_position,
            by_digit @ digit_affinities,
        ]
        sums, weight = torch.cat(aggregated, 1).split([3, 1], 2)
        mean = torch.cat([sums / (weight + PRIOR_WEIGHT), weight.log1p() / 2], 2)
        change: Tensor = self.update_state(torch.cat([state, mean.flatten(1, 2).mT], -1))
        return state + change


class ContextModel(nn.Module):
    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.style_keys = create_style_keys()
        self.embed = create_perceptron(feature_count)
        self.layers = nn.ModuleList(MessagePassingLayer() for _ in range(LAYER_COUNT))
        self.output = nn.Linear(STATE_SIZE, sum(OUTPUT_SIZES))

    def forward(
        self,
        features: Tensor,
        noise: Tensor,
        digit_affinities: Tensor,
        digit_log_probabilities: Tensor,
    ) -> Prediction:
        cell_style = features[..., STYLE_START : STYLE_START + len(STYLE_FEATURES)]
        style_affinities = compute_affinities(split_heads(self.style_keys(cell_style)))
        state = self.embed(features + noise)
        for layer in self.layers:
            state = layer(state, style_affinities, digit_affinities)
        content, digit_gain, given, role_hypothesis = self.output(state).split(OUTPUT_SIZES, -1)
        split, swapped = given.unbind(-1)
        single_style = torch.full_like(split, SINGLE_STYLE_LOG_ODDS)
        gain = 2 * digit_gain.sigmoid()
        # The classifiers have seen the handwriting of the training grids, so the fitted gain is too
        # high for that of other writers.
        if not self.training:
            handwriting = HANDWRITING_SCALE * features[..., HANDWRITING_INDEX, None]
            gain = gain.minimum(2 - handwriting.sigmoid())
        return Prediction(
            content.log_softmax(-1),
            (gain * digit_log_probabilities).log_softmax(-1),
            torch.stack([split, swapped - split, single_style], -1),
            role_hypothesis.mean(1).log_softmax(-1),
        )

    def scale_logits(self, factor: float) -> None:
        """Multiply the logits of the classes and roles by `factor`."""
        for parameter in self.output.parameters():
            parameter.data[:DIGIT_GAIN_OUTPUT] *= factor
            parameter.data[DIGIT_GAIN_OUTPUT + 1 :] *= factor

    def export(self) -> bytes:
        """Return the parameters in the order that src/core/base/dense_layer.h reads them."""
        layers = [module for module in self.modules() if isinstance(module, nn.Linear)]
        values = [torch.cat([layer.bias, layer.weight.T.flatten()]).tolist() for layer in layers]
        return np.concatenate(values).astype("<f4").tobytes()
