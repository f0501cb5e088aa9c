"""Train the Questioner to repeat people's questions (Im2Seq), and validate it on natural questions."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal

import torch
from pydantic import Field
from torch import Tensor

from askwell.core.tokens import PAD
from askwell.metrics.scoring import TextScorer
from askwell.models.recurrent.decoding import DECODERS
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.likelihood import negative_log_likelihood
from askwell.natural.training.data import Augmentation, QuestionData, Source, examples_of, feature_size
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task


class GeneratorStage(TrainingStage):
    """What both ways of training a natural Questioner can set. An epoch visits each training question once.

    Args:
        criterion: The validation figure that chooses the best weights.
        decoder: How the validation questions are written.
    """

    train: list[Source] = Field(min_length=1)
    valid: list[Source] = Field(default_factory=list)
    augment: Augmentation = Augmentation()
    criterion: Literal["loss", "cider", "bleu"] = "cider"
    decoder: Literal["greedy", "beam"] = "beam"


class LikelihoodStage(GeneratorStage):
    """Cross-entropy on people's questions, for a new Questioner if there is a `config`, else the checkpoint's."""

    kind: Literal["likelihood"]
    config: ModelSettings | None = None

    def check(self, plan: Plan) -> None:
        plan.model("questioner", QuestionerModel, self.config)
        self.optimizer.check_parts(["questioner"])

    def perform(self, run: Run) -> dict[str, Any]:
        task = _Likelihood(self, run)
        return fit(task, self, run) | {"images": len(task.data.examples), "questions": len(task.data)}


class Validation:
    """The loss for each token of people's questions, and the metrics and variety of the Questioner's own."""

    def __init__(self, questioner: QuestionerModel, stage: GeneratorStage, run: Run) -> None:
        examples = examples_of(stage.valid, run)
        self.questioner, self.decoder, self.size = questioner, DECODERS[stage.decoder], len(examples)
        self.data = QuestionData(examples, run)
        self.scorer = cache(lambda count: TextScorer(example.questions for example in examples[:count]))

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        """For each image at `rows`: the Questioner's question, and the loss and the tokens of people's."""
        data, images = self.data, torch.tensor(rows)
        written = self.decoder(self.questioner, self.questioner.start(data.seen(images))).questions
        theirs = torch.isin(data.images, images)
        questions, owners = data.questions[theirs], data.images[theirs]
        costs = (
            negative_log_likelihood(self.questioner, questions, data.seen(owners)).cpu()
            if len(owners)
            else owners.float()
        )
        owned = (images[:, None] == owners).double()
        totals = (owned @ values.double() for values in (costs, (questions != PAD).sum(1)))
        return list(zip(data.processor.decode_questions(written), *(total.tolist() for total in totals), strict=True))

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        """The figures of all outcomes."""
        questions, costs, tokens = zip(*outcomes, strict=True)
        figures = {"loss": sum(costs) / max(sum(tokens), 1), "distinct": len(set(questions)) / len(questions)}
        return figures | {"bleu": 0.0, "cider": 0.0} | self.scorer(len(questions)).monitor(questions, ("bleu", "cider"))


class _Likelihood(Task):
    def __init__(self, stage: LikelihoodStage, run: Run) -> None:
        super().__init__()
        examples = examples_of(stage.train, run)
        self.questioner = run.model("questioner", QuestionerModel, stage.config, **feature_size(examples))
        self.data = QuestionData(examples, run, self.questioner.config.max_question_length)
        self.augment, self.criterion, self.validation = (
            stage.augment,
            stage.criterion,
            Validation(self.questioner, stage, run),
        )
        self.train_size, self.validation_size = len(self.data), self.validation.size

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        questions = self.data.questions[rows]
        scenes = self.augment.scenes(self.data, torch.tensor(rows), self.questioner.concepts_view)
        return negative_log_likelihood(self.questioner, questions, scenes).sum() / int((questions != PAD).sum()), {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        return self.validation.evaluate(rows)

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        return self.validation.summarise(outcomes)
