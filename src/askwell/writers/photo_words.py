"""Turns a photo into a few words, for a checkpoint that has a namer in place of a vision-language model."""

from collections.abc import Sequence
from dataclasses import replace

from PIL.Image import Image
from torch import Tensor

from askwell.core.records import Box, Scene, SceneObject
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.natural.namer import NOTHING, NamerModel
from askwell.vision.boxes import corners_of
from askwell.vision.detector import area_of
from askwell.vision.image_text import WHOLE, ObjectEmbedder
from askwell.writers.boxes import labelled_at

NAMER = "namer"
UNCLEAR, UNCLEAR_PART = "photo", "object"
"""The widest words, for a photo and for a box in which nothing is clear."""
_PEOPLE = ("person", "people")
_MOST_WORDS = 3
_MARGIN = 0.1
"""Of a box's sides: so much of its surroundings is shown with it."""
_SMALLEST = 0.02
"""Of the photo's area: a smaller detected object isn't worth a question."""


class PhotoNamer:
    """A checkpoint's namer, with the image-text model that feeds it."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.namer = checkpoint.get(NAMER, NamerModel)
        self._dtype, self._labels = checkpoint.frozen_dtype or self.namer.dtype, self.namer.config.labels

    @property
    def embedder(self) -> ObjectEmbedder:
        """The image tower. It is loaded when the first photo comes."""
        config, device = self.namer.config, self.namer.device
        return ObjectEmbedder.shared(
            config.image_text_model,
            config.image_text_revision,
            device=device,
            dtype=self._dtype,
            **self.namer.hub_options,
        )

    def words(self, scene: Scene) -> tuple[str, ...]:
        """Up to three words for a scene, its subject first. There are none if the picture is blank.

        An object without a `score`, or without a photo to check it against, is believed. A detector calls an animal
        that it doesn't know a cat, so its label counts only if the namer says the same of that box.
        """
        objects = sorted((item for item in scene.objects if item.label), key=lambda item: -area_of(item.box))
        if scene.image is None:
            return _few(self._words_for(objects))
        patches = self.embedder.patches(scene.image)
        large = [x for x in objects if x.score is None or area_of(x.box) >= _SMALLEST * scene.width * scene.height]
        sure = self._words_for(self._confirmed(replace(scene, objects=tuple(large)), patches))
        named = self.namer.name(whole := self.embedder.pool(patches, WHOLE)[0], sure)
        if named[:1] == [NOTHING] and not sure:
            return ()
        if set(words := [*filter(None, named), *sure]) <= set(_PEOPLE):
            words += self.namer.likeliest(whole, (NOTHING, *_PEOPLE))
        return _few(words) or (UNCLEAR,)

    def name(self, scene: Scene, box: Box) -> str:
        """The word for a `box` of a scene that has its photo. A detector's label there lends support."""
        assert scene.image is not None
        if (supported := self._words_for(labelled_at(scene, box)[:1])) == ["person"]:
            return "person"
        part = _cropped(scene.image, scene, box)
        named = self.namer.name(self.embedder.whole(part), supported)
        return next(filter(None, [*named, *supported]), UNCLEAR_PART)

    def _confirmed(self, scene: Scene, patches: Tensor) -> list[SceneObject]:
        """People need no check: the namer says what they are doing or wearing, and the detector knows them well."""
        if not scene.objects:
            return []
        confirmed = []
        for item, embedding in zip(scene.objects, self.embedder.pool(patches, corners_of(scene)), strict=True):
            [word] = self._words_for([item])
            if item.score is None or word == "person" or word in self.namer.name(embedding, [word]):
                confirmed.append(item)
        return confirmed

    def _words_for(self, objects: Sequence[SceneObject]) -> list[str]:
        words = [self._labels.get(item.label, item.label) for item in objects]
        return ["people" if word == "person" and words.count(word) > 1 else word for word in words]


def _few(words: Sequence[str]) -> tuple[str, ...]:
    """Things come before people, and people are named once."""
    things = [word for word in dict.fromkeys(words) if word not in _PEOPLE]
    people = [word for word in words if word in _PEOPLE][-1:]
    return (*things[: _MOST_WORDS - len(people)], *people)


def _cropped(photo: Image, scene: Scene, box: Box) -> Image:
    """The `photo` may be a scaled copy of the one that the box refers to."""
    spans = []
    for start, size, side, pixels in zip(box[:2], box[2:], (scene.width, scene.height), photo.size, strict=True):
        first, last = (int(pixels * edge / side) for edge in (start - _MARGIN * size, start + (1 + _MARGIN) * size))
        first = min(max(first, 0), pixels - 1)
        spans.append((first, min(max(last, first + 1), pixels)))
    (left, right), (top, bottom) = spans
    return photo.crop((left, top, right, bottom))
