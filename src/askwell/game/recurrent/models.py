"""The three recurrent models of a checkpoint."""

from dataclasses import dataclass
from typing import Any, Self

from askwell.game.state import Strategy
from askwell.models.checkpoint import Checkpoint
from askwell.models.processor import AskwellProcessor
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel


@dataclass(frozen=True)
class RecurrentModels:
    """They share the `processor`'s token ids."""

    questioner: QuestionerModel
    oracle: OracleModel
    guesser: GuesserModel
    processor: AskwellProcessor

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self:
        """Those of a checkpoint."""
        get = checkpoint.get
        models = get("questioner", QuestionerModel), get("oracle", OracleModel), get("guesser", GuesserModel)
        return cls(*models, checkpoint.processor)

    def strategy(self, **changes: Any) -> Strategy:
        """The strategy in the Questioner's config, with those of `changes` that aren't None."""
        return Strategy.stored_in(self.questioner.config).changed(**changes)
