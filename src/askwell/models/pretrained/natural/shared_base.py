"""One copy of a language model for all the adapters that write with it in a process."""

import copy
from collections.abc import Mapping
from typing import Any

from torch import Tensor, nn
from transformers import (
    MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING,
    AutoModelForCausalLM,
    AutoModelForImageTextToText,
    PreTrainedConfig,
    PreTrainedModel,
)

from askwell.models._kernels.vision_layers import PackedLinear
from askwell.models.frozen.hub_model import PinnedModel


def auto_class_of(config: PreTrainedConfig) -> Any:
    """The class that loads such a model."""
    return AutoModelForImageTextToText if type(config) in MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING else AutoModelForCausalLM


class SharedBase(PinnedModel):
    """A language model that passes no gradients. peft would change it in place, so it couldn't be shared."""

    kind = "language model"

    def adapted(self, adapter: Mapping[str, nn.Module], scale: float) -> Any:
        """A model on the same weights, in which each named layer also has its two LoRA matrices."""
        leaves = [layer for layer in self.model.modules() if not any(layer.children())]
        kept = [*leaves, *self.model.parameters(), *self.model.buffers()]
        model = copy.deepcopy(self.model, {id(each): each for each in kept})
        for name, pair in adapter.items():
            model.set_submodule(name, _Adapted(model.get_submodule(name), pair, scale))
        return model

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return auto_class_of(config).from_pretrained(self.id, dtype="auto", use_safetensors=True, **self._source)

    def _prepared(self) -> PreTrainedModel:
        """A packed layer makes its own copy, so its weight stays in the file as it is stored."""
        model = super()._prepared()
        for layer in model.modules():
            for weight in () if isinstance(layer, PackedLinear) else layer.parameters(recurse=False):
                weight.data = weight.data.to(self.float_dtype)
        return model.requires_grad_(False)


class _Adapted(nn.Module):
    def __init__(self, layer: nn.Module, pair: nn.Module, scale: float) -> None:
        super().__init__()
        self.layer, self.pair, self.scale = layer, pair, scale

    def forward(self, input: Tensor) -> Tensor:
        down, up = (weight.float() for weight in self.pair.parameters())  # Products this small are slower in bf16.
        change = nn.functional.linear(nn.functional.linear(input.float(), down), up)
        return self.layer(input).add_(change, alpha=self.scale)
