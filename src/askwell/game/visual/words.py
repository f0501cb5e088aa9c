"""Texts as the Oracle and the Guesser read them."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence

from askwell.models.frozen.text_encoder import Encoded, TextEncoder
from askwell.models.pretrained.game.reader import Words

_FEW = 200


class WordEncoder(TextEncoder):
    """Gives each token's state in its text, and its own vector beside that."""

    def __init__(self, id: str, revision: str | None = None, **placement: Any) -> None:
        super().__init__(id, revision, **placement)
        self._table = self.model.get_input_embeddings().weight.detach()
        self._centre, self._speaks = self._table.mean(0), self._table.new_ones(len(self._table), 1)
        silent = [*self.tokenizer.all_special_ids, *self.tokenizer("? - , .", add_special_tokens=False)["input_ids"]]
        self._speaks[silent] = 0

    def __call__(self, texts: Sequence[str], max_tokens: int) -> Words:
        """One batch of texts. A few are encoded one by one, so that a move doesn't depend on what was read before."""
        alone = {"at_once": 1} if len(texts) <= _FEW else {}
        return self.batch(self.encode([text.lower() for text in texts], max_tokens, **alone))

    def batch(self, encoded: Sequence[Encoded]) -> Words:
        """Pad what `encode` gave into one batch."""
        ids = pad_sequence([each.ids for each in encoded], batch_first=True, padding_value=-1).to(self.device)
        states = pad_sequence([each.states for each in encoded], batch_first=True).to(self.device, torch.float32)
        pieces = normalize(self._table[ids] - self._centre, dim=-1) * self._speaks[ids] * (ids >= 0)[..., None]
        return Words(states, pieces, ids >= 0)
