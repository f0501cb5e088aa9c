"""CIDEr-D (Vedantam et al. 2015), with document frequencies that are counted once."""

import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from askwell.core.errors import InputError
from askwell.metrics.tokens import MAX_ORDER, Ngram, Tokens, count_ngrams

SIGMA = 6.0
SCALE = 10.0


@dataclass(frozen=True, slots=True)
class CiderReferences:
    """One image's references, indexed by n-gram, so that scoring touches only the n-grams that match.

    `postings` has an entry for each reference r that holds the n-gram: (g(r), share of r * g(r) / |g(r)|, length of r).
    """

    postings: dict[Ngram, list[tuple[float, float, int]]]


class CiderD:
    """Scores a candidate c against references r, where g is a sentence's vector of TF-IDF weights of one order:

        10 * mean over r and n of  exp(-(len c - len r)^2 / (2 * 6^2)) * min(g(c), g(r)) . g(r) / (|g(c)| |g(r)|)

    `corpus` holds each image's references, and fixes the inverse document frequencies.
    """

    def __init__(self, corpus: Iterable[Iterable[Tokens]]) -> None:
        frequencies: Counter[Ngram] = Counter()
        self.images = 0
        for references in corpus:
            frequencies.update({ngram for tokens in references for counts in count_ngrams(tokens) for ngram in counts})
            self.images += 1
        if not self.images:
            raise InputError("CIDEr needs the references of at least one image for its document frequencies.")
        self._unseen_idf = math.log(self.images)
        self._idf = {ngram: self._unseen_idf - math.log(count) for ngram, count in frequencies.items()}

    def warn_if_weightless(self, advice: str) -> None:
        """An n-gram that every image has weighs nothing, so a corpus with no other gives every candidate 0."""
        if not any(self._idf.values()):
            cause = "a single image" if self.images == 1 else "images that all have the same references"
            warnings.warn(f"CIDEr is always 0 on {cause}. {advice}", stacklevel=2)

    def prepare(self, references: Sequence[Tokens], weights: Sequence[float] | None = None) -> CiderReferences:
        """Index one image's references for any number of `score` calls. `weights` make their mean a weighted one."""
        weights = [1.0] * len(references) if weights is None else weights
        total = float(sum(weights))
        postings = defaultdict(list)
        for tokens, weight in zip(references, weights, strict=True):
            for vector, norm in self._vectors(tokens):
                factor = float(weight) / total / norm
                for ngram, value in vector.items():
                    postings[ngram].append((value, factor * value, len(tokens)))
        return CiderReferences(dict(postings))

    def score(self, candidate: Tokens, references: CiderReferences) -> float:
        """The candidate's CIDEr-D, from 0 to 10."""
        size, total = len(candidate), 0.0
        for vector, norm in self._vectors(candidate):
            overlap = 0.0
            for ngram, value in vector.items():
                for limit, factor, length in references.postings.get(ngram, ()):
                    overlap += min(value, limit) * factor * math.exp(-((size - length) ** 2) / (2 * SIGMA**2))
            total += overlap / norm
        return SCALE * total / MAX_ORDER

    def _vectors(self, tokens: Tokens) -> Iterator[tuple[dict[Ngram, float], float]]:
        """The TF-IDF vector of each order with its norm, but for those that are all zero."""
        idf, unseen = self._idf.get, self._unseen_idf
        for counts in count_ngrams(tokens):
            vector = {ngram: count * idf(ngram, unseen) for ngram, count in counts.items()}
            if norm := math.hypot(*vector.values()):
                yield vector, norm
