"""Questions about the numbers of the boxes: "object 3", "one of 1, 2 or 5", "greater than 4", "odd"."""

import operator
import re
from collections.abc import Callable

from askwell.game.english.lexicon import ORDINALS, word_set

NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_FILLERS = word_set(
    "the a an one ones of among any these those following either in inside within object objects item items box boxes "
    "bounding number numbers numbered labeled labelled label marked with as by index id set group range from list "
    "that is has option candidate candidates inclusive equal"
)
_MORE, _LESS = "(?:greater|higher|larger|bigger|more|above)", "(?:less|lower|smaller|below)"
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    rf"(?:{_MORE}(?: than)?|over|after|>) (\d+)": operator.gt,
    rf"(?:{_LESS}(?: than)?|under|before|<) (\d+)": operator.lt,
    rf"(?:{_MORE} than or to|at least|>=|\u2265) (\d+)|(\d+) or {_MORE}": operator.ge,
    rf"(?:{_LESS} than or to|at most|up to|first|<=|\u2264) (\d+)|(\d+) or {_LESS}": operator.le,
}
_RANGE = r"(\d+)(?: (?:to|through) (\d+))?"


def with_digits(text: str) -> str:
    """Number words as digits. "One" is a number only after a word such as "object", or in a list of numbers."""
    text = re.sub(rf"\b({'|'.join(NUMBER_WORDS[1:])})\b", lambda word: str(NUMBER_WORDS.index(word[1]) + 1), text)
    return re.sub(r"\b(object|number|box|item|guess) one\b|\bone(?=,? (?:or )?\d)", r"\1 1", text)


def read_numbers(phrase: str, nouns: re.Pattern[str]) -> Callable[[int], bool] | None:
    """The test of a box's number that the whole of `phrase` states. Any of `nouns` may stand before a number."""
    if ordinal := re.fullmatch(
        rf"the ({'|'.join(ORDINALS)}) (?:box|object|item)(?: listed| (?:in|on) the list)?", phrase
    ):
        phrase = str(ORDINALS.index(ordinal[1]) + 1)
    if re.search(r"(?:above|below|over|under|than) (?:object|box|item|the|[a-z]+(?<!number)(?<!or) \d)", phrase):
        return None
    text = re.sub(rf"(?<!\d )\b(?:{nouns.pattern})(?=[^\d]{{0,20}}\d)", " ", with_digits(phrase))
    text = " ".join(word for word in re.findall(r"\w+|[<>]=?|[\u2264\u2265]", text) if word not in _FILLERS)
    if text in ("even", "odd"):
        return lambda number: number % 2 == (text == "odd")
    for pattern, holds in _COMPARISONS.items():
        if found := re.fullmatch(pattern, text):
            return lambda number: holds(number, int(found[found.lastindex or 1]))
    text = re.sub(r"between (\d+) and ", r"\1 to ", text)
    if not re.fullmatch(rf"{_RANGE}(?: (?:or |and )?{_RANGE})*", text) or re.search(
        r"\bof the \d+\b(?!,| or| and)", phrase
    ):
        return None
    ranges = [(int(first), int(last or first)) for first, last in re.findall(_RANGE, text)]
    return lambda number: any(first <= number <= last for first, last in ranges)
