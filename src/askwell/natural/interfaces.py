"""What the asker needs of a checkpoint: a writer of candidates, and a ranker of any writer's candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from askwell.core.records import Box
from askwell.core.writer import DialogueState, Proposal, Writer
from askwell.vision.scene_reader import SceneReader


class Choice(NamedTuple):
    """A question, and its score from 0 to 1."""

    question: str
    score: float


@dataclass(frozen=True)
class Pick(Proposal):
    """A written question from a checkpoint's repertoire or situations. Its `log_prob` is no writer's."""


class CheckpointWriter(Writer, Protocol):
    """A checkpoint's own Questioner.

    Attributes:
        converses: Whether it can use a topic, a context, an audience and a history.
        count: How many candidates to ask of it, or of a writer in its place.
    """

    converses: bool
    count: int

    def prepare(self, given: Any, reader: SceneReader, about: str | Box = "") -> DialogueState:
        """The opening state for a photo or a scene dict, with all that this writer and its ranker need to see."""


class Ranker(Protocol):
    """A checkpoint's judges."""

    @property
    def good_score(self) -> float:
        """A question that scores less isn't worth asking."""

    def rank(self, state: DialogueState, proposals: Sequence[Proposal], count: int) -> list[Choice]:
        """At most `count` of the `proposals`, best first, of which no two mean the same."""
