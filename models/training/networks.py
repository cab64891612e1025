"""The cell classifiers, built only from layers that Tesseract can run."""

import torch
from torch import nn

from . import classes

PATCH_SIZE = 3  # Tesseract receives three gray pixels as one RGB pixel
LOGIT_GAIN = 4.0  # activations are limited to 0..1, which would otherwise keep the logits small


def add_norm_and_clamp(layer: nn.Conv2d) -> list[nn.Module]:
    """Return `layer` followed by batch norm and a clamp that keeps its output within int8."""
    norm = nn.BatchNorm2d(layer.out_channels)
    nn.init.constant_(norm.weight, 0.25)
    return [layer, norm, nn.Hardtanh(0.0, 1.0, inplace=True)]


def create_convolution(
    input_channels: int, output_channels: int, kernel_size: int = 3
) -> list[nn.Module]:
    """Return an unpadded convolution block.

    Tesseract pads with noise, so padded outputs are unusable.
    """
    return add_norm_and_clamp(nn.Conv2d(input_channels, output_channels, kernel_size, bias=False))


def build_output_map(alphabet: classes.Alphabet) -> torch.Tensor:
    """Return the matrix that sums the head's outputs into class logits.

    A class has its own output, and a number also has those of its tens and units digits. Rare sums
    therefore share parameters with frequent ones.
    """
    identity = torch.eye(len(alphabet.class_ids))
    if "10" not in alphabet.printed:
        return identity
    digit_outputs = torch.zeros(len(identity), 15)
    for text, index in alphabet.printed.items():
        if text.isdigit():
            digit_outputs[index, [int(text) % 10, 10 + int(text) // 10]] = 1
    return torch.cat([identity, digit_outputs], 1)


class Network(nn.Module):
    """A classifier of views `span_in_cells` wide, sampled at `input_size` pixels.

    `layers` must reduce the view's patches to a 1 x 1 feature map.
    """

    def __init__(
        self,
        input_size: int,
        span_in_cells: float,
        layers: list[nn.Module],
        alphabet: classes.Alphabet,
    ) -> None:
        super().__init__()
        self.input_size, self.span_in_cells, self.alphabet = input_size, span_in_cells, alphabet
        self.register_buffer("output_map", LOGIT_GAIN * build_output_map(alphabet))
        self.layers = nn.Sequential(*layers)
        self.head = nn.Linear(layers[-2].num_features, self.output_map.shape[1])

    def forward(self, views: torch.Tensor) -> torch.Tensor:
        """Return class logits for `views`, which is [batch, 1, input_size, input_size] in -1..1."""
        patches = nn.functional.pixel_unshuffle(views, PATCH_SIZE)
        features = self.layers(patches.contiguous(memory_format=torch.channels_last))
        return self.head(features.flatten(1)) @ self.output_map.T


def create_digits_small() -> Network:
    """Return the small network, which classifies every non-blank cell first."""
    layers = [
        *create_convolution(PATCH_SIZE * PATCH_SIZE, 32),
        *create_convolution(32, 48),
        nn.MaxPool2d(2),
        *create_convolution(48, 128),
        *create_convolution(128, 96, kernel_size=1),
    ]
    return Network(30, 1.0, layers, classes.DIGIT_ALPHABET)


def create_digits_large() -> Network:
    """Return the large network, for cells on which the small one is uncertain."""
    layers = [
        *create_convolution(PATCH_SIZE * PATCH_SIZE, 32),
        *create_convolution(32, 48),
        nn.MaxPool2d(2),
        *create_convolution(48, 128),
        nn.MaxPool2d(2),
        *create_convolution(128, 256, kernel_size=2),
        *create_convolution(256, 128, kernel_size=1),
    ]
    return Network(48, 1.2, layers, classes.DIGIT_ALPHABET)


def create_symbols() -> Network:
    """Return the network for cage sums, and for the numbers and letters of large grids."""
    layers = [
        *create_convolution(PATCH_SIZE * PATCH_SIZE, 24),
        *create_convolution(24, 32),
        nn.MaxPool2d(2),
        *create_convolution(32, 80),
        nn.MaxPool2d(2),
        *create_convolution(80, 320, kernel_size=2),
        *create_convolution(320, 192, kernel_size=1),
    ]
    return Network(48, 1.2, layers, classes.SYMBOL_ALPHABET)


NETWORKS = {
    "digits_small": create_digits_small,
    "digits_large": create_digits_large,
    "symbols": create_symbols,
}
