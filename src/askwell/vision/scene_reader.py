"""Turns what a caller passes, a photo or a scene dict, into the scene that a checkpoint's models need."""

from collections.abc import Mapping, Sequence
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
from askwell.models.finder.modeling import FinderModel
from askwell.vision.backbone import Backbone
from askwell.vision.detector import are_duplicates, numbered, scene_of
from askwell.vision.detector_choice import AnyDetector, DetectorChoice, Detectors, detect
from askwell.vision.finder import FINDER, Finder
from askwell.vision.focus import Prompt
from askwell.vision.labels import parse_labels


class SceneReader:
    """Runs the vision models that the checkpoint names. Each is loaded when it is first needed.

    Args:
        checkpoint: Its processor and its finder describe the vision models, and its models' views say which are needed.
        detector: In place of the checkpoint's own: a Hub id, a folder, a `Detector`, a `PromptedDetector`, or any
            function from a photo to boxes.
        threshold: The score above which a detected object is kept, in place of the checkpoint's own.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        detector: DetectorChoice = None,
        threshold: float | None = None,
        *,
        device: torch.device,
        dtype: torch.dtype,
    ) -> None:
        if threshold is not None and not (isinstance(threshold, int | float) and 0 <= threshold <= 1):
            raise InputError(f"detection_threshold must lie between 0 and 1, not {threshold!r}")
        self._processor, self._threshold = checkpoint.processor, threshold
        self._placement: dict[str, Any] = {"device": device, "dtype": dtype}
        self.views = {view for model in checkpoint.models.values() for view in getattr(model.config, "views", ())}
        self.finder = (
            Finder(checkpoint.get(FINDER, FinderModel), **self._placement) if FINDER in checkpoint.models else None
        )
        self._detectors = Detectors(self._processor, detector, threshold, **self._placement)

    @cached_property
    def detector(self) -> AnyDetector:
        """The detector that a call without `labels` uses, unless a finder does its work."""
        return self._detectors.load()

    @property
    def has_detector(self) -> bool:
        """Whether the checkpoint names a detector, or the caller chose one."""
        return self._processor.detector is not None or self._detectors.is_chosen

    @cached_property
    def backbone(self) -> Backbone:
        """The backbone whose features the checkpoint learned from."""
        description = self._processor.backbone or {}
        if not description.get("id"):
            raise InputError("This model learned from imported features: pass a scene dict with such `features`.")
        return Backbone(**description, **self._placement)

    def read(
        self,
        given: Any,
        objects: bool = True,
        features: bool = True,
        labels: Any = None,
        hint: str | Prompt | None = None,
        pixels: bool = False,
    ) -> Scene:
        """The scene of a photo or a scene dict, without its `pixels` unless they are wanted.

        What a dict states is kept. Only `objects` or `features` that are wanted and missing come from its photo, and,
        if the checkpoint has a finder, the labels and appearance that objects lack. `labels` says what to look for and
        what to call things, and a `hint` describes one of them.
        """
        labels = parse_labels(labels)
        if isinstance(given, Mapping) and not is_photo_dict(given):
            scene, has_objects = replace(scene_from_dict(given), features=_features_in(given)), "objects" in given
            if not has_objects and scene.image is None and scene.features is None:
                raise InputError("scene: needs `objects` or an `image`")
            self._check_appearance(scene)
        else:
            scene, has_objects = scene_of(load_photo(given), ()), False
        if (photo := scene.image) is None:
            return scene
        if objects and not has_objects:
            scene = replace(self._detect(photo, labels, hint), image_id=scene.image_id, features=scene.features)
        elif objects and self.finder:
            scene = self.finder.complete(scene, labels)
        if features and "backbone" in self.views and scene.features is None:
            scene = replace(scene, features=self.backbone([photo])[0])
        return replace(scene, image=photo if pixels else None)

    def _detect(self, photo: Image, labels: Sequence[str] | None, hint: str | Prompt | None) -> Scene:
        finder = self.finder
        if finder is None:  # Nothing could name what only the hint found, so the detector isn't given it.
            detector = self._detectors.zero_shot_for(labels) or self.detector
            return detect(detector, photo, labels, lambda: self._processor.categories)
        if not self._detectors.is_chosen:
            return finder(photo, labels, hint, self._threshold)
        phrase = Prompt.of(hint).phrase or None
        found = detect(self.detector, photo, labels, lambda: finder.likely_nouns(photo), phrase)
        scene = finder.complete(found, labels)
        return _without_hinted_duplicates(scene, found) if phrase and self.detector.is_prompted else scene

    def _check_appearance(self, scene: Scene) -> None:
        for index, item in enumerate(scene.objects):
            if (
                self.finder
                and item.appearance is not None
                and len(item.appearance) != self.finder.config.appearance_size
            ):
                raise InputError(f"scene: objects[{index}].appearance was cut short, or comes from another model")


def _without_hinted_duplicates(named: Scene, found: Scene) -> Scene:
    """Drop each box that only the hint `found`, and so had no label, if it duplicates another of its name."""
    pairs = list(zip(named.objects, found.objects, strict=True))
    kept = [item for item, before in pairs if before.label]
    for item in (item for item, before in pairs if not before.label):
        if not any(are_duplicates(item, other) for other in kept):
            kept.append(item)
    return replace(named, objects=numbered(item for item in named.objects if item in kept))


def _features_in(scene: Mapping[str, Any]) -> np.ndarray | None:
    if scene.get("features") is None:
        return None
    problem = InputError("scene: features should be one list of finite numbers")
    try:
        features = np.asarray(scene["features"], dtype=np.float32)
    except (TypeError, ValueError, OverflowError):
        raise problem from None
    if features.ndim != 1 or not np.isfinite(features).all():
        raise problem
    return features
