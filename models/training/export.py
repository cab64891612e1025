"""Serializes a network as a Tesseract .traineddata file. models/README.md describes the format."""

import struct
from dataclasses import dataclass

import numpy as np
from torch import nn

from .networks import PATCH_SIZE, Network

RESERVED_OUTPUTS = ["NULL", "Joined", "|Broken|0|1"]  # Tesseract's own first three outputs
ENTRY_COUNT = 24
NETWORK_ENTRY = 17


@dataclass
class FeatureMap:
    """A square feature map in Tesseract. Its outer `margin` pixels depend on padding noise."""

    size: int
    depth: int
    margin: int


def encode_string(text: str) -> bytes:
    return struct.pack("<I", len(text)) + text.encode()


def encode_layer(
    layer_type: str, input_count: int, output_count: int, body: bytes, weight_count: int = 0
) -> bytes:
    sizes = struct.pack("<4i", 0, input_count, output_count, weight_count)
    return b"\0" + encode_string(layer_type) + b"\0\0" + sizes + encode_string(layer_type) + body


def encode_dense_layer(layer_type: str, weights: np.ndarray, bias: np.ndarray) -> bytes:
    """Encode a fully connected layer, quantized to int8 with one scale for each output."""
    rows = np.column_stack([weights, bias]).astype(np.float64)
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-9) / 127
    body = struct.pack("<B2IB", 129, *rows.shape, 0)
    body += np.rint(rows / scales[:, None]).astype(np.int8).tobytes()
    body += struct.pack("<I", len(rows)) + scales.astype("<f8").tobytes()
    return encode_layer(layer_type, weights.shape[1], len(rows), body, rows.size)


def encode_reconfig(depth: int, width: int, height: int) -> bytes:
    return encode_layer(
        "Reconfig", depth, depth * width * height, struct.pack("<2i", width, height)
    )


def encode_3x3_gather(depth: int) -> list[bytes]:
    """Encode a 3 x 3 gather as 1 x 3 then 3 x 1, which needs a third less padding noise."""
    return [
        encode_layer("Convolve", depth, 3 * depth, struct.pack("<2i", 0, 1)),
        encode_layer("Convolve", 3 * depth, 9 * depth, struct.pack("<2i", 1, 0)),
    ]


def fold_batch_norm(conv: nn.Conv2d, norm: nn.BatchNorm2d) -> tuple[np.ndarray, np.ndarray]:
    """Fold `norm` into `conv`. Return the weights, as [output, x, y, channel], and the bias."""
    gain = norm.weight / (norm.running_var + norm.eps).sqrt()
    weights = conv.weight * gain[:, None, None, None]
    bias = norm.bias - norm.running_mean * gain
    return weights.permute(0, 3, 2, 1).detach().numpy(), bias.detach().numpy()


def encode_convolution(
    conv: nn.Conv2d, norm: nn.BatchNorm2d, feature_map: FeatureMap
) -> list[bytes]:
    """Encode a 3 x 3 convolution, or one that spans the valid area, and update `feature_map`."""
    weights, bias = fold_batch_norm(conv, norm)
    if conv.kernel_size[0] == feature_map.size - 2 * feature_map.margin:
        # Reconfig itself drops the right and bottom margins
        margin, size = (feature_map.margin, 0), feature_map.size - feature_map.margin
        weights = np.pad(weights, ((0, 0), margin, margin, (0, 0)))
        gather = [encode_reconfig(feature_map.depth, size, size)]
        feature_map.size, feature_map.margin = 1, 0
    else:
        gather = encode_3x3_gather(feature_map.depth)
        feature_map.margin += 1
    feature_map.depth = len(weights)
    return [*gather, encode_dense_layer("LinLogistic", weights.reshape(len(weights), -1), bias)]


def encode_max_pool(feature_map: FeatureMap) -> bytes:
    if feature_map.margin % 2:
        raise ValueError(f"cannot pool 2 x 2 with an odd padding margin of {feature_map.margin}")
    feature_map.size, feature_map.margin = feature_map.size // 2, feature_map.margin // 2
    return encode_layer("Maxpool", feature_map.depth, feature_map.depth, struct.pack("<2i", 2, 2))


def encode_softmax(network: Network) -> bytes:
    head = network.head
    weights, bias = (
        (network.output_map @ values).detach().numpy() for values in (head.weight, head.bias)
    )
    weights = np.pad(weights, ((len(RESERVED_OUTPUTS), 0), (0, 0)))
    bias = np.pad(bias, (len(RESERVED_OUTPUTS), 0), constant_values=-50)
    return encode_dense_layer("Softmax", weights, bias)


def encode_series(network: Network) -> bytes:
    height = network.input_size
    layers = [
        encode_layer("Input", height, 3, struct.pack("<5i", 1, height, 0, 3, 0)),
        encode_reconfig(3, 1, PATCH_SIZE),
    ]
    feature_map = FeatureMap(height // PATCH_SIZE, PATCH_SIZE * PATCH_SIZE, 0)
    modules = list(network.layers)
    for module, following in zip(modules, modules[1:]):
        if isinstance(module, nn.Conv2d):
            layers += encode_convolution(module, following, feature_map)
        elif isinstance(module, nn.MaxPool2d):
            layers.append(encode_max_pool(feature_map))
    layers.append(encode_softmax(network))
    body = struct.pack("<I", len(layers)) + b"".join(layers)
    return encode_layer(
        "Series", height, len(RESERVED_OUTPUTS) + len(network.alphabet.class_ids), body
    )


def encode_traineddata(network: Network) -> bytes:
    names = RESERVED_OUTPUTS + [f"{number:02}" for number in network.alphabet.class_ids]
    unicharset = f"{len(names)}\n" + "".join(
        f"{name} 0 Common {i}\n" for i, name in enumerate(names)
    )
    recognizer = encode_series(network) + unicharset.encode() + encode_string("ninesight")
    recognizer += struct.pack("<4i3f", 1, 0, 0, 2, 0, 0, 0)
    offsets = [-1] * ENTRY_COUNT
    offsets[NETWORK_ENTRY] = 4 + 8 * ENTRY_COUNT
    return struct.pack(f"<i{ENTRY_COUNT}q", ENTRY_COUNT, *offsets) + recognizer
