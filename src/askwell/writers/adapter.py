"""An adapter on a language or vision-language model, as a writer of natural questions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from askwell.core.records import Box, Scene
from askwell.core.writer import DialogueState, Proposal
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.prompts import DescribedState
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.vision.scene_reader import SceneReader
from askwell.writers.boxes import BoxNamer, topic_in
from askwell.writers.photo_words import PhotoNamer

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
        self._boxes = BoxNamer(checkpoint)

    def prepare(self, given: Any, reader: SceneReader, about: str | Box = "") -> DialogueState:
        """Read the scene, and put a box into words."""
        scene = reader.read(given, objects=self._needs_objects(reader), pixels=True)
        return DialogueState(scene, about=topic_in(scene, about, self._name) if isinstance(about, Box) else about)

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

    def _needs_objects(self, reader: SceneReader) -> bool:
        """A base that sees no images knows a photo only by a detector's labels."""
        return not self.questioner.config.sees_images

    def _name(self, scene: Scene, box: Box) -> str | None:
        return self._boxes.name(scene, box)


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

    def _name(self, scene: Scene, box: Box) -> str | None:
        return self.namer.name(scene, box)
