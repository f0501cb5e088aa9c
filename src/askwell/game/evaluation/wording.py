"""Whether a question is worded as people word theirs, by a trigram model of the human GuessWhat?! questions.

The scripted answerer alone is too lenient: it takes any words that it doesn't know for an attribute.
"""

import zlib
from collections.abc import Callable, Collection, Iterator
from functools import cache
from pathlib import Path

from safetensors.numpy import load_file

from askwell.game.english import lexicon
from askwell.game.english.nouns import words_of

MODEL = Path(__file__).with_name("wording.safetensors")
"""The hashes of people's trigrams. `training/game/wording.py` makes it, and measures it."""
_ALIKE = {
    **dict.fromkeys(("a", "an"), "a"),
    **dict.fromkeys(("left", "right"), "left"),
    **dict.fromkeys(("top", "bottom"), "top"),
    **dict.fromkeys(lexicon.ORDINALS, "second"),
    **dict.fromkeys(lexicon.SUPERLATIVES, "closest"),
}
NounMarker = Callable[[tuple[str, ...]], Iterator[str]]
"""Turns each name of a category among some words into `#`."""


def trigrams(question: str, mark_nouns: NounMarker) -> list[int]:
    """The hash of each run of three words, counting the question's start and end. Words of one kind count as one."""
    words = ["^", "^", *(_ALIKE.get(word, word) for word in mark_nouns(words_of(question))), "?"]
    return [zlib.crc32(" ".join(words[start : start + 3]).encode()) for start in range(len(words) - 2)]


def is_worded_well(question: str, mark_nouns: NounMarker, known: Collection[int] | None = None) -> bool:
    """Whether each of its trigrams is among the `known` ones, by default people's."""
    known = _peoples() if known is None else known
    return all(trigram in known for trigram in trigrams(question, mark_nouns))


@cache
def _peoples() -> frozenset[int]:
    return frozenset(load_file(MODEL)["trigrams"].tolist())
