"""Finds the objects in a photo."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from PIL.Image import Image
from transformers import AutoModelForObjectDetection, PreTrainedConfig, PreTrainedModel

from askwell.core.limits import MAX_OBJECTS
from askwell.core.records import Box, Scene, SceneObject
from askwell.data.pixels import full_size
from askwell.models.frozen.hub_model import FrozenModel
from askwell.vision.detr import has_timm_resnet, load_detr

DEFAULT_DETECTOR = "facebook/detr-resnet-50"
_DEFAULT_REVISION = "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
DEFAULT_THRESHOLD = 0.7
_DEFAULT_SIZE = 400
"""DETR's own 800 pixels take more than a second on two cores."""
_NEVER_ANNOTATED = (
    "N/A",
    "street sign",
    "hat",
    "shoe",
    "eye glasses",
    "plate",
    "mirror",
    "window",
    "desk",
    "door",
    "blender",
)
"""DETR's config names these, but COCO has no box of any."""
_DUPLICATE_OVERLAP = 0.7
NESTED_SHARE = 0.9
"""A box lies inside another if this share of it does."""

Detection = tuple[str, Sequence[float], float | None]
"""A label, the box's left, top, right and bottom in pixels, and a score."""


class Detector(FrozenModel):
    """Turns a photo into a scene with any object-detection model, keeping objects scored above `threshold`."""

    is_prompted = False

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
        super().__init__(id, revision_of(id, revision), preprocessing, **placement)
        self.threshold = threshold

    @property
    def description(self) -> dict[str, Any]:
        """The arguments that build this detector again, as caches and processors store them."""
        return super().description | {"threshold": self.threshold}

    def __call__(self, photo: Image) -> Scene:
        """The photo's objects, surest first, with boxes in its own pixels.

        Only photos of one shape share a batch, because padding to a batch's size changes what is found.
        """
        outputs = self._run([photo])
        outputs.logits, outputs.pred_boxes = outputs.logits.float(), outputs.pred_boxes.float()
        [found] = self.image_processor.post_process_object_detection(
            outputs, threshold=self.threshold, target_sizes=[full_size(photo)[::-1]]
        )
        labels = [self.model.config.id2label[label] for label in found["labels"].tolist()]
        objects = detected_objects(photo, zip(labels, found["boxes"].tolist(), found["scores"].tolist(), strict=True))
        return scene_of(photo, without_duplicates(objects, nested=self.id == DEFAULT_DETECTOR))

    @property
    def labels(self) -> list[str]:
        """The label of each of its classes, or "" for one that it never finds."""
        return labels_of(self.id, self.model.config)

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        if has_timm_resnet(config):
            return load_detr(self.id, self.revision, config)
        return self._from_pretrained(AutoModelForObjectDetection, config)


def revision_of(id: str, revision: str | None) -> str | None:
    """The default detector is pinned, so that all checkpoints share one cached copy of it."""
    return revision or (_DEFAULT_REVISION if id == DEFAULT_DETECTOR else None)


def labels_of(id: str, config: Any) -> list[str]:
    """`Detector.labels`, from the model's config alone."""
    unused = _NEVER_ANNOTATED if id == DEFAULT_DETECTOR else ()
    return ["" if label in unused else label for _, label in sorted(config.id2label.items())]


def sized(shorter_side: int) -> dict[str, Any]:
    """Preprocessing that scales a photo to `shorter_side`, or to less if its longer side would pass 1.5 times that."""
    return {"size": {"shortest_edge": shorter_side, "longest_edge": shorter_side * 3 // 2}}


def detected_objects(photo: Image, found: Iterable[Detection]) -> list[SceneObject]:
    """What a detector found, clipped to the photo, surest first."""
    width, height = full_size(photo)
    objects = [
        SceneObject(label, _box_within(width, height, *corners), score=None if score is None else round(score, 4))
        for label, corners, score in found
    ]
    return _surest_first(item for item in objects if item.box.width > 0 and item.box.height > 0)


def scene_of(photo: Image, objects: Iterable[SceneObject]) -> Scene:
    """The photo with these objects, numbered in their order."""
    return Scene(*full_size(photo), numbered(objects), image=photo)


def numbered(objects: Iterable[SceneObject]) -> tuple[SceneObject, ...]:
    """The objects, each with its position as its id."""
    return tuple(replace(item, id=str(number)) for number, item in enumerate(objects))


def without_duplicates(objects: Iterable[SceneObject], nested: bool = True) -> list[SceneObject]:
    """The objects, surest first, less each one that is a duplicate of a surer one."""
    kept: list[SceneObject] = []
    for item in _surest_first(objects):
        if not any(are_duplicates(item, other, nested) for other in kept):
            kept.append(item)
    return kept


def are_duplicates(first: SceneObject, second: SceneObject, nested: bool = True) -> bool:
    """Whether two boxes of one label mostly overlap or, with `nested`, one lies inside the other.

    Without labels, a box inside another may well be another thing.
    """
    if first.label != second.label:
        return False
    smaller = min(area_of(first.box), area_of(second.box))
    is_nested = nested and bool(first.label) and _shared_area(first.box, second.box) >= NESTED_SHARE * smaller
    return is_nested or overlap(first.box, second.box) >= _DUPLICATE_OVERLAP


def _surest_first(objects: Iterable[SceneObject]) -> list[SceneObject]:
    """An object without a score is sure. Equally sure ones keep their order."""
    return sorted(objects, key=lambda item: -(1 if item.score is None else item.score))[:MAX_OBJECTS]


def overlap(first: Box, second: Box) -> float:
    """Intersection over union."""
    shared = _shared_area(first, second)
    return shared and shared / (area_of(first) + area_of(second) - shared)


def _shared_area(first: Box, second: Box) -> float:
    width = min(first.x + first.width, second.x + second.width) - max(first.x, second.x)
    height = min(first.y + first.height, second.y + second.height) - max(first.y, second.y)
    return max(width, 0) * max(height, 0)


def area_of(box: Box) -> float:
    """In square pixels."""
    return box.width * box.height


def _box_within(width: float, height: float, left: float, top: float, right: float, bottom: float) -> Box:
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
    return Box(*(round(value, 1) for value in (left, top, right - left, bottom - top)))
