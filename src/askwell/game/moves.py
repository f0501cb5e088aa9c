"""A game so far, what a player makes of it, and what it may claim once the game is over."""

from dataclasses import dataclass
from typing import Literal

from askwell.core.records import Scene, Turn

Ending = Literal["found", "unsure", "not_found"]

_SURE = 0.85
"""What a player without a `confidence` takes for sure."""


@dataclass(frozen=True)
class Position:
    """`asides` holds, for each turn, the description that came with its answer, or the empty string."""

    scene: Scene
    history: tuple[Turn, ...] = ()
    hint: str = ""
    asides: tuple[str, ...] = ()


@dataclass(frozen=True)
class Move:
    """There is no `question` once the game is over. `belief` sums to 1, and `missing` is the chance of no object."""

    question: str | None
    belief: list[float]
    missing: float
    status: Literal["asking"] | Ending


def ending_of(best: float, missing: float, confidence: float | None) -> Ending:
    """The status of a game that is over, in which the likeliest object has the probability `best`."""
    return "not_found" if missing > 0.5 else "found" if best >= (confidence or _SURE) else "unsure"
