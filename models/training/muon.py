"""Keller Jordan's Muon optimizer, which needs far fewer steps than AdamW on these networks."""

import torch
from torch import Tensor

MOMENTUM = 0.95
NEWTON_SCHULZ_COEFFICIENTS, ITERATION_COUNT = (3.4445, -4.7750, 2.0315), 5


def orthogonalize_matrix(matrix: Tensor) -> Tensor:
    """Return `matrix` with all its singular values moved close to 1."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    wide = (matrix.T if is_tall else matrix) / (matrix.square().sum().sqrt() + 1e-7)
    a, b, c = NEWTON_SCHULZ_COEFFICIENTS
    for _ in range(ITERATION_COUNT):
        gram = wide @ wide.T
        wide = a * wide + (b * gram + c * gram @ gram) @ wide
    return wide.T if is_tall else wide


class Muon:
    """Optimizes matrices and kernels. Updates are scaled so that learning rates match AdamW's."""

    def __init__(self, kernels: list[Tensor], weight_decay: float = 0.05) -> None:
        self.weight_decay = weight_decay
        self.velocities = {kernel: torch.zeros_like(kernel) for kernel in kernels}

    def state_dict(self) -> list[Tensor]:
        return list(self.velocities.values())

    def load_state_dict(self, saved_velocities: list[Tensor]) -> None:
        for velocity, saved_velocity in zip(self.velocities.values(), saved_velocities):
            velocity.copy_(saved_velocity)

    def step(self, learning_rate: float) -> None:
        for kernel, velocity in self.velocities.items():
            assert kernel.grad is not None
            velocity.lerp_(kernel.grad, 1 - MOMENTUM)
            update = orthogonalize_matrix(kernel.grad.lerp(velocity, MOMENTUM).flatten(1))
            kernel.data *= 1 - learning_rate * self.weight_decay
            kernel.data -= (
                learning_rate * 0.2 * max(update.shape) ** 0.5 * update.view(kernel.shape)
            )
