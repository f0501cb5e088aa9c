"""Score generated questions against people's: overlap with its intervals, variety, and paired comparisons."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from askwell.core.files import progress
from askwell.metrics.scoring import DEFAULT_METRICS, Scores, TextScorer, check_metric
from askwell.metrics.statistics import RESAMPLES, Comparison, bootstrap_interval, paired_bootstrap, wilson_interval
from askwell.metrics.tokens import tokenize


class TextEvaluation:
    """Scores systems that each wrote one question for every example of `references`.

    `training` holds the questions that the systems learned from, without which there is no `novel` share.
    """

    def __init__(
        self,
        references: Sequence[Sequence[str]],
        metrics: Sequence[str] = DEFAULT_METRICS,
        keep_question_mark: bool = False,
        training: Iterable[str] | None = None,
    ) -> None:
        self.metrics = [check_metric(name) for name in dict.fromkeys(metrics)]
        self.protocol = {"keep_question_mark": keep_question_mark, "bootstrap_resamples": RESAMPLES}
        self._score: Callable[[str, tuple[str, ...]], Scores] = cache(TextScorer(references, keep_question_mark).score)
        self._seen = None if training is None else {_wording(question) for question in set(training)}

    def figures(self, questions: Sequence[str]) -> dict[str, Any]:
        """Each metric with its `<name>_interval`, then the shares of `distinct` and of `novel` questions."""
        figures: dict[str, Any] = {"examples": len(questions)}
        for name in progress(self.metrics, "Scoring"):
            scores = self._score(name, tuple(questions))
            figures |= {name: scores.value, f"{name}_interval": bootstrap_interval(scores.rows, scores.pool)}
        wordings = [_wording(question) for question in questions]
        figures["distinct"] = len(set(wordings)) / len(wordings)
        if self._seen is not None:
            novel = sum(wording not in self._seen for wording in wordings)
            figures |= {"novel": novel / len(wordings), "novel_interval": wilson_interval(novel, len(wordings))}
        return figures

    def compare(self, questions: Sequence[str], others: Sequence[str]) -> dict[str, Comparison]:
        """By how much `questions` lead `others` on each metric, by paired bootstrap."""
        comparisons = {}
        for name in progress(self.metrics, "Comparing"):
            first, second = self._score(name, tuple(questions)), self._score(name, tuple(others))
            comparisons[name] = paired_bootstrap(first.rows, second.rows, first.pool)
        return comparisons


def _wording(question: str) -> tuple[str, ...]:
    """Questions that differ only in case or punctuation are the same question."""
    return tuple(tokenize(question))
