"""A second pair of eyes: it picks written opening questions for a photo, and checks the base's description of it."""

import math
from functools import cached_property

import torch
from torch import Tensor

from askwell.core.recent import Recent
from askwell.core.writer import DialogueState
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.prompts import DescribedState, ImageMessage
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.models.pretrained.natural.situations import SituationModel
from askwell.natural.interfaces import Pick
from askwell.vision.image_text import ObjectEmbedder

SITUATIONS = "situations"
"""The role of a `SituationModel` in a checkpoint."""
_LEAST_SEEN, _LEAST_DESCRIBED, _NEXT_QUESTION, _REMEMBERED = 0.15, 1e-3, 0.8, 32


class Situations:
    """A checkpoint's situation model, beside its Questioner's base. It remembers its latest photos."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._model = checkpoint.get(SITUATIONS, SituationModel)
        self._questioner = checkpoint.get(ROOT_MODEL, AdapterQuestionerModel)
        self._dtype = checkpoint.frozen_dtype or self._model.dtype
        self._known = Recent[str, Tensor](_REMEMBERED)

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "Situations | None":
        """None if the checkpoint has no such model."""
        return cls(checkpoint) if SITUATIONS in checkpoint.models else None

    def picks(self, state: DialogueState) -> list[Pick]:
        """The questions of each situation that the photo may well show. Those that are also described come first."""
        [state], questions = self._questioner.described([state]), self._model.config.questions
        if state.message is None:
            return []
        seen, described = self._seen(state.message).tolist(), self._described(state).tolist()
        found = [
            Pick(text, math.log(math.sqrt(share * other) * _NEXT_QUESTION**place))
            for name, share, other in zip(sorted(questions), seen, described, strict=True)
            if share >= _LEAST_SEEN
            for place, text in enumerate(questions[name], 1)
        ]
        return sorted(found, key=lambda each: -each.log_prob)

    def agreement(self, state: DescribedState) -> float:
        """From 0 to 1: the Bhattacharyya coefficient of the situations that are seen and those that are described.

        It is 1 without a photo, and with a topic, since a question about that leans little on the description.
        """
        if state.message is None or state.about:
            return 1.0
        return min(float((self._seen(state.message) * self._described(state)).sqrt().sum()), 1.0)

    @torch.no_grad()
    def _seen(self, message: ImageMessage) -> Tensor:
        def look(_: list[str]) -> dict[str, Tensor]:
            logits = self._model(self._embedder.whole(message.image), return_dict=True).logits
            return {message.key: self._model.shares(logits)}

        return self._known.values([message.key], look)[0]

    @torch.no_grad()
    def _described(self, state: DescribedState) -> Tensor:
        return self._model.shares(self._model.read(", ".join(state.seen))).clamp_min(_LEAST_DESCRIBED)

    @cached_property
    def _embedder(self) -> ObjectEmbedder:
        """The image tower. It is loaded when the first photo comes."""
        model, named = self._model, (self._model.config.image_text_model, self._model.config.image_text_revision)
        return ObjectEmbedder.shared(*named, device=model.device, dtype=self._dtype, **model.hub_options)
