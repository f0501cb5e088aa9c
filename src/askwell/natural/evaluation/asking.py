"""Have a checkpoint write the natural questions that an evaluation scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress
from askwell.core.records import Scene
from askwell.core.writer import DialogueState
from askwell.data.photo_folder import PhotoFolder
from askwell.data.questions import read_questions
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.asker import Asker
from askwell.natural.examples import load_examples
from askwell.natural.generation import default_decoder, generate_questions
from askwell.natural.loading import has_adapter
from askwell.natural.spelling import as_typed
from askwell.vision.detections import DetectionCache
from askwell.vision.detector import DEFAULT_THRESHOLD
from askwell.vision.features import FeatureCache, check_features
from askwell.vision.scene_reader import SceneReader

Detections = Mapping[str, Scene] | None
Features = Mapping[str, np.ndarray] | None
_BATCH = 12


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
    if has_adapter(checkpoint):
        if decoder or sources.detections or sources.features:
            raise InputError(f"{checkpoint.source} takes no --decoder, --detections or --features")
        return _first_questions(checkpoint, data, sources)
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


def _first_questions(
    checkpoint: Checkpoint, data: AnyPath, sources: ImageSources
) -> tuple[dict[str, str], dict[str, Any]]:
    """What the pipeline would ask first. An image that gets no question has the empty one, which scores 0."""
    asker, root = Asker(checkpoint), checkpoint.models[ROOT_MODEL]
    if bool(sources.photos) == bool(sources.annotations):
        raise InputError(f"{checkpoint.source} needs either --photos or --annotations")
    if sources.photos:
        reader = SceneReader(checkpoint, device=root.device, dtype=checkpoint.frozen_dtype or root.dtype)
        paths = progress(_photos_of(data, sources.photos).items(), "Asking")
        states = ((name, asker.own_writer.prepare(path, reader)) for name, path in paths)
    else:
        examples = progress(load_examples(data, sources.annotations), "Asking")
        states = ((example.scene.image_id, DialogueState(example.scene)) for example in examples)
    questions: dict[str, str] = {}
    while batch := dict(islice(states, _BATCH)):
        asked = asker.ask(list(batch.values()))
        questions |= {name: "".join(x.question for x in each) for name, each in zip(batch, asked, strict=True)}
    objects = "annotated" if sources.annotations else "detected" if checkpoint.processor.detector else None
    sees_pixels = sources.photos and root.config.sees_images
    protocol = {
        "model": checkpoint.source,
        "views": ["pixels" if sees_pixels else "words"],
        "objects": objects,
        "decoder": "ranked",
    }
    return questions, protocol | {
        name: (path := getattr(sources, name)) and str(path) for name in ("photos", "annotations")
    }


def _photos_of(data: AnyPath, folder: AnyPath) -> dict[str, Path]:
    """The photos in `folder` that `data` is about, by image id."""
    album = PhotoFolder(folder)
    if not (paths := {name: path for name in read_questions(data)["image_id"] if (path := album.find(name))}):
        raise InputError(f"{folder}: has no photo of any image in {data}")
    return paths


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
    paths, questioner = _photos_of(data, folder), checkpoint.get("questioner", QuestionerModel)
    reader = SceneReader(checkpoint, device=questioner.device, dtype=questioner.dtype)
    return {name: reader.read(path, detect, embed) for name, path in progress(paths.items(), "Looking at photos")}
