"""Chooses among the Questioner's candidates: the judges rank them, and no two of one meaning are kept."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from pydantic import Field, NonNegativeFloat, PositiveInt, TypeAdapter
from torch import Tensor

from askwell.core.writer import Proposal
from askwell.data.fields import validate
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.vlm.gender import guesses_gender
from askwell.natural.vlm.roles import DYNAMIC, FIT, SCREEN, STATIC
from askwell.natural.vlm.sameness import sameness
from askwell.training.settings import Settings, Share

_WORD = re.compile(r"\b(?!(?:the|this|that|an?|my|on|in|of)\b)\w+")


class Selection(Settings):
    """A candidate's score is p(question)^fluency times each judge's probability to the power of its weight.

    Args:
        width: The number of candidates. They differ in their first `depth` tokens.
        judges: Weights by role. A judge that the checkpoint lacks is passed over.
        least: By role, the probability below which a judge's verdict rules a candidate out.
        sameness: The cosine from which two questions mean the same, once the thing that they name is taken out.
        meanings: Lines of such questions that mean the same in other words, with slashes between them.
        falling: A candidate is dropped if its score is below this share of the best one's, and below `good_score`.
    """

    width: PositiveInt = Field(default=24, le=256)
    depth: PositiveInt = 3
    fluency: NonNegativeFloat = 0.1
    judges: dict[str, NonNegativeFloat] = Field(default_factory=lambda: {FIT: 1.0, STATIC: 0.3, DYNAMIC: 0.1})
    least: dict[str, Share] = Field(default_factory=lambda: {SCREEN: 0.5, FIT: 0.4})
    sameness: Share = 0.6
    meanings: list[str] = Field(default_factory=list)
    falling: Share = 0
    good_score: Share = 1

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "Selection":
        """The checkpoint's own."""
        stored = checkpoint.get(ROOT_MODEL, AdapterQuestionerModel).config.selection
        return validate(_STORED, stored, f"{checkpoint.source}: selection")


_STORED = TypeAdapter(Selection)


class Candidate(NamedTuple):
    """A question, its log-probability, and each judge's probability by role."""

    question: str
    log_prob: float
    verdicts: Mapping[str, float]


def ask(checkpoint: Checkpoint, prompt: Prompt, count: int) -> list[tuple[str, float]]:
    """At most `count` good questions of different meanings, each with its score, best first."""
    selection = Selection.of(checkpoint)
    return choose(checkpoint, prompt, candidates_for(checkpoint, prompt, selection), selection, count)


def candidates_for(checkpoint: Checkpoint, prompt: Prompt, selection: Selection) -> list[Candidate]:
    """What the Questioner writes, with the judges' verdicts."""
    return judged(checkpoint, prompt, proposals_for(checkpoint, prompt, selection))


def proposals_for(checkpoint: Checkpoint, prompt: Prompt, selection: Selection) -> list[Proposal]:
    """What the Questioner writes, likeliest first. There is nothing to ask about a blank picture."""
    if not (prompt.words or prompt.about or prompt.answered):
        return []
    questioner = checkpoint.get(ROOT_MODEL, AdapterQuestionerModel)
    drafts = questioner.candidates(prompt, selection.width, selection.depth, checkpoint.frozen_dtype)
    return sorted((Proposal(text, draft.log_prob) for text, draft in drafts.items()), key=lambda each: -each.log_prob)


def judged(checkpoint: Checkpoint, prompt: Prompt, proposals: Sequence[Proposal]) -> list[Candidate]:
    """The `proposals` with each judge's verdict."""
    texts, judges = [each.question for each in proposals], judges_of(checkpoint) if proposals else {}
    verdicts = {role: judge.judge(texts, [prompt] * len(texts)).tolist() for role, judge in judges.items()}
    return [
        Candidate(each.question, each.log_prob, {role: column[row] for role, column in verdicts.items()})
        for row, each in enumerate(proposals)
    ]


def choose(
    checkpoint: Checkpoint, prompt: Prompt, candidates: Sequence[Candidate], selection: Selection, count: int
) -> list[tuple[str, float]]:
    """The best `count` of the `candidates` that pass, less any that repeats a better one or the conversation."""
    said = " ".join([prompt.about, *(text for exchange in prompt.history for text in exchange)])
    scores = {
        candidate.question: _score(candidate, selection)
        for candidate in candidates
        if all(candidate.verdicts.get(role, 1) >= least for role, least in selection.least.items())
        and not guesses_gender(candidate.question, said)
    }
    earlier = [exchange.question for exchange in prompt.history]
    scores = {text: score for text, score in scores.items() if _names(text, prompt.about)} or scores
    enough = min(selection.good_score, selection.falling * max(scores.values(), default=0))
    good = (text for text in scores if scores[text] >= enough)
    texts = [*earlier, *sorted(good, key=lambda text: -scores[text])]
    same, kept = _sameness(checkpoint, texts, prompt, selection), list(range(len(earlier)))
    for row in range(len(earlier), len(texts)):
        if not same[row, kept].any():
            kept.append(row)
    return [(texts[row], scores[texts[row]]) for row in kept[len(earlier) :][:count]]


def _names(question: str, topic: str) -> bool:
    """Whether a question has a word of the topic, articles aside."""
    return any(word.removesuffix("s") in question.lower() for word in _WORD.findall(topic.lower()))


def _score(candidate: Candidate, selection: Selection) -> float:
    score = math.exp(selection.fluency * candidate.log_prob)
    for role, weight in selection.judges.items():
        score *= candidate.verdicts.get(role, 1) ** weight
    return score


def _sameness(checkpoint: Checkpoint, texts: Sequence[str], prompt: Prompt, selection: Selection) -> Tensor:
    """Without a judge there is no encoder, and only equal texts match."""
    if not (texts and (judges := judges_of(checkpoint))):
        return torch.tensor([[first == second for first in texts] for second in texts])
    things = [thing for thing in (*prompt.words, prompt.about.rpartition(" ")[2]) if thing]
    return sameness(next(iter(judges.values())).encoder, texts, things, selection.sameness, selection.meanings)


def judges_of(checkpoint: Checkpoint) -> dict[str, TextJudgeModel]:
    """The checkpoint's judges by role."""
    return {role: model for role, model in checkpoint.models.items() if isinstance(model, TextJudgeModel)}
