"""What a whole conversation means for its next question."""

import re
from dataclasses import dataclass, replace
from typing import Self

from askwell.core.writer import DialogueState, Exchange
from askwell.natural.listening.reader import Kind, Reader, Reading

_REFUSALS = ("refusal", "painful")
_SORROWS = ("death", "pet", "sad", "painful")
_ORDINARY = Reading("ordinary")
_LAST_QUESTION = re.compile(r"[^.!]*$")


@dataclass(frozen=True)
class Conversation:
    """A dialogue's state, with the reading of its context and of each answer. A skipped question has None."""

    state: DialogueState
    context: Reading
    answers: tuple[Reading | None, ...]

    @classmethod
    def read(cls, state: DialogueState, reader: Reader) -> Self:
        """Have `reader` read all that was said."""
        texts = [text for text in (state.context, *(turn.answer for turn in state.history)) if text]
        readings = dict(zip(texts, reader.read(texts), strict=True)) if texts else {}
        return cls(
            state, readings.get(state.context, _ORDINARY), tuple(readings.get(turn.answer) for turn in state.history)
        )

    @property
    def last_kind(self) -> Kind | None:
        """The kind of the last answer, if there is one."""
        return self.answers[-1].kind if self.answers and self.answers[-1] else None

    @property
    def may_hold_loss(self) -> bool:
        """Whether anything so far may have told of a loss."""
        return any(reading and reading.may_be_loss for reading in (self.context, *self.answers))

    @property
    def opens_on_loss(self) -> bool:
        """Whether the context tells of a loss, and there is no answer or topic to go on from."""
        return self.context.kind in _SORROWS and not self.last_kind and not self.state.about

    @property
    def refused(self) -> list[str]:
        """Texts on whose subjects the person doesn't want questions."""
        texts = [text for turn, kind in self._turns() if kind in _REFUSALS for text in turn]
        return texts + [self.state.context] * (self.context.kind in _REFUSALS)

    @property
    def told(self) -> list[str]:
        """The context, and the answers that may hold facts."""
        empty = (None, "stop", "not_heard", "other_language")
        answers = [turn.answer for turn, kind in self._turns() if kind not in empty]
        return [text for text in (self.state.context, *answers) if text]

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
        withheld = self.context.kind in (*_SORROWS, *_REFUSALS)
        return replace(self.state, history=history, context="" if withheld else self.state.context)

    def _turns(self) -> list[tuple[Exchange, Kind | None]]:
        pairs = zip(self.state.history, self.answers, strict=True)
        return [(Exchange(*turn), reading.kind if reading else None) for turn, reading in pairs]


def _usable(answer: str, kind: Kind | None) -> str:
    """Of a question back, that is whatever was said before it."""
    if kind == "question":
        return _LAST_QUESTION.sub("", answer.rstrip(".!"), count=1)
    return answer if kind in ("ordinary", "correction") else ""
