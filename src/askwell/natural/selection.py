"""Choose a photo's questions among candidates, by their agreement with what the Questioner expects people to ask."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveInt, TypeAdapter
from torch import Tensor

from askwell.data.fields import validate
from askwell.data.records import Scene
from askwell.hub.checkpoint import Checkpoint
from askwell.metrics.cider import SIGMA
from askwell.metrics.tokens import MAX_ORDER
from askwell.models.batches import SceneBatch
from askwell.models.decoding import beam_search, sample
from askwell.models.frozen import frozen_weights
from askwell.models.questioner.modeling import QuestionerModel
from askwell.models.rollout import Rollout
from askwell.models.tokens import NO_ANSWER, PAD, SPECIAL_TOKENS, distinct_rows
from askwell.natural.judges import discriminator_in, judge
from askwell.natural.meaning import same_meaning, stutters

_WORDS_IN_EVERY_IMAGE = 3
_RAREST = math.log(1000)


class Selection(BaseModel):
    """The `selection` of a Questioner's config.

    A candidate's score is agreement * fluency^`fluency` * the product of D^exponent over `judges`.

    Args:
        samples: Questions drawn to stand in for people's. They are candidates too.
        beams: Candidates from beam search.
        fluency: The exponent of the geometric mean of the probabilities of a candidate's tokens.
        judges: An exponent for each discriminator that has a say, by role.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    samples: PositiveInt = 128
    beams: PositiveInt = 16
    fluency: NonNegativeFloat = 0.25
    judges: dict[str, NonNegativeFloat] = Field(default_factory=dict)


_SELECTION = TypeAdapter(Selection)


class Choice(NamedTuple):
    """A question, and its score from 0 to 1."""

    question: str
    score: float


def choose_questions(checkpoint: Checkpoint, scenes: Sequence[Scene], num_questions: int) -> list[list[Choice]]:
    """For each scene, its best questions that differ in meaning: `num_questions`, or as many as there are.

    A scene's questions depend neither on the other scenes nor on the random state.
    """
    questioner = checkpoint.get("questioner", QuestionerModel)
    selection = validate(_SELECTION, questioner.config.selection or {}, f"the selection of {checkpoint.source}")
    with frozen_weights():
        return [_varied(_ranked(checkpoint, scene, selection), num_questions) for scene in scenes]


def agreement(candidates: Tensor, references: Tensor) -> Tensor:
    """[n, m] from 0 to 1: how alike `candidates` [n, L] and `references` [m, L] are, in the manner of CIDEr-D.

    It is the mean over orders 1 to 4 of the cosine of their weighted n-grams, lowered for a difference in length.
    A checkpoint stores no n-grams, so a word's rarity comes from its rank in the vocabulary, by Zipf's law, and an
    n-gram's is the sum of its words'.
    """
    tokens = torch.cat([candidates, references]).cpu().numpy()
    rank = tokens - len(SPECIAL_TOKENS) + 1
    is_word, rarity = rank > 0, np.log1p(rank.clip(0) / _WORDS_IN_EVERY_IMAGE)
    count, cosines = len(candidates), np.zeros((len(candidates), len(references)), np.float32)
    ngrams, weights = np.zeros_like(tokens), np.zeros_like(rarity)
    for skipped in range(min(MAX_ORDER, tokens.shape[1])):
        width = tokens.shape[1] - skipped
        ngrams = np.unique(ngrams[:, :width] << 32 | tokens[:, skipped:], return_inverse=True)[1]
        weights = (weights[:, :width] + rarity[:, skipped:]).clip(max=_RAREST) * is_word[:, skipped:]
        vectors = np.zeros((len(tokens), ngrams.max() + 1), np.float32)
        np.put_along_axis(vectors, ngrams, weights, axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
        cosines += vectors[:count] @ vectors[count:].T
    lengths = is_word.sum(1)
    closeness = np.exp(-((lengths[:count, None] - lengths[count:]) ** 2) / (2 * SIGMA**2))
    return torch.from_numpy(cosines * closeness / MAX_ORDER).to(candidates.device, torch.float32)


def _ranked(checkpoint: Checkpoint, scene: Scene, selection: Selection) -> list[Choice]:
    questioner = checkpoint.get("questioner", QuestionerModel)
    seen = checkpoint.processor.encode_scenes([scene]).to(questioner.device)
    state = questioner.start(seen)
    with torch.random.fork_rng():
        torch.manual_seed(0)
        samples = sample(questioner, state[seen.categories.new_zeros(selection.samples)]).questions
    pool = torch.cat([beam_search(questioner, state, selection.beams)[0][0], samples])
    candidates, _ = distinct_rows(pool[pool[:, 0] != PAD])
    scenes = seen[candidates.new_zeros(len(candidates))]

    scores = agreement(candidates, samples).mean(1)
    if selection.fluency:
        scores *= _fluency(questioner, candidates, scenes) ** selection.fluency
    for role, exponent in selection.judges.items():
        scores *= judge(discriminator_in(checkpoint, role), candidates, scenes) ** exponent
    choices = list(map(Choice, checkpoint.processor.decode_questions(candidates), scores.clamp(0, 1).tolist()))
    return sorted(choices, key=lambda choice: -choice.score)


def _fluency(questioner: QuestionerModel, questions: Tensor, scenes: SceneBatch) -> Tensor:
    rollout = Rollout(scenes=scenes, questions=questions[:, None], answers=torch.full_like(questions[:, :1], NO_ANSWER))
    return (questioner.score(rollout).log_probs.sum((1, 2)) / (questions != PAD).sum(1)).exp()


def _varied(ranked: list[Choice], count: int) -> list[Choice]:
    chosen: list[Choice] = []
    for choice in ranked:
        if len(chosen) == count:
            break
        if not stutters(choice.question) and not any(same_meaning(choice.question, kept) for kept, _ in chosen):
            chosen.append(choice)
    return chosen or ranked[:1]
