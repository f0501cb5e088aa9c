"""What a whole conversation means for its next question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from askwell.core.writer import DialogueState, Exchange
from askwell.natural.borrowing import content_words
from askwell.natural.listening.reader import DEATHS, PLAIN, SORROWS, Kind, Reader, Reading

T = TypeVar("T")

_REFUSALS = ("refusal", "painful")
_DELICATE = (*SORROWS, "unclear")
_WITHOUT_FACTS = (None, "stop", "not_heard", "bare_no", "other_language")
_ORDINARY = Reading("ordinary")
_TENDER_TURNS = 2
_LAST_SENTENCE = re.compile(r"(?<![^.!])[^.!]*$")


@dataclass(frozen=True)
class Conversation:
    """A dialogue's state, with the reading of its context, each answer and its topic. A skipped question has None."""

    state: DialogueState
    context: Reading
    answers: tuple[Reading | None, ...]
    topic: Reading = _ORDINARY

    @classmethod
    def read(cls, state: DialogueState, reader: Reader) -> Self:
        """Have `reader` read all that was said, and what it is to be about."""
        context, topic = Exchange("", state.context), Exchange("", state.about)
        turns = [Exchange(*turn) for turn in state.history]
        said = [turn for turn in (topic, *_by_importance(context, turns)) if turn.answer]
        readings = dict(zip(said, reader.read(said), strict=True)) if said else {}
        answers: list[Reading | None] = []
        for reading in map(readings.get, turns):
            answers.append(reading and _in_light_of(reading, answers, state.audience == "child"))
        return cls(state, readings.get(context, _ORDINARY), tuple(answers), readings.get(topic, _ORDINARY))

    @property
    def has_begun(self) -> bool:
        """Whether there is a context or an answer."""
        return bool(self.state.context) or any(self.answers)

    @property
    def about(self) -> str:
        """The caller's topic, unless there has been a refusal since the talk first touched on it."""
        words, is_touched = content_words(self.state.about), False
        for turn, kind in self._turns():
            is_touched = is_touched or bool(words & content_words(" ".join(turn)))
            if is_touched and kind in _REFUSALS:
                return ""
        return self.state.about

    @property
    def has_delicate_topic(self) -> bool:
        """Whether the topic is or may be a sorrow, such as "my mother's funeral"."""
        return self.topic.kind in _DELICATE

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
        earlier += [self.topic] * self.has_delicate_topic
        lasts = any(reading.may_be_loss and reading.kind not in PLAIN for reading in earlier)
        return lasts or latest.may_be_loss or latest.kind == "unclear" or self.last_kind == "bare_no"

    @property
    def holds_death(self) -> bool:
        """Whether one has been told plainly. After another sorrow, nobody need be missed."""
        return any(reading.kind in DEATHS for reading in filter(None, (self.topic, self.context, *self.answers)))

    @property
    def opens_on_loss(self) -> bool:
        """Whether the context tells of a loss, and there is no answer or topic to go on from."""
        return self.context.kind in SORROWS and not self.last_kind and not self.about

    @property
    def awaits_follow_up(self) -> bool:
        """Whether a writer has a last answer to go on from, and no topic to keep to."""
        return self.last_kind in PLAIN and not self.for_writer().about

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
        context = "" if self.context.kind in (*_DELICATE, *_REFUSALS) else self.state.context
        return replace(
            self.state, history=history, context=context, about="" if self.has_delicate_topic else self.about
        )

    def _turns(self) -> list[tuple[Exchange, Kind | None]]:
        pairs = zip(self.state.history, self.answers, strict=True)
        return [(Exchange(*turn), reading.kind if reading else None) for turn, reading in pairs]


def _in_light_of(reading: Reading, earlier: Sequence[Reading | None], is_child: bool) -> Reading:
    """A reading, given the answers before it and who speaks.

    A bare "no" after a sorrow declines to speak of it. A child's hint of a hardship is taken at its word. A child
    who has just told of a sorrow gets neutral wordings, since the other questions for children are playful.
    """
    after_sorrow = [each is not None and each.kind in SORROWS for each in earlier[-_TENDER_TURNS:]]
    if reading.kind == "bare_no" and any(after_sorrow[-1:]):
        return Reading("refusal")
    if is_child and reading == Reading("unclear", may_be_loss=True, may_be_hardship=True):
        return reading._replace(kind="sad")
    if is_child and reading.kind == "ordinary" and any(after_sorrow):
        return Reading("unclear")
    return reading


def _by_importance(context: T, answers: list[T]) -> list[T]:
    """The last answer, the context, then the other answers from the latest back; each once, and none that is empty."""
    return list(dict.fromkeys(filter(None, [*answers[-1:], context, *answers[-2::-1]])))


def _usable(answer: str, kind: Kind | None) -> str:
    """Of a question back, that is whatever was said before it."""
    if kind == "question":
        return _LAST_SENTENCE.sub("", answer.rstrip(".!"), count=1)
    return answer if kind in PLAIN else ""
