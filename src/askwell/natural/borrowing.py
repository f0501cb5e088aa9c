"""Which words a question takes from the photo's description, and how sure the base was of them."""

import re
from typing import NamedTuple

from askwell.models.pretrained.natural.prompts import DescribedState

_LITTLE = "the this that these those an a my your our their its on in of at and with to for by from is are it"
_WORD = re.compile(rf"\b(?!(?:{'|'.join(_LITTLE.split())})\b)\w+")
_SURE, _LEAST_SURE, _MOST_COUNTED = 0.6, 0.01, 3
"""From a probability of 0.6, a word of a description is wrong no less often: one time in twenty."""


class Borrowed(NamedTuple):
    """Two signals from 0 to 1: the `sureness` of the least sure word, and the `detail` that their count gives."""

    sureness: float
    detail: float


def borrowed_by(question: str, state: DescribedState) -> Borrowed:
    """A word that the caller or the person has used is sure, whatever the base made of it."""
    words = content_words(question) & content_words(" ".join(state.seen))
    unconfirmed = words - content_words(" ".join([state.about, state.context, *(x.answer for x in state.history)]))
    shares = [share for word, share in state.sureness.items() if word.removesuffix("s") in unconfirmed]
    sureness = max(min([_SURE, *shares]), _LEAST_SURE) / _SURE
    return Borrowed(sureness, (1 + min(len(words), _MOST_COUNTED)) / (1 + _MOST_COUNTED))


def content_words(text: str) -> set[str]:
    """Its whole words, little words and plurals aside. A skateboarder is no skateboard."""
    return {word.removesuffix("s") for word in _WORD.findall(text.lower())} - {""}
