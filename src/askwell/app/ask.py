"""The Ask tab: natural questions about a photo."""

import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from askwell.app import render
from askwell.app.example import example_photo, example_scene
from askwell.app.photos import MAX_UPLOAD_MB, data_url, open_photo, to_jpeg
from askwell.app.screens import Fields, Screen, Step, View
from askwell.core.errors import InputError

MAX_QUESTIONS = 8
_COUNTS = {str(count): count for count in range(1, MAX_QUESTIONS + 1)}
_WELCOME = f"Upload a photo (up to {MAX_UPLOAD_MB} MB) to see what a person might ask about it."


@dataclass(frozen=True)
class Asked:
    """One visitor's photo, which is there if it has a `ratio`. `questions` is None until the pipeline has run."""

    photo: str | None = None
    ratio: float | None = None
    example: bool = False
    count: Annotated[int, Field(ge=1, le=MAX_QUESTIONS)] = 4
    questions: list[dict[str, Any]] | None = None


class AskView(View[Asked]):
    """The tab for a `visual-question-generation` pipeline, which all visitors share, one call at a time."""

    needs_photo = ("ask",)

    def __init__(self, pipeline: Any) -> None:
        actions = {"upload": self.open, "example": self.open, "count": self.count, "ask": self.ask}
        super().__init__("ask", Asked, actions)
        self._pipeline, self._lock = pipeline, threading.Lock()

    def open(self, now: Asked, fields: Fields) -> Asked:
        """Take an upload, or else the example."""
        example = "file" not in fields
        photo = example_photo() if example else open_photo(fields["file"], fields["name"])
        count = _COUNTS.get(fields["count"], now.count)
        return Asked(data_url(to_jpeg(photo)), photo.width / photo.height, example, count, None)

    def count(self, now: Asked, fields: Fields) -> Asked:
        """The box is empty for a moment whenever someone types another number."""
        if not fields["count"]:
            return now
        if fields["count"] not in _COUNTS:
            raise InputError(f"The number of questions is a whole number from 1 to {MAX_QUESTIONS}.")
        return replace(now, count=_COUNTS[fields["count"]], questions=None)

    def ask(self, now: Asked, _: Fields) -> Asked:
        """The example's objects need no vision model. Only a model that can't do without pixels gets its drawing."""
        with self._lock:
            if now.example:
                with suppress(InputError):
                    return replace(now, questions=self._pipeline(example_scene(), num_questions=now.count))
            source = example_scene() | {"image": example_photo()} if now.example else open_photo(now.photo)
            return replace(now, questions=self._pipeline(source, num_questions=now.count))

    def draw(self, state: Asked) -> Screen:
        """The photo comes first, and its questions follow."""
        waiting = state.ratio is not None and state.questions is None
        if state.ratio is None:
            text = render.message(_WELCOME)
        else:
            text = "" if state.questions is None else _listed(state.questions, state.count)
        return Screen(
            slots={"questions": text},
            enabled=("upload", "example", "count"),
            fields={"count": str(state.count)},
            ratio=state.ratio,
            next=Step("ask", "Looking at the photo\u2026") if waiting else None,
        )


def _listed(questions: list[dict[str, Any]], wanted: int) -> str:
    if not questions:
        return render.message("askwell has no good question about this photo.")
    text = render.message("Best first, each with its score from 0 to 1:") + render.questions(questions)
    if len(questions) < wanted:
        text += render.message(
            f"That is {len(questions)} of the {wanted} that you asked for: it has no other good one."
        )
    return text
