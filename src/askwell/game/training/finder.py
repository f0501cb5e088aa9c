"""Train the finder on annotated photos, in such a way that what it learns holds for kinds of thing that they lack."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import torch
from pydantic import Field, PositiveInt
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from askwell.core.errors import InputError
from askwell.core.files import progress
from askwell.core.labels import plain
from askwell.core.records import Scene
from askwell.data.appearance import to_codes
from askwell.data.photos import load_photo
from askwell.data.rows import Row
from askwell.data.scenes import scenes_for, validation_scenes
from askwell.models._kernels.hardware import fast_dtype
from askwell.models.finder.configuration import FinderConfig
from askwell.models.finder.modeling import FinderModel
from askwell.training.inputs import PhotoFolder, ScenesFile
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task
from askwell.vision.appearances import photographed
from askwell.vision.boxes import corners_of, overlaps
from askwell.vision.evidence import BoxSearch, Evidence, LabelSet, PhotoFeatures
from askwell.vision.finder import FINDER, Finder
from askwell.vision.labels import everyday_nouns
from askwell.vision.regions import Slots

_RIGHT_OVERLAP = 0.5
_SETTINGS = [(False, 0.0), (False, 0.3), (False, 1.0), (True, 0.0), (True, 0.7), (True, 1.0), (True, 1.0)]
"""For each example on a photo: whether labels are given, and the share of its classes that the detector forgets."""
_MOST_ABSENT_LABELS = 20
_UNWANTED_SHARE = 0.2


class FinderStage(TrainingStage):
    """Train the finder. An epoch visits each photo in seven settings. The frozen models look at each photo once.

    Args:
        config: Makes a new finder. Without it, the checkpoint's own is trained further, and learns the labels.
        train: Annotated scenes, of which the first `max_photos` that have a photo in `photos` are used.
        valid: Held-out scenes, with their photos in the same folder.
        weakening: In examples without the detector, the zero-shot logits fall by up to this much, as they do for
            labels that the model hardly knows.
    """

    kind: Literal["finder"]
    config: ModelSettings | None = None
    train: ScenesFile
    valid: ScenesFile | None = None
    photos: PhotoFolder
    max_photos: PositiveInt = 1000
    max_valid_photos: PositiveInt = 100
    weakening: float = Field(default=2, ge=0)

    def check(self, plan: Plan) -> None:
        plan.model(FINDER, FinderModel, self.config)

    def perform(self, run: Run) -> dict[str, Any]:
        train = self._photographed(scenes_for(self.train, "training"), self.max_photos, self.train)
        valid = self._photographed(validation_scenes(self.train, self.valid) or (), self.max_valid_photos, self.valid)
        annotated = sorted({plain(item.label) for scene, _ in train + valid for item in scene.objects})
        placement = {"device": run.accelerator.device, "dtype": fast_dtype()}
        if self.config is not None:
            run.checkpoint.add(FINDER, new_finder(self.config.read(), **placement))
        finder = Finder(run.checkpoint.to(run.accelerator.device).get(FINDER, FinderModel), **placement)
        if self.config is None:
            _add_nouns(finder, annotated)
        teacher = _Teacher(finder, annotated, self.weakening, random.Random(run.seed_for("lessons")))
        examples = [
            [
                example
                for scene, path in progress(part, "Looking at photos")
                for example in teacher.examples(scene, path)
            ]
            for part in (train, valid)
        ]
        return fit(_Finding(finder.model, *examples), self, run) | {"photos": len(train)}

    def _photographed(self, rows: Iterable[Row], most: int, file: Path | None) -> list[tuple[Scene, Path]]:
        """A `file` that the recipe names must have a photo in the folder."""
        scenes = (scene for scene in map(Scene.from_row, rows) if scene.objects)
        if not (found := list(islice(photographed(scenes, self.photos).values(), most))) and file:
            raise InputError(f"{self.photos}: holds no photo of a scene in {file}")
        return found


def _add_nouns(finder: Finder, labels: Sequence[str]) -> None:
    """Let it give these names without being told `labels`."""
    if new := tuple(label for label in labels if label not in finder.config.nouns):
        for name, vectors in zip(("noun_appearances", "noun_queries"), finder.embed(new), strict=True):
            known = finder.model.get_buffer(name)
            setattr(finder.model, name, torch.cat([known, torch.from_numpy(to_codes(vectors.numpy())).to(known)]))
        finder.config.nouns = [*finder.config.nouns, *new]


def new_finder(settings: Mapping[str, Any], **placement: Any) -> FinderModel:
    """An untrained finder whose frozen models are pinned and whose nouns are embedded."""
    values: dict[str, Any] = {"nouns": everyday_nouns(), **settings}
    values.pop("model_type", None)
    values["nouns"] = list(dict.fromkeys(map(plain, values["nouns"])))
    draft = Finder(FinderModel(FinderConfig(**values)), **placement)
    if not (draft.config.image_text and draft.config.regions):
        raise InputError("a finder's config needs the `id` of its `image_text` and `regions` models")
    appearances, queries = draft.embed(tuple(values["nouns"]))
    values |= {"appearance_size": appearances.shape[1], "query_size": queries.shape[1]}
    frozen = {"image_text": draft.embedder, "regions": draft.regions}
    if draft.config.detector:
        frozen["detector"], values["detector_labels"] = draft.detector, list(map(plain, draft.detector.labels))
    values |= {name: {"id": each.id, "revision": each.revision} for name, each in frozen.items()}
    model = FinderModel(FinderConfig(**values))
    model.noun_appearances.copy_(torch.from_numpy(to_codes(appearances.numpy())))
    model.noun_queries.copy_(torch.from_numpy(to_codes(queries.numpy())))
    return model


@dataclass(frozen=True)
class _FinderExample:
    """Candidates and the wanted objects of one photo, under one vocabulary.

    Attributes:
        overlap: Of each candidate with each object, [C, objects].
        names: Each object's place in the vocabulary.
        annotated: For each label, whether the data marks all things that have it.
        given: The evidence about the objects' own boxes, where no detector runs.
    """

    evidence: Evidence
    overlap: Tensor
    names: Tensor
    annotated: Tensor
    given: Evidence | None


class _Teacher:
    """Makes examples in which the annotated kinds play the part of kinds that the detector has never seen."""

    def __init__(self, finder: Finder, annotated: list[str], weakening: float, draws: random.Random) -> None:
        self.finder, self.annotated, self.weakening, self.draws = finder, annotated, weakening, draws

    def examples(self, scene: Scene, path: Path) -> Iterator[_FinderExample]:
        sight, corners = self.finder.look(load_photo(path)), corners_of(scene)
        words = [plain(item.label) for item in scene.objects]
        for has_labels, forgotten in _SETTINGS:
            wanted = self.finder.vocabulary(self._labels(words) if has_labels else None)
            if kept := [index for index, word in enumerate(words) if word in wanted.labels]:
                names = torch.tensor([wanted.labels.index(words[index]) for index in kept])
                yield self._example(*self._forgetting(sight, wanted, forgotten), corners[kept], names)

    def _labels(self, present: list[str]) -> list[str]:
        """Most of the photo's labels, and some that it lacks."""
        kept = [word for word in sorted(set(present)) if self.draws.random() > _UNWANTED_SHARE] or present[:1]
        absent = [word for word in self.annotated if word not in present]
        return kept + self.draws.sample(absent, self.draws.randint(0, min(_MOST_ABSENT_LABELS, len(absent))))

    def _forgetting(self, sight: PhotoFeatures, wanted: LabelSet, share: float) -> tuple[PhotoFeatures, LabelSet]:
        """A detector takes a thing of a class that it doesn't know for its second guess, or else for nothing."""
        if share == 1 or sight.slots is None:
            regions = replace(sight.regions, biases=sight.regions.biases - self.draws.uniform(0, self.weakening))
            return PhotoFeatures(sight.patches, regions), wanted
        chances = sight.slots.probabilities
        forgotten = torch.tensor([self.draws.random() < share for _ in chances[0, :-1]] + [False])
        left = chances * ~forgotten
        nothing = torch.full((len(left),), left.shape[1] - 1)
        heirs = left[:, :-1].argmax(dim=1) if self.draws.random() < 0.5 else nothing
        left[torch.arange(len(left)), heirs] += chances[:, forgotten].sum(dim=1)
        classes = wanted.classes.where(~forgotten[wanted.classes], -1)
        return replace(sight, slots=Slots(sight.slots.corners, left)), replace(wanted, classes=classes)

    def _example(self, sight: PhotoFeatures, wanted: LabelSet, objects: Tensor, names: Tensor) -> _FinderExample:
        search = BoxSearch(sight, wanted, self.finder.nouns)

        def about(corners: Tensor) -> Evidence:
            evidence = search.evidence(corners, self.finder.embedder.pool(sight.patches, corners))
            return Evidence(*(each.half().clone() for each in evidence))

        candidates, annotated = search.candidates(), torch.tensor([word in self.annotated for word in wanted.labels])
        given = about(objects) if sight.slots is None else None
        return _FinderExample(about(candidates), overlaps(candidates, objects), names, annotated, given)


class _Finding(Task):
    criterion = "loss"

    def __init__(self, finder: FinderModel, train: list[_FinderExample], valid: list[_FinderExample]) -> None:
        super().__init__()
        self.finder, self.train_examples, self.valid_examples = finder, train, valid
        self.train_size, self.validation_size = len(train), len(valid)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        boxes, names = torch.stack([self._losses(self.train_examples[row]) for row in rows]).mean(dim=0)
        return boxes + names, {"box_loss": boxes, "name_loss": names}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        losses = (self._losses(self.valid_examples[row]).tolist() for row in rows)
        return [{"loss": boxes + names, "box_loss": boxes, "name_loss": names} for boxes, names in losses]

    def _losses(self, example: _FinderExample) -> Tensor:
        """A box whose name the data doesn't mark may well be an object, so it is neither right nor wrong."""
        device = self.finder.device
        with torch.autocast(device.type, enabled=False):
            judged = self.finder(*(each.to(device) for each in example.evidence))
            given = [self.finder.name(*(each.to(device) for each in example.given[:2]))[0]] if example.given else []
        logits, name_logits = judged.logits[0].cpu(), judged.name_logits[0].cpu()
        boxes, objects = _matches(logits.detach(), example.overlap)
        right = torch.zeros_like(logits).index_fill_(0, boxes, 1)
        counted = example.annotated[name_logits.argmax(dim=1)].float()
        box_loss = binary_cross_entropy_with_logits(logits, right, counted, reduction="sum") / 10
        named = torch.cat([name_logits[boxes], *(each.cpu() for each in given)])
        names = torch.cat([example.names[objects], *(example.names for _ in given)])
        return torch.stack([box_loss, cross_entropy(named, names, reduction="sum") / max(len(names), 5)])


def _matches(logits: Tensor, overlap: Tensor) -> tuple[Tensor, Tensor]:
    """Give each object one candidate that overlaps it enough: the one that is best by score and by fit."""
    boxes, objects = (overlap >= _RIGHT_OVERLAP).nonzero().T
    merit = logits[boxes].sigmoid().log() + 6 * overlap[boxes, objects].log()
    matched: dict[int, int] = {}
    for box, item in torch.stack([boxes, objects], dim=1)[merit.argsort(descending=True)].tolist():
        if box not in matched and item not in matched.values():
            matched[box] = item
    return torch.tensor(list(matched), dtype=torch.long), torch.tensor(list(matched.values()), dtype=torch.long)
