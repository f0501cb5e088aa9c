"""A causal language model of `transformers` or peft, with its tokenizer, as a model that a checkpoint can hold."""

import json
from functools import cached_property
from typing import Any, Self

import torch
from huggingface_hub.dataclasses import strict
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoConfig, AutoModelForCausalLM
from transformers.utils import can_return_tuple

from askwell.core.errors import InputError
from askwell.models.base import AskwellConfig, AskwellModel


@strict
class LanguageQuestionerConfig(AskwellConfig):
    """A language model that asks the game's questions.

    Args:
        language_model: The language model's own config.
        adapter: Its peft config, if it has an adapter. Then only the adapter is trained.
        tokenizer: The text of its `tokenizer.json`.
        end_token: The id of the token with which it ends the game.
        max_question_length: In tokens.
    """

    model_type = "askwell_language_questioner"

    language_model: dict | None = None
    adapter: dict | None = None
    tokenizer: str | None = None
    end_token: int | None = None
    max_question_length: int = 16


class LanguageQuestionerModel(AskwellModel):
    """Holds all of the language model's weights, so a checkpoint plays without the code that made it."""

    config_class = LanguageQuestionerConfig
    config: LanguageQuestionerConfig
    uses_processor = False

    def __init__(self, config: LanguageQuestionerConfig) -> None:
        super().__init__(config)
        if not config.language_model:
            raise InputError("a LanguageQuestionerConfig needs a language_model")
        own = AutoConfig.for_model(**config.language_model)
        self.language_model = AutoModelForCausalLM.from_config(own, dtype=torch.get_default_dtype())
        if config.adapter:
            import peft

            peft.inject_adapter_in_model(peft.get_peft_config(config.adapter), self.language_model)
        self._frozen = [name for name, weight in self.named_parameters() if not weight.requires_grad]
        self.post_init()

    @classmethod
    def holding(cls, model: Any, tokenizer: Any) -> Self:
        """A copy of a stock causal language model, or of a peft model around one, in float32."""
        adapter = None
        if adapters := getattr(model, "peft_config", None):
            if list(adapters) != ["default"] or adapters["default"].is_prompt_learning:
                raise InputError("a peft policy needs one adapter, named `default`, that changes the model's layers")
            adapter = json.loads(json.dumps(adapters["default"].to_dict(), default=sorted))
            model = model.get_base_model() if hasattr(model, "get_base_model") else model
        config = LanguageQuestionerConfig(
            language_model=json.loads(model.config.to_json_string()) | {"dtype": "float32"},
            adapter=adapter,
            tokenizer=tokenizer.backend_tokenizer.to_str(),
            end_token=tokenizer.eos_token_id,
        )
        held = cls(config)
        held.language_model.load_state_dict(model.state_dict())
        return held.eval()

    def freeze_base(self) -> None:
        """Leave only the adapter to be trained, if there is one. Loading makes every weight trainable."""
        for name in self._frozen:
            self.get_parameter(name).requires_grad_(False)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """The language model's tokenizer."""
        tokenizer = Tokenizer.from_str(self.config.tokenizer or "")
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    @can_return_tuple
    def forward(self, input_ids: Tensor, **inputs: Any) -> Any:
        """The language model's own output."""
        return self.language_model(input_ids=input_ids, **{"use_cache": False, "return_dict": True} | inputs)
