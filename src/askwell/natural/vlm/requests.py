"""Reads what a caller asks for: a photo, what to ask `about`, and the `history`."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import Field, StringConstraints, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.limits import MAX_QUESTION_CHARACTERS, MAX_TURNS
from askwell.core.records import Box
from askwell.data.boxes import are_fractions
from askwell.data.fields import Coordinate, validate
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.prompts import Exchange, Prompt
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.vlm.eye import Eye
from askwell.vision.scene_reader import SceneReader

_Text = Annotated[str, StringConstraints(max_length=MAX_QUESTION_CHARACTERS)]
_ARTICLE, _LONGEST_SUBJECT = re.compile(r"^(the|this|that|an?|my|our) ", re.IGNORECASE), 30


class _Corners(TypedDict):
    xmin: Coordinate
    ymin: Coordinate
    xmax: Coordinate
    ymax: Coordinate


class _Exchange(TypedDict):
    question: _Text
    answer: _Text


_TEXT: TypeAdapter[str] = TypeAdapter(_Text)
_CORNERS = TypeAdapter(_Corners)
_HISTORY: TypeAdapter[list[_Exchange]] = TypeAdapter(Annotated[list[_Exchange], Field(max_length=MAX_TURNS)])


class Steering(NamedTuple):
    """What a caller adds to a photo."""

    about: str | Box = ""
    history: tuple[Exchange, ...] = ()


def parse_about(about: Any) -> str | Box:
    """Words, a box dict, or an object of a scene dict, which holds one as its `box`."""
    if isinstance(about, str):
        return _one_line(validate(_TEXT, about, "about"))
    if not isinstance(about, Mapping):
        raise InputError(
            f"about: should be words, or a dict of xmin, ymin, xmax and ymax, not a {type(about).__name__}"
        )
    box = validate(_CORNERS, about.get("box", about), "about")
    if box["xmax"] <= box["xmin"] or box["ymax"] <= box["ymin"]:
        raise InputError(f"about: the box has no area: {box}")
    return Box(box["xmin"], box["ymin"], box["xmax"] - box["xmin"], box["ymax"] - box["ymin"])


def parse_exchanges(history: Any) -> tuple[Exchange, ...]:
    """Check a list of `{"question": ..., "answer": ...}`. An empty answer is that of a question that was skipped."""
    turns = validate(_HISTORY, history, "history")
    return tuple(Exchange(_one_line(turn["question"]), _one_line(turn["answer"])) for turn in turns)


def prompt_for(given: Any, steering: Steering, checkpoint: Checkpoint, reader: SceneReader) -> Prompt:
    """Look at a photo or a scene dict. The prompt keeps the pixels only for a base model that sees them."""
    scene = reader.read(given, objects=reader.has_detector, pixels=True)
    eye, about = Eye(checkpoint), steering.about
    if isinstance(about, Box):
        if are_fractions([about], scene.width, scene.height):
            raise InputError(f"about: the box should be in pixels of the {scene.width:g} x {scene.height:g} image")
        about = f"the {eye.name_box(scene, about)}"
    image = scene.image if checkpoint.get(ROOT_MODEL, AdapterQuestionerModel).config.sees_images else None
    seen = eye.look(scene).words
    if about and len(subject := _ARTICLE.sub("", about)) <= _LONGEST_SUBJECT:  # Or a new word is often passed over.
        seen = tuple(dict.fromkeys([subject, *seen[:1]]))
    return Prompt(seen, about, steering.history, image)


def _one_line(text: str) -> str:
    """A line break would let a text pass for another part of the prompt."""
    return " ".join(text.split())
