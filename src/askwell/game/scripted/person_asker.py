"""The person-like asker: it knows which categories are present, but not how many objects there are or where."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, product

import numpy as np

from askwell.core.records import Box, Scene, SceneObject, Turn
from askwell.game.english.reading import Reader, Reading
from askwell.game.protocols import Histories
from askwell.game.scripted.layout import Layout
from askwell.game.scripted.phrasebook import Phrasebook, QuestionType, question_type
from askwell.game.scripted.settings import SimulatorSettings

# How much likelier than in the phrasebook's mix each type is, before and after the category is known.
_SEEKING: dict[QuestionType, float] = {"category": 1.6, "noun": 0.9, "region": 0.25, "relative": 0.1, "attribute": 0.2}
_NARROWING: dict[QuestionType, float] = {"category": 0.04, "noun": 0.1, "region": 3, "relative": 1.6, "attribute": 1.3}
_STRAY_CATEGORY = 0.06
"""The share of category questions that ignore what is present and known."""
_CONFIRMATION = 0.5
"""The chance of asking about the last category left, though it follows from the other answers."""
_STOP_AFTER = (0.05, 0.13, 0.28, 0.42, 0.5)
"""The chance of stopping after 0, 1, 2... questions since the category was known."""
_ATTEMPTS = 12

Choices = tuple[list[list[str]], list[float]]
"""The wordings of several readings, and the readings' cumulative weights."""


def _imagined_boxes() -> Layout:
    """Boxes of several sizes all over a picture. Not seeing the objects, the asker tries to halve these."""
    steps = np.linspace(0.04, 0.96, 12)
    boxes = (
        Box(x - size / 2, y - size / 2, size, size) for x, y, size in product(steps, steps, (0.06, 0.12, 0.18, 0.35))
    )
    return Layout(Scene(1, 1, tuple(SceneObject("", box) for box in boxes)))


def _bits(truth: np.ndarray) -> int:
    return int.from_bytes(np.packbits(truth).tobytes())


@dataclass
class _Knowledge:
    """What the asker has learned: the `labels` and, as bits, the imagined `boxes` that are still possible."""

    present: frozenset[str]
    labels: frozenset[str]
    boxes: int
    confirmed: bool
    narrowed: int = 0  # questions since the category was known
    asked: set[Reading | str] = field(default_factory=set)

    @property
    def has_category(self) -> bool:
        return len(self.labels) == 1 and self.confirmed


class PersonLikeAsker:
    """Settles the category, narrows by position, and wastes questions on the way as people do."""

    def __init__(self, reader: Reader, phrasebook: Phrasebook, settings: SimulatorSettings, rng: random.Random) -> None:
        self._read, self._rng = reader.read, rng
        self._remembered: dict[tuple[int, tuple[Turn, ...]], _Knowledge] = {}
        self._book = phrasebook
        self._max_questions = settings.max_questions
        self._types = list(phrasebook.mix)
        self._seeking, self._narrowing = (
            list(accumulate(max(phrasebook.mix[kind], 1e-3) * factors[kind] for kind in self._types))
            for factors in (_SEEKING, _NARROWING)
        )
        imagined = _imagined_boxes()
        truths = {reading: imagined.truth(reading) for reading in phrasebook.wordings["region"]}
        self._regions = {reading: _bits(truth[0]) for reading, truth in truths.items() if truth is not None}
        self._all_boxes = _bits(np.ones(len(imagined.labels), dtype=bool))
        self._category_choices = lru_cache(maxsize=1 << 15)(self._weigh_categories)
        self._region_choices = lru_cache(maxsize=1 << 15)(self._weigh_regions)

    def ask(self, scenes: Sequence[Scene], histories: Histories) -> list[str | None]:
        """What it has learned of a game is kept until the next call. Any other history is read from its start."""
        remembered, self._remembered, rng = self._remembered, {}, self._rng
        questions: list[str | None] = []
        for scene, history in zip(scenes, map(tuple, histories), strict=True):
            known, unread = remembered.pop((id(scene), history[:-1]), None) if history else None, history[-1:]
            if known is None:
                present = frozenset(item.label for item in scene.objects)
                known, unread = _Knowledge(present, present, self._all_boxes, rng.random() >= _CONFIRMATION), history
            for turn in unread:
                known.narrowed += known.has_category
                if reading := self._read(turn.question):
                    self._learn(known, reading, turn)
            patience = _STOP_AFTER[min(known.narrowed, len(_STOP_AFTER) - 1)]
            stops = (history and known.has_category and rng.random() < patience) or len(history) >= self._max_questions
            questions.append(None if stops else self._next_question(known, rng))
            self._remembered[id(scene), history] = known
        return questions

    def _next_question(self, known: _Knowledge, rng: random.Random) -> str:
        """Draw a type, then a question of that type that is new and names no absent landmark."""
        while True:
            kind = rng.choices(self._types, cum_weights=self._narrowing if known.has_category else self._seeking)[0]
            for _ in range(_ATTEMPTS):
                question = self._draw(kind, known, rng)
                if question is None or (reading := self._read(question)) is None:
                    break
                is_new = question not in known.asked and reading not in known.asked
                if is_new and (reading.landmark is None or reading.landmark & known.present):
                    return question
            if rng.random() < 0.01:  # A small phrasebook can run out of new questions.
                known.asked.clear()

    def _draw(self, kind: QuestionType, known: _Knowledge, rng: random.Random) -> str | None:
        if kind == "region" or (kind == "category" and not known.has_category and rng.random() >= _STRAY_CATEGORY):
            wordings, weights = (
                self._region_choices(known.boxes) if kind == "region" else self._category_choices(known.labels)
            )
            return rng.choice(rng.choices(wordings, cum_weights=weights)[0]) if wordings else None
        general = self._book.pools[kind, None]
        specific = self._book.pools[kind, rng.choice(sorted(known.labels))]
        if kind == "category" and known.has_category:
            general = []
        weight = len(specific) * (2 if known.has_category else 0.3)
        pool = specific if rng.random() * (len(general) + weight) < weight else general
        return rng.choice(pool) if pool else None

    def _weigh_categories(self, labels: frozenset[str]) -> Choices:
        """Common questions that split the possible labels, or that confirm the last one."""
        wordings, weights = [], []
        for reading, questions in self._book.wordings["category"].items():
            covered = len(labels & (reading.labels or labels))
            if covered and (covered < len(labels) or len(labels) == 1):
                wordings.append(questions)
                weights.append(len(questions) ** 0.8 * covered * (0.5 if reading.unsettled else 1))
        return wordings, list(accumulate(weights))

    def _weigh_regions(self, boxes: int) -> Choices:
        """Common questions that split the possible boxes evenly."""
        wordings, weights = [], []
        for reading, region in self._regions.items():
            share = (boxes & region).bit_count() / boxes.bit_count()
            questions = self._book.wordings["region"][reading]
            wordings.append(questions)
            weights.append(len(questions) ** 0.7 * ((4 * share * (1 - share)) ** 2 + 0.02))
        return wordings, list(accumulate(weights))

    def _learn(self, known: _Knowledge, reading: Reading, turn: Turn) -> None:
        """Rule out labels and boxes, unless a wrong answer would leave none."""
        known.asked.add(turn.question if reading.unsettled else reading)
        if reading.labels is not None and turn.answer == "yes":
            known.labels = known.labels & reading.labels or known.labels
            known.confirmed |= len(known.labels) == 1
        elif reading.labels and turn.answer == "no" and question_type(reading) == "category":
            known.confirmed |= len(known.labels) == 1
            known.labels = known.labels if reading.unsettled else known.labels - reading.labels or known.labels
        if reading in self._regions and turn.answer != "n/a":
            region = self._regions[reading]
            known.boxes = known.boxes & (region if turn.answer == "yes" else ~region) or known.boxes
