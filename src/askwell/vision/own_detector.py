"""A caller's own detector: any function from a photo to boxes."""

import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NotRequired

from PIL.Image import Image
from pydantic import FailFast, Field, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.records import Scene
from askwell.data.fields import Corners, Name, validate
from askwell.data.pixels import full_size
from askwell.data.scene_dicts import scene_to_dict
from askwell.vision.detector import detected_objects, scene_of

_SIDES = ("xmin", "ymin", "xmax", "ymax")


class _Found(TypedDict):
    box: Corners
    label: NotRequired[Name | None]
    score: NotRequired[Annotated[float, Field(ge=0, le=1)] | None]


_FOUND: TypeAdapter[list[_Found]] = TypeAdapter(Annotated[list[_Found], FailFast()])


class OwnDetector:
    """Calls `detect(photo)`, which returns what the stock `object-detection` pipeline does, or a `Scene`.

    That is a list of dicts with a `box`, and maybe a `label` and a `score`. If `detect` has a parameter named
    `candidate_labels`, as the stock zero-shot pipeline has, it gets the labels and the hint there.
    """

    def __init__(self, detect: Callable[..., Any], threshold: float | None = None) -> None:
        self.detect, self.threshold = detect, threshold
        try:
            self.is_prompted = "candidate_labels" in inspect.signature(detect).parameters
        except ValueError:  # A compiled function may have no signature.
            self.is_prompted = False

    def __call__(self, photo: Image, labels: Sequence[str] = (), hint: str | None = None) -> Scene:
        """Every box that it gives, surest first. One that was found by the `hint` is left without a label."""
        hints = [hint] if self.is_prompted and hint and hint not in labels else []
        result = self.detect(photo, candidate_labels=[*labels, *hints]) if self.is_prompted else self.detect(photo)
        drawn_on = (result.width, result.height) if isinstance(result, Scene) else photo.size
        scales = [full / side for full, side in zip(full_size(photo), drawn_on, strict=True)] * 2
        found = []
        objects = scene_to_dict(result)["objects"] if isinstance(result, Scene) else result
        for item in validate(_FOUND, objects, "the detector's result"):
            label, score, box = item.get("label") or "", item.get("score"), dict(item["box"])
            if score is None or self.threshold is None or score > self.threshold:
                corners = [scale * box[side] for scale, side in zip(scales, _SIDES, strict=True)]  # type: ignore[operator]
                found.append(("" if label in hints else label, corners, score))
        return scene_of(photo, detected_objects(photo, found))
