"""Train the static discriminator, D2, to tell natural questions from descriptive ones."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Literal

import torch
from pydantic import Field, PositiveInt
from torch import Tensor

from askwell.core.errors import InputError
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.recurrent.discriminator.modeling import StaticDiscriminatorModel
from askwell.natural.examples import Example
from askwell.natural.judges import STATIC, auc
from askwell.natural.loading import has_adapter
from askwell.natural.retrieval import nearest
from askwell.natural.training.data import QuestionData, Source, examples_of, feature_size
from askwell.natural.training.dialogues import Dialogue, DialogueReader, DialogueSources, Step
from askwell.natural.training.judge import Judging, Verdict, liked, text_judge
from askwell.natural.training.loading import plan_judge
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings, Share
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of

_HELD_OUT_EVERY = 5
_BLIND_EVERY = 4


class StaticStage(TrainingStage, DialogueSources):
    """Train D2 with focal loss. An epoch visits each natural question once.

    Each natural question is set against a descriptive one about a similar image, and both are shown with the natural
    question's image. So the two classes have the very same images, and only the question can tell them apart.
    Beside an adapter, D2 is a judge of text, and an image is its description.

    Args:
        train: The natural questions. `valid` has the held-out ones.
        descriptive: The other class. With `valid`, every fifth of its images is held out.
        neighbours: From how many similar images a descriptive question is drawn.
        mismatched: The share of the negatives that are natural questions about other images, which teaches relevance.
        role: The subfolder of the checkpoint, and the name of the reward.
    """

    kind: Literal["static_discriminator"]
    config: ModelSettings | None = None
    train: list[Source] = Field(default_factory=list)
    valid: list[Source] = Field(default_factory=list)
    descriptive: list[Source] = Field(min_length=1)
    neighbours: PositiveInt = 20
    mismatched: Share = 0
    role: str = Field(STATIC, pattern=r"^\w+_discriminator$")

    def check(self, plan: Plan) -> None:
        plan_judge(plan, self.role, (StaticDiscriminatorModel, TextJudgeModel), self.config)
        self.optimizer.check_parts(["discriminator", "judge"])

    def perform(self, run: Run) -> dict[str, Any]:
        task = _text_task(self, run) if has_adapter(run.checkpoint) else _NaturalOrDescriptive(self, run)
        return fit(task, self, run)


def _text_task(stage: StaticStage, run: Run) -> Task:
    judge, reader = text_judge(stage.role, stage.config, run), DialogueReader(stage, run)
    others, random = (
        [step for dialogue in reader.questions(stage.descriptive) for step in dialogue],
        Random(run.seed_for()),
    )

    def verdicts(dialogues: Sequence[Dialogue], pool: Sequence[Step]) -> list[Verdict]:
        if not (natural := liked([step for dialogue in dialogues for step in dialogue])):
            return []
        if not (texts := [text for step in pool for text in step.questions]):
            raise InputError(f"stage {run.stage} needs descriptive questions about at least two images")
        with run.accelerator.autocast():
            keys, photos = map(judge.encoder.meanings, (texts, [", ".join(x.state.seen) for x in natural]))
        near = torch.cat(
            [(some @ keys.T).topk(min(stage.neighbours, len(texts))).indices for some in photos.split(512)]
        )
        return natural + [
            x._replace(question=random.choice(natural).question, label=0, kind="mismatched")
            if random.random() < stage.mismatched
            else x._replace(question=texts[random.choice(rows)], label=0, kind="descriptive")
            for x, rows in zip(natural, near.tolist(), strict=True)
        ]

    if valid := verdicts(reader.validation(stage.valid), others[::_HELD_OUT_EVERY]):
        del others[::_HELD_OUT_EVERY]
    return Judging(judge, verdicts(reader.training(stage.train), others), valid, run)


class _Pairs:
    """Natural questions, and for each of their images the descriptive questions of similar ones."""

    def __init__(self, natural: Sequence[Example], descriptive: Sequence[Example], neighbours: int, run: Run) -> None:
        self.natural = QuestionData(natural, run, known_only=True)
        others = QuestionData(descriptive, run, known_only=True)
        if not len(others):
            raise InputError(f"stage {run.stage} needs descriptive questions about at least two images")
        images, self.counts = others.images.unique_consecutive(return_counts=True)
        self.questions, self.starts = others.questions, self.counts.cumsum(0) - self.counts
        pool = [descriptive[image].scene for image in images.tolist()]
        cosines, near = nearest([example.scene for example in natural], pool, neighbours)
        self.near = near.where(cosines > 0, torch.randint_like(near, len(pool)))

    def draw(self, rows: list[int]) -> tuple[Tensor, Tensor]:
        """The natural questions at `rows` and a descriptive one for each, [2, B, L], and their images [B]."""
        images = self.natural.images[rows]
        other = self.near[images, torch.randint_like(images, self.near.shape[1])]
        descriptive = self.questions[self.starts[other] + (torch.rand(len(rows)) * self.counts[other]).long()]
        both = torch.nn.utils.rnn.pad_sequence([self.natural.questions[rows].T, descriptive.T], batch_first=True)
        return both.mT.to(self.natural.device), images


class _NaturalOrDescriptive(Task):
    """Some steps hide the image, so that the model can be asked without one."""

    criterion = "auc"

    def __init__(self, stage: StaticStage, run: Run) -> None:
        super().__init__()
        train, valid, others = (examples_of(part, run) for part in (stage.train, stage.valid, stage.descriptive))
        self.discriminator = run.model(stage.role, StaticDiscriminatorModel, stage.config, **feature_size(train))
        self.mismatched, self.validation_size = stage.mismatched, 0
        if valid:
            self.valid = _Pairs(valid, others[::_HELD_OUT_EVERY], stage.neighbours, run)
            self.validation_size = len(self.valid.natural)
            del others[::_HELD_OUT_EVERY]
        self.pairs = _Pairs(train, others, stage.neighbours, run)
        self.train_size = len(self.pairs.natural)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        (natural, others), images = self.pairs.draw(rows)
        labels = natural.new_tensor([1, 0]).repeat_interleave(len(rows))
        if step % _BLIND_EVERY == _BLIND_EVERY - 1:
            return self.discriminator(torch.cat([natural, others]), labels=labels).loss, {}
        swapped = (torch.rand(len(rows)) < self.mismatched) & (images != images.roll(1))
        questions = torch.cat([natural, natural.roll(1, 0).where(swapped[:, None].to(natural.device), others)])
        return self.discriminator(questions, **vars(self.pairs.natural.seen(images.repeat(2))), labels=labels).loss, {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        (natural, others), images = self.valid.draw(rows)
        seen, judge = vars(self.valid.natural.seen(images)), self.discriminator
        return outcomes_of(
            natural=judge(natural, **seen).logits,
            descriptive=judge(others, **seen).logits,
            mismatched=judge(natural.roll(len(rows) // 2, 0), **seen).logits,
            blind_natural=judge(natural).logits,
            blind_descriptive=judge(others).logits,
        )

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        logits = {name: [outcome[name] for outcome in outcomes] for name in outcomes[0]}
        return {
            "auc": auc(logits["natural"], logits["descriptive"]),
            "auc_without_image": auc(logits["blind_natural"], logits["blind_descriptive"]),
            "auc_of_relevance": auc(logits["natural"], logits["mismatched"]),
        }
