"""The Ask tab: natural questions about a photo or a thing in it, and follow-ups to a visitor's answers."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from askwell.app import render
from askwell.app.example import example_photo, example_scene
from askwell.app.photos import MAX_UPLOAD_MB, data_url, open_photo, to_jpeg
from askwell.app.screens import Fields, Screen, Step, View
from askwell.core.errors import InputError
from askwell.data.scene_dicts import scene_to_dict

MAX_QUESTIONS = 8
_COUNTS = {str(count): count for count in range(1, MAX_QUESTIONS + 1)}
_WELCOME = f"Upload a photo (up to {MAX_UPLOAD_MB} MB) to see what a person might ask about it."
_ALWAYS, _TALK = ("upload", "example", "count"), ("point", "about", "reply_to", "answer")
_REACH = 0.18
"""A click beside all known objects means what lies within this share of the photo's shorter side."""


@dataclass(frozen=True)
class Asked:
    """One visitor's photo, which is there if it has a `size`. `questions` is None until the pipeline has run.

    Attributes:
        about: What to ask about, as it was typed.
        box: The same, as it was clicked.
        answering: The question that the visitor has chosen to answer.
    """

    photo: str | None = None
    size: tuple[int, int] | None = None
    example: bool = False
    count: Annotated[int, Field(ge=1, le=MAX_QUESTIONS)] = 4
    about: str = ""
    box: dict[str, float] | None = None
    history: list[dict[str, str]] = field(default_factory=list)
    answering: str | None = None
    questions: list[dict[str, Any]] | None = None


class AskView(View[Asked]):
    """The tab for a `visual-question-generation` pipeline, which all visitors share, one call at a time.

    `for_example` asks about the example, if that pipeline would need a download.
    """

    needs_photo = ("ask", "point", "answer")

    def __init__(self, pipeline: Any, for_example: Any = None) -> None:
        actions = {
            "upload": self.open,
            "example": self.open,
            "count": self.count,
            "ask": self.ask,
            "point": self.point,
            "about": lambda now, fields: _changed(now, about=fields["about"].strip(), box=None, history=[]),
            "reply_to": lambda now, fields: replace(now, answering=fields["value"] or None),
            "answer": self.answer,
            "undo": lambda now, _: _changed(now, history=now.history[:-1]),
            "restart": lambda now, _: _changed(now, about="", box=None, history=[]),
        }
        super().__init__("ask", Asked, actions)
        self._pipeline, self._for_example, self._lock = pipeline, for_example, threading.Lock()

    def open(self, now: Asked, fields: Fields) -> Asked:
        """Take an upload, or else the example."""
        example = "file" not in fields
        photo = example_photo() if example else open_photo(fields["file"], fields["name"])
        return Asked(data_url(to_jpeg(photo)), photo.size, example, _COUNTS.get(fields["count"], now.count))

    def count(self, now: Asked, fields: Fields) -> Asked:
        """The box is empty for a moment whenever someone types another number."""
        if not fields["count"]:
            return now
        if fields["count"] not in _COUNTS:
            raise InputError(f"The number of questions is a whole number from 1 to {MAX_QUESTIONS}.")
        return _changed(now, count=_COUNTS[fields["count"]])

    def point(self, now: Asked, fields: Fields) -> Asked:
        """Turn to the smallest object under a click, which comes as shares of the photo's sides."""
        photo, reader = open_photo(now.photo), self._asker(now).reader
        x, y = (float(share) * side for share, side in zip(fields["value"].split(), photo.size, strict=True))
        with self._lock:
            scene = example_scene() if now.example else scene_to_dict(reader.read(photo, objects=reader.has_detector))
        boxes = (item["box"] for item in scene["objects"])
        under = [box for box in boxes if box["xmin"] <= x <= box["xmax"] and box["ymin"] <= y <= box["ymax"]]
        reach, (width, height) = _REACH * min(photo.size), photo.size
        near = {"xmin": max(x - reach, 0), "ymin": max(y - reach, 0)}
        near |= {"xmax": min(x + reach, width), "ymax": min(y + reach, height)}
        box = min(under, key=lambda box: (box["xmax"] - box["xmin"]) * (box["ymax"] - box["ymin"]), default=near)
        return _changed(now, about="", box=box, history=[])

    def answer(self, now: Asked, fields: Fields) -> Asked:
        """From here on, the answers lead the conversation."""
        if now.answering is None or not (answer := fields["typed"].strip()):
            return now
        after = _changed(now, about="", box=None, history=[*now.history, {"question": now.answering, "answer": answer}])
        return self.ask(after, fields)

    def ask(self, now: Asked, _: Fields) -> Asked:
        """The example's objects need no vision model. Only a model that can't do without pixels gets its drawing."""
        asker, options = self._asker(now), {"about": now.box or now.about or None, "history": now.history or None}
        with self._lock:
            if now.example:
                with suppress(InputError):
                    return replace(now, questions=asker(example_scene(), num_questions=now.count, **options))
            source = example_scene() | {"image": example_photo()} if now.example else open_photo(now.photo)
            return replace(now, questions=asker(source, num_questions=now.count, **options))

    def draw(self, state: Asked) -> Screen:
        """The photo comes first, and its questions follow."""
        if state.size is None:
            return Screen({"questions": render.message(_WELCOME)}, enabled=_ALWAYS, fields={"count": str(state.count)})
        talks, (width, height) = self._asker(state).converses, state.size
        parts = {
            "steering": talks,
            "answering": state.answering is not None,
            "small-model": self._asker(state) is self._for_example,
        }
        enabled = {"undo": bool(state.history), "restart": bool(state.history or state.about or state.box)}
        return Screen(
            slots={
                "conversation": render.conversation(state.history),
                "answering": render.message(state.answering or "", "prompt"),
                "questions": "" if state.answering else _listed(state, talks),
                "boxes": render.frame(state.box, {"width": width, "height": height}) if state.box else "",
            },
            parts=[name for name, shown in parts.items() if shown],
            enabled=[*_ALWAYS, *_TALK * talks, *(name for name, possible in enabled.items() if possible)],
            fields={"count": str(state.count), "about": state.about},
            ratio=width / height,
            next=Step("ask", "Looking at the photo\u2026") if state.questions is None else None,
        )

    def _asker(self, state: Asked) -> Any:
        return self._for_example if state.example and self._for_example is not None else self._pipeline


def _changed(now: Asked, **changes: Any) -> Asked:
    """A state whose questions are still to be asked."""
    return replace(now, questions=None, answering=None, **changes)


def _listed(state: Asked, can_answer: bool) -> str:
    if state.questions is None:
        return ""
    if not state.questions:
        what = "no further good question" if state.history else "no good question about this"
        return render.message(f"askwell has {what}.")
    text = render.message("Best first, each with its score from 0 to 1:")
    text += render.questions(state.questions, "reply_to" if can_answer else None)
    if (count := len(state.questions)) < state.count:
        text += render.message(f"That is {count} of the {state.count} that you asked for: it has no other good one.")
    return text
