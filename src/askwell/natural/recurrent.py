"""The recurrent Questioner as a writer, and agreement with its samples as a ranker."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.nn.functional import pad

from askwell.core.errors import InputError
from askwell.core.records import Box
from askwell.core.tokens import PAD
from askwell.core.writer import DialogueState, Proposal
from askwell.models.checkpoint import Checkpoint
from askwell.natural.interfaces import Choice
from askwell.natural.selection import AgreementSelection, Drafts, draft_questions, rank_drafts
from askwell.natural.spelling import as_typed
from askwell.vision.scene_reader import SceneReader


@dataclass(frozen=True, kw_only=True)
class _Drafted(Proposal):
    """One `row` of the Questioner's `drafts`, which spare the ranker drawing its samples again."""

    drafts: Drafts = field(compare=False, repr=False)
    row: int


class SamplingWriter:
    """Proposes opening questions by beam search and by sampling."""

    converses = False

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint, self.count = checkpoint, AgreementSelection.of(checkpoint).beams

    def prepare(self, given: Any, reader: SceneReader, about: str | Box = "") -> DialogueState:
        """The detector runs only for models that look at objects."""
        if isinstance(about, Box):
            raise InputError("about: a box needs a checkpoint with a language model, such as natural-vlm")
        return DialogueState(reader.read(given, objects=reader.views != {"backbone"}), about=about)

    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[Proposal]]:
        """As many candidates as the checkpoint's `selection` says."""
        return [self._proposals(draft_questions(self._checkpoint, state.scene)) for state in states]

    def _proposals(self, drafts: Drafts) -> list[Proposal]:
        texts, log_probs = self._checkpoint.processor.decode_questions(drafts.candidates), drafts.log_probs.tolist()
        found = [_Drafted(as_typed(text), log_probs[row], drafts=drafts, row=row) for row, text in enumerate(texts)]
        return sorted(found, key=lambda each: -each.log_prob)


class AgreementRanker:
    """Ranks candidates by their agreement with the Questioner's samples, and by its discriminators."""

    good_score = 0.0

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint

    def rank(self, state: DialogueState, proposals: Sequence[Proposal], count: int) -> list[Choice]:
        """Another writer's candidates are read in the checkpoint's own vocabulary."""
        own = sorted((each for each in proposals if isinstance(each, _Drafted)), key=lambda each: each.row)
        if len(own) == len(proposals):
            proposals, rows, drafts = own, [each.row for each in own], own[0].drafts
            drafts = drafts._replace(candidates=drafts.candidates[rows], log_probs=drafts.log_probs[rows])
        else:
            drafts = self._encoded(state, proposals)
        ranked = rank_drafts(self._checkpoint, state.scene, drafts, count)
        return [Choice(proposals[row].question, score) for row, score in ranked]

    def _encoded(self, state: DialogueState, proposals: Sequence[Proposal]) -> Drafts:
        samples = draft_questions(self._checkpoint, state.scene).samples
        ids = self._checkpoint.processor.encode_questions([each.question for each in proposals], samples.shape[1])
        candidates = pad(ids, (0, samples.shape[1] - ids.shape[1]), value=PAD).to(samples.device)
        return Drafts(candidates, torch.tensor([each.log_prob for each in proposals], device=samples.device), samples)
