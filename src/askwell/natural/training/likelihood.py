"""Train a Questioner to repeat good questions: Im2Seq for the recurrent model, and fine-tuning for an adapter."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from torch import Tensor

from askwell.models.checkpoint import ROOT_MODEL
from askwell.natural.training.generator import GeneratorStage
from askwell.natural.training.learner import Learner
from askwell.natural.training.loading import learner_of, plan_questioner
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings
from askwell.training.task import Logs, Task


class LikelihoodStage(GeneratorStage):
    """Cross-entropy on good questions, for a new Questioner if there is a `config`, else the checkpoint's.

    A config with a `base_model` is an adapter's.
    """

    kind: Literal["likelihood"]
    config: ModelSettings | None = None

    def check(self, plan: Plan) -> None:
        plan_questioner(plan, self.config)
        self.optimizer.check_parts([ROOT_MODEL])

    def perform(self, run: Run) -> dict[str, Any]:
        learner = learner_of(self, run, self.config)
        counts = {"images": len(learner.references), "questions": sum(map(len, learner.references))}
        return fit(_Likelihood(learner, self.criterion), self, run) | counts


class _Likelihood(Task):
    def __init__(self, learner: Learner, criterion: str) -> None:
        super().__init__()
        self.questioner, self.learner, self.criterion = learner.questioner, learner, criterion
        self.train_size, self.validation_size = learner.train_size, learner.validation_size

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        losses, tokens = self.learner.losses(rows)
        return losses.sum() / tokens, {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        return self.learner.evaluate(rows)

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        return self.learner.summarise(outcomes)
