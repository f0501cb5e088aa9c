"""Finds objects of any kind in a photo, names them, and gives them their appearance."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import torch
from PIL.Image import Image
from torch import Tensor

from askwell.core.errors import InputError
from askwell.core.labels import plain
from askwell.core.records import Scene, SceneObject
from askwell.data.appearance import from_codes
from askwell.data.pixels import full_size
from askwell.models.finder.modeling import FinderModel
from askwell.vision.boxes import box_of, corners_of, distinct, overlaps, shares_inside
from askwell.vision.detector import NESTED_SHARE, numbered, without_duplicates
from askwell.vision.edges import least_score
from askwell.vision.evidence import BoxSearch, Evidence, LabelSet, PhotoFeatures
from askwell.vision.focus import MOST_NAMES, Prompt, joined, with_names
from askwell.vision.image_text import ObjectEmbedder, TextEmbedder
from askwell.vision.regions import RegionModel, SlotModel

FINDER = "finder"
"""The role of a `FinderModel` in a checkpoint."""
_ONE_THING_OVERLAP = 0.5
_SHORTLIST = 40
_MOST_NEW_LABELS = 48
_MOST_FOCUSED = 16


class Finder:
    """Runs a `FinderModel` and the frozen models that it names. Each of those is loaded when it is first needed.

    `placement` may hold their `device` and `dtype`.
    """

    def __init__(self, model: FinderModel, **placement: Any) -> None:
        self.model, self.config, self._placement = model, model.config, model.hub_options | placement

    def __call__(
        self,
        photo: Image,
        labels: Sequence[str] | None = None,
        hint: str | Prompt | None = None,
        threshold: float | None = None,
    ) -> Scene:
        """The objects of a photo that have one of `labels`, or any everyday name, surest first.

        A `score` is the chance that the box is right, and those above `threshold` are kept. A `hint` helps to find the
        thing that it describes. A blank picture or a bare sky has none.
        """
        prompt, size, least = Prompt.of(hint), full_size(photo), least_score(photo)
        if least == 1:
            return Scene(*size, image=photo)
        threshold = max(self.config.min_score, least) if threshold is None else threshold
        sight = self.look(photo, detect=labels is None or bool((self._classes([*map(plain, labels)]) >= 0).any()))
        wanted = self.vocabulary(self._shortlist(labels, sight))
        phrase = self.regions.embed([plain(prompt.phrase)]) if prompt.phrase else None
        if labels is None and prompt.names:
            general = self._search(photo, sight, wanted, None, threshold)
            focused = self._search(photo, sight, self.vocabulary(prompt.names), phrase, threshold)
            found = joined(general, focused[:_MOST_FOCUSED], self.config.max_objects)
        else:
            found = self._search(photo, sight, wanted, phrase, threshold)[: self.config.max_objects]
        return self.embedder(Scene(*size, numbered(found), image=photo), sight.patches)

    def _search(
        self, photo: Image, sight: PhotoFeatures, wanted: LabelSet, phrase: Tensor | None, threshold: float
    ) -> list[SceneObject]:
        """The wanted objects, surest first. The detector has no say where it knows none of the labels."""
        search = BoxSearch(
            sight if (wanted.classes >= 0).any() else replace(sight, slots=None), wanted, self.nouns, phrase
        )
        corners = search.candidates()
        evidence = search.evidence(corners, self.embedder.pool(sight.patches, corners))
        with torch.inference_mode():
            judged = self.model(*(each.to(self.model.device) for each in evidence))
        names = self._name_chances(judged.name_logits, evidence, wanted)
        boxes, chances, names = _merged(corners, judged.logits[0].float().sigmoid().cpu(), names)
        is_likely = chances > threshold
        chosen = is_likely & ~_are_groups(boxes, chances * is_likely, names.argmax(dim=1))
        found = [
            _named(SceneObject("", box_of(box, *full_size(photo)), score=round(float(chance), 4)), wanted, name)
            for box, chance, name in zip(boxes[chosen], chances[chosen], names[chosen], strict=True)
        ]
        return without_duplicates(item for item in found if item.box.width > 0 and item.box.height > 0)

    def _shortlist(self, labels: Sequence[str] | None, sight: PhotoFeatures) -> Sequence[str] | None:
        """Of many new words, those that the zero-shot detector sees most in the photo, and all of the known ones.

        The image-text model takes 15 times as long as the detector to read a word.
        """
        new = [label for label in labels or () if plain(label) not in self.nouns.labels]
        if labels is None or len(new) <= _MOST_NEW_LABELS:
            return labels
        logits = sight.regions.logits(_queries(self.regions, tuple(_caption(plain(label)) for label in new)))
        unseen = {new[index] for index in logits.amax(dim=0).argsort(descending=True)[_MOST_NEW_LABELS:].tolist()}
        return [label for label in labels if label not in unseen]

    def complete(self, scene: Scene, labels: Sequence[str] | None = None) -> Scene:
        """`scene` with a label and an appearance on each object that lacks one, from its `image`. All else stays."""
        if scene.image is None:
            raise InputError("scene: needs an `image` to name its objects")
        if all(item.label and item.appearance is not None for item in scene.objects):
            return scene
        if all(item.label for item in scene.objects):
            return self._with_appearance(scene, self.embedder.patches(scene.image))
        sight, corners = self.look(scene.image, detect=False), corners_of(scene)
        wanted = self.vocabulary(self._shortlist(labels, sight))
        evidence = BoxSearch(sight, wanted, self.nouns).evidence(corners, self.embedder.pool(sight.patches, corners))
        with torch.inference_mode():
            name_logits = self.model.name(evidence.cues.to(self.model.device), evidence.votes.to(self.model.device))
        names = self._name_chances(name_logits, evidence, wanted)
        pairs = zip(scene.objects, names, strict=True)
        objects = tuple(item if item.label else _named(item, wanted, name) for item, name in pairs)
        return self._with_appearance(replace(scene, objects=objects), sight.patches)

    def likely_nouns(self, photo: Image) -> list[str]:
        """The nouns that some part of the photo looks most like, for a detector that can't be asked about them all."""
        starts = torch.cartesian_prod(*[torch.arange(5) / 6] * 2)
        windows = torch.cat([starts, starts + 1 / 3], dim=1)
        likeness = self.embedder.pool(self.embedder.patches(photo), windows) @ self.nouns.appearances.T
        best = (likeness - likeness.amax(dim=1, keepdim=True)).amax(dim=0).argsort(descending=True, stable=True)
        return [self.nouns.labels[index] for index in best[:_SHORTLIST].tolist()]

    def look(self, photo: Image, detect: bool = True) -> PhotoFeatures:
        """Run the frozen models. The largest is loaded first, while there is most room for its file."""
        regions = self.regions(photo)
        slots = self.detector.slots(photo) if detect and self.config.detector else None
        return PhotoFeatures(self.embedder.patches(photo), regions, slots)

    def vocabulary(self, labels: Sequence[str] | None) -> LabelSet:
        """`labels` as the frozen models know them, or else the nouns. Only a new word needs a text tower."""
        if labels is None:
            return self.nouns
        words, nouns = [plain(label) for label in labels], self.nouns
        new = tuple(word for word in words if word not in nouns.labels)
        tables = [(nouns.appearances, nouns.queries), *([self.embed(new)] if new else [])]
        places = {word: place for place, word in enumerate(nouns.labels + new)}
        appearances, queries = (
            torch.cat(table)[[places[word] for word in words]] for table in zip(*tables, strict=True)
        )
        return LabelSet(tuple(labels), appearances, queries, self._classes(words))

    def embed(self, words: tuple[str, ...]) -> tuple[Tensor, Tensor]:
        """The words' embeddings for the image-text model and for the region model."""
        return self._appearances(words), _queries(self.regions, tuple(map(_caption, words)))

    def appearance_of(self, phrase: str) -> Tensor:
        """A phrase's embedding for the image-text model. A built-in noun needs no text tower."""
        nouns = self.nouns
        return (
            nouns.appearances[nouns.labels.index(phrase)] if phrase in nouns.labels else self._appearances([phrase])[0]
        )

    def _appearances(self, words: Sequence[str]) -> Tensor:
        embedder = TextEmbedder.shared(**self.config.image_text, **self._placement)
        return torch.from_numpy(embedder([f"{_caption(word)}." for word in words]))

    @cached_property
    def nouns(self) -> LabelSet:
        """The built-in names."""
        stored = (self.model.noun_appearances, self.model.noun_queries)
        appearances, queries = (torch.from_numpy(from_codes(codes.cpu().numpy())) for codes in stored)
        return LabelSet(tuple(self.config.nouns), appearances, queries, self._classes(self.config.nouns))

    @cached_property
    def embedder(self) -> ObjectEmbedder:
        """The image-text model's image tower."""
        return ObjectEmbedder.shared(**self.config.image_text, **self._placement)

    @cached_property
    def regions(self) -> RegionModel:
        """The zero-shot detector."""
        return RegionModel.shared(**self.config.regions, **self._placement)

    @cached_property
    def detector(self) -> SlotModel:
        """The detector with fixed labels."""
        return SlotModel.shared(**self.config.detector, **self._placement)

    def _classes(self, words: Sequence[str]) -> Tensor:
        known = {label: number for number, label in enumerate(self.config.detector_labels) if label}
        return torch.tensor([known.get(word, -1) for word in words])

    def _name_chances(self, name_logits: Tensor, evidence: Evidence, wanted: LabelSet) -> Tensor:
        config = self.config
        temperature = config.noun_temperature if wanted is self.nouns else config.label_temperature
        return ((name_logits.float().cpu() + config.likeness_bonus * evidence.likeness)[0] / temperature).softmax(dim=1)

    def _with_appearance(self, scene: Scene, patches: Tensor) -> Scene:
        pairs = zip(scene.objects, self.embedder(scene, patches).objects, strict=True)
        return replace(scene, objects=tuple(new if old.appearance is None else old for old, new in pairs))


def _caption(words: str) -> str:
    return f"a photo of a {words}"


@lru_cache(maxsize=32)
def _queries(model: RegionModel, texts: tuple[str, ...]) -> Tensor:
    return model.embed(texts)


def _merged(corners: Tensor, chances: Tensor, names: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Make one box of those that mostly cover each other. At most one of them is the object's, so their chances add."""
    leaders = distinct(corners, chances, _ONE_THING_OVERLAP, len(corners))
    groups = torch.nn.functional.one_hot(overlaps(corners, corners[leaders]).argmax(dim=1), len(leaders))
    weights = groups.T * chances.clamp(min=1e-9)
    totals = weights.sum(dim=1, keepdim=True)
    return weights @ corners / totals, totals[:, 0].clamp(max=0.99), weights @ names / totals


def _are_groups(corners: Tensor, chances: Tensor, names: Tensor) -> Tensor:
    """Whether each box holds several of its name that together are likelier than it, as a board holds its pawns."""
    holds = ((shares_inside(corners) >= NESTED_SHARE) & (names[:, None] == names)).fill_diagonal_(False).T
    return ((holds & (chances > 0)).sum(dim=1) > 1) & (holds.float() @ chances > chances)


def _named(item: SceneObject, vocabulary: LabelSet, chances: Tensor) -> SceneObject:
    best = chances.topk(min(MOST_NAMES, len(chances)))
    return with_names(item, dict(zip((vocabulary.labels[i] for i in best.indices), best.values.tolist(), strict=True)))
