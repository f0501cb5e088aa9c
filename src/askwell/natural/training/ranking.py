"""The stage that teaches an adapter from grades of its own candidates."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any, Literal, NamedTuple

import torch
from pydantic import NonNegativeFloat, PositiveFloat
from torch import Tensor
from torch.nn.functional import softplus

from askwell.core.errors import InputError
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.loading import has_adapter
from askwell.natural.training.dialogues import Dialogue, DialogueReader, DialogueSources, Step
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task

_MOST_STEPS = 6
"""Of one photo, read together."""


class RankingStage(TrainingStage, DialogueSources):
    """Make the better of any two `graded` candidates the likelier, and go on learning the good questions.

    Likelihood alone never lowers a mistake that the adapter is fond of, and search then finds just those.

    Args:
        weight: Of the ranking loss, beside the cross-entropy of a token of a good question.
        sharpness: Multiplies the difference of two candidates' log-probabilities, to give the logit of their order.
    """

    kind: Literal["ranking"]
    weight: NonNegativeFloat = 2
    sharpness: PositiveFloat = 0.5

    def check(self, plan: Plan) -> None:
        plan.needs(ROOT_MODEL)
        self.optimizer.check_parts([ROOT_MODEL])

    def perform(self, run: Run) -> dict[str, Any]:
        if not has_adapter(run.checkpoint):
            raise InputError(f"stage {run.stage}: only an adapter learns from graded candidates")
        reader = DialogueReader(self, run)
        train, valid = (list(_by_photo(each)) for each in (reader.training([]), reader.validation([])))
        if not train:
            raise InputError(f"stage {run.stage}: its conversations hold no graded candidate")
        task = _Ranking(run.model(ROOT_MODEL, AdapterQuestionerModel, None), train, valid, self)
        return fit(task, self, run) | {"candidates": sum(len(step.graded) for each in train for step in each)}


def ranking_loss(log_probs: Tensor, grades: Tensor, sharpness: float) -> Tensor:
    """The mean logistic loss of all pairs of one list, each weighted by how much better its first is."""
    gaps = (grades[:, None] - grades).clamp_min(0)
    return (gaps * softplus(sharpness * (log_probs - log_probs[:, None]))).sum() / gaps.sum().clamp_min(1)


class _Scored(NamedTuple):
    """The `log_probs` and `grades` of a step's graded candidates, and -log p of each token of its good questions."""

    log_probs: Tensor
    grades: Tensor
    good_tokens: Tensor


class _Ranking(Task):
    criterion = "grade"

    def __init__(
        self, questioner: AdapterQuestionerModel, train: list[Dialogue], valid: list[Dialogue], stage: RankingStage
    ) -> None:
        super().__init__()
        self.questioner, self._train, self._valid, self._stage = questioner, train, valid, stage
        self.train_size, self.validation_size = len(train), len(valid)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        scored = list(self._scored([self._train[row] for row in rows]))
        order = torch.stack([ranking_loss(x.log_probs, x.grades, self._stage.sharpness) for x in scored]).mean()
        tokens = torch.cat([x.good_tokens for x in scored])
        likelihood = tokens.sum() / max(len(tokens), 1)
        return likelihood + self._stage.weight * order, {"order": order, "likelihood": likelihood}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        """For each dialogue, the mean grade of its steps' likeliest candidates."""
        scored = (self._scored([self._valid[row]]) for row in rows)
        return [{"grade": torch.stack([x.grades[x.log_probs.argmax()] for x in each]).mean().item()} for each in scored]

    def _scored(self, dialogues: Sequence[Dialogue]) -> Iterator[_Scored]:
        turns = self.questioner.config.remembered_turns
        groups = [[(step.state.prompt(turns), text) for step in each for text in _texts(step)] for each in dialogues]
        remaining = iter(self.questioner.token_losses(groups))
        for step in (step for each in dialogues for step in each):
            losses, count = list(islice(remaining, len(_texts(step)))), len(step.graded)
            log_probs = -torch.stack([each.sum() for each in losses[:count]])
            good = [each for each, x in zip(losses, step.graded, strict=False) if x.grade == 1] + losses[count:]
            grades = log_probs.new_tensor([x.grade for x in step.graded])
            yield _Scored(log_probs, grades, torch.cat([log_probs[:0], *good]))


def _texts(step: Step) -> list[str]:
    return [*(each.question for each in step.graded), *step.questions]


def _by_photo(dialogues: Sequence[Dialogue]) -> Iterator[Dialogue]:
    """The graded steps. Those of one conversation come from several lines, and are joined to share their prompts."""
    graded = sorted((step for each in dialogues for step in each if step.graded), key=lambda step: step.state.seen)
    for _, steps in groupby(graded, lambda step: step.state.seen):
        while some := list(islice(steps, _MOST_STEPS)):
            yield some
