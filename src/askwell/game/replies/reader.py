"""The reply reader: how likely a reply is a yes, a no or neither, and what it says of the object."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import Any, Final, Self

from askwell.core.records import ANSWERS, Answer
from askwell.data.answers import spelled_answer
from askwell.data.replies import content_words, read_reply
from askwell.game.replies.choices import choice_by_place, choice_by_words
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.reply_reader import ReplyReaderModel
from askwell.models.pretrained.text_classifier import Span

REPLY_ROLE: Final = "reply_reader"
HEDGE_WEIGHT = 0.75
"""The share of a hedged answer ("I think so") that counts as that answer. The rest counts as unsure."""


@dataclass(frozen=True)
class Reading:
    """How a reply was read.

    Args:
        yes: The probability that it says yes.
        no: The probability that it says no, which to a choice means "neither".
        description: The words in it that describe the object, if any.
        understood: False for noise, and for a language that the reader doesn't know. Such a reply is unsure.
        choice: The index of the choice that it names.
    """

    yes: float = 0.0
    no: float = 0.0
    description: str = ""
    understood: bool = True
    choice: int | None = None

    @classmethod
    def certain(cls, answer: Answer, description: str = "", understood: bool = True) -> Self:
        """The reading that leaves no doubt about `answer`."""
        return cls(float(answer == "yes"), float(answer == "no"), description, understood)

    @property
    def chances(self) -> tuple[float, float, float]:
        """The probabilities of yes, no and unsure."""
        return self.yes, self.no, max(0.0, 1 - self.yes - self.no)

    @property
    def answer(self) -> Answer:
        """The likeliest answer."""
        return ANSWERS[self.chances.index(max(self.chances))]

    @property
    def heard(self) -> dict[str, Any]:
        """The turn's entry in a move's `heard`."""
        return {
            "answer": self.answer,
            "hint": self.description or None,
            "probabilities": dict(zip(ANSWERS, self.chances, strict=True)),
            "understood": self.understood,
            "choice": self.choice,
        }


class ReplyReader:
    """Reads replies with a learned model, or without one by the rules of `askwell.data.replies`."""

    def __init__(self, model: ReplyReaderModel | None = None) -> None:
        self.model = model

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self:
        """The reader with the checkpoint's model, if it has one."""
        return cls(checkpoint.get(REPLY_ROLE, ReplyReaderModel) if REPLY_ROLE in checkpoint.models else None)

    def read(self, question: str, reply: str, kind: str = "yes_no", choices: Sequence[str] | None = None) -> Reading:
        """Read the reply to a question of this `kind`. To a choice or an open question, a yes means nothing."""
        expects_description = kind in ("choice", "open")
        if answer := spelled_answer(reply):
            reading = Reading.certain(answer)
        elif self.model is None or not reply.strip():
            reading = Reading.certain(*read_reply(reply, question, expects_description))
        else:
            reading = _learned_reading(self.model, question, reply, expects_description)
        if kind == "choice":
            return _with_choice(replace(reading, yes=0.0), reply, choices or ())
        return replace(reading, yes=0.0, no=0.0) if expects_description else reading


@lru_cache(maxsize=4096)
def _learned_reading(model: ReplyReaderModel, question: str, reply: str, expects_description: bool) -> Reading:
    """Cached, because a stateless game is given its whole history at each turn."""
    prediction = model.predict(question, reply)
    chances = prediction.probabilities
    if chances["unreadable"] == max(chances.values()):
        return Reading(understood=False)
    yes, no = (chances[answer] + HEDGE_WEIGHT * chances[f"probably_{answer}"] for answer in ("yes", "no"))
    return Reading(yes, no, tagged_text(reply, prediction.tags, 0.25 if expects_description else 0.5))


def tagged_text(text: str, tags: Mapping[Span, float], threshold: float) -> str:
    """The runs of tagged words, joined by commas. A run that names nothing, such as "the", is left out."""
    runs = [list(spans) for is_tagged, spans in groupby(tags, lambda span: tags[span] > threshold) if is_tagged]
    parts = (text[run[0][0] : run[-1][1]].strip(" ,.!") for run in runs)
    return ", ".join(part for part in parts if content_words(part))


def _with_choice(reading: Reading, reply: str, choices: Sequence[str]) -> Reading:
    """A choice that is named by its place, as "the first", has its own phrase as the description."""
    words = reading.description or reply.strip(" .!")
    if (index := choice_by_place(words, choices)) is not None:
        return Reading(description=choices[index], choice=index)
    if (index := choice_by_words(reading.description, choices)) is not None:
        return Reading(description=reading.description, choice=index)
    return reading
