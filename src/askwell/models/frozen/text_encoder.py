"""The frozen text encoder through which `game-vision` and the judges of `natural-vlm` read."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoModel, PreTrainedConfig, PreTrainedModel

from askwell.core.files import progress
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
        self._known: OrderedDict[tuple[str, int], Encoded] = OrderedDict()
        self._room, self._lock = 1000, Lock()

    def encode(self, texts: Sequence[str], max_tokens: int = _LONGEST, at_once: int = _AT_ONCE) -> list[Encoded]:
        """Each text, cut to `max_tokens`, on the CPU. One at a time, no text's last bits depend on the others."""
        with self._lock:
            if new := [text for text in dict.fromkeys(texts) if (text, max_tokens) not in self._known]:
                self._read(new, max_tokens, at_once)
            for text in texts:
                self._known.move_to_end((text, max_tokens))
            self._room = max(self._room, 2 * len(new))
            encoded = [self._known[text, max_tokens] for text in texts]
            while len(self._known) > self._room:
                self._known.popitem(last=False)
        return encoded

    def meanings(self, texts: Sequence[str]) -> Tensor:
        """Unit vectors [texts, size], which are close for texts that mean the same."""
        return normalize(torch.stack([each.states.float().mean(0) for each in self.encode(texts)]), dim=-1)

    def _read(self, texts: list[str], max_tokens: int, at_once: int) -> None:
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
                self._known[text, max_tokens] = Encoded(ids.clone(), row.to("cpu", torch.float16, copy=True))

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return self._from_pretrained(AutoModel, config)
