"""Reads what kind of answer a person gave."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol, cast

import torch

from askwell.core.errors import InputError
from askwell.natural.listening.classifiers import ANSWER_READER, Classifiers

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

MAX_CONVERSATION_TOKENS = 12_000
"""Of a conversation's answers and context together. That is about an hour of speech."""
SYMPATHY, DOUBT = 0.5, 0.1
"""The probabilities of sorrow from which an answer gets sympathy, and from which no writer may follow it up."""
_SORROWS = ("death", "pet", "sad")
_SAID_LAST = ("stop", "refusal", "painful", "question")
_WINDOWS_AT_ONCE, _REMEMBERED = 16, 1024


class Reading(NamedTuple):
    """An answer's kind, and whether it may tell of a loss, as one of any kind can."""

    kind: Kind
    may_be_loss: bool = False


class Reader(Protocol):
    """Whatever can tell the kinds of answer apart."""

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """A reading of each of one conversation's texts, none of which is empty."""


class LearnedReader:
    """Reads English with a text classifier. It remembers its latest readings, so a turn costs one new answer."""

    def __init__(self, classifiers: Classifiers) -> None:
        self._classifiers = classifiers
        self._reading_of = lru_cache(_REMEMBERED)(lambda text: decide(self.probabilities(text)))

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """A reading of each text. A conversation past the limit is refused before any of it is read."""
        if not self._classifiers.are_trained:
            return [Reading("ordinary")] * len(texts)
        model, tokens = self._classifiers[ANSWER_READER], 0
        for text in texts:
            windows = model.windows("", text)
            tokens += (len(windows) - 1) * (model.config.max_tokens // 2) + len(windows[-1].text)
            if tokens > MAX_CONVERSATION_TOKENS:
                raise InputError(
                    f"history: the answers and the context have more than {MAX_CONVERSATION_TOKENS:,} tokens together. "
                    "Leave out the oldest turns, and put what matters of them in `context`"
                )
        return list(map(self._reading_of, texts))

    @torch.no_grad()
    def probabilities(self, text: str) -> list[dict[str, float]]:
        """Each kind's probability in each window of `text`."""
        model, rows = self._classifiers[ANSWER_READER], []
        windows = model.windows("", text)
        for start in range(0, len(windows), _WINDOWS_AT_ONCE):
            logits = model(**model.inputs(windows[start : start + _WINDOWS_AT_ONCE]), return_dict=True).logits
            rows += (logits / model.config.temperature).softmax(-1).tolist()
        return [dict(zip(model.config.labels, row, strict=True)) for row in rows]


def decide(windows: Sequence[Mapping[str, float]]) -> Reading:
    """The reading of an answer, from the probabilities of its windows.

    A sorrow counts wherever it is told. Missing one costs far more than needless care, so it needn't be the likeliest.
    """
    saddest = max(windows, key=_sorrow)
    doubtful = _sorrow(saddest) >= DOUBT or any(_likeliest(window) == "unclear" for window in windows)
    kind = _plain_kind(windows)
    if _sorrow(saddest) >= SYMPATHY and kind != "stop":
        kind = "painful" if kind in ("refusal", "painful") else max(_SORROWS, key=saddest.__getitem__)
    elif kind in _SORROWS or (doubtful and kind in ("ordinary", "correction", "question")):
        kind = "unclear"
    return Reading(cast(Kind, kind), doubtful)


def _plain_kind(windows: Sequence[Mapping[str, float]]) -> str:
    """In a long answer, a request counts at the end, and a correction or another language at the start."""
    first, last = _likeliest(windows[0]), _likeliest(windows[-1])
    if len(windows) == 1 or last in _SAID_LAST:
        return last
    return first if first in ("correction", "other_language", "refusal") else "ordinary"


def _sorrow(window: Mapping[str, float]) -> float:
    return sum(window[kind] for kind in (*_SORROWS, "painful"))


def _likeliest(window: Mapping[str, float]) -> str:
    return max(window, key=window.__getitem__)
