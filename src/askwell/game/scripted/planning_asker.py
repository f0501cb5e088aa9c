"""The planning asker: it sees the objects, keeps a Bayesian belief, and asks what tells it most."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from askwell.core.records import Scene, Turn
from askwell.game.english import wording
from askwell.game.english.reading import Reader
from askwell.game.protocols import Histories
from askwell.game.scripted.layout import Layout, Layouts
from askwell.game.scripted.settings import MAX_QUESTION_WORDS, SimulatorSettings

LEAST_ERROR_RATE = 0.01
"""The share of wrong answers that the belief allows for even where none are expected."""

_WIDEST_LANDMARK = 0.4
"""Beside a wider object, such as a table, "left of" has no single reading."""

# Labels about which people would disagree with COCO. Where one is present, the supercategory isn't asked about.
_DEBATABLE = {
    "furniture": {"potted plant", "toilet", "bench"},
    "appliance": {"sink", "tv", "hair drier"},
    "electronic": {"microwave", "oven", "toaster", "refrigerator", "hair drier", "clock", "traffic light"},
    "animal": {"teddy bear"},
}


def entropy(probability: np.ndarray) -> np.ndarray:
    """The entropy in bits of a yes/no answer, for probabilities strictly between 0 and 1."""
    return -probability * np.log2(probability) - (1 - probability) * np.log2(1 - probability)


@dataclass(frozen=True)
class Options:
    """The questions open in one scene, with P(yes | object) and its entropy, each [questions, objects]."""

    questions: list[str]
    places: dict[str, int]
    yes: np.ndarray
    entropy: np.ndarray

    def gains(self, belief: np.ndarray) -> np.ndarray:
        """Each question's expected information gain: H(answer) - sum_o belief(o) H(answer | o)."""
        return entropy(self.yes @ belief) - self.entropy @ belief


class PlanningAsker:
    """An `Asker` and a `Guesser`. It asks by softmax over expected information gain, and never twice the same."""

    def __init__(
        self,
        reader: Reader,
        categories: Mapping[str, str],
        settings: SimulatorSettings,
        layouts: Layouts,
        rng: random.Random,
    ) -> None:
        self._read, self._layouts, self._rng = reader.read, layouts, rng
        self._categories = categories
        self._names = sorted(categories)
        self._groups = sorted(set(categories.values()) - wording.OBSCURE_SUPERCATEGORIES)
        self._settings = settings
        self._error_rate = max(settings.answer_noise, LEAST_ERROR_RATE)
        self._options_in, self._belief = lru_cache(256)(self._list_options), lru_cache(256)(self._follow)

    def ask(self, scenes: Sequence[Scene], histories: Histories) -> list[str | None]:
        return list(map(self._next_question, map(self._layouts, scenes), map(tuple, histories)))

    def believe(self, scenes: Sequence[Scene], histories: Histories) -> list[list[float]]:
        return [belief.tolist() for belief in map(self._belief, map(self._layouts, scenes), map(tuple, histories))]

    def _follow(self, layout: Layout, history: tuple[Turn, ...]) -> np.ndarray:
        """Bayes' rule, from the belief before the last turn."""
        if not history:
            return np.full(len(layout.labels), 1 / len(layout.labels))
        (question, answer), belief, options = history[-1], self._belief(layout, history[:-1]), self._options_in(layout)
        if answer == "n/a":
            return belief
        place = options.places.get(question)
        yes = self._likelihoods(layout, [question])[0] if place is None else options.yes[place]
        belief = belief * (yes if answer == "yes" else 1 - yes)
        return belief / belief.sum()

    def _next_question(self, layout: Layout, history: tuple[Turn, ...]) -> str | None:
        options, asked, rng = self._options_in(layout), {turn.question for turn in history}, self._rng
        unasked = np.ones(len(options.questions), dtype=bool)
        unasked[[options.places[question] for question in asked if question in options.places]] = False
        if not unasked.any():
            return None
        question = self._explore(layout, rng) if rng.random() < self._settings.exploration else None
        if question is None or question in asked:
            question = options.questions[self._choose(options.gains(self._belief(layout, history)), unasked, rng)]
        return question

    def _choose(self, gains: np.ndarray, unasked: np.ndarray, rng: random.Random) -> int:
        """Draw with probability proportional to exp(gain / best gain / temperature)."""
        gains = np.where(unasked, gains, -np.inf)
        best = gains.max()
        if not self._settings.temperature or best < 1e-9:
            return int((gains >= best - 1e-9).argmax())
        weights = np.exp((gains / best - 1) / self._settings.temperature).cumsum()
        return int(weights.searchsorted(rng.random() * weights[-1], side="right"))

    def _list_options(self, layout: Layout) -> Options:
        questions = [question for question in dict.fromkeys(self._candidates(layout)) if self._is_usable(question)]
        yes = self._likelihoods(layout, questions)
        return Options(questions, {question: place for place, question in enumerate(questions)}, yes, entropy(yes))

    def _candidates(self, layout: Layout) -> Iterator[str]:
        """The questions that fit a scene, plainest first, which is how ties are broken."""
        counts = Counter(layout.labels)
        yield from map(wording.category_question, counts)
        for group, size in Counter(self._categories.get(label, "") for label in counts).items():
            if size > 1 and group in self._groups and counts.keys().isdisjoint(_DEBATABLE.get(group, ())):
                yield wording.category_question(group)
        yield from wording.REGION_QUESTIONS
        for label, count in counts.items():
            if count > 1:
                yield from wording.rank_questions(label, count)
            elif layout.widths[layout.labels.index(label)] < _WIDEST_LANDMARK:
                yield from wording.relation_questions(label)
        if len(counts) > 1:
            yield from wording.rank_questions("object", 2)

    def _explore(self, layout: Layout, rng: random.Random) -> str | None:
        """Any question at all, even about a category that is absent or about the fifth of three."""
        name = rng.choice(layout.labels if rng.random() < 0.75 else self._names)
        ranks = wording.rank_questions(name, wording.LAST_ORDINAL + 1)
        kinds = [
            [wording.category_question(rng.choice(self._names))],
            [wording.category_question(rng.choice(self._groups or self._names))],
            wording.REGION_QUESTIONS,
            ranks,
            wording.rank_questions("object", 2),
            wording.relation_questions(name),
        ]
        question = rng.choice(rng.choices(kinds, weights=(3, 1, 1, 4, 0.5, 1.5))[0])
        return question if self._is_usable(question) else None

    def _is_usable(self, question: str) -> bool:
        reading = self._read(question)
        if reading is None or reading.unsettled or question.count(" ") >= MAX_QUESTION_WORDS:
            return False
        return self._settings.relative or not (reading.rank or reading.relation)

    def _likelihoods(self, layout: Layout, questions: list[str]) -> np.ndarray:
        """P(yes | object), [questions, objects]: the share of views in which it is true, allowing for mistakes."""
        never = np.zeros((layout.views, len(layout.labels)), dtype=bool)
        truths = (layout.truth(reading) if (reading := self._read(question)) else None for question in questions)
        share = np.array([never if truth is None else truth for truth in truths]).mean(1)
        return self._error_rate + (1 - 2 * self._error_rate) * share
