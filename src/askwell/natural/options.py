"""Checks what a caller adds to a photo: `about`, `context`, `audience` and `history`."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import StringConstraints, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.records import Box
from askwell.core.writer import Audience, Exchange
from askwell.data.fields import Corners, Question, validate
from askwell.data.histories import as_turns

MAX_ANSWER_CHARACTERS = 4_000
"""Of one answer, and of the context."""
_Answer = Annotated[str, StringConstraints(max_length=MAX_ANSWER_CHARACTERS)]


class _Exchange(TypedDict):
    question: Question
    answer: _Answer


_TOPIC: TypeAdapter[str] = TypeAdapter(Question)
_CONTEXT: TypeAdapter[str] = TypeAdapter(_Answer)
_CORNERS: TypeAdapter[Corners] = TypeAdapter(Corners)
_HISTORY = TypeAdapter(list[_Exchange])


def parse_about(about: Any) -> str | Box:
    """Words, a box dict, or an object of a scene dict, which holds one as its `box`."""
    if isinstance(about, str):
        return _one_line(validate(_TOPIC, about, "about"))
    if not isinstance(about, Mapping):
        raise InputError(
            f"about: should be words, or a dict of xmin, ymin, xmax and ymax, not a {type(about).__name__}"
        )
    box = validate(_CORNERS, about.get("box", about), "about")
    if box["xmax"] <= box["xmin"] or box["ymax"] <= box["ymin"]:
        raise InputError(f"about: the box has no area: {box}")
    return Box(box["xmin"], box["ymin"], box["xmax"] - box["xmin"], box["ymax"] - box["ymin"])


def parse_context(context: Any) -> str:
    """What the caller knows of the photo, in words."""
    return _one_line(validate(_CONTEXT, context, "context"))


def parse_audience(audience: Any) -> Audience:
    """The one audience other than the photo's owner."""
    if audience != "child":
        raise InputError(f'audience: should be "child", or None for the owner of the photo, not {audience!r}')
    return "child"


def parse_history(history: Any) -> tuple[Exchange, ...]:
    """Dicts, pairs or chat messages. An empty answer is that of a skipped question."""
    turns = validate(_HISTORY, as_turns(history), "history")
    return tuple(Exchange(_one_line(turn["question"]), _one_line(turn["answer"])) for turn in turns)


def _one_line(text: str) -> str:
    """A line break would let a text pass for another part of the prompt."""
    return " ".join(text.split())
