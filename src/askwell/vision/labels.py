"""The names that objects can get: a caller's labels, or the built-in nouns."""

import re
from importlib.resources import files
from itertools import islice
from typing import Annotated, Any

from pydantic import FailFast, Field, TypeAdapter

from askwell.core.errors import InputError
from askwell.core.labels import plain
from askwell.core.limits import MAX_LABELS, MAX_NAME_CHARACTERS
from askwell.data.fields import Label, at_most, validate

_LABELS: TypeAdapter[list[str]] = TypeAdapter(
    Annotated[list[Label], FailFast(), Field(min_length=1, max_length=MAX_LABELS), at_most(MAX_LABELS)]
)
_MAX_TEXT = MAX_LABELS * (MAX_NAME_CHARACTERS + 2)
_PART_OF_NAME = "|".join(
    [
        r"\b(?:[a-z]|st|dr|mrs?|ms|mt|jr|sr|vs|fl|approx)\.",  # St. Bernard, T. rex, U.S. flag
        r"\bno\.(?= ?\d)|(?<![^\W\d])\.(?=\d)",  # No. 2 pencil, 1.5 l bottle
        r"(?<![\w,])\d{1,9},\d{1,3}(?= ?[a-z])",  # 1,5 l bottle
        r"[^.,;\n\r\t\u3001\u3002\uff0c\uff0e\uff1b]",
    ]
)
_NAME_AMONG_STOPS = re.compile(f"(?:{_PART_OF_NAME})++", re.IGNORECASE)
_NAME = re.compile(rf"(?:{_PART_OF_NAME}|(?<=\w)\.(?=\w))++", re.IGNORECASE)


def everyday_nouns() -> list[str]:
    """The built-in list."""
    lines = files(__package__).joinpath("nouns.txt").read_text(encoding="utf-8").splitlines()
    return [noun for line in lines if line and not line.startswith("#") for noun in line.split(", ")]


def parse_labels(labels: Any) -> tuple[str, ...] | None:
    """Check `labels=`: a list of names, or one text that lists them. The first spelling of a name stays.

    A list's only item counts as such a text, since that is what a URL's `?labels=dog,cat` gives.
    """
    if labels is None:
        return None
    if isinstance(labels, list | tuple) and len(labels) == 1 and isinstance(labels[0], str):
        labels = labels[0]
    distinct: dict[str, str] = {}
    for label in validate(_LABELS, _split(labels) if isinstance(labels, str) else labels, "labels"):
        distinct.setdefault(plain(label), label)
    return tuple(distinct.values())


def _split(text: str) -> list[str]:
    """The names in a text, and one more than the limit at most. In `cup.book.` every full stop ends a name."""
    if len(text) > _MAX_TEXT:
        raise InputError(f"labels: should be at most {MAX_LABELS} names of {MAX_NAME_CHARACTERS} characters")
    names = (_NAME_AMONG_STOPS if text.rstrip().endswith(".") else _NAME).finditer(text)
    return list(islice(filter(None, (name[0].strip() for name in names)), MAX_LABELS + 1))
