"""Train a judge that reads text: of sense and fit, the screen, or D2 for an adapter."""

import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

import numpy as np
import torch
from pydantic import Field, NonNegativeInt, PositiveInt
from torch import Tensor
from transformers import AutoConfig

from askwell.core.errors import InputError
from askwell.models.building import build_config
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.frozen.hub_model import loading, pinned
from askwell.models.frozen.text_encoder import TextEncoder
from askwell.models.pretrained.natural.judge import TextJudgeModel, texts_in
from askwell.models.pretrained.natural.prompts import DescribedState
from askwell.natural.judge_ranker import text_judges
from askwell.natural.judges import FIT, auc
from askwell.natural.loading import has_adapter
from askwell.natural.training.data import Source
from askwell.natural.training.dialogues import Dialogue, DialogueReader, DialogueSources, Step
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task

_NEIGHBOURS = 20
_LONG_WORD = re.compile(r"[^\W\d]{4,}")
_DETERMINED = re.compile(r"(?<=\bthe )[a-z]{3,}\b|(?<=\bthat )[a-z]{3,}\b|(?<=\bthis )[a-z]{3,}\b")


class Verdict(NamedTuple):
    """What a judge should say of a question in a state, from 0 to 1, and the `kind` of example that this is."""

    question: str
    state: DescribedState
    label: float
    kind: str


class JudgeStage(TrainingStage, DialogueSources):
    """Train a judge to like its sources' questions, and to give their `graded` candidates their grades.

    Args:
        role: The subfolder of the checkpoint, and the name of the reward.
        config: Null goes on with the checkpoint's judge.
        misfits: For each good question, so many that it learns to refuse: questions from a look-alike photo or
            conversation that name something absent here, and the question itself with one noun swapped.
        graded_repeat: How often each graded candidate comes in an epoch.
    """

    kind: Literal["judge"]
    role: str = Field(FIT, pattern=r"^\w+$")
    config: ModelSettings | None = ModelSettings()
    train: list[Source] = Field(default_factory=list)
    valid: list[Source] = Field(default_factory=list)
    misfits: NonNegativeInt = 0
    graded_repeat: PositiveInt = 1

    def check(self, plan: Plan) -> None:
        plan.needs(ROOT_MODEL)
        plan.model(self.role, TextJudgeModel, self.config)
        self.optimizer.check_parts(["judge"])

    def perform(self, run: Run) -> dict[str, Any]:
        if not has_adapter(run.checkpoint):
            raise InputError(f"stage {run.stage}: a judge of text needs an adapter; use a static_discriminator stage")
        judge, reader = text_judge(self.role, self.config, run), DialogueReader(self, run)
        train = self._verdicts(reader.training(self.train), self.graded_repeat, judge, run)
        valid = self._verdicts(reader.validation(self.valid), 1, judge, run)
        return fit(Judging(judge, train, valid, run), self, run) | {"examples": len(train)}

    def _verdicts(self, dialogues: Sequence[Dialogue], repeat: int, judge: TextJudgeModel, run: Run) -> list[Verdict]:
        steps, random = [step for dialogue in dialogues for step in dialogue], Random(run.seed_for("misfits"))
        graded = [Verdict(x.question, step.state, x.grade, "graded") for step in steps for x in step.graded]
        with run.accelerator.autocast():
            wrong = list(misfits([step for step in steps if step.questions], self.misfits, judge.encoder, random))
        return [*liked(steps), *graded * repeat, *wrong]


def text_judge(role: str, config: ModelSettings | None, run: Run) -> TextJudgeModel:
    """A new judge, sized for its encoder, if there is a `config`; and else the checkpoint's."""
    derived: dict[str, Any] = {}
    if config is not None:
        wanted = build_config(TextJudgeModel, config.read())
        with loading(wanted.encoder, TextEncoder.kind):
            revision = pinned(wanted.encoder, wanted.encoder_revision)
            size = AutoConfig.from_pretrained(wanted.encoder, revision=revision, trust_remote_code=False).hidden_size
        size = run.checkpoint.models[ROOT_MODEL].config.state_size if wanted.base_layers else size
        derived = {"encoder_revision": revision, "feature_size": size}
    run.model(role, TextJudgeModel, config, **derived)
    return text_judges(run.checkpoint)[role]


def liked(steps: Sequence[Step]) -> list[Verdict]:
    """Every good question of the `steps`."""
    return [Verdict(text, step.state, 1, "good") for step in steps for text in step.questions]


def misfits(steps: Sequence[Step], count: int, encoder: TextEncoder, random: Random) -> Iterator[Verdict]:
    """Up to `count` questions for each good one that come close to fitting its state, and don't."""
    if not count or len(steps) < 2:
        return
    told = [" ".join(text for _, text in texts_in(step.state)).lower() for step in steps]
    subjects = encoder.meanings([texts_in(step.state)[-1][1] for step in steps])
    nearest = torch.cat(
        [(some @ subjects.T).topk(min(_NEIGHBOURS, len(steps))).indices for some in subjects.split(512)]
    )
    for step, here, near in zip(steps, told, nearest.tolist(), strict=True):
        others = [
            (text, told[row])
            for row in near
            if steps[row].state.seen != step.state.seen
            for text in steps[row].questions
        ]
        absent = [(text, words) for text, there in others if (words := _copied(text, there, here))]
        for question in list(step.questions) * count if absent else ():
            other, words = random.choice(absent)
            nouns = [word for word in _DETERMINED.findall(question) if word in here]
            swaps = [word for word in _DETERMINED.findall(other) if word in words]
            if nouns and swaps and random.random() < 0.5:
                yield Verdict(question.replace(nouns[-1], swaps[0]), step.state, 0, "swapped")
            else:
                yield Verdict(other, step.state, 0, "look_alike")


def _copied(question: str, there: str, here: str) -> list[str]:
    """The words that `question` took from its own prompt, `there`, and that the prompt `here` lacks."""
    words = _LONG_WORD.findall(question.partition(" ")[2].lower())
    return [word for word in words if word in there and word.removesuffix("s") not in here]


class Judging(Task):
    """Cross-entropy against the labels. Validation also gives the AUC of good questions against each other kind."""

    criterion = "loss"

    def __init__(self, judge: TextJudgeModel, train: list[Verdict], valid: list[Verdict], run: Run) -> None:
        super().__init__()
        self.judge, self.examples, self.held_out = judge, train, valid
        self.train_size, self.validation_size = len(train), len(valid)
        with run.accelerator.autocast():
            judge.read_ahead([x.question for x in (*train, *valid)], [x.state for x in (*train, *valid)])

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        questions, states, labels, _ = zip(*(self.examples[row] for row in rows), strict=True)
        inputs = self.judge.inputs(questions, states)
        return self.judge(**inputs, labels=torch.tensor(labels, device=self.judge.device)).loss, {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        questions, states, labels, kinds = zip(*(self.held_out[row] for row in rows), strict=True)
        return list(zip(self.judge.judge(questions, states).tolist(), labels, kinds, strict=True))

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        shares, labels, kinds = (np.array(column) for column in zip(*outcomes, strict=True))
        shares = shares.clip(1e-6, 1 - 1e-6)
        figures = {"loss": float(-(labels * np.log(shares) + (1 - labels) * np.log1p(-shares)).mean())}
        for kind in np.unique(kinds[labels == 0]):
            good = shares[(labels == 1) & np.isin(kinds, [kind] if kind == "graded" else ["good"])]
            figures |= {f"auc/{kind}": auc(good, shares[(labels == 0) & (kinds == kind)])} if len(good) else {}
        return figures
