"""Every metric by name, over whole sets of questions. Nothing here imports `evaluate`."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from askwell.core.errors import InputError
from askwell.metrics.bleu import BleuReferences, corpus_bleu, sentence_bleu
from askwell.metrics.cider import CiderD, CiderReferences
from askwell.metrics.inputs import check_length
from askwell.metrics.meteor import Words, meteor_nltk, meteor_process
from askwell.metrics.rouge import rouge_l
from askwell.metrics.tokens import tokenize

METRICS = ("sentence_bleu", "bleu", "meteor", "meteor_nltk", "rouge_l", "cider")
DEFAULT_METRICS = ("sentence_bleu", "bleu", "rouge_l", "cider")
"""Those that need neither Java nor WordNet."""


class Scores(NamedTuple):
    """A metric's `rows` [examples, ...], and how any sample of them pools into one figure."""

    rows: np.ndarray
    pool: Callable[[np.ndarray], Any] = np.mean

    @property
    def value(self) -> float:
        """The figure of all the examples."""
        return float(self.pool(self.rows))


class TextScorer:
    """Holds each example's references, prepared once, and scores any number of systems against them.

    CIDEr's document frequencies come from `corpus`, a list of references for each image, or else from `references`.
    """

    def __init__(
        self,
        references: Iterable[Sequence[str]],
        keep_question_mark: bool = False,
        corpus: Iterable[Sequence[str]] | None = None,
    ) -> None:
        self.keep_question_mark = keep_question_mark
        self._references = self._tokenize_groups(references)
        self._corpus = self._references if corpus is None else self._tokenize_groups(corpus)

    def score(self, name: str, predictions: Sequence[str]) -> Scores:
        """Score one prediction for each example."""
        check_metric(name)
        if len(predictions) != len(self._references):
            raise InputError(f"There are {len(predictions)} predictions for {len(self._references)} examples.")
        candidates = [self._tokenize(text) for text in predictions]

        def rows(scorer: Callable[[Words, Any], Any], references: Sequence[Any]) -> np.ndarray:
            return np.array(list(map(scorer, candidates, references)))

        match name:
            case "bleu":
                return Scores(rows(lambda words, counted: counted.statistics(words), self._bleu), corpus_bleu)
            case "sentence_bleu":
                return Scores(rows(sentence_bleu, self._bleu))
            case "rouge_l":
                return Scores(rows(rouge_l, self._references))
            case "cider":
                scorer, prepared = self._cider
                return Scores(rows(scorer.score, prepared))
            case "meteor":
                return Scores(rows(meteor_process().statistics, self._references), meteor_process().score)
            case _:
                return Scores(rows(meteor_nltk, self._references))

    def monitor(self, predictions: Sequence[str], names: Iterable[str] = DEFAULT_METRICS) -> dict[str, float]:
        """Figures for a training log. A metric that fails is left out with a warning, so that the run goes on."""
        figures = {}
        for name in names:
            try:
                figures[name] = self.score(name, predictions).value
            except Exception as error:
                warnings.warn(f"The metric {name} failed and is left out: {error}", stacklevel=2)
        return figures

    @cached_property
    def _bleu(self) -> list[BleuReferences]:
        return [BleuReferences(references) for references in self._references]

    @cached_property
    def _cider(self) -> tuple[CiderD, list[CiderReferences]]:
        scorer = CiderD(self._corpus)
        scorer.warn_if_weightless("Score more images, or pass `corpus` to fix its document frequencies.")
        return scorer, [scorer.prepare(references) for references in self._references]

    def _tokenize_groups(self, groups: Iterable[Sequence[str]]) -> list[list[list[str]]]:
        tokenized = []
        for index, texts in enumerate(groups):
            if isinstance(texts, str) or not texts:
                raise InputError(f"Example {index} needs a list of at least one reference.")
            references = [self._tokenize(text) for text in texts]
            tokenized.append([words for words in references if words] or references)  # "?" alone is no reference.
        if not tokenized:
            raise InputError("There are no examples to score.")
        return tokenized

    def _tokenize(self, text: str) -> list[str]:
        if not isinstance(text, str):
            raise InputError(f"Predictions and references must be text, not {text!r}.")
        check_length(text)
        return tokenize(text, self.keep_question_mark)


def check_metric(name: str) -> str:
    """`name`, if it is one of `METRICS`."""
    if name not in METRICS:
        raise InputError(f"There is no metric {name!r}. Choose from {', '.join(METRICS)}.")
    return name
