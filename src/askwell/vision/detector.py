"""Finds the objects in a photo."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from PIL.Image import Image
from transformers import AutoModelForObjectDetection, PreTrainedConfig, PreTrainedModel

from askwell.core.records import Box, Scene, SceneObject
from askwell.vision.detr import has_timm_resnet, load_detr
from askwell.vision.hub_model import FrozenModel

DEFAULT_DETECTOR = "facebook/detr-resnet-50"
DEFAULT_THRESHOLD = 0.7
_DEFAULT_SIZE = 400
"""DETR's own 800 pixels take more than a second on two cores."""
_DUPLICATE_OVERLAP = 0.7


class Detector(FrozenModel):
    """Turns a photo into a scene with any object-detection model, keeping objects scored above `threshold`."""

    def __init__(
        self,
        id: str = DEFAULT_DETECTOR,
        revision: str | None = None,
        preprocessing: Mapping[str, Any] | None = None,
        threshold: float = DEFAULT_THRESHOLD,
        **placement: Any,
    ) -> None:
        if preprocessing is None and id == DEFAULT_DETECTOR:
            preprocessing = sized(_DEFAULT_SIZE)
        super().__init__(id, revision, preprocessing, **placement)
        self.threshold = threshold

    @property
    def description(self) -> dict[str, Any]:
        """The arguments that build this detector again, as caches and processors store them."""
        return super().description | {"threshold": self.threshold}

    def __call__(self, photo: Image) -> Scene:
        """The photo's objects, surest first, with boxes in its own pixels.

        Photos go through one at a time, because padding to a batch's size changes what is found.
        """
        outputs = self._run([photo])
        outputs.logits, outputs.pred_boxes = outputs.logits.float(), outputs.pred_boxes.float()
        [found] = self.image_processor.post_process_object_detection(
            outputs, threshold=self.threshold, target_sizes=[(photo.height, photo.width)]
        )
        objects = [
            SceneObject(self.model.config.id2label[label], _box_within(photo, *corners), score=round(score, 4))
            for label, corners, score in zip(
                *(found[key].tolist() for key in ("labels", "boxes", "scores")), strict=True
            )
        ]
        kept = without_duplicates(item for item in objects if item.box.width > 0 and item.box.height > 0)
        numbered = tuple(replace(item, id=str(number)) for number, item in enumerate(kept))
        return Scene(photo.width, photo.height, numbered, image=photo)

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        if has_timm_resnet(config):
            return load_detr(self.id, self.revision, config)
        return self._from_pretrained(AutoModelForObjectDetection, config)


def sized(shorter_side: int) -> dict[str, Any]:
    """Preprocessing that scales a photo to `shorter_side`, or to less if its longer side would pass 1.5 times that."""
    return {"size": {"shortest_edge": shorter_side, "longest_edge": shorter_side * 3 // 2}}


def without_duplicates(objects: Iterable[SceneObject]) -> list[SceneObject]:
    """The objects, surest first, less each one that a surer one of its label mostly covers."""
    kept: list[SceneObject] = []
    for item in sorted(objects, key=lambda item: -(item.score or 0)):
        if all(other.label != item.label or overlap(other.box, item.box) < _DUPLICATE_OVERLAP for other in kept):
            kept.append(item)
    return kept


def overlap(first: Box, second: Box) -> float:
    """Intersection over union."""
    width = min(first.x + first.width, second.x + second.width) - max(first.x, second.x)
    height = min(first.y + first.height, second.y + second.height) - max(first.y, second.y)
    shared = max(width, 0) * max(height, 0)
    return shared and shared / (first.width * first.height + second.width * second.height - shared)


def _box_within(photo: Image, left: float, top: float, right: float, bottom: float) -> Box:
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, photo.width), min(bottom, photo.height)
    return Box(*(round(value, 1) for value in (left, top, right - left, bottom - top)))
