"""Who plays a game, and how the questions are chosen."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from torch import Tensor

from askwell.core.errors import InputError
from askwell.core.limits import MAX_TURNS
from askwell.models.checkpoint import Checkpoint
from askwell.models.recurrent.decoding import DECODERS
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel

MAX_CANDIDATES = 256


@dataclass(frozen=True)
class Strategy:
    """How to play.

    Args:
        decoder: `sampling`, `greedy` or `beam`. It isn't used while planning.
        max_questions: The game ends after this many questions.
        num_candidates: With more than 0, plan: ask the most informative of this many of the Questioner's questions.
        confidence: The game ends once the belief in one object reaches this.
    """

    decoder: str = "greedy"
    max_questions: int = 5
    num_candidates: int = 0
    confidence: float | None = None

    def __post_init__(self) -> None:
        if self.decoder not in DECODERS:
            raise InputError(f"decoder must be one of {', '.join(DECODERS)}, not {self.decoder!r}")
        for name, low, high in [("max_questions", 1, MAX_TURNS), ("num_candidates", 0, MAX_CANDIDATES)]:
            if not isinstance(value := getattr(self, name), int) or not low <= value <= high:
                raise InputError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
        if self.confidence is not None and not (isinstance(self.confidence, int | float) and 0 < self.confidence <= 1):
            raise InputError(f"confidence must be above 0 and at most 1, not {self.confidence!r}")

    def ends(self, turns: int, top_belief: Any) -> Any:
        """Whether a game is over after `turns`, given its highest belief. That is a number, or a tensor of them."""
        return (top_belief >= (self.confidence if turns and self.confidence else math.inf)) | (
            turns >= self.max_questions
        )


@dataclass(frozen=True)
class Players:
    """The three recurrent models of a game, and what turns their tokens into text."""

    questioner: QuestionerModel
    oracle: OracleModel
    guesser: GuesserModel
    decode: Callable[[Tensor], list[str]]

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self:
        """The players of a checkpoint."""
        get = checkpoint.get
        models = get("questioner", QuestionerModel), get("oracle", OracleModel), get("guesser", GuesserModel)
        return cls(*models, checkpoint.processor.decode_questions)

    def strategy(self, **changes: Any) -> Strategy:
        """The strategy in the Questioner's config, with those of `changes` that aren't None."""
        config = self.questioner.config
        own = Strategy("greedy", config.max_questions, config.num_candidates, config.confidence)
        return replace(own, **{name: value for name, value in changes.items() if value is not None})
