"""The Guesser as a `PreTrainedModel`."""

from dataclasses import dataclass

import torch
from torch import Tensor
from transformers.utils import ModelOutput, can_return_tuple

from askwell.core.batches import Batch, SceneBatch
from askwell.core.tokens import NO_ANSWER
from askwell.models.recurrent.base import RecurrentModel
from askwell.models.recurrent.guesser.configuration import GuesserConfig
from askwell.models.recurrent.guesser.trackers import BayesTracker, FlatTracker

_WIDEST_GAP = 40.0
"""No object's logit falls further than this behind the best, so no belief is ever zero."""


@dataclass
class GuesserOutput(ModelOutput):
    """`logits` [B, N] after the whole dialogue, and `beliefs` [B, J + 1, N] before each turn and at the end."""

    loss: Tensor | None = None
    logits: Tensor | None = None
    beliefs: Tensor | None = None


@dataclass
class GuesserState(Batch):
    """What is carried from turn to turn."""

    tracked: Batch
    object_mask: Tensor  # [B, N]


class GuesserModel(RecurrentModel):
    """Says how likely each object is to be the target, given the dialogue."""

    config: GuesserConfig
    main_input_name = "questions"

    def __init__(self, config: GuesserConfig) -> None:
        super().__init__(config)
        self.tracker = FlatTracker(config) if config.tracker == "flat" else BayesTracker(config)
        self.post_init()

    @can_return_tuple
    def forward(
        self,
        questions: Tensor,
        answers: Tensor,
        categories: Tensor,
        spatial: Tensor,
        object_mask: Tensor,
        features: Tensor | None = None,
        labels: Tensor | None = None,
    ) -> GuesserOutput:
        """Follow the dialogues of `processor.encode_dialogues`: `questions` [B, J, L] and `answers` [B, J].

        The scene arguments are the fields of `processor.encode_scenes`; `features` is not used. With the targets as
        `labels` [B], the loss is the mean cross-entropy after every turn, since the progressive reward reads prefixes.
        """
        _, logits = self.update(self.start(SceneBatch(categories, spatial, object_mask)), questions, answers)
        beliefs = torch.cat([uniform_belief(object_mask)[:, None], beliefs_of(logits)], dim=1)
        count = (answers != NO_ANSWER).sum().clamp_min(1)
        loss = None if labels is None else turn_losses(beliefs, labels, answers).sum() / count
        return GuesserOutput(loss=loss, logits=logits[:, -1], beliefs=beliefs)

    def start(self, scenes: SceneBatch) -> GuesserState:
        """The state before any question, in which the belief is uniform."""
        return GuesserState(self.tracker.start(scenes), scenes.object_mask)

    def update(self, state: GuesserState, questions: Tensor, answers: Tensor) -> tuple[GuesserState, Tensor]:
        """Take in J more turns. Returns the new state and the logits [B, J, N] after each; padding gets -inf."""
        tracked, logits = self.tracker(state.tracked, questions, answers)
        return GuesserState(tracked, state.object_mask), logits.masked_fill(~state.object_mask[:, None], -torch.inf)


def turn_losses(beliefs: Tensor, targets: Tensor, answers: Tensor) -> Tensor:
    """-log b_j(target) [B, J] after each answered turn, from `beliefs` [B, J + 1, N]."""
    return -beliefs[:, 1:].take_along_dim(targets[:, None, None], dim=2)[..., 0].log() * (answers != NO_ANSWER)


def uniform_belief(object_mask: Tensor) -> Tensor:
    """[B, N]: the same probability for each real object."""
    return object_mask / object_mask.sum(-1, keepdim=True)


def beliefs_of(logits: Tensor) -> Tensor:
    """The softmax of the Guesser's logits, in which only padding is zero."""
    floor = logits.amax(-1, keepdim=True) - _WIDEST_GAP
    return torch.where(logits.isinf(), logits, logits.maximum(floor)).softmax(-1)
