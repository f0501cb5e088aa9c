"""What a participant's page is sent after each action. Nothing in it names a system, a target or a path."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any, Literal

from askwell.app.studies.responses import Participant, Responses
from askwell.app.studies.study import Study

_NEW = "{} is a new code. If you have taken part before, press Leave and check its spelling."
_KNOWN = "Welcome back, {}. If that isn't you, press Leave."
_FINISHED = "That code has already finished this study."
_UNKNOWN = "This study doesn't know your code, so nothing was saved. Enter it again."
_ANSWERED = "You had already responded to that one, perhaps in another tab. Your first response stands."
_NOT_SHOWN = "That screen was out of date, so nothing was saved."
_NOT_LAST = "Your responses have changed, perhaps in another tab. This is where you are now."
_NO_QUESTION = "(No question was asked.)"


@dataclass(frozen=True)
class Action:
    """What a participant did. `item` is the token of the item that they mean, and `value` a grade or an object."""

    do: Literal["join", "resume", "respond", "take_back"]
    code: str
    item: str = ""
    value: int = -1


@dataclass(frozen=True)
class Screen:
    """The `item` that waits for a response, and the token of the `last` one that got one.

    Without an item, the page asks for a code, and is sent nothing by which it could act for the last participant.
    """

    notice: str = ""
    finished: bool = False
    code: str = ""
    answered: int = 0
    total: int = 0
    last: str | None = None
    item: dict[str, Any] | None = None


class StudyScreens:
    """Takes the actions of a study's participants. An action that is sent twice changes nothing more."""

    def __init__(self, study: Study, address: str) -> None:
        self.study, self._address, self._responses = study, address, Responses(study)
        self._salt = f"{study.fingerprint}/{study.folder.resolve()!a}"
        study.check_photos()
        with self._responses.writing():  # Whatever is wrong with the folder is reported now, not to a participant.
            pass

    def after(self, action: Action) -> Screen:
        """Take the action, in one transaction, and give the screen that follows."""
        with self._responses.writing() as database:
            if action.do != "join" and Participant.find(database, action.code) is None:
                return Screen(_UNKNOWN)
            person = Participant(self.study, database, action.code)
            notice = self._take(action, person)
            return replace(self._next(person), notice=notice)

    def _take(self, action: Action, person: Participant) -> str:
        """The action's notice for the participant, if it has one."""
        answered = person.answered()
        is_finished = len(answered) >= len(self.study.screens)
        match action.do:
            case "join" | "take_back" if is_finished:
                return _FINISHED
            case "join":
                return (_KNOWN if answered else _NEW).format(person.code)
            case "take_back" if answered and self._token(person, answered[-1]) == action.item:
                person.take_back(answered[-1])
            case "take_back":
                return _NOT_LAST
            case "respond":
                item = next((seen for seen in person.seen() if self._token(person, seen) == action.item), None)
                if item is None or not self.study.accepts(item, action.value):
                    return _NOT_SHOWN
                if not person.respond(item, action.value):
                    return _ANSWERED
        return ""

    def _next(self, person: Participant) -> Screen:
        answered, position = person.answered(), person.show_next()
        if position is None:
            return Screen(finished=True)
        item = self.study.items[position]
        shown = {
            "token": self._token(person, position),
            "photo": self.study.photo(item.subject) and f"{self._address}/photos/{item.subject}.jpg",
            "question": _NO_QUESTION if item.question == "?" else item.question,  # Versions 1 and 2 stored "" as "?".
            "scene": item.scene,
            "history": item.history,
        }
        last = self._token(person, answered[-1]) if answered else None
        return Screen(code=person.code, answered=len(answered), total=len(self.study.screens), last=last, item=shown)

    def _token(self, person: Participant, item: int) -> str:
        """What the browser calls an item. Its position would tell the system. A copy of the folder has other tokens."""
        return hashlib.sha256(f"{self._salt}/{person.number}/{item}".encode()).hexdigest()[:16]
