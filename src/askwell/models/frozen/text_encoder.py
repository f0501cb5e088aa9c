"""The frozen text encoder through which `game-vision` and the judges of `natural-vlm` read."""

from collections.abc import Iterator, Sequence
from threading import Lock
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoModel, PreTrainedConfig, PreTrainedModel

from askwell.core.files import progress
from askwell.core.recent import Recent
from askwell.models.frozen.hub_model import PinnedModel, load_tokenizer

TEXT_ENCODER: dict[str, Any] = {
    "id": "sentence-transformers/all-MiniLM-L6-v2",
    "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
_LONGEST, _AT_ONCE = 96, 64


class Encoded(NamedTuple):
    """A text's token ids [T], and their last states [T, size] in half precision."""

    ids: Tensor
    states: Tensor


class TextEncoder(PinnedModel):
    """Gives the token states of texts. It remembers the latest 1,000, or twice what its largest call had."""

    kind = "text encoder"

    def __init__(self, id: str, revision: str | None = None, **placement: Any) -> None:
        super().__init__(id, revision, **placement)
        self.tokenizer = load_tokenizer(id, self.revision)
        self._known, self._lock = Recent[tuple[str, int], Encoded](1000, grows=True), Lock()

    def encode(self, texts: Sequence[str], max_tokens: int = _LONGEST, at_once: int = _AT_ONCE) -> list[Encoded]:
        """Each text, cut to `max_tokens`, on the CPU. One at a time, no text's last bits depend on the others."""
        keys = [(text, max_tokens) for text in texts]
        with self._lock:
            return self._known.values(keys, lambda new: dict(self._read([x for x, _ in new], max_tokens, at_once)))

    def meanings(self, texts: Sequence[str]) -> Tensor:
        """Unit vectors [texts, size], which are close for texts that mean the same."""
        return normalize(torch.stack([each.states.float().mean(0) for each in self.encode(texts)]), dim=-1)

    def _read(self, texts: list[str], max_tokens: int, at_once: int) -> Iterator[tuple[tuple[str, int], Encoded]]:
        """A batch holds texts of one length, so nothing is padded."""
        by_length: dict[int, list[tuple[str, list[int]]]] = {}
        tokens = self.tokenizer(texts, truncation=True, max_length=max_tokens, split_special_tokens=True)["input_ids"]
        for text, ids in zip(texts, tokens, strict=True):
            by_length.setdefault(len(ids), []).append((text, ids))
        batches = [each[at : at + at_once] for each in by_length.values() for at in range(0, len(each), at_once)]
        for batch in progress(batches, "Reading texts"):
            rows = torch.tensor([ids for _, ids in batch])
            with self._running():
                states = self.model(input_ids=rows.to(self.device)).last_hidden_state
            for (text, _), ids, row in zip(batch, rows, states, strict=True):
                yield (text, max_tokens), Encoded(ids.clone(), row.to("cpu", torch.float16, copy=True))

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return self._from_pretrained(AutoModel, config)
