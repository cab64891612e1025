"""The losses and validation scores of the structure network and its gate."""

from collections import Counter
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from .structure_labels import (
    CHANNELS,
    DIGIT_COUNT_CHANNELS,
    EXTENT_CHANNELS,
    MARK_CHANNELS,
    find_channels,
    get_slice,
)

MARKS, EXTENTS = get_slice(MARK_CHANNELS), get_slice(EXTENT_CHANNELS)
EXTENT_WEIGHT = 3  # per cell of absolute error
# The many boundary sites of a grid are redundant, whereas each constraint's site matters.
CHANNEL_WEIGHTS = {"caged": 0.2, "shaded": 0.3, "window": 0.3, "color": 0.3, "border": 0.7}
CHANNEL_WEIGHTS |= {name: 0.5 for name, _ in DIGIT_COUNT_CHANNELS}
CHANNEL_WEIGHTS |= {name: 0 for name, _ in MARK_CHANNELS + EXTENT_CHANNELS}
# About a quarter of the scenes are classic. This weight gives the gate's log-odds equal priors.
GATE_CLASSIC_WEIGHT = 3
GATE_SITE_WEIGHT = 15
# These labels alone show no rule. A cage is shown by its outline or its sum.
CLASSIC_NAMES = ("border", "color", "caged", "no-mark", "extent")
# A grid is right for a type if all its sites are right in these channels.
TYPE_CHANNELS = {
    "thermo": ["thermo", "bulb"],
    "arrow": ["arrow", "circle", "head"],
    "line": ["line"],
    "continuation": ["continuation"],
    "kropki": ["white-dot", "black-dot"],
    "bar": ["bar"],
    "xv": ["x", "v"],
    "greater": ["greater"],
    "odd-even": ["odd", "even"],
    "quadruple": ["quadruple"],
    "sandwich": ["sandwich"],
    "little-killer": ["little-killer"],
    "cage": ["cage"],
    "sum": ["sum"],
    "border": ["border"],
    "color": ["color"],
    "extra-units": ["shaded", "window", "diagonal"],
    "unknown": [name for name, _ in CHANNELS if name.startswith("unknown")],
}


@cache
def get_channel_weights(device: torch.device) -> Tensor:
    return torch.tensor([CHANNEL_WEIGHTS.get(name, 1.0) for name, _ in CHANNELS], device=device)


@cache
def get_rule_channel_mask(device: torch.device) -> Tensor:
    return torch.tensor([float(name not in CLASSIC_NAMES) for name, _ in CHANNELS], device=device)


def compute_classification_loss(outputs: Tensor, targets: Tensor, mask: Tensor) -> Tensor:
    """Return the weighted negative log-likelihood, summed over sites and scenes."""
    weights = mask * get_channel_weights(mask.device)
    binary_loss = functional.binary_cross_entropy_with_logits(
        outputs, targets, weights, reduction="sum"
    )
    mark_log_probabilities = outputs[..., MARKS].log_softmax(3)
    return binary_loss - (mark_log_probabilities * (targets * mask)[..., MARKS]).sum()


def compute_extent_errors(outputs: Tensor, targets: Tensor, mask: Tensor) -> Tensor:
    return ((outputs[..., EXTENTS] - targets[..., EXTENTS]).abs() * mask[..., EXTENTS]).sum()


def compute_loss(outputs: Tensor, targets: Tensor, mask: Tensor) -> Tensor:
    extent_loss = EXTENT_WEIGHT * compute_extent_errors(outputs, targets, mask)
    return (compute_classification_loss(outputs, targets, mask) + extent_loss) / len(outputs)


def find_rule_sites(targets: Tensor) -> Tensor:
    """Return 1 at each site that shows a rule, and otherwise 0."""
    return (targets * get_rule_channel_mask(targets.device)).amax(3)


def compute_gate_log_odds(outputs: Tensor) -> Tensor:
    return outputs[..., 0].logsumexp((1, 2))


def compute_gate_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """Return the loss of the grids, plus that of the sites, which shows the gate what to detect."""
    sites = find_rule_sites(targets)
    has_rules = sites.amax((1, 2))
    weights = has_rules + GATE_CLASSIC_WEIGHT * (1 - has_rules)
    compute_cross_entropy = functional.binary_cross_entropy_with_logits
    grid_loss = compute_cross_entropy(compute_gate_log_odds(outputs), has_rules, weights)
    return grid_loss + GATE_SITE_WEIGHT * compute_cross_entropy(outputs[..., 1], sites)


def predict_labels(outputs: Tensor) -> Tensor:
    labels = outputs > 0
    labels[..., MARKS] = outputs[..., MARKS] == outputs[..., MARKS].amax(3, True)
    return labels


def count_correct_grids(
    outputs: Tensor, targets: Tensor, mask: Tensor, is_screen: Tensor
) -> tuple[Counter[str], Counter[str]]:
    """Return, for each type and medium, how many grids are entirely right and how many there are.

    The type "classic" counts the grids that show no rule, and is right if none is predicted.
    """
    errors = ((predict_labels(outputs) != (targets > 0.5)) * mask).amax((1, 2))
    present = (targets * mask).amax((1, 2))
    results = {
        name: (errors[:, channels].amax(1) == 0, present[:, channels].amax(1) > 0)
        for name, names in TYPE_CHANNELS.items()
        for channels in [find_channels(*names)]
    }
    has_no_false_rule = (errors * get_rule_channel_mask(errors.device)).amax(1) == 0
    results["classic"] = has_no_false_rule, find_rule_sites(targets).amax((1, 2)) == 0
    correct_counts, counts = Counter[str](), Counter[str]()
    for name, (is_correct, is_present) in results.items():
        for medium, is_selected in (("screens", is_screen), ("photos", ~is_screen)):
            counts[f"{name} in {medium}"] = int((is_present & is_selected).sum())
            correct_counts[f"{name} in {medium}"] = int(
                (is_present & is_selected & is_correct).sum()
            )
    return correct_counts, counts
