"""The frozen encoder through which the judges read."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoModel, AutoTokenizer, PreTrainedConfig, PreTrainedModel

from askwell.core.files import progress
from askwell.vision.hub_model import PinnedModel, loading

_LONGEST = 96
_AT_ONCE = 64
_MOST_REMEMBERED = 60_000


class Reading(NamedTuple):
    """A text's token ids [T], and their last states [T, size] in half precision."""

    ids: Tensor
    states: Tensor


class SentenceEncoder(PinnedModel):
    """Reads the first 96 tokens of texts, and remembers the latest 60,000."""

    kind = "text encoder"

    def __init__(self, id: str, revision: str | None = None, **placement: Any) -> None:
        super().__init__(id, revision, **placement)
        with loading(id, self.kind):
            self.tokenizer: Any = AutoTokenizer.from_pretrained(id, **self._source)
        self._known: OrderedDict[str, Reading] = OrderedDict()
        self._lock = Lock()

    def __call__(self, texts: Sequence[str]) -> list[Reading]:
        """Each text's reading, on the CPU."""
        with self._lock:
            if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
                self._read(new)
            readings = [self._known[text] for text in texts]
            while len(self._known) > _MOST_REMEMBERED:
                self._known.popitem(last=False)
        return readings

    def meanings(self, texts: Sequence[str]) -> Tensor:
        """Unit vectors [texts, size], which are close for texts that mean the same."""
        return normalize(torch.stack([reading.states.float().mean(0) for reading in self(texts)]), dim=-1)

    def _read(self, texts: list[str]) -> None:
        """A batch holds texts of one length, so nothing is padded."""
        by_length: dict[int, list[tuple[str, list[int]]]] = {}
        tokens = self.tokenizer(texts, truncation=True, max_length=_LONGEST, split_special_tokens=True)["input_ids"]
        for text, ids in zip(texts, tokens, strict=True):
            by_length.setdefault(len(ids), []).append((text, ids))
        batches = [
            each[start : start + _AT_ONCE] for each in by_length.values() for start in range(0, len(each), _AT_ONCE)
        ]
        for batch in progress(batches, "Reading texts"):
            rows = torch.tensor([ids for _, ids in batch])
            with self._running():
                states = self.model(input_ids=rows.to(self.device)).last_hidden_state.half().cpu()
            self._known.update((text, Reading(*pair)) for (text, _), *pair in zip(batch, rows, states, strict=True))

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return self._from_pretrained(AutoModel, config)
