"""The Questioner that is told a photo in a few words, as a writer, and its judges as a ranker."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from askwell.core.records import Box
from askwell.core.writer import DialogueState, Exchange, Proposal
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.interfaces import Choice
from askwell.natural.options import check_box
from askwell.natural.vlm.eye import Eye
from askwell.natural.vlm.selection import Selection, choose, judged, proposals_for
from askwell.vision.scene_reader import SceneReader

_ARTICLE, _LONGEST_SUBJECT = re.compile(r"^(the|this|that|an?|my|our) ", re.IGNORECASE), 30
_MOST_BYTES = 300
"""Of each text in a prompt. No token is shorter than a byte, so this bounds the cost in any script."""


@dataclass(frozen=True)
class _NamedState(DialogueState):
    """A state with the `words` for what is in its photo."""

    words: tuple[str, ...] = ()


class WordWriter:
    """Proposes questions from a photo's words, a topic and the last answer. It has no use for context or audience."""

    converses = True

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint, self.count = checkpoint, Selection.of(checkpoint).width

    def prepare(self, given: Any, reader: SceneReader, about: str | Box = "") -> DialogueState:
        """Name what is in the photo, and in the box if there is one."""
        scene, eye = reader.read(given, objects=reader.has_detector, pixels=True), Eye(self._checkpoint)
        if isinstance(about, Box):
            check_box(about, scene)
            about = f"the {eye.name_box(scene, about)}"
        return _NamedState(scene, about=about, words=eye.look(scene).words)

    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[Proposal]]:
        """The questions that a search of width `count` finds."""
        selection = Selection.of(self._checkpoint).model_copy(update={"width": count})
        return [proposals_for(self._checkpoint, prompt_of(self._checkpoint, state), selection) for state in states]


class WordRanker:
    """Ranks candidates by the judges, which see the photo's words. They rule a candidate out by their own limits."""

    good_score = 0.0

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint

    def rank(self, state: DialogueState, proposals: Sequence[Proposal], count: int) -> list[Choice]:
        """At most `count` good questions of different meanings, best first."""
        prompt, selection = prompt_of(self._checkpoint, state), Selection.of(self._checkpoint)
        candidates = judged(self._checkpoint, prompt, proposals)
        return [Choice(*each) for each in choose(self._checkpoint, prompt, candidates, selection, count)]


def prompt_of(checkpoint: Checkpoint, state: DialogueState) -> Prompt:
    """The prompt keeps the pixels only for a base model that sees them."""
    words = state.words if isinstance(state, _NamedState) else Eye(checkpoint).look(state.scene).words
    if state.about and len(subject := _ARTICLE.sub("", state.about)) <= _LONGEST_SUBJECT:
        words = tuple(dict.fromkeys([subject, *words[:1]]))  # Or a new word is often passed over.
    history = tuple(Exchange(_start(turn.question), _start(turn.answer)) for turn in state.history)
    sees_images = checkpoint.get(ROOT_MODEL, AdapterQuestionerModel).config.sees_images
    return Prompt(words, _start(state.about), history, state.scene.image if sees_images else None)


def _start(text: str) -> str:
    return text.encode(errors="replace")[:_MOST_BYTES].decode(errors="ignore")
