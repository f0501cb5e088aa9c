"""An adapter on a language or vision-language model, as a writer of natural questions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL.Image import Image

from askwell.core.errors import InputError
from askwell.core.labels import plain
from askwell.core.records import Box, Scene, SceneObject
from askwell.core.writer import DialogueState, Proposal
from askwell.data.boxes import are_fractions
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.game.reader import COLOURS
from askwell.models.pretrained.natural.gender import neutral
from askwell.models.pretrained.natural.prompts import DescribedState
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.vision.detector import overlap
from askwell.vision.scene_reader import SceneReader
from askwell.writers.photo_words import PhotoNamer

_SAME_BOX = 0.5
_MARGIN = 0.1
"""Of a box's sides: so much of its surroundings is shown with it."""
_NAME_IT, _ITS_NAME = "What is the main object in this picture?", " The main object in this picture is"
_AFTER_NAME = re.compile(r"[,.]| (with|that|which|on|in|at|and|\w+ing (a|an|the|on|in|at|with))\b")
_COLOUR = rf"(?:{'|'.join(COLOURS)}|gray|silver|gold)"
_COLOUR_LIST = re.compile(rf"{_COLOUR}(?:(?:,| and|, and) {_COLOUR})+ ")
_ARTICLE, _LONGEST_SUBJECT = re.compile(r"^(the|this|that|an?|my|our) ", re.IGNORECASE), 30


class AdapterWriter:
    """Has the base say what it sees, and the adapter ask.

    Args:
        count: The number of candidates to ask for. They differ in their first `depth` tokens.
        cache: A folder that keeps each photo's image tokens and description for later runs.
    """

    converses = True

    def __init__(self, checkpoint: Checkpoint, count: int, depth: int, cache: Path | None = None) -> None:
        self.questioner = checkpoint.get(ROOT_MODEL, AdapterQuestionerModel)
        self.questioner.base_dtype = checkpoint.frozen_dtype
        self.count, self.depth, self.cache = count, depth, cache

    def prepare(self, given: Any, reader: SceneReader, about: str | Box = "") -> DialogueState:
        """Read the scene, and put a box into words."""
        scene = reader.read(given, objects=self._needs_objects(reader), pixels=True)
        return DialogueState(scene, about=f"the {self.name_box(scene, about)}" if isinstance(about, Box) else about)

    def described(self, states: Sequence[DialogueState]) -> list[DescribedState]:
        """The states with their photos put into words, as this writer and the judges read them."""
        return self.questioner.described(states, self.cache)

    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[Proposal]]:
        """The questions that a search of width `count` finds. There are none about a blank picture."""
        described = self.described(states)
        rows = [row for row, x in enumerate(described) if x.seen or x.about or x.context or x.recent_turns(1)]
        prompts = [described[row].prompt(self.questioner.config.remembered_turns) for row in rows]
        found = dict(zip(rows, self.questioner.candidates(prompts, count, self.depth), strict=True))
        proposals = ([Proposal(*pair) for pair in found.get(row, {}).items()] for row in range(len(states)))
        return [sorted(each, key=lambda proposal: -proposal.log_prob) for each in proposals]

    def name_box(self, scene: Scene, box: Box) -> str:
        """What is in `box`: the label of an object that the caller gave there, or else what its pixels show."""
        if are_fractions([box], scene.width, scene.height):
            raise InputError(f"about: the box should be in pixels of the {scene.width:g} x {scene.height:g} image")
        if min(box.x + box.width, box.y + box.height) <= 0 or box.x >= scene.width or box.y >= scene.height:
            raise InputError(f"about: the box lies outside the photo, which is {scene.width:g} x {scene.height:g}")
        there = [item for item in scene.objects if item.label and overlap(item.box, box) >= _SAME_BOX]
        there.sort(key=lambda item: -overlap(item.box, box))
        if given := [item for item in there if item.score is None or scene.image is None]:
            return plain(given[0].label)
        if scene.image is None:
            raise InputError("about: a box needs the scene's `image`, or a labelled object in that place")
        return self._name(_cropped(scene.image, scene, box), there)

    def _needs_objects(self, reader: SceneReader) -> bool:
        """A base that sees no images knows a photo only by a detector's labels."""
        return not self.questioner.config.sees_images

    def _name(self, part: Image, detected: Sequence[SceneObject]) -> str:
        if not self.questioner.config.sees_images:
            return plain(detected[0].label) if detected else "object"
        [reply] = self.questioner.describer.describe([self.questioner.message(part, _NAME_IT)], _ITS_NAME, self.cache)
        return name_in(reply.text)


class WordWriter(AdapterWriter):
    """The same for a checkpoint that knows a photo by a namer's words. It has no use for a context or an audience."""

    def __init__(self, checkpoint: Checkpoint, count: int, depth: int, cache: Path | None = None) -> None:
        super().__init__(checkpoint, count, depth, cache)
        self.namer = PhotoNamer(checkpoint)

    def prepare(self, given: Any, reader: SceneReader, about: str | Box = "") -> DialogueState:
        """The photo is named here, so that the writer and the judges needn't each do it."""
        return self._named(super().prepare(given, reader, about))

    def described(self, states: Sequence[DialogueState]) -> list[DescribedState]:
        """A topic becomes the subject. Otherwise a new word is often passed over."""
        described = []
        for state in map(self._named, states):
            words = state.seen
            if state.about and len(subject := _ARTICLE.sub("", state.about)) <= _LONGEST_SUBJECT:
                words = tuple(dict.fromkeys([subject, *words[:1]]))
            described.append(replace(state, seen=words, context="", audience=None))
        return described

    def _named(self, state: DialogueState) -> DescribedState:
        if isinstance(state, DescribedState):
            return state
        image = state.scene.image if self.questioner.config.sees_images else None
        message = None if image is None else self.questioner.message(image)
        return DescribedState(**vars(state), seen=self.namer.words(state.scene), message=message)

    def _needs_objects(self, reader: SceneReader) -> bool:
        return reader.has_detector

    def _name(self, part: Image, detected: Sequence[SceneObject]) -> str:
        return self.namer.name(part, detected)


def name_in(reply: str) -> str:
    """The thing's name at the start of the base's reply. A list of colours is dropped, lest it pass for the name."""
    return _AFTER_NAME.split(_COLOUR_LIST.sub("", _ARTICLE.sub("", neutral(reply))))[0].strip() or "object"


def _cropped(photo: Image, scene: Scene, box: Box) -> Image:
    """The `photo` may be a scaled copy of the one that the box refers to."""
    spans = []
    for start, size, side, pixels in zip(box[:2], box[2:], (scene.width, scene.height), photo.size, strict=True):
        first, last = (int(pixels * edge / side) for edge in (start - _MARGIN * size, start + (1 + _MARGIN) * size))
        first = min(max(first, 0), pixels - 1)
        spans.append((first, min(max(last, first + 1), pixels)))
    (left, right), (top, bottom) = spans
    return photo.crop((left, top, right, bottom))
