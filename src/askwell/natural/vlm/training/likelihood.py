"""Supervised training of the adapter."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from torch import Tensor

from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.pretrained.natural.language_model import describe_base
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.vlm.training.lessons import Lesson
from askwell.natural.vlm.training.stage import LessonStage, begin, plan_model, settings_of
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings
from askwell.training.task import Logs, Task

_VALIDATED_AT_ONCE = 12


class VlmLikelihoodStage(LessonStage):
    """Raise the likelihood of the lessons' questions. With a `config`, a new adapter; without, the one so far."""

    kind: Literal["vlm_likelihood"]
    config: ModelSettings | None = None

    def check(self, plan: Plan) -> None:
        if config := plan_model(plan, ROOT_MODEL, AdapterQuestionerModel, self.config):
            describe_base(config.base_model, config.base_revision, config.layers)
        self.optimizer.check_parts([ROOT_MODEL])
        super().check(plan)

    def perform(self, run: Run) -> dict[str, Any]:
        begin(run)
        derived = {}
        if self.config is not None:
            wanted = settings_of(AdapterQuestionerModel, self.config)
            derived = describe_base(wanted.base_model, wanted.base_revision, wanted.layers)
        questioner = run.model(ROOT_MODEL, AdapterQuestionerModel, self.config, **derived)
        train, valid = self.lessons(run, questioner.config.sees_images)
        counts = {"lessons": len(train), "questions": sum(len(lesson.questions) for lesson in train)}
        return fit(_Likelihood(questioner, train, valid), self, run) | counts


def token_losses(questioner: AdapterQuestionerModel, lessons: Sequence[Lesson]) -> Tensor:
    """-log p of each token of the lessons' questions."""
    return questioner.token_losses([(lesson.prompt, lesson.questions) for lesson in lessons])


class _Likelihood(Task):
    criterion = "loss"

    def __init__(self, questioner: AdapterQuestionerModel, train: list[Lesson], valid: list[Lesson]) -> None:
        super().__init__()
        self.questioner, self.lessons, self.held_out = questioner, train, valid
        self.train_size, self.validation_size = len(train), len(valid)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        losses = token_losses(self.questioner, [self.lessons[row] for row in rows])
        return losses.mean(), {"tokens": len(losses)}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        outcomes = []
        for start in range(0, len(rows), _VALIDATED_AT_ONCE):
            lessons = [self.held_out[row] for row in rows[start : start + _VALIDATED_AT_ONCE]]
            losses = token_losses(self.questioner, lessons)
            outcomes += [(float(losses.sum()) / len(lessons), len(losses) / len(lessons))] * len(lessons)
        return outcomes

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        return {"loss": sum(loss for loss, _ in outcomes) / sum(tokens for _, tokens in outcomes)}
