"""A Questioner for the game that is an adapter on a vision-language model. It knows a scene only by its pixels."""

import json
from collections.abc import Sequence
from functools import partial

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor

from askwell.core.errors import InputError
from askwell.core.recent import Recent
from askwell.core.writer import DialogueState
from askwell.models.frozen.in_step import in_step
from askwell.models.pretrained.natural.prompts import EncodedMessage, ImageMessage, Prompt
from askwell.models.pretrained.natural.questioner import AdapterQuestionerConfig, AdapterQuestionerModel

_ENCODED = Recent[str, EncodedMessage](1000)
"""The image tokens of the latest photos, by base and pixels. A game, and an epoch, come back to each."""


@strict
class SeeingQuestionerConfig(AdapterQuestionerConfig):
    """An adapter's config. The `instruction` opens every game."""

    model_type = "askwell_seeing_questioner"

    base_model: str = "HuggingFaceTB/SmolVLM-256M-Instruct"
    instruction: str = "Ask yes/no questions to find my object."
    max_question_length: int = 12


class SeeingQuestionerModel(AdapterQuestionerModel):
    """A `Policy`. It continues the turns so far up to a question mark, and ends the game with its end token."""

    config_class = SeeingQuestionerConfig
    is_questioner = False

    @property
    def endings(self) -> tuple[str, ...]:
        """A question ends at its mark or with its line."""
        return "?", "\n", *self.base.tokenizer.all_special_tokens

    def prompts(self, states: Sequence[DialogueState]) -> list[Prompt]:
        """The photo, and the turns so far."""
        if any(state.scene.image is None for state in states):
            raise InputError("This Questioner sees the photo, so each scene needs its `image`.")
        photos = {id(state.scene.image): state.scene.image for state in states if state.scene.image}
        messages = {key: self.message(photo) for key, photo in photos.items()}
        if self.base.can_pack:
            self._encode_photos(list(messages.values()))
        turns = ("".join(f" Q: {question} {answer}." for question, answer in state.history) for state in states)
        return [Prompt(f"{text} Q:", messages[id(x.scene.image)]) for text, x in zip(turns, states, strict=True)]

    def encode(self, questions: Sequence[str]) -> Tensor:
        """The tokens [n, L] by which it would write `questions`. The empty string is the end of a game."""
        base = self.base
        return self.as_rollout([base.question_ids(x) if x else [base.tokenizer.eos_token_id] for x in questions])

    @torch.no_grad()
    def likeliest(self, states: Sequence[DialogueState]) -> list[str]:
        """Each game's next question, written greedily."""
        return self.decode(self.draw(self.prompts(states), greedy=True))

    def _encode_photos(self, messages: list[ImageMessage]) -> None:
        base, config = self.base, self.config
        settings = [config.base_model, config.base_revision, config.image_options, str(base.dtype)]
        keys = [json.dumps([*settings, message.key], sort_keys=True) for message in messages]
        by_key = dict(zip(keys, messages, strict=True))

        def encode(new: list[str]) -> dict[str, EncodedMessage]:
            return dict(zip(new, in_step([partial(base.encode, by_key[x]) for x in new], base.device), strict=True))

        for message, encoded in zip(messages, _ENCODED.values(keys, encode), strict=True):
            message.encoded = encoded
