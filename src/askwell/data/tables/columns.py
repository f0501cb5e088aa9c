"""Tell from a table's headers which column holds what."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from askwell.core.errors import InputError
from askwell.data.report import Report

Rows = Iterator[tuple[str, Sequence[Any]]]
"""Each row's place in its file, and its cell under each header."""

_IMAGE = (
    "(image|img|photo|picture)id",
    "(image|img|photo|picture)?(filename|filepath|file|path)|(image|img|photo|picture)name",
    "(image|img|photo|picture)s?",
    "id",  # Beside `photo`, it would only number the rows.
    "name",
    "(image|img|photo|picture)?url",
)
_QUESTION = "questions?(text)?[0-9]*|q[0-9]+"
_CAPTION = "captions?[0-9]*"
_PREDICTION = "pred(iction)?s?|(predicted|generated)(question|text|caption)"


class NoColumnsError(InputError):
    """The file lacks the columns of the layout that it was read with."""


@dataclass(frozen=True)
class Columns:
    """A table's headers, and the positions of those that a layout uses."""

    role: str
    headers: Sequence[str]
    key: int
    texts: list[int]
    captions: list[int]

    def describe(self, report: Report) -> None:
        """Record the choice, and whatever in it might surprise."""
        roles = {self.role: [self.key], "questions": self.texts, "captions": self.captions}
        roles["unused"] = sorted(set(range(len(self.headers))).difference(*roles.values()))
        named = {role: [self.headers[column].strip() for column in used] for role, used in roles.items() if used}
        report.columns = named
        for header in named.get("unused", ()):
            name = plain_name(header)
            if re.fullmatch(_PREDICTION, name) or (
                "question" in name and not re.fullmatch(f".*(ids?|types?)|{_QUESTION}", name)
            ):
                report.skip("column that isn't called question(s) or question 1, 2, ...", header)


@dataclass(frozen=True)
class Layout:
    """A kind of table: what its rows' texts belong to, and patterns for its headers, the best first."""

    role: str
    usual: str
    keys: tuple[str, ...]
    texts: tuple[str, ...]
    may_skip_rows: bool = True

    def columns(self, headers: Sequence[str], source: object) -> Columns | None:
        """The columns among `headers`, if they include a key and a text."""
        names = [plain_name(header) for header in headers]
        keys, texts = _best(names, self.keys), _best(names, self.texts)
        if not (keys and texts):
            return None
        if names.count(names[keys[0]]) > 1:
            raise InputError(f"{source}: two columns are called {headers[keys[0]]!r}")
        captions = [column for column in _best(names, [_CAPTION]) if column not in texts]
        return Columns(self.role, headers, keys[0], texts, captions)

    @property
    def needs(self) -> str:
        """The columns, in words."""
        if self.keys == self.texts:
            return "a column called question"
        return f"a column called {self.usual} and one called question"


QUESTIONS = Layout("image", "image_id, file_name or photo", _IMAGE, (_QUESTION, _CAPTION))
LABELLED = Layout("label", "label", ("labels?",), (_QUESTION,))
LONE_QUESTIONS = Layout("row", "question", (_QUESTION,), (_QUESTION,))
PREDICTIONS = Layout("image", QUESTIONS.usual, _IMAGE, ("question", _PREDICTION, _QUESTION, _CAPTION), False)


def plain_name(header: str) -> str:
    """A header without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", header.lower())


def _best(names: Sequence[str], patterns: Sequence[str]) -> list[int]:
    """The columns that fit the first pattern that any fits."""
    fitting = ([column for column, name in enumerate(names) if re.fullmatch(each, name)] for each in patterns)
    return next(filter(None, fitting), [])
