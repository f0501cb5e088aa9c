"""The interface between whatever writes candidate questions and whatever chooses among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from askwell.core.records import Box, Scene, Turn

Audience = Literal["child"]


class Exchange(NamedTuple):
    """A question, and the answer in a person's own words."""

    question: str
    answer: str


@dataclass(frozen=True)
class DialogueState:
    """All that is known when the next question is written. A writer may ignore what it has no use for.

    Attributes:
        job: Whether the question is to find an object, or to talk about the photo.
        hint: In the game, the person's request.
        about: What a natural question is to be about.
        about_box: Where that is in the photo, if the caller gave a box.
        context: What the caller already knows of the photo.
        audience: Who is asked. None is the photo's owner.
        language: The language to write in. None is English.
    """

    scene: Scene
    history: tuple[Turn | Exchange, ...] = ()
    job: Literal["game", "natural"] = "natural"
    hint: str = ""
    about: str = ""
    context: str = ""
    audience: Audience | None = None
    language: str | None = None
    about_box: Box | None = None


@dataclass(frozen=True)
class Proposal:
    """A candidate question, and its log-probability if the writer has one."""

    question: str
    log_prob: float = 0.0


@runtime_checkable
class Writer(Protocol):
    """Proposes candidate questions."""

    def propose(self, states: Sequence[DialogueState], count: int) -> Sequence[Sequence[Proposal]]:
        """About `count` candidates for each state, the likeliest first. None at all means that it would stop."""
