"""The planning asker: it sees the objects, keeps a Bayesian belief, and asks what tells it most."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from askwell.core.records import Answer, Turn
from askwell.game.scripted import wording
from askwell.game.scripted.layout import Layout
from askwell.game.scripted.reading import Reader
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

    layout: Layout
    questions: list[str]
    yes: np.ndarray
    entropy: np.ndarray

    def gains(self, belief: np.ndarray) -> np.ndarray:
        """Each question's expected information gain: H(answer) - sum_o belief(o) H(answer | o)."""
        return entropy(self.yes @ belief) - self.entropy @ belief


class PlanningAsker:
    """Asks by softmax over expected information gain, never twice the same, until it is confident."""

    def __init__(self, reader: Reader, categories: Mapping[str, str], settings: SimulatorSettings) -> None:
        self._read = reader.read
        self._categories = categories
        self._names = sorted(categories)
        self._groups = sorted(set(categories.values()) - wording.OBSCURE_SUPERCATEGORIES)
        self._settings = settings
        self._error_rate = max(settings.answer_noise, LEAST_ERROR_RATE)
        self._options: Options | None = None

    def play(self, layout: Layout, reply: Callable[[str], Answer], rng: random.Random) -> tuple[list[Turn], int]:
        """Play one game, and return its turns and the guess."""
        turns, beliefs = zip(*self.rounds(layout, reply, rng), strict=True)
        return list(turns), int(beliefs[-1].argmax())

    def rounds(
        self, layout: Layout, reply: Callable[[str], Answer], rng: random.Random
    ) -> Iterator[tuple[Turn, np.ndarray]]:
        """Play one game, and yield each turn with the belief after it."""
        options = self._options_in(layout)
        belief = np.full(len(layout.labels), 1 / len(layout.labels))
        asked: list[str] = []
        unasked = np.ones(len(options.questions), dtype=bool)
        while len(asked) < self._settings.max_questions and unasked.any():
            question = self._explore(layout, rng) if rng.random() < self._settings.exploration else None
            if question is None or question in asked:
                question = options.questions[self._choose(options.gains(belief), unasked, rng)]
            asked.append(question)
            if question in options.questions:
                index = options.questions.index(question)
                unasked[index], yes = False, options.yes[index]
            else:
                yes = self._likelihoods(layout, [question])[0]
            answer = reply(question)
            if answer != "n/a":
                belief = belief * (yes if answer == "yes" else 1 - yes)
                belief /= belief.sum()
            yield Turn(question, answer), belief
            if belief.max() >= self._settings.confidence:
                return

    def _choose(self, gains: np.ndarray, unasked: np.ndarray, rng: random.Random) -> int:
        """Draw with probability proportional to exp(gain / best gain / temperature)."""
        gains = np.where(unasked, gains, -np.inf)
        best = gains.max()
        if not self._settings.temperature or best < 1e-9:
            return int((gains >= best - 1e-9).argmax())
        weights = np.exp((gains / best - 1) / self._settings.temperature).cumsum()
        return int(weights.searchsorted(rng.random() * weights[-1], side="right"))

    def _options_in(self, layout: Layout) -> Options:
        if self._options is None or self._options.layout is not layout:
            questions = [question for question in dict.fromkeys(self._candidates(layout)) if self._is_usable(question)]
            yes = self._likelihoods(layout, questions)
            self._options = Options(layout, questions, yes, entropy(yes))
        return self._options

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
