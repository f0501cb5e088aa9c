"""Reads what kind of answer a person gave."""

import math
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol, cast

from askwell.core.writer import Exchange
from askwell.models.pretrained.natural.prompts import LAST_ANSWER_BYTES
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

DEATHS = ("death", "pet")
SORROWS = (*DEATHS, "sad", "painful")
PLAIN = ("ordinary", "correction")
SYMPATHY, DOUBT = 0.6, 0.025
"""The probabilities of sorrow from which an answer gets sympathy, and from which it is kept from the writer."""
LASTING_DOUBT = 0.15
"""From which an answer that was kept from the writer may be a loss for the rest of the conversation."""
ANSWER_WINDOWS, CONVERSATION_WINDOWS = 40, 150
"""How many windows are read of one answer, and of a conversation. 4,000 characters of English make about 30."""
_UNCLEAR, _FAINTLY_UNCLEAR = 0.5, 0.2
"""Of being either a sorrow or unclear: from which an answer is kept from the writer, and may be a loss."""
_LONE_DOUBT, _STUBBORN_DOUBT = 0.05, 0.2
"""As `DOUBT`, for the classifier alone: without a second opinion, and against one, which can miss a passing hint."""
_STUBBORN_SYMPATHY = 0.8
"""From which the classifier gives sympathy against a second opinion."""
_SENTENCE_END, _SENTENCE_CHARACTERS = re.compile(r"(?<=[.!?])\s+"), 120
_OPEN_QUESTION = "What can you tell me about this picture?"
"""The second opinion reads a context as the answer to this."""
_SAID_FIRST = ("correction", "other_language", "refusal", "stop")
_SAID_LAST = ("stop", "refusal", "painful", "question", "not_heard")
_NEVER_UNCLEAR, _SELDOM_UNCLEAR = ("stop", "refusal", "painful", "other_language"), ("not_heard", "forgotten")
_WINDOWS_AT_ONCE, _CHECKED_TURNS, _REMEMBERED = 8, 10, 1024


class Reading(NamedTuple):
    """An answer's kind, whether it may tell of a loss, as one of any kind can, and whether rather of a hardship."""

    kind: Kind
    may_be_loss: bool = False
    may_be_hardship: bool = False


class Reader(Protocol):
    """Whatever can tell the kinds of answer apart."""

    def read(self, turns: Sequence[Exchange]) -> list[Reading]:
        """A reading of each of one conversation's answers, the most important first. A context has no question."""


class LearnedReader:
    """Reads English with a text classifier. It remembers its latest readings, so a turn costs one new answer.

    Args:
        second_opinion: Another model's probability that an answer tells of a sorrow. It is asked about the latest
            answers, if it can read them whole.
    """

    def __init__(
        self, classifiers: Mapping[str, TextClassifierModel], second_opinion: Callable[[Exchange], float] | None = None
    ) -> None:
        self._classifiers, self._second_opinion = classifiers, second_opinion
        self._remembered = lru_cache(_REMEMBERED)(self._read)

    def read(self, turns: Sequence[Exchange]) -> list[Reading]:
        """A reading of each answer. What lies past the conversation's limit isn't read, and so may be a loss."""
        readings, left = [], CONVERSATION_WINDOWS
        for number, turn in enumerate(turns):
            is_checked = number < _CHECKED_TURNS
            reading, windows = self._remembered(turn, is_checked) if left > 0 else (Reading("unclear", True), 0)
            readings.append(reading)
            left -= windows
        return readings

    def _read(self, turn: Exchange, is_checked: bool) -> tuple[Reading, int]:
        """The reading, and how many windows it took. Of too long a text, the middle is left out."""
        model, rows = self._classifiers[ANSWER_READER], list[dict[str, float]]()
        windows = model.windows(*turn)
        if is_cut := len(windows) > ANSWER_WINDOWS:
            del windows[ANSWER_WINDOWS // 2 : -ANSWER_WINDOWS // 2]
        for start in range(0, len(windows), _WINDOWS_AT_ONCE):
            rows += classify(model, windows[start : start + _WINDOWS_AT_ONCE])
            if all(_likeliest(row) == "other_language" for row in rows):
                break
        second = None
        if self._second_opinion and is_checked and len(turn.answer.encode(errors="replace")) <= LAST_ANSWER_BYTES:
            second = self._second_opinion(Exchange(turn.question or _OPEN_QUESTION, turn.answer))
        reading = decide(rows, second)
        if is_cut:
            reading = reading._replace(kind="unclear" if reading.kind in PLAIN else reading.kind, may_be_loss=True)
        elif is_checked and reading.kind not in (*SORROWS, *_NEVER_UNCLEAR):
            reading = self._doubt_by_sentence(turn) or reading
        return reading, len(rows)

    def _doubt_by_sentence(self, turn: Exchange) -> Reading | None:
        """Cheerful sentences can drown out a sad one. Alone, a joke sounds sad too, so none earns sympathy."""
        model, parts = self._classifiers[ANSWER_READER], _SENTENCE_END.split(turn.answer)
        texts = [text for part in parts for text in textwrap.wrap(part, _SENTENCE_CHARACTERS)][-ANSWER_WINDOWS:]
        if len(texts) < 2:
            return None
        saddest = max(classify(model, [model.windows(turn.question, text)[0] for text in texts]), key=_sorrow)
        return Reading("unclear", True, _is_hardship(saddest)) if _sorrow(saddest) >= _STUBBORN_DOUBT else None


def decide(windows: Sequence[Mapping[str, float]], second_opinion: float | None = None) -> Reading:
    """The reading of an answer, from the probabilities of its windows, and perhaps another probability of sorrow.

    A sorrow counts wherever it is told. Missing one costs far more than needless care, so it needn't be the likeliest.
    """
    saddest, kind = max(windows, key=_sorrow), _plain_kind(windows)
    sorrow = _sorrow(saddest) if second_opinion is None else _pooled(_sorrow(saddest), second_opinion)
    unclear = sorrow + max(window["unclear"] for window in windows)
    doubts = sorrow >= _LONE_DOUBT if second_opinion is None else sorrow >= DOUBT or _sorrow(saddest) >= _STUBBORN_DOUBT
    is_doubtful = doubts or unclear >= _UNCLEAR or kind in SORROWS
    is_faint = sorrow < LASTING_DOUBT and _sorrow(saddest) < _STUBBORN_DOUBT
    if (sorrow >= SYMPATHY or _sorrow(saddest) >= _STUBBORN_SYMPATHY) and kind != "stop":
        kind = "painful" if kind in ("refusal", "painful") else max((*DEATHS, "sad"), key=saddest.__getitem__)
    elif is_doubtful and kind not in (*_NEVER_UNCLEAR, *_SELDOM_UNCLEAR * is_faint):
        kind = "unclear"
    least = LASTING_DOUBT if kind == "unclear" else DOUBT
    may_be_loss = (
        sorrow >= least or _likeliest(saddest) in SORROWS or unclear >= _FAINTLY_UNCLEAR or kind == "other_language"
    )
    return Reading(cast(Kind, kind), may_be_loss, _is_hardship(saddest))


def _is_hardship(window: Mapping[str, float]) -> bool:
    deaths = sum(window[each] for each in DEATHS)
    return _sorrow(window) - deaths > max(deaths, _LONE_DOUBT)


def _pooled(first: float, second: float) -> float:
    """The probability whose odds are the geometric mean of theirs."""
    for_it, against = math.sqrt(first * second), math.sqrt(max(1 - first, 0) * (1 - second))
    return for_it / (for_it + against) if for_it + against else 1.0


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
