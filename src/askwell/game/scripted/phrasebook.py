"""The questions that the person-like asker draws from, sorted by type: people's own, or templates."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.text import read_lines
from askwell.game.english import wording
from askwell.game.english.nouns import words_of
from askwell.game.english.reading import Reader, Reading
from askwell.game.scripted.settings import MAX_QUESTION_WORDS

QuestionType = Literal["category", "noun", "region", "relative", "attribute"]

TEMPLATE_MIX: dict[QuestionType, float] = {
    "category": 0.38,
    "noun": 0.11,
    "region": 0.08,
    "relative": 0.06,
    "attribute": 0.37,
}
"""About the shares of the types among people's GuessWhat?! questions."""

_REGIONS = (
    "on the left, on the right, at the top, at the bottom, in the middle, on the far left, on the far right, "
    "at the very top, at the very bottom, in the foreground, in the background, big, small"
)
_ATTRIBUTES = "white, black, red, blue, green, yellow, brown, round, made of metal, made of wood, fully visible"
_UNANNOTATED = "a tree, a building, a wall, a window, a shadow"
_TEMPLATE_WEIGHT = 12
"""How many of people's questions a template for a category or region counts as, so that none is missing or rare."""


def question_type(reading: Reading) -> QuestionType:
    """The type of a question, which decides when the asker uses it."""
    if reading.unsettled in ("noun", "attribute"):
        return "noun" if reading.unsettled == "noun" else "attribute"
    if reading.rank or reading.relation or reading.peers or (reading.regions and reading.labels):
        return "relative"
    return "attribute" if reading.unsettled == "whole" else "region" if reading.regions else "category"


class Phrasebook:
    """Questions with repeats kept, so that a uniform draw follows people's frequencies.

    Attributes:
        mix: The share of each type.
        wordings: For the types "category" and "region", the questions of each reading.
        pools: The questions of each type about each label, or about any (None).
    """

    def __init__(self, reader: Reader, categories: Mapping[str, str], human_questions: AnyPath | None) -> None:
        self.wordings: dict[QuestionType, dict[Reading, list[str]]] = {"category": {}, "region": {}}
        self.pools: dict[tuple[QuestionType, str | None], list[str]] = defaultdict(list)
        self._read = reader.read
        self._names = frozenset(categories)
        self.mix = TEMPLATE_MIX
        if human_questions is not None:
            counts = Counter(kind for question in _read_questions(human_questions) if (kind := self._add(question)))
            if not counts:
                raise InputError(f"{human_questions}: no line is a yes/no question that the simulator can read")
            self.mix = {kind: counts[kind] / counts.total() for kind in TEMPLATE_MIX}
        for question in _essential_templates(categories):
            for _ in range(_TEMPLATE_WEIGHT):
                self._add(question)
        if human_questions is None:
            for question in _other_templates(categories):
                self._add(question)

    def _add(self, question: str) -> QuestionType | None:
        reading = self._read(question)
        if reading is None or len(words_of(question)) > MAX_QUESTION_WORDS:
            return None
        kind = question_type(reading)
        if kind in self.wordings:
            self.wordings[kind].setdefault(reading, []).append(question)
        for label in [None] if reading.labels is None else sorted(reading.labels & self._names):
            self.pools[kind, label].append(question)
        if kind == "category" and reading.labels and reading.labels & self._names:
            self.pools[kind, None].append(question)
        return kind


def _read_questions(path: AnyPath) -> Iterator[str]:
    return (line.lower().strip().rstrip("?.,! ") + "?" for _, line in read_lines(path))


def _essential_templates(categories: Mapping[str, str]) -> Iterator[str]:
    groups = set(categories.values()) - wording.OBSCURE_SUPERCATEGORIES
    yield from map(wording.category_question, sorted(groups | set(categories)))
    yield from (f"is it {region}?" for region in _REGIONS.split(", "))
    yield from wording.REGION_QUESTIONS


def _other_templates(categories: Mapping[str, str]) -> Iterator[str]:
    yield from (f"is it {rest}?" for rest in f"{_ATTRIBUTES}, {_UNANNOTATED}".split(", "))
    for name in ["one", *sorted(categories)]:
        yield from wording.rank_questions(name, 4)
        yield from (f"is it the {wording.spoken(name)} on the {side}?" for side in ("left", "right"))
