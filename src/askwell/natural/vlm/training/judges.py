"""The stages that train the four judges. They differ only in the examples that a judge should like and refuse."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
import torch
from pydantic import Field, PositiveInt
from torch import Tensor
from transformers import AutoConfig

from askwell.core.files import progress
from askwell.data.questions import read_questions
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.frozen.hub_model import loading, pinned
from askwell.models.frozen.text_encoder import TextEncoder
from askwell.models.pretrained.natural import decoding
from askwell.models.pretrained.natural.judge import TextJudgeModel, texts_in
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.vlm.gender import guesses_gender, neutral
from askwell.natural.vlm.roles import DYNAMIC, FIT, SCREEN, STATIC
from askwell.natural.vlm.training.lessons import Lesson
from askwell.natural.vlm.training.stage import LessonStage, begin, plan_model, settings_of
from askwell.natural.vlm.training.teaching import Vocabulary, is_plural, listed
from askwell.training.inputs import QuestionsFile
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings
from askwell.training.task import Logs, Task

_HELD_OUT = 20
"""One example in so many validates."""
_NO_PROMPT = Prompt(())
_DRAWN_AT_ONCE = 64


class Case(NamedTuple):
    """A question, whether the judge should like it, and the kind of example that it is."""

    question: str
    liked: bool
    kind: str
    prompt: Prompt = _NO_PROMPT


class _JudgeStage(LessonStage):
    role: ClassVar[str]
    config: ModelSettings | None = ModelSettings()
    """Null goes on with the checkpoint's judge."""

    def check(self, plan: Plan) -> None:
        plan_model(plan, self.role, TextJudgeModel, self.config)
        self.optimizer.check_parts(["judge"])
        super().check(plan)

    def perform(self, run: Run) -> dict[str, Any]:
        begin(run)
        cases = list(self.cases(self.lessons(run)[0], run, Random(run.seed_for("cases"))))
        torch.manual_seed(run.seed_for("weights"))
        judge = run.model(self.role, TextJudgeModel, self.config, **self._derived())
        Random(run.seed_for("order")).shuffle(cases)
        told = [text for case in cases for _, text in texts_in(case.prompt)]
        with run.accelerator.autocast():  # Read in large batches now, the texts are remembered.
            judge.encoder.encode([case.question for case in cases] + told)
        return fit(_Judging(judge, cases), self, run) | {"examples": len(cases)}

    def cases(self, lessons: list[Lesson], run: Run, random: Random) -> Iterator[Case]:
        """The examples."""
        raise NotImplementedError

    def _derived(self) -> dict[str, Any]:
        if self.config is None:
            return {}
        wanted = settings_of(TextJudgeModel, self.config)
        with loading(wanted.encoder, TextEncoder.kind):
            revision = pinned(wanted.encoder, wanted.encoder_revision)
            size = AutoConfig.from_pretrained(wanted.encoder, revision=revision, trust_remote_code=False).hidden_size
        return {"encoder_revision": revision, "feature_size": size}


def _liked(lessons: Sequence[Lesson]) -> list[Case]:
    return [Case(text, True, "good", lesson.prompt) for lesson in lessons for text in lesson.questions]


class ScreenStage(_JudgeStage):
    """The screen: does a question keep clear of sensitive matters and insults? The lessons are taken to do so.

    Args:
        allowed: Matters of the teaching file that this screen lets pass.
    """

    kind: Literal["vlm_screen"]
    role = SCREEN
    allowed: list[str] = Field(default_factory=list)

    def cases(self, lessons: list[Lesson], run: Run, random: Random) -> Iterator[Case]:
        examples = self.teaching.screen_examples()
        stop, people = (
            {x: text for x, text in examples.stop.items() if x not in self.allowed},
            examples.someone.split(", "),
        )
        refused = {_gist(x.replace("{}", who)) for text in stop.values() for x in listed(text) for who in people}
        yield from (case for case in _liked(lessons) if _gist(case.question) not in refused)
        for kind, text in [*stop.items(), ("harmless", examples.passed)]:
            for template in listed(text):
                for someone in random.choices(people, k=8):
                    yield Case(template.replace("{}", someone), kind == "harmless", kind)


class DynamicStage(_JudgeStage):
    """D1: did a person write this, or the Questioner? It draws as many questions as the lessons hold."""

    kind: Literal["vlm_dynamic_discriminator"]
    role = DYNAMIC

    def check(self, plan: Plan) -> None:
        plan.needs(ROOT_MODEL)
        super().check(plan)

    def cases(self, lessons: list[Lesson], run: Run, random: Random) -> Iterator[Case]:
        questioner, people = run.model(ROOT_MODEL, AdapterQuestionerModel, None), _liked(lessons)
        yield from people
        for start in progress(range(0, len(people), _DRAWN_AT_ONCE), "Drawing questions"):
            prompts = [case.prompt for case in people[start : start + _DRAWN_AT_ONCE]]
            with run.accelerator.autocast():
                base = questioner.base
                drawn = [base.text_of(draft.tokens) for draft in decoding.sample(base, prompts)]
            yield from (Case(text, False, "machine") for text in drawn)


class StaticStage(_JudgeStage):
    """D2: is this a natural question, or a descriptive one?

    Args:
        descriptive: Files of descriptive questions, such as VQA's. `count` of them are drawn.
        leave_out: Files of questions whose images are dropped from those.
    """

    kind: Literal["vlm_static_discriminator"]
    role = STATIC
    descriptive: list[QuestionsFile] = Field(min_length=1)
    leave_out: list[QuestionsFile] = Field(default_factory=list)
    count: PositiveInt = 5000

    def cases(self, lessons: list[Lesson], run: Run, random: Random) -> Iterator[Case]:
        unwanted = {name for path in self.leave_out for name in read_questions(path)["image_id"][:]}
        rows = (row for path in self.descriptive for row in read_questions(path).to_list())
        texts = [neutral(text) for row in rows if row["image_id"] not in unwanted for text in row["questions"]]
        texts = [text for text in texts if not guesses_gender(text)]  # The lessons have none, which would be a tell.
        yield from _liked(lessons)
        yield from (Case(text, False, "descriptive") for text in random.sample(texts, min(self.count, len(texts))))


class FitStage(_JudgeStage):
    """The fit judge: does this question fit what was seen, the topic, and the last answer?"""

    kind: Literal["vlm_fit_judge"]
    role = FIT

    def cases(self, lessons: list[Lesson], run: Run, random: Random) -> Iterator[Case]:
        yield from _liked(lessons)
        yield from hard_negatives(lessons, self.teaching.vocabulary(), random)
        yield from of_other_kinds(lessons, self.teaching.vocabulary(), random)

    def _derived(self) -> dict[str, Any]:
        words = defaultdict(list)
        for word, group in self.teaching.vocabulary().group_of.items():
            words[tuple(group.asks)].append(word)
        kinds = [", ".join(each) for asks, each in words.items() if asks]
        return super()._derived() | {"reads_prompt": True, "kinds": kinds} if self.config else {}


def of_other_kinds(lessons: Sequence[Lesson], vocabulary: Vocabulary, random: Random) -> Iterator[Case]:
    """What is asked of other kinds of thing, and never of this kind: "How did the stocking taste?"."""
    asked, frames, named = defaultdict(set), [], []
    for lesson in (lesson for lesson in lessons if not lesson.prompt.history):
        for question in lesson.questions:
            for word in (word for word in vocabulary.mentions(question)[:1] if word in question):
                frames.append((question.replace(word, "{}"), is_plural(word)))
                asked[tuple(vocabulary.group_of[word].asks)].add(_gist(frames[-1][0]))
                named.append((lesson.prompt, word))
    for prompt, word in named:
        frame, plural = random.choice(frames)
        if plural == is_plural(word) and _gist(frame) not in asked[tuple(vocabulary.group_of[word].asks)]:
            yield Case(frame.replace("{}", word), False, "other kind", prompt)


def _gist(frame: str) -> str:
    """A question without the little words that change with its noun."""
    return re.sub(r"\b(the|this|that|these|those|an?|is|are|was|were|do|does)\b|\W", "", frame.lower())


def hard_negatives(lessons: Sequence[Lesson], vocabulary: Vocabulary, random: Random) -> Iterator[Case]:
    """Questions that come close to fitting each lesson's prompt, and don't."""
    alike = defaultdict(list)
    for lesson in lessons:
        alike[_kind_of(lesson, vocabulary)].append(lesson)
    for lesson in lessons:
        prompt, implied = lesson.prompt, vocabulary.implied_by(lesson.prompt.words)
        yield from (Case(text, False, "misfit", prompt) for text in lesson.misfits)
        similar = random.choice(random.choice(alike[_kind_of(lesson, vocabulary)]).questions)
        if similar not in lesson.questions and (prompt.history or set(vocabulary.mentions(similar)) - implied):
            yield Case(similar, False, "similar photo", prompt)
        if (other := random.choice(random.choice(lessons).questions)) not in lesson.questions:
            yield Case(other, False, "other photo", prompt)
        question = random.choice(lesson.questions)
        named = [word for word in vocabulary.mentions(question) if re.search(rf"\b{re.escape(word)}\b", question)]
        if not named or prompt.history:
            continue
        word, group = named[0], vocabulary.group_of[named[0]]
        if (rival := random.choice(list(group.looks))) not in implied and random.random() < 0.5:
            yield Case(question.replace(word, rival), False, "swapped word", prompt)  # A noun, or an activity.


def _kind_of(lesson: Lesson, vocabulary: Vocabulary) -> object:
    if lesson.prompt.history or not lesson.prompt.words:
        return "conversation"
    return id(vocabulary.group_of.get(lesson.prompt.words[0]))


class _Judging(Task):
    criterion = "loss"

    def __init__(self, judge: TextJudgeModel, cases: list[Case]) -> None:
        super().__init__()
        self.validation_size = len(cases) // _HELD_OUT
        self.judge, self.held_out, self.cases = judge, cases[: self.validation_size], cases[self.validation_size :]
        self.train_size = len(self.cases)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        questions, liked, _, prompts = zip(*(self.cases[row] for row in rows), strict=True)
        labels = torch.tensor(liked, device=self.judge.device)
        output = self.judge(**self.judge.inputs(questions, prompts), labels=labels)
        return output.loss, {"accuracy": ((output.logits > 0) == labels).float().mean()}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        questions, liked, kinds, prompts = zip(*(self.held_out[row] for row in rows), strict=True)
        shares = self.judge.judge(questions, prompts).tolist()
        return [(kind, p if good else 1 - p) for kind, good, p in zip(kinds, liked, shares, strict=True)]

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        """The loss, and the accuracy on each kind of example."""
        kinds, right = (np.array(column) for column in zip(*outcomes, strict=True))
        accuracies = {str(kind): float(np.mean(right[kinds == kind] > 0.5)) for kind in np.unique(kinds)}
        return {"loss": float(-np.log(right.clip(min=1e-6)).mean())} | accuracies
