"""One frozen copy of a language model, which all the adapters in a process share."""

import copy
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear
from transformers import (
    MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING,
    AutoModelForCausalLM,
    AutoModelForImageTextToText,
    PreTrainedConfig,
    PreTrainedModel,
)

from askwell.models._kernels.packed_products import Product, prepare_product
from askwell.models._kernels.vision_layers import PackedLinear
from askwell.models.frozen.hub_model import PinnedModel

_FEW_ROWS, _TRAINING_ROWS = 64, 1024


def auto_class_of(config: PreTrainedConfig) -> Any:
    """The class that loads such a model."""
    return AutoModelForImageTextToText if type(config) in MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING else AutoModelForCausalLM


class SharedBase(PinnedModel):
    """A language model whose weights never change. peft would alter it in place, so adapters are added to views."""

    kind = "language model"

    def view(self, replaced: Mapping[str, nn.Module]) -> Any:
        """A model on the same weights, in which the named layers are replaced."""
        leaves = [layer for layer in self.model.modules() if not any(layer.children())]
        kept = [*leaves, *self.model.parameters(), *self.model.buffers()]
        model = copy.deepcopy(self.model, {id(each): each for each in kept})
        for name, layer in replaced.items():
            model.set_submodule(name, layer)
        return model

    def adapted(self, adapter: Mapping[str, nn.Module], scale: float) -> Any:
        """A view in which each named layer also has its two LoRA matrices."""
        return self.view({name: _Lora(self.model.get_submodule(name), pair, scale) for name, pair in adapter.items()})

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return auto_class_of(config).from_pretrained(self.id, dtype="auto", use_safetensors=True, **self._source)

    def _prepared(self) -> PreTrainedModel:
        """A packed layer makes its own copy, so its weight stays in the file as it is stored."""
        model = super()._prepared()
        for name, layer in list(model.named_modules()):
            if isinstance(layer, PackedLinear):
                model.set_submodule(name, _DifferentiableLinear(layer, layer.dtype))
            else:
                for weight in layer.parameters(recurse=False):
                    weight.data = weight.data.to(self.float_dtype)
        return model.requires_grad_(False)


class _DifferentiableLinear(PackedLinear):
    """A packed layer that passes gradients to its input. On CPU, it trains an adapter twice as fast as a plain one."""

    def forward(self, input: Tensor) -> Tensor:
        if input.requires_grad:
            return _FrozenProduct.apply(input, super().forward, self._transposed)
        return super().forward(input)

    @cached_property
    def _transposed(self) -> Product:
        layer = nn.Linear(self.out_features, self.in_features, bias=False, device="meta")
        layer.weight = nn.Parameter(self.weight.to(self.dtype).T.contiguous(), requires_grad=False)
        return prepare_product(layer, self.dtype, _TRAINING_ROWS)


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, input: Tensor, product: Product, transposed: Product) -> Tensor:
        ctx.transposed = transposed
        return product(input).contiguous()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return ctx.transposed(gradients[0].contiguous()), None, None


class _Lora(nn.Module):
    """layer(x) + scale * up(down(x))."""

    def __init__(self, layer: nn.Module, pair: nn.Module, scale: float) -> None:
        super().__init__()
        self.layer, self.pair, self.scale = layer, pair, scale

    def forward(self, input: Tensor) -> Tensor:
        output = self.layer(input)
        dtype = output.dtype if input.shape[:-1].numel() > _FEW_ROWS else torch.float32  # Few rows are slower in bf16.
        down, up = (weight.to(dtype) for weight in self.pair.parameters())
        return output + linear(linear(input.to(dtype), down) * self.scale, up).to(output.dtype)
