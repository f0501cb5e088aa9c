"""Simulated people for the Questioner to practise on. Each has habits that the planner isn't told."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from askwell.core.records import Answer, Scene
from askwell.game.dialogue import Referee, mistake
from askwell.game.evaluation.cases import GameSetup
from askwell.game.protocols import Answerer
from askwell.game.state import AnsweredQuestion
from askwell.game.training.opening_requests import RequestGame
from askwell.game.visual.choices import question_of
from askwell.writers.forms import Topic, spoken
from askwell.writers.proposals import GameProposal

_WEAKNESSES = {
    ("zone", "depth"): 0.6,
    ("second", "third"): 0.5,
    ("side", "extreme", "landmark", "choice of place"): 0.15,
    ("colour", "choice of colour"): 0.1,
    ("choice of kind", "choice of colour", "choice of place", "choice of size"): 0.15,
    ("open",): 0.25,
}
"""Topics that one person finds hard together, and the share of people who do. These are estimates."""
_EASY, _HARD = Topic(ease=0.93, slips=0.02), Topic(ease=0.45, slips=0.15)
_POINTING = Topic(ease=0.93, slips=0.005)
_DIFFERING: list[Answer] = ["yes", "no"]


@dataclass(frozen=True)
class Person:
    """Turns the true answers of an `answerer` into replies to questions of every kind.

    Attributes:
        habits: How they answer on each topic.
        usual: How they answer on any other.
    """

    answerer: Answerer
    setup: GameSetup
    rng: random.Random
    usual: Topic
    habits: Mapping[str, Topic] = field(default_factory=dict)

    @classmethod
    def drawn(cls, answerer: Answerer, setup: GameSetup, rng: random.Random, error_rate: float = 0) -> Self:
        """A person with random weaknesses, who also errs at `error_rate`."""
        easy, hard = (Topic(ease, slips + error_rate) for ease, slips in (_EASY, _HARD))
        weak = [topic for topics, share in _WEAKNESSES.items() if rng.random() < share for topic in topics]
        return cls(answerer, setup, rng, easy, {"point": _POINTING, **dict.fromkeys(weak, hard)})

    def reply(self, asked: GameProposal, topic: str) -> tuple[AnsweredQuestion, list[Answer]]:
        """The reply, and the true answer about every object. Only a yes/no question can fail to tell them apart."""
        ease, slips = self.habits.get(topic, self.usual)
        unsure, answers = AnsweredQuestion.plain(asked, "n/a"), self.rng.random() < ease
        if asked.kind == "open":
            text = self.setup.description
            return AnsweredQuestion(asked, text, unsure.chances, text) if answers and text else unsure, _DIFFERING
        if asked.kind == "choice":
            return self._choose(asked, slips) if answers else unsure, _DIFFERING
        truth: Answer = "yes" if asked.points_at in self.setup.correct else "no"
        truth, every = (truth, _DIFFERING) if asked.kind == "point" else self._truths([asked.question])[0]
        return AnsweredQuestion.plain(asked, mistake(truth, slips, self.rng)) if answers else unsure, every

    def _choose(self, asked: GameProposal, slips: float) -> AnsweredQuestion:
        choices = asked.choices or ()
        labels = [spoken(name) for item in self.setup.seen.objects for name in (item.label, *dict(item.names))]
        truths = [truth for truth, _ in self._truths([question_of(phrase, labels) for phrase in choices])]
        true = [index for index, truth in enumerate(truths) if truth == "yes"]
        if self.rng.random() < slips:
            true = list(range(len(choices)))
        if not true:
            return AnsweredQuestion.plain(asked, "n/a" if "n/a" in truths else "no")
        index = self.rng.choice(true)
        return AnsweredQuestion(asked, choices[index], (0, 0, 1), choice=index)

    def _truths(self, questions: Sequence[str]) -> list[tuple[Answer, list[Answer]]]:
        return Referee(self.answerer, [self.setup.scene], [self.setup.target]).reply([0] * len(questions), questions)


class SeeingAnswerer:
    """An `Answerer`. The `scripted` one answers what annotations settle.

    About the target of one of the `requests`, its person answers. The `oracle` answers the rest, where it has the
    objects' appearance.
    """

    def __init__(self, scripted: Answerer, oracle: Answerer, requests: Sequence[RequestGame] = ()) -> None:
        self.scripted, self.oracle, self.requests = scripted, oracle, requests
        self._people = {(id(setup.scene), setup.target): person for setup, person in requests}

    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[str]:
        """The answer to each question about the object of its scene at the index `target`."""
        answers, unsettled = list(self.scripted.answer(scenes, questions, targets)), []
        for row, (scene, question, target) in enumerate(zip(scenes, questions, targets, strict=True)):
            if person := self._people.get((id(scene), target)):
                answers[row] = person.truth(question)
            elif answers[row] == "n/a" and scene.objects[target].appearance is not None:
                unsettled.append(row)
        if unsettled:
            asked = [[column[row] for row in unsettled] for column in (scenes, questions, targets)]
            for row, answer in zip(unsettled, self.oracle.answer(*asked), strict=True):  # type: ignore[arg-type]
                answers[row] = answer
        return answers
