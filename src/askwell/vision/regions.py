"""The raw outputs of OWL-ViT and DETR: every proposed box, before any threshold."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

import torch
from PIL.Image import Image
from torch import Tensor
from torch.nn.functional import elu, normalize
from transformers import AutoModelForZeroShotObjectDetection, PreTrainedConfig, PreTrainedModel

from askwell.models.frozen.hub_model import FrozenModel, load_tokenizer
from askwell.vision.detector import Detector
from askwell.vision.sights import remembered


@dataclass(frozen=True)
class Regions:
    """OWL-ViT's box for each patch: `corners` [R, 4], and its classifier's `weights` [R, size] and `biases` [R]."""

    corners: Tensor
    weights: Tensor
    biases: Tensor

    def logits(self, queries: Tensor) -> Tensor:
        """How well each region fits each embedded label, [R, labels]."""
        return self.weights @ queries.T + self.biases[:, None]


@dataclass(frozen=True)
class Slots:
    """DETR's box for each query: `corners` [S, 4], and `probabilities` [S, classes + 1], the last for nothing."""

    corners: Tensor
    probabilities: Tensor


class RegionModel(FrozenModel):
    """OWL-ViT with its image and text towers run separately, so that one pass over a photo serves any labels."""

    def __init__(self, id: str, revision: str | None = None, **placement: Any) -> None:
        super().__init__(id, revision, **placement)
        self.tokenizer = load_tokenizer(id, self.revision)
        self._lock = Lock()

    def __call__(self, photo: Image) -> Regions:
        """The photo's regions."""
        return Regions(**remembered(self, photo, lambda: self._regions(photo)))

    def _regions(self, photo: Image) -> dict[str, Tensor]:
        grid, head = self.patches(photo), self.model.class_head
        with self._running():
            states = grid.flatten(1, 2)
            boxes = self.model.box_head(states)[0].float() + self.model.box_bias
            scales = elu(head.logit_scale(states)[0].float()) + 1
            weights = normalize(head.dense0(states)[0].float(), dim=-1) * scales
            biases = (head.logit_shift(states)[0].float() * scales)[:, 0]
        return {"corners": _corners(boxes.sigmoid()), "weights": weights.cpu(), "biases": biases.cpu()}

    def patches(self, photo: Image) -> Tensor:
        """The image tower's last states, [1, rows, columns, size]."""
        return self._see(photo, self._tower)["patches"]

    def _tower(self, pixel_values: Tensor) -> dict[str, Tensor]:
        return {"patches": self.model.image_embedder(pixel_values)[0]}

    def embed(self, texts: Sequence[str]) -> Tensor:
        """Unit vectors [texts, size] for `Regions.logits`."""
        length = self.model.config.text_config.max_position_embeddings
        with self._lock, self._running():
            tokens = self.tokenizer(list(texts), padding=True, truncation=True, max_length=length, return_tensors="pt")
            inputs = {name: tokens[name].to(self.device) for name in ("input_ids", "attention_mask")}
            queries = self.model.owlvit.get_text_features(**inputs).pooler_output
        return normalize(queries.float(), dim=-1).cpu()

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        if config.model_type != "owlvit":
            raise ValueError(f"a finder's regions come from an OWL-ViT model, not a {config.model_type}")
        return self._from_pretrained(AutoModelForZeroShotObjectDetection, config)


class SlotModel(Detector):
    """DETR without a threshold."""

    def slots(self, photo: Image) -> Slots:
        """The photo's slots."""
        return Slots(**remembered(self, photo, lambda: self._slots(photo)))

    def _slots(self, photo: Image) -> dict[str, Tensor]:
        outputs = self._run([photo])
        return {
            "corners": _corners(outputs.pred_boxes[0]),
            "probabilities": outputs.logits[0].float().softmax(-1).cpu(),
        }


def _corners(centres_and_sizes: Tensor) -> Tensor:
    centres, sizes = centres_and_sizes.float().split(2, dim=-1)
    return torch.cat([centres - sizes / 2, centres + sizes / 2], dim=-1).clamp(0, 1).cpu()
