"""Reads what kind of answer a person gave."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol, cast

from askwell.core.writer import Exchange
from askwell.models.pretrained.text_classifier import TextClassifierModel
from askwell.natural.listening.classifiers import ANSWER_READER, classify

Kind = Literal[
    "ordinary",
    "unclear",
    "death",
    "pet",
    "sad",
    "painful",
    "refusal",
    "stop",
    "forgotten",
    "not_heard",
    "correction",
    "question",
    "bare_no",
    "other_language",
]
"""`pet` is a pet's death, `sad` any other sorrow, `painful` a refusal out of sorrow, and `unclear` may hide one."""

SORROWS = ("death", "pet", "sad", "painful")
PLAIN = ("ordinary", "correction")
SYMPATHY, DOUBT, CAUTION = 0.7, 0.1, 0.04
"""The probabilities of sorrow from which an answer gets sympathy, is kept from the writer, and may be a loss."""
ANSWER_WINDOWS, CONVERSATION_WINDOWS = 56, 200
"""How many windows are read of one answer, and of a conversation. 4,000 characters of English make about 45."""
_SAID_FIRST = ("correction", "other_language", "refusal", "stop")
_SAID_LAST = ("stop", "refusal", "painful", "question", "not_heard")
_WINDOWS_AT_ONCE, _REMEMBERED = 8, 1024


class Reading(NamedTuple):
    """An answer's kind, and whether it may tell of a loss, as one of any kind can."""

    kind: Kind
    may_be_loss: bool = False


class Reader(Protocol):
    """Whatever can tell the kinds of answer apart."""

    def read(self, turns: Sequence[Exchange]) -> list[Reading]:
        """A reading of each of one conversation's answers, the most important first. A context has no question."""


class LearnedReader:
    """Reads English with a text classifier. It remembers its latest readings, so a turn costs one new answer."""

    def __init__(self, classifiers: Mapping[str, TextClassifierModel]) -> None:
        self._classifiers = classifiers
        self._remembered = lru_cache(_REMEMBERED)(self._read)

    def read(self, turns: Sequence[Exchange]) -> list[Reading]:
        """A reading of each answer. What lies past the conversation's limit isn't read, and so may be a loss."""
        readings, left = [], CONVERSATION_WINDOWS
        for turn in turns:
            reading, windows = self._remembered(*turn) if left > 0 else (Reading("unclear", True), 0)
            readings.append(reading)
            left -= windows
        return readings

    def _read(self, question: str, text: str) -> tuple[Reading, int]:
        """The reading, and how many windows it took. Of too long a text, the middle is left out."""
        model, rows = self._classifiers[ANSWER_READER], list[dict[str, float]]()
        windows = model.windows(question, text)
        if is_cut := len(windows) > ANSWER_WINDOWS:
            del windows[ANSWER_WINDOWS // 2 : -ANSWER_WINDOWS // 2]
        for start in range(0, len(windows), _WINDOWS_AT_ONCE):
            rows += classify(model, windows[start : start + _WINDOWS_AT_ONCE])
            if all(_likeliest(row) == "other_language" for row in rows):
                break
        reading = decide(rows)
        if is_cut:
            reading = Reading("unclear" if reading.kind in PLAIN else reading.kind, may_be_loss=True)
        return reading, len(rows)


def decide(windows: Sequence[Mapping[str, float]]) -> Reading:
    """The reading of an answer, from the probabilities of its windows.

    A sorrow counts wherever it is told. Missing one costs far more than needless care, so it needn't be the likeliest.
    """
    saddest, kind = max(windows, key=_sorrow), _plain_kind(windows)
    sorrow, unclear = _sorrow(saddest), max(_sorrow(window) + window["unclear"] for window in windows)
    if sorrow >= SYMPATHY and kind != "stop":
        kind = "painful" if kind in ("refusal", "painful") else max(("death", "pet", "sad"), key=saddest.__getitem__)
    elif (sorrow >= DOUBT or unclear >= 0.5) and kind not in ("stop", "refusal", "painful", "other_language"):
        kind = "unclear"
    return Reading(cast(Kind, kind), sorrow >= CAUTION or unclear >= 2 * DOUBT or kind == "other_language")


def _plain_kind(windows: Sequence[Mapping[str, float]]) -> str:
    """In a long answer, only its start and its end can make it anything but ordinary."""
    first, last = _likeliest(windows[0]), _likeliest(windows[-1])
    if len(windows) == 1 or last in _SAID_LAST:
        return last
    return first if first in _SAID_FIRST else "ordinary"


def _sorrow(window: Mapping[str, float]) -> float:
    return sum(window[kind] for kind in SORROWS)


def _likeliest(window: Mapping[str, float]) -> str:
    return max(window, key=window.__getitem__)
