"""Checks what a caller adds to a photo: `about`, `context`, `audience` and `history`."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, StringConstraints, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.limits import MAX_TURNS
from askwell.core.records import Box, Scene
from askwell.core.writer import Audience, Exchange
from askwell.data.boxes import are_fractions
from askwell.data.fields import Coordinate, Question, validate

MAX_ANSWER_CHARACTERS = 4_000
"""Of one answer, and of the context."""
_Answer = Annotated[str, StringConstraints(max_length=MAX_ANSWER_CHARACTERS)]
_FORM = 'a list of {"question": ..., "answer": ...}'


class _Corners(TypedDict):
    xmin: Coordinate
    ymin: Coordinate
    xmax: Coordinate
    ymax: Coordinate


class _Exchange(TypedDict):
    question: Question
    answer: _Answer


_TOPIC: TypeAdapter[str] = TypeAdapter(Question)
_CONTEXT: TypeAdapter[str] = TypeAdapter(_Answer)
_CORNERS = TypeAdapter(_Corners)
_HISTORY: TypeAdapter[list[_Exchange]] = TypeAdapter(Annotated[list[_Exchange], Field(max_length=MAX_TURNS)])


def parse_about(about: Any) -> str | Box:
    """Words, a box dict, or an object of a scene dict, which holds one as its `box`.

    Four bare numbers are refused, since they could be two corners, or a corner and a size.
    """
    if isinstance(about, str):
        return _one_line(validate(_TOPIC, about, "about"))
    corners = about.get("box", about) if isinstance(about, Mapping) else about
    if not isinstance(corners, Mapping):
        raise InputError(
            f"about: should be words, or a dict of xmin, ymin, xmax and ymax, not a {type(corners).__name__}"
        )
    box = validate(_CORNERS, corners, "about")
    if box["xmax"] <= box["xmin"] or box["ymax"] <= box["ymin"]:
        raise InputError(f"about: the box has no area: {box}")
    return Box(box["xmin"], box["ymin"], box["xmax"] - box["xmin"], box["ymax"] - box["ymin"])


def check_box(box: Box, scene: Scene) -> None:
    """Refuse a box that is given in fractions of the photo."""
    if are_fractions([box], scene.width, scene.height):
        raise InputError(f"about: the box should be in pixels of the {scene.width:g} x {scene.height:g} image")


def parse_context(context: Any) -> str:
    """What the caller knows of the photo, in words."""
    return _one_line(validate(_CONTEXT, context, "context"))


def parse_audience(audience: Any) -> Audience:
    """The one audience other than the photo's owner."""
    if audience != "child":
        raise InputError(f'audience: should be "child", or None for the owner of the photo, not {audience!r}')
    return "child"


def parse_history(history: Any) -> tuple[Exchange, ...]:
    """Dicts of `question` and `answer`, or pairs of the two. An empty answer is that of a skipped question."""
    if isinstance(history, list | tuple):
        history = [_as_dict(turn) for turn in history[: MAX_TURNS + 1]]
    turns = validate(_HISTORY, history, "history")
    return tuple(Exchange(_one_line(turn["question"]), _one_line(turn["answer"])) for turn in turns)


def _as_dict(turn: Any) -> Any:
    if isinstance(turn, list | tuple) and len(turn) == 2:
        return {"question": turn[0], "answer": turn[1]}
    if not isinstance(turn, Mapping) or ("role" in turn and "question" not in turn):
        raise InputError(f"history: should be {_FORM}, each of which holds both sides of a turn")
    return turn


def _one_line(text: str) -> str:
    """A line break would let a text pass for another part of the prompt."""
    return " ".join(text.split())
