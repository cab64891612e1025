"""The loss, calibration and error counts of a cell classifier on its validation cells."""

import torch

from .classes import Alphabet

CONFIDENCE_THRESHOLDS = (0.9, 0.99, 0.999)

# logits, and a boolean row of accepted classes for each cell
Predictions = tuple[torch.Tensor, torch.Tensor]


def compute_losses(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """Return each cell's negative log of the total probability of its accepted classes."""
    return -logits.log_softmax(1).masked_fill(~targets, -1e4).logsumexp(1)


def compute_mean_loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    return compute_losses(logits, targets).mean()


def find_best_temperature(logits: torch.Tensor, targets: torch.Tensor) -> float:
    """Return the divisor of `logits`, from 0.5 to 2.48, that minimizes the loss."""
    return min(
        (temperature / 100 for temperature in range(50, 250, 2)),
        key=lambda temperature: float(compute_mean_loss(logits / temperature, targets)),
    )


def merge_equivalent_classes(values: torch.Tensor, alphabet: Alphabet) -> torch.Tensor:
    """Sum the columns of classes with one cell value, such as printed and handwritten 3."""
    return torch.zeros(values.shape).index_add(
        1, torch.tensor(alphabet.get_canonical_classes()), values.float()
    )


def evaluate_predictions(
    logits: torch.Tensor, targets: torch.Tensor, alphabet: Alphabet
) -> tuple[torch.Tensor, torch.Tensor]:
    """Return the probability of each cell's predicted value, and whether it is wrong."""
    confidence, predicted = merge_equivalent_classes(logits.softmax(1), alphabet).max(1)
    accepted = merge_equivalent_classes(targets, alphabet)
    return confidence, accepted.gather(1, predicted[:, None])[:, 0] == 0


def concatenate_splits(splits: dict[str, Predictions]) -> Predictions:
    logits, targets = zip(*splits.values())
    return torch.cat(logits), torch.cat(targets)


def compute_scores(splits: dict[str, Predictions], alphabet: Alphabet) -> dict[str, float]:
    """Return the misread fraction of each split, and of all cells above each confidence."""
    scores = {
        f"misread in {name}": float(evaluate_predictions(*split, alphabet)[1].float().mean())
        for name, split in splits.items()
    }
    confidence, is_wrong = evaluate_predictions(*concatenate_splits(splits), alphabet)
    for threshold in CONFIDENCE_THRESHOLDS:
        is_confident = confidence >= threshold
        scores[f"cells above {threshold}"] = int(is_confident.sum())
        scores[f"misread above {threshold}"] = int((is_wrong & is_confident).sum())
    return scores
