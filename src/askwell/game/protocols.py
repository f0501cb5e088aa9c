"""The three roles of a game. RecurrentModels exchange text, so they need share no vocabulary."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from askwell.core.records import Scene, Turn

Histories = Sequence[Sequence[Turn]]


@runtime_checkable
class Asker(Protocol):
    def ask(self, scenes: Sequence[Scene], histories: Histories) -> Sequence[str | None]:
        """The next question of each game. None ends that game."""


@runtime_checkable
class Answerer(Protocol):
    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> Sequence[str]:
        """The answer to each question, in any words, about the object of its scene at the index `target`."""


@runtime_checkable
class Guesser(Protocol):
    def believe(self, scenes: Sequence[Scene], histories: Histories) -> Sequence[Sequence[float]]:
        """For each game, the probability that each of the scene's objects is the target."""
