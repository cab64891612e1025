"""The structure network and its gate, as src/core/recognition/structure_network.c runs them."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from .structure_labels import CHANNELS

PATCH_SIDE = 4  # luma pixels of one input position
INPUT_SCALE = 1 / 64
GROUP_SIZE = 16  # output channels, as in convolution.h
SITE_CLASSES_PER_AXIS = 4


@dataclass(frozen=True)
class Architecture:
    file_name: str
    input_count: int
    stem_channels: tuple[int, ...]
    dilations: tuple[int, ...]
    context_blocks: tuple[int, ...]  # the blocks that get the global context
    output_count: int


FULL = Architecture("structure.i8", 24, (32, 48, 80), (1, 2, 1, 4, 2, 1), (2, 4), len(CHANNELS))
# Output 0 is a site's contribution to the grid's odds, and output 1 the log-odds of the site.
GATE = Architecture("structure_gate.i8", 16, (16, 32), (1,), (), GROUP_SIZE)
ARCHITECTURES = [FULL, GATE]  # in the order of structure_network_id


def create_normalized_convolution(
    input_count: int, output_count: int, kernel_size: int, stride: int = 1, dilation: int = 0
) -> nn.Sequential:
    """Return a convolution and a batch norm. With a `dilation`, it is padded to keep its size."""
    convolution = nn.Conv2d(
        input_count, output_count, kernel_size, stride, dilation, max(1, dilation), bias=False
    )
    return nn.Sequential(convolution, nn.BatchNorm2d(output_count, momentum=0.03))


def convert_to_input(luma: Tensor, chroma: Tensor | None = None) -> Tensor:
    """Return the network's input for planes of the shape [count, planes, side, side]."""
    patches = [functional.pixel_unshuffle(luma, PATCH_SIDE)]
    if chroma is not None:
        patches.append(functional.pixel_unshuffle(chroma, PATCH_SIDE // 2))
    return torch.cat(patches, 1).contiguous(memory_format=torch.channels_last) * INPUT_SCALE


class StructureNetwork(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        counts = (architecture.input_count, *architecture.stem_channels)
        width = counts[-1]
        self.embeddings = nn.Parameter(0.5 * torch.randn(SITE_CLASSES_PER_AXIS**2, width))
        self.stem = nn.ModuleList(
            create_normalized_convolution(counts[i], counts[i + 1], 3 if i else 2, 2 if i else 1)
            for i in range(len(counts) - 1)
        )
        self.blocks = nn.ModuleList(
            create_normalized_convolution(width, width, 3, dilation=dilation)
            for dilation in architecture.dilations
        )
        self.contexts = nn.ModuleDict(
            {
                str(index): nn.Sequential(
                    nn.Conv2d(2 * width, width, 1), nn.ReLU(), nn.Conv2d(width, width, 1)
                )
                for index in architecture.context_blocks
            }
        )
        self.head = nn.Conv2d(width, architecture.output_count, 1)
        self.head.bias.data.fill_(-5)  # most labels are rare

    def embed_site_classes(self, side: int) -> Tensor:
        indexes = torch.arange(side, device=self.embeddings.device)
        distances = torch.minimum(indexes, side - 1 - indexes)
        classes = torch.where(distances < 2, distances, 2 + distances % 2)
        site_classes = classes[:, None] * SITE_CLASSES_PER_AXIS + classes
        return functional.embedding(site_classes, self.embeddings).permute(2, 0, 1)[None]

    def forward(self, features: Tensor) -> Tensor:
        """Return the outputs as [count, row, column, channel]."""
        for index, layer in enumerate(self.stem):
            features = layer(features)
            if index + 1 == len(self.stem):
                features = features + self.embed_site_classes(features.shape[2]).to(features.dtype)
            features = features.relu_()
        for index, block in enumerate(self.blocks):
            residual = features
            if str(index) in self.contexts:
                pooled = [features.mean((2, 3), True), features.amax((2, 3), True)]
                residual = features + self.contexts[str(index)](torch.cat(pooled, 1))
            features = (residual + block(features)).relu_()
        # The rare classes need more precision than bfloat16 has.
        with torch.autocast(features.device.type, enabled=False):
            outputs: Tensor = self.head(features.float())
        return outputs.permute(0, 2, 3, 1)

    def get_convolutions(self) -> list[nn.Conv2d]:
        """Return the convolutions in the order of evaluation."""
        layers = list(self.stem)
        for index, block in enumerate(self.blocks):
            layers += [self.contexts[str(index)], block] if str(index) in self.contexts else [block]
        modules = [module for layer in (*layers, self.head) for module in layer.modules()]
        return [module for module in modules if isinstance(module, nn.Conv2d)]

    def fold_batch_norms(self) -> None:
        """Merge each batch norm into its convolution. The network must be in evaluation mode."""
        for layers in (self.stem, self.blocks):
            for index, (convolution, norm) in enumerate(layers):
                layers[index] = nn.utils.fuse_conv_bn_eval(convolution, norm)

    @torch.no_grad()
    def quantize(self) -> bytes:
        """Round the weights of a folded network to 8 bits, and return the contents of its file."""
        tensors: list[Tensor] = [self.embeddings]
        for convolution in self.get_convolutions():
            weight, bias = convolution.weight, convolution.bias
            assert bias is not None
            scales = weight.abs().amax((1, 2, 3), True).clamp(min=1e-12) / 127
            levels = (weight / scales).round()
            weight.copy_(levels * scales)
            groups = levels.unflatten(0, (-1, GROUP_SIZE)).permute(0, 3, 4, 2, 1)
            tensors += [bias, scales, groups.to(torch.int8)]
        return b"".join(tensor.detach().cpu().numpy().tobytes() for tensor in tensors)
