"""The projections of words, which are kept for as long as the weights are frozen."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from askwell.models._kernels.fixed_shapes import shapes_are_fixed
from askwell.models._kernels.prepared_weights import compute_dtype, linear, prepared
from askwell.models._kernels.rows import round_rows


def project_words(embeddings: nn.Embedding, layer: nn.Linear, tokens: Tensor) -> Tensor:
    """`layer(embeddings(tokens))` for tokens [n]. Each distinct word is projected once, unless shapes are fixed."""
    if shapes_are_fixed():
        return layer(embeddings(tokens))
    table = prepared((embeddings, layer, compute_dtype(layer.weight)), lambda: _word_table(embeddings, layer))
    if table is not None:
        return table(tokens)
    words, places = torch.unique(tokens, return_inverse=True)
    return layer(embeddings(round_rows(words, 32))).index_select(0, places)


def _word_table(embeddings: nn.Embedding, layer: nn.Linear) -> Callable[[Tensor], Tensor]:
    if embeddings.weight.is_cpu:
        return _LazyTable(embeddings, layer)
    # Asking which words are new would copy to the host at every token.
    return partial(nn.functional.embedding, weight=layer(embeddings.weight))


class _LazyTable:
    """Projects a word when it first comes up, since a batch of games uses few of them."""

    def __init__(self, embeddings: nn.Embedding, layer: nn.Linear) -> None:
        self._embeddings, self._layer = embeddings, layer
        words, dtype = embeddings.num_embeddings, compute_dtype(layer.weight)
        # NumPy asks for huge pages. With rows filled in order, that spares a page fault or two for each word.
        memory = np.empty((words, layer.out_features * dtype.itemsize), np.uint8)
        self._rows = torch.from_numpy(memory).view(dtype)
        self._places = np.full(words, -1)

    def __call__(self, tokens: Tensor) -> Tensor:
        words = tokens.numpy()
        if len(new := np.unique(words[self._places[words] < 0])):
            start = self._places.max() + 1
            self._rows[start : start + len(new)] = linear(self._layer, self._embeddings(torch.from_numpy(new)))
            self._places[new] = range(start, start + len(new))
        return self._rows.index_select(0, torch.from_numpy(self._places[words]))
