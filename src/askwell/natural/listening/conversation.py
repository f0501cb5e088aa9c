"""What a whole conversation means for its next question."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self, TypeVar

from askwell.core.writer import DialogueState, Exchange
from askwell.natural.listening.reader import DEATHS, PLAIN, SORROWS, Kind, Reader, Reading

T = TypeVar("T")

_REFUSALS = ("refusal", "painful")
_WITHOUT_FACTS = (None, "stop", "not_heard", "bare_no", "other_language")
_ORDINARY = Reading("ordinary")
_LAST_SENTENCE = re.compile(r"(?<![^.!])[^.!]*$")


@dataclass(frozen=True)
class Conversation:
    """A dialogue's state, with the reading of its context and of each answer. A skipped question has None."""

    state: DialogueState
    context: Reading
    answers: tuple[Reading | None, ...]

    @classmethod
    def read(cls, state: DialogueState, reader: Reader) -> Self:
        """Have `reader` read all that was said. A bare "no" after a sorrow declines to speak of it."""
        context, turns = Exchange("", state.context), [Exchange(*turn) for turn in state.history]
        said = [turn for turn in _by_importance(context, turns) if turn.answer]
        readings = dict(zip(said, reader.read(said), strict=True)) if said else {}
        answers = list(map(readings.get, turns))
        for number, (before, reading) in enumerate(pairwise(answers), 1):
            if before and reading and before.kind in SORROWS and reading.kind == "bare_no":
                answers[number] = Reading("refusal")
        return cls(state, readings.get(context, _ORDINARY), tuple(answers))

    @property
    def has_begun(self) -> bool:
        """Whether there is a context or an answer."""
        return bool(self.state.context) or any(self.answers)

    @property
    def last_kind(self) -> Kind | None:
        """The kind of the last answer, if there is one."""
        return self.answers[-1].kind if self.answers and self.answers[-1] else None

    @property
    def may_hold_loss(self) -> bool:
        """Whether anything so far may have told of a loss. A bare "no" may, as to "Do you see him often?".

        A faint doubt lasts one turn. So many have one that the living would all be "was".
        """
        *earlier, latest = filter(None, (self.context, *self.answers))
        lasts = any(reading.may_be_loss and reading.kind not in PLAIN for reading in earlier)
        return lasts or latest.may_be_loss or latest.kind == "unclear" or self.last_kind == "bare_no"

    @property
    def holds_death(self) -> bool:
        """Whether the context or an answer has plainly told of one. After another sorrow, nobody need be missed."""
        return any(reading.kind in DEATHS for reading in filter(None, (self.context, *self.answers)))

    @property
    def opens_on_loss(self) -> bool:
        """Whether the context tells of a loss, and there is no answer or topic to go on from."""
        return self.context.kind in SORROWS and not self.last_kind and not self.state.about

    @property
    def awaits_follow_up(self) -> bool:
        """Whether a writer has a last answer to go on from, and no topic to keep to."""
        return self.last_kind in PLAIN and not self.state.about

    @property
    def closed_subjects(self) -> list[str]:
        """What no question may come near, the latest first: a refused question, and the words that told a sorrow."""
        texts = [self.state.context] * (self.context.kind in (*SORROWS, *_REFUSALS))
        for turn, kind in self._turns():
            texts += [turn.question] * (kind in _REFUSALS) + [turn.answer] * (kind in (*SORROWS, *_REFUSALS))
        return texts[::-1]

    @property
    def told(self) -> list[str]:
        """The context, and the answers that may hold facts."""
        answers = [turn.answer for turn, kind in self._turns() if kind not in _WITHOUT_FACTS]
        return _by_importance(self.state.context, answers)

    def for_writer(self) -> DialogueState:
        """The state with only what a writer may build on. Other answers are left empty, as if they were skipped.

        A writer that never sees a death can't ask about it, and one that sees nothing before a refusal can't go back.
        """
        turns = self._turns()
        start = max((number for number, (_, kind) in enumerate(turns) if kind in _REFUSALS), default=0)
        history = tuple(
            Exchange(turn.question, _usable(turn.answer, kind) if number >= start else "")
            for number, (turn, kind) in enumerate(turns)
        )
        withheld = self.context.kind in (*SORROWS, *_REFUSALS, "unclear")
        return replace(self.state, history=history, context="" if withheld else self.state.context)

    def _turns(self) -> list[tuple[Exchange, Kind | None]]:
        pairs = zip(self.state.history, self.answers, strict=True)
        return [(Exchange(*turn), reading.kind if reading else None) for turn, reading in pairs]


def _by_importance(context: T, answers: list[T]) -> list[T]:
    """The last answer, the context, then the other answers from the latest back; each once, and none that is empty."""
    return list(dict.fromkeys(filter(None, [*answers[-1:], context, *answers[-2::-1]])))


def _usable(answer: str, kind: Kind | None) -> str:
    """Of a question back, that is whatever was said before it."""
    if kind == "question":
        return _LAST_SENTENCE.sub("", answer.rstrip(".!"), count=1)
    return answer if kind in PLAIN else ""
