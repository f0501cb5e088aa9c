"""Which labels a name or a purpose can mean. A phrase that the lexicon lacks counts as the terms nearest in meaning."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize

from askwell.game.english.nouns import words_of
from askwell.game.requests.parsing import Description
from askwell.models.frozen.text_encoder import TextEncoder
from askwell.models.pretrained.requests.ranker import RequestRankerModel

NAME, LOOSE_NAME, USE = range(3)
"""How a term is linked to a kind."""
NUM_LABEL_CUES = 11
_NEARLY = 0.8
"""The most that a name is worth which only ends in a term, or is like one."""
_NAME_SPREAD, _USE_SPREAD = 0.04, 0.1
"""A term whose cosine is this far below the nearest term's counts 1/e as much."""
_SHORTEST_TYPO, _SAME_SPELLING = 6, 0.87
_ARTICLES = ("a", "an", "the")
_REMEMBERED = 4096


class Lexicon:
    """The terms that a ranker holds. `links` replaces its own, for training with a part of them."""

    def __init__(self, ranker: RequestRankerModel, links: Tensor | None = None) -> None:
        self.config, self._placement = ranker.config, ranker.hub_options | {"device": ranker.device}
        self._terms, self._kinds, self._types = (ranker.links if links is None else links).cpu().long().T
        self._vectors = normalize(ranker.term_vectors.cpu().float(), dim=-1)
        self._rows = {term: row for row, term in enumerate(self.config.terms)}
        self._names: dict[tuple[str, ...], list[int]] = {}
        for term in self._terms[self._types != USE].unique().tolist():
            self._names.setdefault(key_of(self.config.terms[term]), []).append(term)
        self.kinds_named = lru_cache(_REMEMBERED)(self._kinds_named)
        self.kinds_for = lru_cache(_REMEMBERED)(self._kinds_for)
        self._labels = lru_cache(64)(self._labels_anew)

    def knows(self, name: str) -> bool:
        """Whether a name, or its last words, is a term."""
        return any(ending in self._names for ending in _endings(self._respelled(key_of(name))))

    def fits(self, description: Description, labels: Sequence[str]) -> Tensor:
        """[L]: from 0 to 1, how well each label fits the description's name and use. All fit where it has neither."""
        return self.cues(description, labels)[:, 0]

    def cues(self, description: Description, labels: Sequence[str]) -> Tensor:
        """[L, `NUM_LABEL_CUES`], from 0 to 1.

        They are `fits`; that the name and the label are, or loosely are, one kind (four ways); that the label's kind
        has the use (two); that one ends in the other; the label's cosines with name and use; and its words said.
        """
        keys, meanings, kinds = self._labels(tuple(labels))
        name, use, nothing = key_of(description.name), description.use, torch.zeros(len(labels))
        shared, uses, is_same, cosines = [nothing] * 4, [nothing] * 2, nothing, [nothing] * 2
        fits = nothing + 1
        if name:
            shared = [_best_shared(theirs, own) for theirs in kinds for own in self.kinds_named(description.name)]
            is_same = nothing.new_tensor([key == name or self._ends_in(key, name) for key in keys])
            cosines[0] = meanings @ self._meaning([description.name])[0]
            fits = torch.stack([is_same, shared[0], 0.9 * shared[1], 0.4 * shared[2]]).amax(0)
        if use:
            uses = [_best_shared(theirs, self.kinds_for(use)) for theirs in kinds]
            cosines[1] = meanings @ self._meaning([use])[0]
            fits = fits * torch.maximum(uses[0], 0.5 * uses[1])
        said = set(key_of(description.phrase)) | set(name)
        spoken = nothing.new_tensor([sum(word in said for word in key) / max(len(key), 1) for key in keys])
        return torch.stack([fits, *shared, *uses, is_same, *cosines, spoken], dim=-1).clamp(0, 1)

    def _ends_in(self, label: tuple[str, ...], name: tuple[str, ...]) -> bool:
        """A "white pawn" is a pawn, but a term such as "hot dog" is no dog."""
        return any(
            short in _endings(long) and long not in self._names for long, short in ((label, name), (name, label))
        )

    def _labels_anew(self, labels: tuple[str, ...]) -> tuple[list[tuple[str, ...]], Tensor, Tensor]:
        """Each label's key and embedding, and its kinds [2, L, kinds]."""
        meanings = self._meaning(labels)
        return [key_of(label) for label in labels], meanings, torch.stack([*map(self.kinds_named, labels)], dim=1)

    def _kinds_named(self, name: str) -> Tensor:
        """[2, kinds]: how much it is a name of each kind, and a loose name."""
        key, weights = self._respelled(key_of(name)), torch.zeros(len(self._vectors))
        if key not in self._names:
            weights = _NEARLY * self._nearest(name, self._types != USE, _NAME_SPREAD)
        if ending := next((each for each in _endings(key) if each in self._names), None):
            weights[self._names[ending]] = 1 if ending == key else _NEARLY
        return self._by_kind(weights)[:USE]

    def _respelled(self, key: tuple[str, ...]) -> tuple[str, ...]:
        """The term that a long name is a slip for. The encoder doesn't see that "sandwhich" is a sandwich."""
        if key in self._names or len(text := " ".join(key)) < _SHORTEST_TYPO:
            return key
        alike = [" ".join(name) for name in self._names if name[0][0] == text[0]]
        return tuple(next(iter(get_close_matches(text, alike, 1, _SAME_SPELLING)), text).split())

    def _kinds_for(self, use: str) -> Tensor:
        """[kinds]: how much each kind has this use."""
        return self._by_kind(self._nearest(use, self._types == USE, _USE_SPREAD))[USE]

    def _nearest(self, text: str, among: Tensor, spread: float) -> Tensor:
        """[terms]: 1 for the term that is nearest in meaning, if it is near at all, and less for the others."""
        cosines = self._vectors @ self._meaning([text])[0]
        best = cosines[self._terms[among]].max()
        return ((best - 0.3) / 0.4).clamp(0, 1) * ((cosines - best).clamp(max=0) / spread).exp()

    def _by_kind(self, weights: Tensor) -> Tensor:
        count = len(self.config.kinds)
        places = self._types * count + self._kinds
        return torch.zeros(3 * count).scatter_reduce(0, places, weights[self._terms], "amax").view(3, count)

    def _meaning(self, texts: Sequence[str]) -> Tensor:
        """[texts, size]. Only what is no term needs the encoder."""
        new = [text for text in texts if text not in self._rows]
        options: dict[str, Any] = self.config.text_encoder | self._placement
        encoder = TextEncoder.shared(**options)
        read = dict(zip(new, encoder.meanings(new), strict=True)) if new else {}
        return torch.stack([read[text] if text in read else self._vectors[self._rows[text]] for text in texts])


def key_of(name: str) -> tuple[str, ...]:
    """A name's words without an article, the last in the singular, so that "The_Apples" and "apple" are one key."""
    words = [word for word in words_of(name) if word not in _ARTICLES]
    return (*words[:-1], _singular(words[-1])) if words else ()


def _singular(word: str) -> str:
    if word.endswith(("ches", "shes", "xes", "toes", "buses")):
        return word[:-2]
    if len(word) < 4 or word.endswith(("ss", "us", "sses", "shades", "shorts", "scales")):
        return word
    return word.removesuffix("s")


def _endings(key: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [key[start:] for start in range(len(key))]


def _best_shared(kinds: Tensor, wanted: Tensor) -> Tensor:
    """[L]: the strongest link between each label's `kinds` [L, kinds] and the `wanted` ones."""
    return (kinds * wanted).amax(-1)
