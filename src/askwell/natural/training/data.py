"""The data of the natural stages: sources of questions, their batches, and what is hidden from the Questioner."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import torch
from pydantic import Field, NonNegativeFloat, PositiveInt
from torch import Tensor

from askwell.core.batches import SceneBatch
from askwell.core.errors import InputError
from askwell.core.tokens import PAD, UNKNOWN
from askwell.data.questions import read_questions
from askwell.data.report import Report
from askwell.models.processor import words_of
from askwell.models.recurrent.questioner.views import ConceptsView
from askwell.natural.concepts import imagine
from askwell.natural.conversations import holds_conversations, read_conversations
from askwell.natural.examples import Example, load_examples
from askwell.training.inputs import (
    DetectionsFile,
    FeaturesFile,
    PhotoFolder,
    QuestionsFile,
    ReadBy,
    ScenesFile,
)
from askwell.training.run import Run
from askwell.training.settings import Location, Settings, Share
from askwell.vision.detections import DetectionCache
from askwell.vision.features import FeatureCache


def _read(path: Path) -> object:
    return read_conversations(path) if holds_conversations(path) else read_questions(path)


class Source(Settings):
    """A file of questions, and what is known of their images.

    Args:
        questions: For an adapter, it may be a file of conversations.
        detections: A file from `askwell detect`. Where it has an image, it replaces the annotations.
        threshold: The score above which a detection counts; by default, the file's.
        photos: A folder of the photos, for a model that sees pixels. The recurrent one needs a `look` stage's caches.
        count: The most images to take, at random.
        leave_out: Files of questions whose images are dropped, such as those of validation and test.
        repeat: How often each image comes in an epoch.
    """

    questions: Annotated[Location, ReadBy(_read)]
    annotations: ScenesFile | None = None
    detections: DetectionsFile | None = None
    threshold: Share | None = None
    features: FeaturesFile | None = None
    photos: PhotoFolder | None = None
    count: PositiveInt | None = None
    leave_out: list[QuestionsFile] = Field(default_factory=list)
    repeat: PositiveInt = 1

    def load(self, run: Run) -> list[Example]:
        """The examples. The checkpoint's processor then names the detector and the backbone behind them."""
        features = FeatureCache.load(self.features) if self.features else None
        detections = DetectionCache.load(self.detections) if self.detections else None
        if detections is not None and self.threshold is not None:
            detections = detections.above(self.threshold)
        if run.held is not None and features is not None:
            run.held.processor.backbone = features.backbone
        if run.held is not None and detections is not None:
            run.held.processor.detector = detections.detector
        unwanted = {name for path in self.leave_out for name in read_questions(path)["image_id"][:]}
        examples = load_examples(self.questions, self.annotations, detections, features, self.photos)
        examples = [example for example in examples if example.scene.image_id not in unwanted]
        if self.count is not None and self.count < len(examples):
            examples = Random(run.seed).sample(examples, self.count)
        return examples * self.repeat


def examples_of(sources: Sequence[Source], run: Run) -> list[Example]:
    """The examples of all `sources`."""
    return [example for source in sources for example in source.load(run)]


def feature_size(examples: Sequence[Example]) -> dict[str, int]:
    """The config field that follows from the examples' features, if they have any."""
    sizes = {len(example.scene.features) for example in examples if example.scene.features is not None}
    if len(sizes) > 1:
        raise InputError(f"the features of one stage must come from one backbone, but have the sizes {sorted(sizes)}")
    return {"feature_size": sizes.pop()} if sizes else {}


class QuestionData:
    """Examples as tensors: `questions` [n, L], in the order of their `images` [n].

    Commas are dropped, so every question has one `?` and no other mark. Questions of more than `max_length` tokens
    are left out, as are, with `known_only`, those with a word outside the vocabulary.
    """

    def __init__(self, examples: Sequence[Example], run: Run, max_length: int = 32, known_only: bool = False) -> None:
        self.examples, self.processor, self.device = examples, run.checkpoint.processor, run.accelerator.device
        texts, images, report = [], [], Report(format="questions")
        for image, example in enumerate(examples):
            for text in (question.replace(",", " ") for question in example.questions):
                if 0 < len(words_of(text)) < max_length:
                    texts.append(text)
                    images.append(image)
                else:
                    report.skip(f"question with no word or over {max_length - 1}", f"image {example.scene.image_id}")
        report.log(f"stage {run.stage}")
        self.questions, self.images = self.processor.encode_questions(texts), torch.tensor(images, dtype=torch.long)
        if known_only:
            known = (self.questions != UNKNOWN).all(1)
            self.questions, self.images = self.questions[known], self.images[known]
        if examples and not len(self):
            fault = f"has more than {max_length - 1} words" + ", or one outside the vocabulary" * known_only
            raise InputError(f"stage {run.stage}: each of its questions {fault}")

    def __len__(self) -> int:
        return len(self.questions)

    def seen(self, images: Tensor) -> SceneBatch:
        """The scenes at `images`, on the run's device. Missing features are zero."""
        scenes = self._scenes[images.cpu()]
        width = max(int(scenes.object_mask.sum(1).max()), 1)
        objects = {name: getattr(scenes, name)[:, :width] for name in ("categories", "spatial", "object_mask")}
        return replace(scenes, **objects).to(self.device)

    def other_words(self, rows: Tensor) -> Tensor:
        """[rows, V]: how often each word stands in the captions and the other questions of these questions' images."""
        everything, own = self._words[self.images[rows]], self.questions[rows]
        counts = torch.zeros(len(rows), len(self.processor.words)).scatter_add_(
            1, everything, (everything != PAD) * 1.0
        )
        return counts.scatter_add_(1, own, (own != PAD) * -1.0).to(self.device)

    @cached_property
    def _words(self) -> Tensor:
        return self.processor.encode_questions([" ".join([*x.questions, *x.captions]) for x in self.examples])

    @cached_property
    def _scenes(self) -> SceneBatch:
        scenes = [example.scene for example in self.examples]
        if size := feature_size(self.examples).get("feature_size"):
            blank = np.zeros(size, np.float32)
            scenes = [replace(scene, features=blank) if scene.features is None else scene for scene in scenes]
        return self.processor.encode_scenes(scenes)


class Augmentation(Settings):
    """Changes to training scenes, which prepare the Questioner for real photos.

    Args:
        missed_objects: How often an object is dropped, as a detector misses it.
        no_objects: How often all objects are dropped.
        false_objects: How often an image with features gets another's objects, as when a detector is wrong.
        no_features: How often an image that has objects loses its features.
        unknown_rate: How often a category is hidden, so that labels which the model doesn't know work too.
        imagined_noise: If given, an image without features gets them from the concepts in its captions and its
            other questions, with this much noise.
    """

    missed_objects: Share = 0
    no_objects: Share = 0
    false_objects: Share = 0
    no_features: Share = 0
    unknown_rate: Share = 0.01
    imagined_noise: NonNegativeFloat | None = None

    def scenes(self, data: QuestionData, rows: Tensor, concepts: ConceptsView | None) -> SceneBatch:
        """The changed scenes of the questions at `rows`."""
        scenes = data.seen(data.images[rows]).with_unknown(self.unknown_rate, len(data.processor.categories) + 1)
        features = scenes.features
        if self.imagined_noise is not None:
            if concepts is None:
                raise InputError("imagined_noise needs a Questioner with concepts: put a concepts stage first")
            hints = data.other_words(rows)[:, concepts.words].sqrt()
            imagined = imagine(hints, concepts.directions, self.imagined_noise).float()
            features = imagined if features is None else features.where(features.any(1, keepdim=True), imagined)

        def kept(rate: float, columns: int = 1) -> Tensor:
            return torch.rand(len(rows), columns, device=data.device) >= rate

        mask = scenes.object_mask & kept(self.missed_objects, scenes.object_mask.shape[1]) & kept(self.no_objects)
        if features is not None:
            features = features * (kept(self.no_features) | ~scenes.object_mask.any(1, keepdim=True))
        scenes = replace(scenes, object_mask=mask, features=features)
        if features is None or not self.false_objects:
            return scenes
        own = torch.arange(len(rows), device=data.device)
        fooled = ~kept(self.false_objects)[:, 0] & features.any(1)
        return replace(scenes[own.roll(1).where(fooled, own)], features=features)
