"""The two towers of a frozen SigLIP model, which put objects and words in one space. Each loads without the other."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock
from typing import Any

import numpy as np
import torch
from PIL.Image import Image
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoModel, PreTrainedConfig, PreTrainedModel

from askwell.core.errors import InputError
from askwell.core.files import progress
from askwell.core.recent import Recent
from askwell.core.records import Scene
from askwell.data.appearance import from_codes, to_codes
from askwell.models.frozen.hub_model import FrozenModel, PinnedModel, load_tokenizer
from askwell.vision.boxes import corners_of
from askwell.vision.sights import are_kept, remembered

WHOLE = torch.tensor([[0.0, 0.0, 1.0, 1.0]])
"""The corners of a whole photo."""
_TEXTS_AT_ONCE = 16
_MOST_REMEMBERED = 10_000
_THINNEST = 1e-4


class ObjectEmbedder(FrozenModel):
    """Gives objects their appearance: one pass over the photo, then the model's own pooling inside each box."""

    def __call__(self, scene: Scene, patches: Tensor | None = None) -> Scene:
        """`scene` with an appearance on each object. Its `image` may be a scaled copy of what the boxes refer to.

        `patches` are those of its image, if they are at hand.
        """
        if scene.image is None:
            raise InputError("scene: needs an `image` for its objects' appearance")
        if not scene.objects:
            return scene
        patches = self.patches(scene.image) if patches is None else patches
        vectors = from_codes(to_codes(self.pool(patches, corners_of(scene)).numpy()))
        pairs = zip(scene.objects, vectors, strict=True)
        return replace(scene, objects=tuple(replace(item, appearance=vector) for item, vector in pairs))

    def patches(self, photo: Image) -> Tensor:
        """The tower's last states [patches, size], row by row."""
        seen = remembered(self, photo, lambda: {"patches": self._run([photo]).last_hidden_state[0].float()})
        return seen["patches"].to(self.device)

    def whole(self, photo: Image) -> Tensor:
        """The unit vector [size] of all of a photo."""
        return self.pool(self.patches(photo), WHOLE)[0]

    def pool(self, patches: Tensor, corners: Tensor) -> Tensor:
        """Unit vectors [boxes, size] for `corners` [boxes, 4], given as shares of the photo's sides.

        The head's attention to each patch is multiplied by the share of the patch that lies inside the box.
        """
        head, bias = self.model.head, _coverage(corners.to(self.device), round(len(patches) ** 0.5)).log()
        with self._running():
            probes, keys = head.probe.expand(1, len(corners), -1), patches[None]
            pooled = head.attention(probes, keys, keys, attn_mask=bias, need_weights=False)[0][0]
            pooled = pooled + head.mlp(head.layernorm(pooled))
        return normalize(pooled.float(), dim=-1).cpu()

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return self._from_pretrained(AutoModel, _siglip(config).vision_config)


class TextEmbedder(PinnedModel):
    """Embeds texts in the space of appearances, and remembers the latest 10,000."""

    def __init__(self, id: str, revision: str | None = None, **placement: Any) -> None:
        super().__init__(id, revision, **placement)
        self.tokenizer = load_tokenizer(id, self.revision)
        self._known, self._lock = Recent[str, Tensor](_MOST_REMEMBERED), Lock()

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors, float32 [texts, size]. Case and spacing make no difference."""
        keys = [" ".join(text.lower().split()) for text in texts]
        with self._lock:
            vectors = self._known.values(keys, self._embed_new)
        return np.array([each.numpy() for each in vectors], np.float32).reshape(-1, self.model.config.projection_size)

    def _embed_new(self, texts: list[str]) -> dict[str, Tensor]:
        size = 1 if self.dtype == torch.int8 else _TEXTS_AT_ONCE  # Rounding would depend on the other texts.
        vectors: list[Tensor] = []
        for start in progress(range(0, len(texts), size), "Embedding texts"):
            batch = texts[start : start + size]
            vectors.extend(map(self._kept, batch) if are_kept() else self._embed(batch))
        return dict(zip(texts, vectors, strict=True))

    def _kept(self, text: str) -> Tensor:
        return remembered(self, text, lambda: {"text": self._embed([text])[0]})["text"]

    def _embed(self, texts: list[str]) -> Tensor:
        """The model was trained on texts padded to its full length, and reads its result off the last position."""
        length = self.model.config.max_position_embeddings
        tokens = self.tokenizer(texts, padding="max_length", truncation=True, max_length=length, return_tensors="pt")
        with self._running():
            pooled = self.model(input_ids=tokens["input_ids"].to(self.device)).pooler_output
        return normalize(pooled.float(), dim=-1).cpu()

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        from transformers import SiglipTextModel

        return self._from_pretrained(SiglipTextModel, _siglip(config).text_config)


def _siglip(config: PreTrainedConfig) -> Any:
    if config.model_type != "siglip":
        raise ValueError(f"appearance needs a SigLIP model of fixed resolution, not a {config.model_type}")
    return config


def _coverage(corners: Tensor, side: int) -> Tensor:
    """The share of each patch of a `side` x `side` grid that lies in each box, [boxes, patches]."""
    starts = corners[:, :2].clamp(0, 1 - _THINNEST)
    ends = torch.maximum(corners[:, 2:], starts + _THINNEST)
    edges = torch.arange(side, device=corners.device)
    spans = (torch.minimum(ends[..., None] * side, edges + 1) - torch.maximum(starts[..., None] * side, edges)).relu()
    return (spans[:, 1, :, None] * spans[:, 0, None, :]).flatten(1)
