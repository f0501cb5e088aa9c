"""Faster layers for a frozen model on CPU. They compute what the layers that they replace compute.

Each saves more than a tenth of a model's time in `benchmarks/vision_layers.py`.
"""

from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn
from transformers.models.resnet.modeling_resnet import ResNetBottleNeckLayer, ResNetShortCut

from askwell.models._kernels.mapped_weights import release
from askwell.models._kernels.packed_products import Product, has_operators, prepare_product

_USUAL_PATCHES = 196


def tune_for_cpu(model: nn.Module, dtype: torch.dtype) -> None:
    """Replace the layers of `model` that have a faster form in `dtype`."""
    operators = ("_convolution_pointwise", "_convolution_pointwise_")
    fusable = dtype == torch.float32 and has_operators(torch.ops.mkldnn, *operators)
    for name, layer in list(model.named_modules()):
        if type(layer) is nn.Linear:
            model.set_submodule(name, PackedLinear(layer, dtype))
        elif fusable and _is_folded_bottleneck(layer):
            model.set_submodule(name, _FusedBottleneck(layer))


class PackedLinear(nn.Linear):
    """A linear layer that reorders its weight for the CPU's matrix kernel on first use. See packed_products.py."""

    def __init__(self, layer: nn.Linear, dtype: torch.dtype) -> None:
        super().__init__(layer.in_features, layer.out_features, device="meta")
        self.weight, self.bias, self.dtype = layer.weight, layer.bias, dtype

    def forward(self, input: Tensor) -> Tensor:
        return self._product(input.to(self.dtype)) if input.numel() else super().forward(input)

    @cached_property
    def _product(self) -> Product:
        product = prepare_product(self, self.dtype, _USUAL_PATCHES)
        release(self.weight)
        return product

    def __getstate__(self) -> dict[str, Any]:
        """A packed weight can't be pickled or copied, so a copy packs its own."""
        return {name: value for name, value in super().__getstate__().items() if name != "_product"}


class _FusedBottleneck(nn.Module):
    """A ResNet block whose convolutions also apply the ReLUs and add the shortcut. It may overwrite its input."""

    def __init__(self, block: Any) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(layer.convolution for layer in block.layer)
        self.shortcut = block.shortcut.convolution if isinstance(block.shortcut, ResNetShortCut) else nn.Identity()

    def forward(self, maps: Tensor) -> Tensor:
        *first, last = map(_arguments, self.convolutions)
        onednn, inner = torch.ops.mkldnn, maps
        for arguments in first:
            inner = onednn._convolution_pointwise(inner, *arguments, "relu", [], "")
        return onednn._convolution_pointwise_.binary(self.shortcut(maps), inner, *last, "add", 1.0, "relu", [], "")


def _is_folded_bottleneck(block: Any) -> bool:
    """Folded means that `vision/detr.py` has merged its batch norms into its convolutions."""
    return (
        isinstance(block, ResNetBottleNeckLayer)
        and isinstance(block.activation, nn.ReLU)
        and isinstance(block.layer[0].normalization, nn.Identity)
    )


def _arguments(layer: Any) -> tuple[Any, ...]:
    return layer.weight, layer.bias, layer.padding, layer.stride, layer.dilation, layer.groups
