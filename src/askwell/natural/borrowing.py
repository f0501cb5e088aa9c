"""Which words a question takes from the photo's description, and how sure the base was of them."""

import re
from statistics import geometric_mean
from typing import NamedTuple

from askwell.models.pretrained.natural.prompts import DescribedState

_LITTLE = "the this that these those an a my your our their its on in of at and with to for by from is are it"
_WORD = re.compile(rf"\b(?!(?:{'|'.join(_LITTLE.split())})\b)\w+")
_SURE, _LEAST_SURE, _FIRST_WORDS = 0.6, 0.01, 12
"""From a probability of 0.6, a word of a description is wrong no less often: one time in twenty."""


class Borrowed(NamedTuple):
    """Signals from 0 to 1: the least sure word's `sureness`, and the whole description's `clarity` and `agreement`."""

    sureness: float
    clarity: float
    agreement: float = 1


def borrowed_by(question: str, state: DescribedState, agreement: float = 1) -> Borrowed:
    """A word that the caller or the person has used is sure, whatever the base made of it."""
    shares = {word: min(max(share, _LEAST_SURE) / _SURE, 1) for word, share in state.sureness.items()}
    confirmed = content_words(" ".join([state.about, state.context, *(turn.answer for turn in state.history)]))
    words = content_words(question) - confirmed
    sureness = min((share for word, share in shares.items() if word.removesuffix("s") in words), default=1)
    return Borrowed(sureness, geometric_mean([*shares.values()][:_FIRST_WORDS] or [1]), agreement)


def content_words(text: str) -> set[str]:
    """Its whole words, little words and plurals aside. A skateboarder is no skateboard."""
    return {word.removesuffix("s") for word in _WORD.findall(text.lower())} - {""}
