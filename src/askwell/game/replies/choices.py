"""Find which of a question's choices a description names."""

import re
from collections.abc import Sequence

from askwell.data.replies import content_words, has_negation

_PLACES = ("first|former|1st|1|one", "second|2nd|2|two", "third|3rd|3|three", "fourth|4th|4|four", "last|latter")
_BY_PLACE = re.compile(
    rf"(?:(?:it'?s|it is|the|number|option|choice) |#)*(?:{'|'.join(f'({names})' for names in _PLACES)})"
    r"(?<!the one)(?: one| option| choice)?(?: you (?:said|mentioned))?"
)
_LANDMARK = re.compile(r"\b(?:next to|near|beside|behind|by|under|above|below|(?:left|right|front|top) of)\b")


def choice_by_place(description: str, choices: Sequence[str]) -> int | None:
    """The index that "the second one" or "the latter" names."""
    found = _BY_PLACE.fullmatch(description.lower())
    if not (found and found.lastindex and choices):
        return None
    index = len(choices) - 1 if found.lastindex == len(_PLACES) else found.lastindex - 1
    return index if index < len(choices) else None


def choice_by_words(description: str, choices: Sequence[str]) -> int | None:
    """The choice that a description repeats, or the only one whose own words it uses.

    "Not the red one" and "next to the red one" name no choice.
    """
    words, each = content_words(description), [content_words(choice) for choice in choices]
    if has_negation(description) or not words:
        return None
    if each.count(words) == 1:
        return each.index(words)
    if not any(map(_LANDMARK.search, choices)):
        words = content_words(_LANDMARK.split(description.lower())[0])
    named = [index for index, own in enumerate(each) if words & own.difference(*each[:index], *each[index + 1 :])]
    return named[0] if len(named) == 1 else None
