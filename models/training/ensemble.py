"""Fits the ensembles of small perceptrons that src/core/base/ensemble.c evaluates.

Each member leaves out one fold of the samples, so every sample has an out-of-fold prediction, on
which a later model can be fitted.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from . import native
from .stage import Stage

MEMBER_COUNT, HIDDEN_COUNT = 5, 32  # as in ensemble.c
BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 256, 0.01, 0.05
INPUT_NOISE = 0.15  # standard deviations; it makes the fit depend less on the generator


class Ensemble(torch.nn.Module):
    """The members have standardized inputs, whose statistics are those of `inputs`."""

    def __init__(self, inputs: Tensor, output_count: int) -> None:
        super().__init__()
        self.low, self.high = inputs.amin(0), inputs.amax(0)
        self.mean, self.deviation = inputs.mean(0), inputs.std(0, correction=0).clamp(min=0.01)
        shapes = list(pairwise([inputs.shape[1], HIDDEN_COUNT, HIDDEN_COUNT, output_count]))
        self.weights = torch.nn.ParameterList(
            torch.randn(MEMBER_COUNT, *shape) / shape[0] ** 0.5 for shape in shapes
        )
        self.biases = torch.nn.ParameterList(
            torch.zeros(MEMBER_COUNT, 1, width) for _, width in shapes
        )

    def forward(self, inputs: Tensor, noise: float = 0) -> Tensor:
        """Return [member, sample, output] for inputs [sample, input] or [member, sample, input]."""
        values = (inputs.clamp(self.low, self.high) - self.mean) / self.deviation
        if noise:
            values = values + noise * torch.randn_like(values)
        for index, (weight, bias) in enumerate(zip(self.weights, self.biases)):
            values = (values.relu() if index else values) @ weight + bias
        return values

    @torch.no_grad()
    def predict(self, inputs: np.ndarray, folds: np.ndarray) -> np.ndarray:
        """Return the output of the member that left out each fold, or the mean for a fold of -1."""
        outputs = self(torch.from_numpy(inputs)).numpy()
        left_out = outputs[folds, np.arange(len(folds))]
        return np.where(folds[:, None] < 0, outputs.mean(0), left_out)

    @torch.no_grad()
    def export(self) -> bytes:
        weights, biases = list(self.weights), list(self.biases)
        weights[0] = weights[0] / self.deviation[:, None]
        biases[0] = biases[0] - self.mean[None] @ weights[0]
        layers = [torch.cat(pair, 1).flatten(1) for pair in zip(biases, weights)]
        values = torch.cat([self.low, self.high, torch.cat(layers, 1).flatten()])
        return bytes(values.numpy().astype("<f4").tobytes())


def fit_ensemble(
    stage: Stage,
    name: str,
    inputs: np.ndarray,
    folds: np.ndarray,
    sample_weights: np.ndarray,
    output_count: int,
    compute_loss: Callable[[Callable[[Tensor], Tensor], Tensor], Tensor],
    step_count: int,
) -> Ensemble:
    """Fit an ensemble, and write it to `name`.f32. Samples whose fold is -1 are for validation.

    `compute_loss(evaluate, indexes)` returns the loss of the samples `indexes` [member, batch],
    where `evaluate` maps such indexes to the outputs [member, batch, output].
    """
    torch.manual_seed(stage.seed)
    features = torch.from_numpy(inputs)
    model = Ensemble(features, output_count)
    is_used = (folds != np.arange(MEMBER_COUNT)[:, None]) & (folds >= 0)
    probabilities = torch.from_numpy(is_used * sample_weights + 1e-12)
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    batches = torch.multinomial(probabilities, BATCH_SIZE * step_count, True).split(BATCH_SIZE, 1)
    for step in stage.iterate_steps(name, step_count, model=model, optimizer=optimizer):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / step_count)
        loss = compute_loss(lambda indexes: model(features[indexes], INPUT_NOISE), batches[step])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    stage.write_weights(f"{name}.f32", model.export())
    check_export(model, f"{name}.f32", inputs[:200])
    return model


def check_export(model: Ensemble, file_name: str, inputs: np.ndarray) -> None:
    """Raise an AssertionError unless the C code computes the same outputs as `model`."""
    for row, expected in zip(inputs, model.predict(inputs, np.full(len(inputs), -1))):
        actual = np.zeros_like(expected)
        native.call(
            "run_ensemble",
            file_name.encode(),
            row,
            row.nbytes,
            actual,
            actual.nbytes,
            result_type=None,
        )
        np.testing.assert_allclose(actual, expected, atol=0.01, rtol=0.001)
