"""The natural stages that take no gradient steps."""

from collections import Counter
from functools import partial
from typing import Any, Literal

import torch
from pydantic import Field, NonNegativeInt, PositiveInt

from askwell.core.errors import InputError
from askwell.data.photos import find_photos
from askwell.data.predictions import write_predictions
from askwell.data.questions import read_questions
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models.processor import words_of
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.concepts import directions_of, embed_words, visual_words
from askwell.natural.generation import sample_questions
from askwell.natural.new_words import with_words
from askwell.natural.retrieval import retrieve
from askwell.natural.training.data import Source, examples_of, feature_size
from askwell.training.inputs import (
    PhotoFolder,
    QuestionsFile,
)
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import Destination, ModelSettings, Rate
from askwell.training.stage import Stage
from askwell.vision.backbone import DEFAULT_BACKBONE, Backbone
from askwell.vision.detections import cache_detections
from askwell.vision.detector import DEFAULT_DETECTOR, Detector, sized
from askwell.vision.features import cache_features


class LookStage(Stage):
    """Cache what the checkpoint's backbone and detector, or else the default ones, make of a folder of `photos`."""

    kind: Literal["look"]
    photos: PhotoFolder
    features: Destination | None = None
    detections: Destination | None = None

    def check(self, plan: Plan) -> None:
        plan.checkpoint()

    def perform(self, run: Run) -> dict[str, Any]:
        photos, processor, device = find_photos(self.photos), run.checkpoint.processor, run.accelerator.device
        if run.accelerator.is_main_process and self.features:
            backbone = processor.backbone or {"id": DEFAULT_BACKBONE}
            if backbone["id"] is None:
                raise InputError(f"{run.checkpoint.source} learned from imported features, so it can't look at photos")
            cache_features(photos, self.features, Backbone(**backbone, device=device))
        if run.accelerator.is_main_process and self.detections:
            cache_detections(photos, self.detections, Detector(**processor.detector or {}, device=device))
        return {"photos": len(photos)}


class NewWordsStage(Stage):
    """Add the words that come at least `min_count` times in some files of `questions` to a trained checkpoint."""

    kind: Literal["new_words"]
    questions: list[QuestionsFile] = Field(min_length=1)
    min_count: PositiveInt = 2

    def check(self, plan: Plan) -> None:
        plan.checkpoint()

    def perform(self, run: Run) -> dict[str, Any]:
        texts = (text for path in self.questions for row in read_questions(path)["questions"] for text in row)
        known = run.checkpoint.processor.word_ids
        counts = Counter(word for text in texts for word in words_of(text) if word not in known)
        words = [word for word, count in counts.most_common() if count >= self.min_count]
        run.held = with_words(run.checkpoint, words)
        return {"new_words": len(words)}


class ConceptsStage(Stage):
    """Begin a Questioner whose `backbone` view knows up to `count` of the words that people see in the images."""

    kind: Literal["concepts"]
    config: ModelSettings
    train: list[Source] = Field(min_length=1)
    count: PositiveInt = 800

    def check(self, plan: Plan) -> None:
        plan.model("questioner", QuestionerModel, self.config, concepts=self.count)

    def perform(self, run: Run) -> dict[str, Any]:
        examples, processor = examples_of(self.train, run), run.checkpoint.processor
        photos = [torch.tensor(example.scene.features) for example in examples if example.scene.features is not None]
        words = visual_words(examples, processor.word_ids)[: self.count]
        if not photos or len(words) < 2:
            raise InputError(f"stage {run.stage} needs some features, and words that people share about an image")
        with run.accelerator.autocast():
            texts = embed_words(words, processor.backbone or {}, run.accelerator.device)
        derived = feature_size(examples) | {"concepts": len(words)}
        view = run.model("questioner", QuestionerModel, self.config, **derived).concepts_view
        assert view is not None
        view.words.copy_(torch.tensor([processor.word_ids[word] for word in words]))
        view.directions.copy_(directions_of(texts, torch.stack(photos)))
        return {"concepts": len(words), "photos": len(photos)}


class DetectorStage(Stage):
    """Store the `size`, in pixels of the shorter side, at which the checkpoint's detector sees new photos."""

    kind: Literal["detector"]
    size: int = Field(ge=32, le=2048)

    def check(self, plan: Plan) -> None:
        plan.checkpoint()

    def perform(self, run: Run) -> dict[str, Any]:
        processor = run.checkpoint.processor
        detector = processor.detector or {"id": DEFAULT_DETECTOR}
        preprocessing = (detector.get("preprocessing") or {}) | sized(self.size)
        processor.detector = detector | {"preprocessing": preprocessing}
        return {}


class RetrievalStage(Stage):
    """KNN: write a question of `train` for each image of `queries` to the predictions file `file`.

    With `samples`, so many of the checkpoint's own questions about the image join those of its neighbours.
    """

    kind: Literal["retrieval"]
    train: list[Source] = Field(min_length=1)
    queries: list[Source] = Field(min_length=1)
    file: Destination
    neighbours: PositiveInt = 30
    temperature: Rate = 0.2
    samples: NonNegativeInt = 0

    def check(self, plan: Plan) -> None:
        if self.samples:
            plan.needs("questioner")

    def perform(self, run: Run) -> dict[str, Any]:
        scenes = [example.scene for example in examples_of(self.queries, run)]
        if run.accelerator.is_main_process:
            suggest = partial(sample_questions, run.checkpoint, count=self.samples) if self.samples else None
            with frozen_weights():
                pool = examples_of(self.train, run)
                questions = retrieve(scenes, pool, self.neighbours, self.temperature, suggest)
            write_predictions({scene.image_id: text for scene, text in zip(scenes, questions, strict=True)}, self.file)
        return {"images": len(scenes)}
