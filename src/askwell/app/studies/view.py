"""A study's page. Nothing that reaches the browser names a system, a target or a place on the server."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from askwell.app import render
from askwell.app.photos import data_url, open_photo
from askwell.app.screens import Fields, Screen, View
from askwell.app.studies.codes import clean_code
from askwell.app.studies.responses import Participant, Responses
from askwell.app.studies.study import Study
from askwell.core.errors import InputError

_INSTRUCTIONS = {
    "guessing": "Someone chose one of the outlined objects and answered questions about it. Click the one they chose.",
    "rating": "How natural is the question, as something that a person would ask on seeing this photo?",
}
_RESUME = "Each response is saved at once. Enter the same name or code later to go on where you stopped."
_CLOSED = "This study can't take responses at the moment. Please tell the person who runs it."
_ANSWERED = "You had already responded to that one, perhaps in another tab. Your first response stands."
_NOT_SHOWN = "That screen was out of date, so nothing was saved."
_NOT_LAST = "Your responses have changed, perhaps in another tab. This is where you are now."

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Visit:
    """What a participant has on screen. `item` names it, and `last` names the item of their last response."""

    code: str = ""
    answered: int = 0
    last: str | None = None
    item: str | None = None
    notice: str = ""
    photo: str | None = None
    ratio: float | None = None
    question: str = ""
    scene: dict[str, Any] = field(default_factory=dict)
    history: list[dict[str, str]] = field(default_factory=list)


class StudyView(View[Visit]):
    """First a participant's code, then one item after another. Every response names the item that was on screen."""

    def __init__(self, study: Study, address: str) -> None:
        actions = {"show": self.resume, "join": self.join, "respond": self.respond, "take_back": self.take_back}
        super().__init__(address, Visit, actions | {"leave": lambda *_: Visit()})
        self.study, self.responses = study, Responses(study)
        with self.responses.writing():  # Whatever is wrong with the folder is reported now, not to a participant.
            pass

    def join(self, _: Visit, fields: Fields) -> Visit:
        """Start, or go on where that code stopped."""
        with self._participant(fields["code"]) as person:
            return self._next(person)

    def resume(self, visit: Visit, _: Fields) -> Visit:
        """Go on after a reload. The code of someone who has finished is forgotten."""
        return self.join(visit, {"code": visit.code}) if visit.item else Visit()

    def respond(self, visit: Visit, fields: Fields) -> Visit:
        """Save a grade or the chosen object."""
        value = int(fields["value"])
        with self._participant(visit.code) as person:
            item = next((seen for seen in person.seen() if self._token(person, seen) == visit.item), None)
            if item is None or not self.study.accepts(item, value):
                return self._next(person, _NOT_SHOWN)
            return self._next(person, "" if person.respond(item, value) else _ANSWERED)

    def take_back(self, visit: Visit, _: Fields) -> Visit:
        """Delete the participant's last response, if it is still the one that they mean."""
        with self._participant(visit.code) as person:
            answered = person.answered()
            if not answered or self._token(person, answered[-1]) != visit.last:
                return self._next(person, _NOT_LAST)
            person.take_back(answered[-1])
            return self._next(person)

    def draw(self, state: Visit) -> Screen:
        """An item, or else the field for a code."""
        instructions, enabled = _INSTRUCTIONS[self.study.kind], ["take_back"] * bool(state.last)
        slots = {"notice": state.notice and render.message(state.notice)}
        if state.item is None:
            thanks = render.message("Thank you!", "prompt") + render.message("All your responses are saved.")
            slots["welcome"] = thanks if state.last else render.message(instructions) + render.message(_RESUME)
            return Screen(slots, ["entry", *["finished"] * bool(state.last)], ["join", *enabled])
        slots["progress"] = render.message(f"{state.answered + 1} of {len(self.study.screens)}, as {state.code}")
        slots["instructions"] = render.message(instructions)
        if self.study.kind == "guessing":
            slots |= render.board(state.scene, action="choose") | {"text": render.dialogue(state.history)}
        else:
            slots["text"] = render.message(state.question, "prompt")
        return Screen(slots, ["item"], ["choose", "respond", "leave", *enabled], ratio=state.ratio)

    @contextmanager
    def _participant(self, code: str) -> Iterator[Participant]:
        """A participant is told what is wrong with their code. Any other cause goes to the server's log."""
        clean_code(code)
        try:
            with self.responses.participant(code) as person:
                yield person
        except InputError as error:
            logger.error("%s", error)
            raise InputError(_CLOSED) from None

    def _next(self, person: Participant, notice: str = "") -> Visit:
        answered, position = person.answered(), person.show_next()
        visit = Visit(person.code, len(answered), self._token(person, answered[-1]) if answered else None, None, notice)
        if position is None:
            return visit
        item = self.study.items[position]
        jpeg = self.study.photo(item)
        photo = None if jpeg is None else data_url(jpeg)
        width, height = (item.scene["width"], item.scene["height"]) if item.scene else open_photo(photo).size
        shown: dict[str, Any] = {"question": item.question, "scene": item.scene, "history": item.history}
        return replace(visit, item=self._token(person, position), photo=photo, ratio=width / height, **shown)

    def _token(self, person: Participant, item: int) -> str:
        """What the browser calls an item. Its position would tell the system."""
        return hashlib.sha256(f"{self.study.fingerprint}/{person.number}/{item}".encode()).hexdigest()[:16]
