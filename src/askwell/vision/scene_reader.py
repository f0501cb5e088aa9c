"""Turns what a caller passes, a photo or a scene dict, into the scene that a checkpoint's models need."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
from PIL.Image import Image

from askwell.core.errors import InputError
from askwell.core.records import Scene
from askwell.data.photo_sources import is_photo_dict
from askwell.data.photos import load_photo
from askwell.data.scene_dicts import scene_from_dict
from askwell.models.checkpoint import Checkpoint
from askwell.vision.backbone import Backbone
from askwell.vision.detector import DEFAULT_THRESHOLD, Detector


class SceneReader:
    """Runs the detector and the backbone that the checkpoint names. Each is loaded when it is first needed.

    Args:
        checkpoint: Its processor describes the vision models, and its models' views say which are needed.
        detector: A Hub id, a folder or a `Detector` in place of the checkpoint's own.
        threshold: The score above which a detected object is kept, in place of the checkpoint's own.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        detector: str | Detector | None = None,
        threshold: float | None = None,
        *,
        device: torch.device,
        dtype: torch.dtype,
    ) -> None:
        if threshold is not None and not (isinstance(threshold, int | float) and 0 <= threshold <= 1):
            raise InputError(f"detection_threshold must lie between 0 and 1, not {threshold!r}")
        self._processor, self._chosen, self._threshold = checkpoint.processor, detector, threshold
        self._placement: dict[str, Any] = {"device": device, "dtype": dtype}
        self.views = {view for model in checkpoint.models.values() for view in getattr(model.config, "views", ())}

    @cached_property
    def detector(self) -> Detector:
        """The detector in use."""
        if isinstance(self._chosen, Detector):
            return self._chosen
        own = self._processor.detector or {}
        description: dict[str, Any] = own if self._chosen in (None, own.get("id")) else {"id": str(self._chosen)}
        threshold = description.get("threshold", DEFAULT_THRESHOLD) if self._threshold is None else self._threshold
        description = description | {"threshold": threshold}
        return Detector(**description, **self._placement)

    @cached_property
    def backbone(self) -> Backbone:
        """The backbone whose features the checkpoint learned from."""
        description = self._processor.backbone or {}
        if not description.get("id"):
            raise InputError("This model learned from imported features: pass a scene dict with such `features`.")
        return Backbone(**description, **self._placement)

    def read(self, given: Any, objects: bool = True, features: bool = True) -> Scene:
        """The scene of a path, URL, PIL image or scene dict, without its pixels.

        What a dict states is kept. Only `objects` or `features` that are wanted and missing come from its photo.
        """
        if isinstance(given, Mapping) and not is_photo_dict(given):
            scene, has_objects = replace(scene_from_dict(given), features=_features_in(given)), "objects" in given
            if not has_objects and scene.image is None and scene.features is None:
                raise InputError("scene: needs `objects` or an `image`")
        else:
            scene, has_objects = _bare_scene(load_photo(given)), False
        if (photo := scene.image) is None:
            return scene
        if objects and not has_objects:
            scene = replace(self.detector(photo), image_id=scene.image_id, features=scene.features)
        if features and "backbone" in self.views and scene.features is None:
            scene = replace(scene, features=self.backbone([photo])[0])
        return replace(scene, image=None)


def _bare_scene(photo: Image) -> Scene:
    return Scene(photo.width, photo.height, image=photo)


def _features_in(scene: Mapping[str, Any]) -> np.ndarray | None:
    if scene.get("features") is None:
        return None
    problem = InputError("scene: features should be one list of finite numbers")
    try:
        features = np.asarray(scene["features"], dtype=np.float32)
    except (TypeError, ValueError):
        raise problem from None
    if features.ndim != 1 or not np.isfinite(features).all():
        raise problem
    return features
