"""A frozen Hub language model, which may also see images, with an adapter's layers put into it by peft."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForImageTextToText,
    AutoProcessor,
)
from transformers.pytorch_utils import Conv1D

from askwell.core.errors import InputError
from askwell.models.frozen.access import hub_options
from askwell.models.frozen.downloads import announce
from askwell.models.frozen.hub_model import load_tokenizer, loading, not_too_thin, pinned
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.pretrained.natural.shared_base import SharedBase, auto_class_of

_KIND = SharedBase.kind
_LAYER_NUMBER = re.compile(r"\.(\d+)\.")


def describe_base(id: str, revision: str | None, layers: int | None) -> dict[str, Any]:
    """The config fields of an adapter on the last `layers` layers of a Hub model's decoder. No weights are read."""
    with loading(id, _KIND):
        revision = pinned(id, revision)
        config = AutoConfig.from_pretrained(id, revision=revision, trust_remote_code=False, **hub_options())
        with torch.device("meta"):
            model = auto_class_of(config).from_config(config)
    inside = set(model.get_decoder().modules())
    found = [
        (int(number[1]), name, layer.weight.shape if isinstance(layer, Conv1D) else layer.weight.shape[::-1])
        for name, layer in model.named_modules()
        if layer in inside and isinstance(layer, nn.Linear | Conv1D) and (number := _LAYER_NUMBER.search(name))
    ]
    first = max(number for number, *_ in found) + 1 - layers if layers else 0
    return {
        "base_model": id,
        "base_revision": revision,
        "state_size": config.get_text_config().hidden_size,
        "sees_images": auto_class_of(config) is AutoModelForImageTextToText,
        "targets": [f"{name} {inputs} {outputs}" for number, name, (inputs, outputs) in found if number >= first],
    }


class LanguageModel:
    """The base of an `AdapterQuestionerConfig`. Its LoRA layers are the very modules of `adapter`, not copies.

    It is no `nn.Module`, so that whoever holds it neither saves nor trains the base. One that is `shared` can only
    write, and `dtype` may then be `torch.int8`.
    """

    def __init__(
        self, config: Any, adapter: nn.ModuleList, device: torch.device, dtype: torch.dtype, shared: bool = False
    ) -> None:
        self.config, self.device, self.dtype = config, device, dtype
        source = {"revision": config.base_revision, "trust_remote_code": False, **hub_options()}
        layers = dict(zip((target.split()[0] for target in config.targets), adapter, strict=True))
        if shared:
            self._shared = SharedBase(config.base_model, config.base_revision, device=device, dtype=dtype)
            self.model = self._shared.adapted(layers, config.alpha / config.rank)
        else:
            self.model = self._load(source)
            self._layers = self._adapt(layers)
        self.model.eval()
        with loading(config.base_model, _KIND):
            self.tokenizer: Any = load_tokenizer(config.base_model, config.base_revision)
            if config.sees_images:
                self.processor = AutoProcessor.from_pretrained(config.base_model, **source, **config.image_options)

    def _load(self, source: Mapping[str, Any]) -> Any:
        name, revision = self.config.base_model, self.config.base_revision
        auto_class: Any = AutoModelForImageTextToText if self.config.sees_images else AutoModelForCausalLM
        with loading(name, _KIND):
            pinned(name, revision)
            announce(name, revision)
            model = auto_class.from_pretrained(name, dtype=self.dtype, use_safetensors=True, **source)
        return model.requires_grad_(False).to(self.device)

    def _adapt(self, adapter: Mapping[str, nn.Module]) -> list[Any]:
        from peft import LoraConfig, inject_adapter_in_model

        names = list(adapter)
        transposed = isinstance(self.model.get_submodule(names[0]), Conv1D)
        lora = LoraConfig(
            r=self.config.rank, lora_alpha=self.config.alpha, target_modules=names, fan_in_fan_out=transposed
        )
        inject_adapter_in_model(lora, self.model, low_cpu_mem_usage=True)  # Empty layers draw no random numbers.
        layers = [self.model.get_submodule(name) for name in names]
        for layer, pair in zip(layers, adapter.values(), strict=True):
            layer.lora_A["default"], layer.lora_B["default"] = pair.children()
            layer.cast_input_dtype_enabled = False  # Under autocast it would cast up, only to be cast down again.
        return layers

    @contextmanager
    def adapter_off(self) -> Iterator[None]:
        """Be the base model for a while."""
        for layer in self._layers:
            layer.enable_adapters(False)
        try:
            yield
        finally:
            for layer in self._layers:
                layer.enable_adapters(True)

    @property
    def can_pack(self) -> bool:
        """Whether a mask alone decides what each token sees. It doesn't with images, windows or recurrent layers."""
        config = self.model.config
        plain = set(getattr(config, "layer_types", None) or ()) <= {"full_attention"}
        plain = plain and not getattr(config, "sliding_window", None)
        return plain and not self.config.sees_images and self.model.is_backend_compatible()

    def prompt_ids(self, prompt: Prompt) -> list[int]:
        """The tokens of a prompt without an image. A user's text is never read as a special token."""
        return self.tokenizer(prompt.text(self.config.remembered_turns), split_special_tokens=True)["input_ids"]

    def question_ids(self, question: str) -> list[int]:
        """The tokens with which the model would write `question` after a prompt."""
        return self.tokenizer(f" {question}", add_special_tokens=False, split_special_tokens=True)["input_ids"]

    def text_of(self, tokens: Sequence[int]) -> str:
        """The inverse of `question_ids`."""
        return self.tokenizer.decode(tokens).strip()

    def inputs(self, prompts: Sequence[Prompt]) -> dict[str, Tensor]:
        """The model's inputs for `prompts`, padded left."""
        if self.config.sees_images:
            return self._with_images(prompts)
        rows = [self.prompt_ids(prompt) for prompt in prompts]
        width = max(map(len, rows))
        ids = torch.tensor([[0] * (width - len(row)) + row for row in rows], device=self.device)
        mask = torch.tensor([[0] * (width - len(row)) + [1] * len(row) for row in rows], device=self.device)
        return {"input_ids": ids, "attention_mask": mask, "position_ids": (mask.cumsum(1) - 1).clamp(min=0)}

    def _with_images(self, prompts: Sequence[Prompt]) -> dict[str, Tensor]:
        texts, images = [], []
        for prompt in prompts:
            if prompt.image is None:
                raise InputError(f"{self.config.base_model} looks at the photo itself, so it needs one")
            text = prompt.text(self.config.remembered_turns)
            for special in self.tokenizer.get_added_vocab():
                text = text.replace(special, " ") if special.strip() else text
            chat = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": text}]}]
            texts.append(self.processor.apply_chat_template(chat, add_generation_prompt=True))
            images.append([not_too_thin(prompt.image)])
        padding = {"padding": True, "padding_side": "left", "add_special_tokens": False}
        inputs = self.processor(text=texts, images=images, return_tensors="pt", **padding)
        return dict(inputs.to(device=self.device, dtype=self.model.dtype))
