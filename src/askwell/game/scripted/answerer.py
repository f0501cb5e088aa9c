"""The scripted answerer: truthful about what boxes settle, "n/a" to the rest."""

import random
from collections.abc import Mapping

from askwell.core.records import Answer, Scene
from askwell.game.scripted.layout import Layout
from askwell.game.scripted.reading import Reader, Reading


class ScriptedAnswerer:
    """Answers English questions from annotations.

    Args:
        categories: Names and their supercategories, where scenes have others than COCO's.
    """

    def __init__(self, categories: Mapping[str, str] | None = None) -> None:
        self.read = Reader(categories).read

    def can_read(self, question: str) -> bool:
        """Whether the question is well formed. Boxes may still be unable to settle it."""
        return self.read(question) is not None

    def can_settle(self, question: str) -> bool:
        """Whether the question is well formed and asks only about categories, position and size."""
        reading = self.read(question)
        return reading is not None and reading.unsettled is None

    def answer(self, scene: Scene, question: str, target: int) -> Answer:
        """The answer about `scene.objects[target]`."""
        return self.answer_all(scene, question)[target]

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


def mistake(answer: Answer, rate: float, rng: random.Random) -> Answer:
    """Swap "yes" and "no" with probability `rate`."""
    if answer == "n/a" or not rate or rng.random() >= rate:
        return answer
    return "no" if answer == "yes" else "yes"
