"""BLEU-4 (Papineni et al. 2002) of a corpus and of one sentence, against references that are counted once."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics import BLEU

from askwell.metrics.tokens import MAX_ORDER, Ngram, Tokens, count_ngrams


class BleuReferences:
    """One image's references: their lengths, and the most times that any of them has each n-gram."""

    def __init__(self, references: Sequence[Tokens]) -> None:
        self._lengths = sorted({len(tokens) for tokens in references})
        self._limits: Counter[Ngram] = Counter()
        for tokens in references:
            for counts in count_ngrams(tokens):
                self._limits |= counts

    def statistics(self, candidate: Tokens) -> list[int]:
        """[10]: clipped matches of each order, n-grams of each order, the length and the closest reference length."""
        size, limit = len(candidate), self._limits.get
        matches = [
            sum(min(count, limit(ngram, 0)) for ngram, count in counts.items()) for counts in count_ngrams(candidate)
        ]
        totals = [max(size - order, 0) for order in range(MAX_ORDER)]
        return [*matches, *totals, size, min(self._lengths, key=lambda length: abs(length - size))]


def sentence_bleu(candidate: Tokens, references: BleuReferences) -> float:
    """BLEU-4 from 0 to 1, with one added to both counts of orders 2 to 4 (Lin and Och 2004)."""
    return _bleu(references.statistics(candidate), smoothing="add-k")


def corpus_bleu(statistics: np.ndarray) -> float:
    """Unsmoothed BLEU-4 from 0 to 1, of the sentences' pooled `statistics` [sentences, 10]."""
    return _bleu(statistics.sum(axis=0).tolist(), smoothing="none")


def _bleu(statistics: list[int], smoothing: str) -> float:
    *counts, length, reference_length = statistics
    bleu = BLEU.compute_bleu(counts[:MAX_ORDER], counts[MAX_ORDER:], length, reference_length, smooth_method=smoothing)
    return min(bleu.score / 100, 1.0)
