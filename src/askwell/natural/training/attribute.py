"""Train a discriminator of any attribute, from a file of labelled questions."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from pydantic import PositiveInt
from torch import Tensor

from askwell.core.errors import InputError
from askwell.data.labelled import read_labelled
from askwell.data.report import Report
from askwell.models.recurrent.discriminator.modeling import StaticDiscriminatorModel
from askwell.natural.judges import auc
from askwell.training.loop import fit
from askwell.training.run import Run
from askwell.training.settings import ModelSettings, OptimizerSettings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of

_HELD_OUT_EVERY = 5


class LabelledTraining(TrainingStage):
    """How a discriminator learns from a labelled file. Every fifth row of each class is held out."""

    steps: PositiveInt | None = 300
    validate_every: PositiveInt = 50
    optimizer: OptimizerSettings = OptimizerSettings(learning_rate=3e-3, weight_decay=0)
    config: ModelSettings = ModelSettings(changes={"views": []})

    def learn(self, path: Path, role: str, run: Run) -> dict[str, Any]:
        """Add a discriminator of the attribute in `path` to the checkpoint."""
        return fit(_Labelled(run.model(role, StaticDiscriminatorModel, self.config), path, run), self, run)


class _Labelled(Task):
    criterion = "loss"

    def __init__(self, discriminator: StaticDiscriminatorModel, path: Path, run: Run) -> None:
        super().__init__()
        texts, labels = _examples_in(path)
        self.discriminator, device = discriminator, run.accelerator.device
        self.questions = run.checkpoint.processor.encode_questions(texts).to(device)
        self.labels = torch.tensor(labels, device=device)
        place_in_class = self.labels.cumsum(0).where(self.labels == 1, (1 - self.labels).cumsum(0))
        held_out = place_in_class % _HELD_OUT_EVERY == 0
        self.train_rows = (~held_out).nonzero()[:, 0]
        self.valid_rows = held_out.nonzero()[:, 0][place_in_class[held_out].argsort(stable=True)]
        self.train_size, self.validation_size = len(self.train_rows), len(self.valid_rows)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        chosen = self.train_rows[rows]
        return self.discriminator(self.questions[chosen], labels=self.labels[chosen]).loss, {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        chosen = self.valid_rows[rows]
        logits, labels = self.discriminator(self.questions[chosen]).logits, self.labels[chosen]
        return outcomes_of(logit=logits, label=labels, loss=-torch.nn.functional.logsigmoid(logits * (2 * labels - 1)))

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        positives, negatives = ([x["logit"] for x in outcomes if x["label"] == label] for label in (1, 0))
        return {"loss": super().summarise(outcomes)["loss"], "auc": auc(positives, negatives)}


def _examples_in(path: Path) -> tuple[list[str], list[int]]:
    """The questions, without commas as the Questioner writes them, and their labels."""
    report = Report(format="labelled-questions")
    labelled = read_labelled(path, report)
    report.log(path)
    labels = [label for _, label in labelled]
    if min(labels.count(0), labels.count(1)) < _HELD_OUT_EVERY:
        raise InputError(f"{path}: needs at least {_HELD_OUT_EVERY} questions with each of the labels 1 and 0")
    return [question.replace(",", " ") for question, _ in labelled], labels
