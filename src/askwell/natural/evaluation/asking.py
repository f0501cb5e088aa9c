"""Have a checkpoint write the natural questions that an evaluation scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress
from askwell.core.records import Scene
from askwell.data.photo_folder import PhotoFolder
from askwell.data.questions import read_questions
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.examples import load_examples
from askwell.natural.generation import default_decoder, generate_questions
from askwell.natural.spelling import as_typed
from askwell.natural.vlm.evaluation import first_questions
from askwell.vision.detections import DetectionCache
from askwell.vision.detector import DEFAULT_THRESHOLD
from askwell.vision.features import FeatureCache, check_features
from askwell.vision.scene_reader import SceneReader

Detections = Mapping[str, Scene] | None
Features = Mapping[str, np.ndarray] | None


@dataclass(frozen=True)
class ImageSources:
    """Where a model's view of the images comes from. `photos` supply whatever it needs and the files don't give."""

    annotations: AnyPath | None = None
    detections: AnyPath | None = None
    features: AnyPath | None = None
    photos: AnyPath | None = None

    def __post_init__(self) -> None:
        if self.annotations and self.detections:
            raise InputError("give annotations or detections, not both")
        if not any(vars(self).values()):
            raise InputError(
                "a model needs to see the images: give --annotations, --photos, --detections or --features"
            )


def ask_about(
    checkpoint: Checkpoint, data: AnyPath, sources: ImageSources, decoder: str | None = None, seed: int = 0
) -> tuple[dict[str, str], dict[str, Any]]:
    """A question by image id for each image of `data` that the sources have, and the protocol of how they were made."""
    if isinstance(checkpoint.models.get("questioner"), AdapterQuestionerModel):
        if decoder or sources.detections or sources.features:
            raise InputError(f"{checkpoint.source} takes no --decoder, --detections or --features")
        return first_questions(checkpoint, data, sources.photos, sources.annotations)
    if checkpoint.frozen_dtype == torch.int8:
        raise InputError(f"{checkpoint.source} is evaluated without --backend")
    views = checkpoint.get("questioner", QuestionerModel).config.views
    sees_objects = views != ["backbone"]
    annotations = sources.annotations if sees_objects else None
    detections, features = _cached(checkpoint, views, sources)
    if sources.photos:
        detect, embed = sees_objects and not annotations and not detections, "backbone" in views and not features
        found = _from_photos(checkpoint, data, sources.photos, detect, embed) if detect or embed else {}
        detections = found if detect else detections
        features = {name: s.features for name, s in found.items() if s.features is not None} if embed else features
    if not (annotations or detections or features):
        needed = "--annotations, --detections" if sees_objects else "--features"
        raise InputError(f"{checkpoint.source} has the view {', '.join(views)}: give it {needed} or --photos")
    scenes = [example.scene for example in load_examples(data, annotations, detections, features)]
    questions = generate_questions(checkpoint, scenes, decoder := decoder or default_decoder(checkpoint), seed)
    protocol = {
        "model": checkpoint.source,
        "views": views,
        "objects": "annotated" if annotations else "detected" if detections else None,
        "images_with_features": sum(scene.features is not None for scene in scenes),
        **{name: path and str(path) for name, path in vars(sources).items()},
        "decoder": decoder,
        "seed": seed,
    }
    return {scene.image_id: as_typed(text) for scene, text in zip(scenes, questions, strict=True)}, protocol


def _cached(checkpoint: Checkpoint, views: list[str], sources: ImageSources) -> tuple[Detections, Features]:
    """Those of the caches that the views read. Detections are kept above the checkpoint's own threshold."""
    detections = features = None
    if sources.detections and views != ["backbone"]:
        threshold = (checkpoint.processor.detector or {}).get("threshold", DEFAULT_THRESHOLD)
        detections = DetectionCache.load(Path(sources.detections)).above(threshold)
    if sources.features and "backbone" in views:
        features = FeatureCache.load(Path(sources.features))
        check_features(checkpoint, views, features.backbone)
    return detections, features


def _from_photos(checkpoint: Checkpoint, data: AnyPath, folder: AnyPath, detect: bool, embed: bool) -> dict[str, Scene]:
    """The scenes that the pipeline would make of the photos in `folder` that `data` is about."""
    album, questioner = PhotoFolder(folder), checkpoint.get("questioner", QuestionerModel)
    paths = {image_id: path for image_id in read_questions(data)["image_id"] if (path := album.find(image_id))}
    if not paths:
        raise InputError(f"{folder}: has no photo of any image in {data}")
    reader = SceneReader(checkpoint, device=questioner.device, dtype=questioner.dtype)
    return {name: reader.read(path, detect, embed) for name, path in progress(paths.items(), "Looking at photos")}
