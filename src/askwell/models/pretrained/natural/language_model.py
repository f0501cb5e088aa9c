"""A frozen Hub language model, which may also see images, with an adapter's layers and its tokenizer."""

import re
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from transformers import AutoConfig, AutoModelForImageTextToText
from transformers.pytorch_utils import Conv1D

from askwell.models.frozen.access import hub_options
from askwell.models.frozen.hub_model import load_tokenizer, loading, not_too_thin, pinned
from askwell.models.frozen.in_step import batched
from askwell.models.pretrained.natural.image_processing import load_processor
from askwell.models.pretrained.natural.prompts import EncodedMessage, ImageMessage, Prompt
from askwell.models.pretrained.natural.shared_base import SharedBase, auto_class_of

_KIND = SharedBase.kind
_LAYER_NUMBER = re.compile(r"\.(\d+)\.")
_PACKABLE = ("gpt2", "idefics3", "llama", "smolvlm")
"""Families in which a mask alone decides what a token sees, and the logits are a product of the last states."""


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
    """The base of an `AdapterQuestionerConfig`. It is no `nn.Module`, so its holder neither saves nor trains it.

    Attributes:
        model: The base with the adapter. Its LoRA layers are the very modules of `adapter`, not copies.
        frozen: The base alone.
        can_pack: Whether many sequences can be read as one `TokenTree`.
        is_rounded: Whether it multiplies integers, which makes a prompt's result depend on what is read with it.
    """

    def __init__(self, config: Any, adapter: nn.ModuleList, device: torch.device, dtype: torch.dtype) -> None:
        self.config, self.device = config, device
        self.shared = SharedBase(config.base_model, config.base_revision, device=device, dtype=dtype)
        layers = dict(zip((target.split()[0] for target in config.targets), adapter, strict=True))
        self.model, self.frozen = self.shared.adapted(layers, config.alpha / config.rank), self.shared.view({})
        self.dtype, source = self.shared.float_dtype, self.shared._source
        self.can_pack = {self.model.config.model_type, self.model.config.get_text_config().model_type} <= set(_PACKABLE)
        self.is_rounded = dtype == torch.int8
        self.tokenizer = load_tokenizer(config.base_model, self.shared.revision)
        if config.sees_images:
            with loading(config.base_model, _KIND):
                self.processor = load_processor(config.base_model, self.model.config, source | config.image_options)

    def prompt_ids(self, prompt: Prompt) -> list[int]:
        """The tokens of a prompt's text. A user's text is never read as a special token."""
        is_start = prompt.message is None
        return self.tokenizer(prompt.text, add_special_tokens=is_start, split_special_tokens=True)["input_ids"]

    def question_ids(self, question: str) -> list[int]:
        """The tokens with which the model would write `question` after a prompt."""
        return self.text_ids(f" {question}")

    def text_ids(self, text: str) -> list[int]:
        """The tokens of a text that goes on from another."""
        return self.tokenizer(text, add_special_tokens=False, split_special_tokens=True)["input_ids"]

    def text_of(self, tokens: Sequence[int]) -> str:
        """The inverse of `question_ids`."""
        return self.tokenizer.decode(tokens, skip_special_tokens=True).strip()

    def inputs(self, prompt: Prompt, after: Sequence[int] = ()) -> dict[str, Tensor]:
        """The model's inputs for a batch of one: `prompt`, and then the tokens `after`."""
        ids = torch.tensor([[*self.prompt_ids(prompt), *after]], dtype=torch.long, device=self.device)
        if prompt.message is None:
            return {"input_ids": ids}
        inputs = self._processed(prompt.message)
        inputs |= {name: pad(value, (0, ids.shape[1])) for name, value in inputs.items() if name.endswith("type_ids")}
        return inputs | {"input_ids": torch.cat([inputs["input_ids"], ids], 1)}

    def encode(self, message: ImageMessage) -> EncodedMessage:
        """Run the vision tower, unless the message has been encoded before. Only a base that `can_pack` needs this."""
        if message.encoded is None:
            inputs = self._processed(message)
            pixels = {name: value for name, value in inputs.items() if name.startswith("pixel_")}
            message.encoded = EncodedMessage(inputs["input_ids"][0], batched(self, self._tower, pixels)["tokens"])
        return message.encoded

    @torch.no_grad()
    def _tower(self, **pixels: Tensor) -> dict[str, Tensor]:
        return {"tokens": torch.cat(self.frozen.get_image_features(**pixels).pooler_output)}

    def _processed(self, message: ImageMessage) -> dict[str, Tensor]:
        text = message.instruction
        for special in filter(str.strip, self.tokenizer.get_added_vocab()):
            text = text.replace(special, " ")
        chat = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": text}]}]
        inputs = self.processor(
            text=[self.processor.apply_chat_template(chat, add_generation_prompt=True)],
            images=[[not_too_thin(message.image)]],
            add_special_tokens=False,
            return_tensors="pt",
        )
        inputs.pop("attention_mask", None)
        return dict(inputs.to(device=self.device, dtype=self.dtype))
