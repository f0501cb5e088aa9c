"""The scripted answerer: truthful about what boxes settle, "n/a" to the rest."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from askwell.core.records import Answer, Scene
from askwell.game.english.reading import Reader, Reading
from askwell.game.scripted.layout import Layout, Layouts


class ScriptedAnswerer:
    """Answers English questions from annotations.

    Args:
        categories: Names and their supercategories, where scenes have others than COCO's.
    """

    def __init__(self, categories: Mapping[str, str] | None = None) -> None:
        self.reader, self._layouts = Reader(categories), Layouts()
        self.read = self.reader.read

    def can_read(self, question: str) -> bool:
        """Whether it finds a reading. Boxes may still be unable to settle it."""
        return self.read(question) is not None

    def can_settle(self, question: str) -> bool:
        """Whether the question is well formed and asks only about categories, position and size."""
        reading = self.read(question)
        return reading is not None and reading.unsettled is None

    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        """The answer to each question about the object of its scene at the index `target`."""
        about = cache(self.answer_all)
        return [about(self._layouts(s), q)[target] for s, q, target in zip(scenes, questions, targets, strict=True)]

    def answer_all(self, scene: Scene | Layout, question: str) -> list[Answer]:
        """The answer about each object. Pass a scene's `Layout` to save work over several questions.

        "Is it the red car?" gets "no" for a dog and "n/a" for a car.
        """
        layout = scene if isinstance(scene, Layout) else Layout(scene)
        reading = self.read(question)
        if reading is None or (truth := layout.truth(reading)) is None:
            return ["n/a"] * len(layout.labels)
        if_true: Answer = "n/a" if reading.unsettled else "yes"
        return [if_true if holds else "no" for holds in truth[0].tolist()]


@dataclass(frozen=True)
class PersonLikeAnswerer:
    """Answers as a person would, who sees one `view` of the boxes and also what boxes don't show."""

    reader: Reader
    layouts: Layouts
    view: int
    rng: random.Random

    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        return list(map(self._answer, map(self.layouts, scenes), map(self.reader.read, questions), targets))

    def _answer(self, layout: Layout, reading: Reading | None, target: int) -> Answer:
        if reading is None or (truth := layout.truth(reading)) is None:
            return "n/a"
        if not truth[self.view, target]:
            return "no"
        return improvise(reading, layout.labels[target], self.rng) if reading.unsettled else "yes"


def improvise(reading: Reading, label: str, rng: random.Random) -> Answer:
    """Make up an answer to what boxes can't settle, at about the rates at which people give each."""
    is_pointed_out = bool(reading.regions or reading.rank or reading.relation)
    if reading.unsettled == "noun":
        yes = 0.02 if label == "person" else 0.15
    elif reading.unsettled == "whole":
        yes = 0.8
    elif reading.unsettled == "kind":
        yes = 0.85 if is_pointed_out else 0.65
    else:
        yes = 0.62 if is_pointed_out else 0.4
    draw = rng.random()
    return "yes" if draw < yes else "n/a" if draw > 0.97 else "no"
