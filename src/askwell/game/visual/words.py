"""The frozen text encoder through which the Oracle and the Guesser read."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer, PreTrainedConfig, PreTrainedModel

from askwell.core.files import progress
from askwell.models.pretrained.game.reader import Words
from askwell.vision.hub_model import PinnedModel, loading

TEXT_ENCODER: dict[str, Any] = {
    "id": "sentence-transformers/all-MiniLM-L6-v2",
    "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
_TEXTS_AT_ONCE, _FEW = 64, 200
_MOST_REMEMBERED = 5_000


class WordEncoder(PinnedModel):
    """Gives the token states of texts, and remembers those of the latest few thousand."""

    def __init__(self, id: str, revision: str | None = None, **placement: Any) -> None:
        super().__init__(id, revision, **placement)
        with loading(id):
            self.tokenizer = AutoTokenizer.from_pretrained(id, **self._source)
        table: Any = self.model.get_input_embeddings().weight
        self._pieces = normalize((table - table.mean(0)).detach(), dim=-1)
        silent = [*self.tokenizer.all_special_ids, *self.tokenizer("? - , .", add_special_tokens=False)["input_ids"]]
        self._pieces[silent] = 0
        self._known: dict[tuple[str, int], tuple[Tensor, Tensor]] = {}
        self._lock = Lock()

    def __call__(self, texts: Sequence[str], max_tokens: int) -> Words:
        """One batch of texts, each cut to `max_tokens`.

        A few texts are encoded one by one, so that their last bits don't depend on what was read before.
        """
        with self._lock:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            new = [text for text in dict.fromkeys(texts) if (text, max_tokens) not in self._known]
            for part in [new] if len(new) > _FEW else ([text] for text in new):
                self._known.update(
                    zip([(text, max_tokens) for text in part], self.encode(part, max_tokens), strict=True)
                )
            return self.batch([self._known[text, max_tokens] for text in texts])

    def encode(self, texts: Sequence[str], max_tokens: int) -> list[tuple[Tensor, Tensor]]:
        """Each text's token ids [T] and states [T, D]. Texts of one length go together, so none is padded."""
        ids = self.tokenizer([text.lower() for text in texts], truncation=True, max_length=max_tokens)["input_ids"]
        by_length: dict[int, list[int]] = {}
        for row, tokens in enumerate(ids):
            by_length.setdefault(len(tokens), []).append(row)
        size = _TEXTS_AT_ONCE
        batches = [rows[start : start + size] for rows in by_length.values() for start in range(0, len(rows), size)]
        encoded = {}
        for rows in progress(batches, "Reading texts") if len(texts) > _FEW else batches:
            tokens = torch.tensor([ids[row] for row in rows], device=self.device)
            with self._running():
                states = self.model(input_ids=tokens).last_hidden_state
            encoded.update(zip(rows, zip(tokens, states.to(self.dtype).clone(), strict=True), strict=True))
        return [encoded[row] for row in range(len(texts))]

    def batch(self, encoded: Sequence[tuple[Tensor, Tensor]]) -> Words:
        """Pad what `encode` gave into one batch."""
        padding = self.tokenizer.pad_token_id
        ids = pad_sequence([ids for ids, _ in encoded], batch_first=True, padding_value=padding)
        lengths = ids.new_tensor([len(ids) for ids, _ in encoded])
        states = pad_sequence([states for _, states in encoded], batch_first=True).float()
        return Words(states, self._pieces[ids], torch.arange(ids.shape[1], device=ids.device) < lengths[:, None])

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return self._from_pretrained(AutoModel, config)
