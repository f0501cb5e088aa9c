"""What both ways of training a natural Questioner can set, and how both report on validation."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from askwell.metrics.scoring import TextScorer
from askwell.natural.training.data import Augmentation, Source
from askwell.natural.training.dialogues import DialogueSources
from askwell.training.stage import TrainingStage


class GeneratorStage(TrainingStage, DialogueSources):
    """An epoch visits each training example once.

    Args:
        augment: For the recurrent Questioner.
        criterion: The validation figure that chooses the best weights.
        decoder: How the recurrent Questioner writes its validation questions. An adapter's are greedy.
    """

    train: list[Source] = Field(default_factory=list)
    valid: list[Source] = Field(default_factory=list)
    augment: Augmentation = Augmentation()
    criterion: Literal["loss", "cider", "bleu"] = "cider"
    decoder: Literal["greedy", "beam"] = "beam"

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not (self.train or self.conversations or self.alone):
            raise ValueError("give train, conversations or alone")
        return self


def validation_figures(outcomes: Sequence[tuple[str, float, float]], scorer: TextScorer) -> dict[str, float]:
    """The loss for each token of people's questions, and the variety and metrics of the Questioner's own.

    Each image's outcome is the Questioner's question, and the loss and the number of tokens of people's.
    """
    questions, costs, tokens = zip(*outcomes, strict=True)
    figures = {"loss": sum(costs) / max(sum(tokens), 1), "distinct": len(set(questions)) / len(questions)}
    return figures | {"bleu": 0.0, "cider": 0.0} | scorer.monitor(questions, ("bleu", "cider"))
