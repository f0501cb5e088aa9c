"""Choose a photo's questions among candidates, by their agreement with what the Questioner expects people to ask."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveInt, TypeAdapter
from torch import Tensor

from askwell.core.batches import SceneBatch
from askwell.core.records import Scene
from askwell.core.tokens import PAD, SPECIAL_TOKENS
from askwell.data.fields import validate
from askwell.metrics.cider import SIGMA
from askwell.metrics.tokens import MAX_ORDER
from askwell.models._kernels.picking import seeded_draws
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models._kernels.rows import distinct_rows
from askwell.models.checkpoint import Checkpoint
from askwell.models.processor import AskwellProcessor
from askwell.models.recurrent.decoding import beam_search, sample_many
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.interfaces import Choice
from askwell.natural.judges import discriminator_in, judge
from askwell.natural.meaning import COLORS, names_people, pronouns_clash, same_meaning, stutters

_WORDS_IN_EVERY_IMAGE = 3
_RAREST = math.log(1000)
_LARGE, _LEAST_FIT = 0.15, 2
_FURTHER_FLUENCY = 0.15
"""Added to `fluency` after the first question: few samples agree with the others, so agreement vouches for less."""


class AgreementSelection(BaseModel):
    """The `selection` of a Questioner's config.

    A candidate's score is the root of agreement * likelihood^`fluency` * the product of D^exponent over `judges`.

    Args:
        samples: Questions drawn to stand in for people's.
        candidates: How many of the samples are candidates too.
        beams: Candidates from beam search.
        fluency: The exponent of the candidate's probability, relative to the likeliest candidate's.
        judges: An exponent for each discriminator that has a say, by role.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    samples: PositiveInt = 128
    candidates: PositiveInt = 96
    beams: PositiveInt = 16
    fluency: NonNegativeFloat = 0.03
    judges: dict[str, NonNegativeFloat] = Field(default_factory=dict)

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "AgreementSelection":
        """The checkpoint's own."""
        stored = checkpoint.get("questioner", QuestionerModel).config.selection
        return validate(_SELECTION, stored or {}, f"the selection of {checkpoint.source}")


_SELECTION = TypeAdapter(AgreementSelection)


class Drafts(NamedTuple):
    """One scene's distinct `candidates` [n, L], their `log_probs` [n], and the Questioner's `samples` [m, L]."""

    candidates: Tensor
    log_probs: Tensor
    samples: Tensor


def choose_questions(checkpoint: Checkpoint, scenes: Sequence[Scene], num_questions: int) -> list[list[Choice]]:
    """For each scene, its best questions that differ in meaning: `num_questions`, or as many as there are.

    A scene's questions depend neither on the other scenes nor on the random state.
    """
    with frozen_weights():
        return [_choose(checkpoint, scene, num_questions) for scene in scenes]


def agreement(candidates: Tensor, references: Tensor) -> Tensor:
    """[n, m] from 0 to 1: how alike `candidates` [n, L] and `references` [m, L] are, in the manner of CIDEr-D.

    It is the mean over orders 1 to 4 of the cosine of their weighted n-grams, lowered for a difference in length.
    A checkpoint stores no n-grams, so a word's rarity comes from its rank in the vocabulary, by Zipf's law, and an
    n-gram's is the sum of its words'.
    """
    tokens = torch.cat([candidates, references]).cpu().numpy()
    rank = tokens - len(SPECIAL_TOKENS) + 1
    is_word, rarity = rank > 0, np.log1p(rank.clip(0) / _WORDS_IN_EVERY_IMAGE)
    count, cosines = len(candidates), torch.zeros(len(candidates), len(references))
    ngrams, weights = np.zeros_like(tokens), np.zeros_like(rarity)
    for skipped in range(min(MAX_ORDER, tokens.shape[1])):
        width = tokens.shape[1] - skipped
        ngrams = np.unique(ngrams[:, :width] << 32 | tokens[:, skipped:], return_inverse=True)[1]
        weights = (weights[:, :width] + rarity[:, skipped:]).clip(max=_RAREST) * is_word[:, skipped:]
        vectors = np.zeros((len(tokens), ngrams.max() + 1), np.float32)
        np.put_along_axis(vectors, ngrams, weights, axis=1)
        # The product is torch's: after one of NumPy's, its idle threads spin and take the cores from torch's.
        units = torch.nn.functional.normalize(torch.from_numpy(vectors), dim=1)
        cosines.addmm_(units[:count], units[count:].T)
    lengths = is_word.sum(1)
    closeness = np.exp(-((lengths[:count, None] - lengths[count:]) ** 2) / (2 * SIGMA**2))
    return torch.from_numpy((cosines.numpy() * closeness / MAX_ORDER).astype(np.float32)).to(candidates.device)


def _choose(checkpoint: Checkpoint, scene: Scene, count: int) -> list[Choice]:
    drafts = draft_questions(checkpoint, scene)
    texts = checkpoint.processor.decode_questions(drafts.candidates)
    return [Choice(texts[row], score) for row, score in rank_drafts(checkpoint, scene, drafts, count)]


def _seen(checkpoint: Checkpoint, questioner: QuestionerModel, scene: Scene) -> SceneBatch:
    seen = checkpoint.processor.encode_scenes([scene]).to(questioner.device)
    if _is_mirage(checkpoint.processor, questioner, scene):
        seen.object_mask[:] = False
    return seen


def rank_drafts(checkpoint: Checkpoint, scene: Scene, drafts: Drafts, count: int) -> list[tuple[int, float]]:
    """The rows and scores of the best candidates.

    Each further question is scored on the agreement that it adds, so a near copy of a good one gains little.
    """
    questioner, selection = checkpoint.get("questioner", QuestionerModel), AgreementSelection.of(checkpoint)
    seen, (candidates, log_probs, samples) = _seen(checkpoint, questioner, scene), drafts
    scenes = seen[candidates.new_zeros(len(candidates))]
    surprisals, weights = log_probs.max() - log_probs, torch.ones_like(log_probs)
    for role, exponent in selection.judges.items():
        weights *= judge(discriminator_in(checkpoint, role), candidates, scenes) ** exponent
    texts, gains = checkpoint.processor.decode_questions(candidates), agreement(candidates, samples)

    unfounded = torch.isin(candidates, _unfounded(checkpoint.processor, questioner, seen)).any(1).tolist()
    left = [place for place, text in enumerate(texts) if not (unfounded[place] or stutters(text))]
    left, chosen = left or list(range(len(texts))), list[tuple[int, float]]()
    deserted = _is_deserted(checkpoint.processor, questioner, scene)
    while left and len(chosen) < count:
        fluency = selection.fluency + _FURTHER_FLUENCY * bool(chosen)
        scores = (gains.mean(1) * (-fluency * surprisals).exp() * weights).sqrt().clamp(0, 1).tolist()
        best = max(left, key=scores.__getitem__)
        chosen.append((best, scores[best]))
        gains = (gains - gains[best]).clamp_min(0)
        left = [place for place in left if _may_follow(texts[place], texts[best], deserted)]
    return chosen


def _may_follow(question: str, earlier: str, deserted: bool) -> bool:
    """Whether `question` adds to `earlier` without contradicting it. Only a first question overrules the detector."""
    invents_people = deserted and names_people(question) and not names_people(earlier)
    return not (same_meaning(question, earlier) or pronouns_clash(question, earlier) or invents_people)


def _is_deserted(processor: AskwellProcessor, questioner: QuestionerModel, scene: Scene) -> bool:
    """Whether people were looked for, and none was found."""
    looked = "person" in processor.categories and set(questioner.views) != {"backbone"}
    return looked and all(item.label != "person" for item in scene.objects)


def _is_mirage(processor: AskwellProcessor, questioner: QuestionerModel, scene: Scene) -> bool:
    """Whether the scene is one large detected object that the backbone doesn't see.

    That is what a detector makes of a photo with none of its categories in it: a tray of coins becomes an oven.
    """
    view, objects = questioner.concepts_view, scene.objects
    if view is None or scene.features is None or len(objects) != 1 or objects[0].score is None:
        return False
    label, box = objects[0].label, objects[0].box
    if label == "person" or box.width * box.height < _LARGE * scene.width * scene.height:
        return False  # The backbone sees a bride or a skier, not a person, and it overlooks small things.
    fits = view.fits(torch.tensor(scene.features, device=questioner.device)[None])[0]
    named = fits[torch.isin(view.words, processor.encode_questions([label]).to(view.words))]
    return bool(len(named) and named.max() < _LEAST_FIT)


def draft_questions(checkpoint: Checkpoint, scene: Scene) -> Drafts:
    """One scene's candidates, from beam search and from samples."""
    questioner, selection = checkpoint.get("questioner", QuestionerModel), AgreementSelection.of(checkpoint)
    with frozen_weights():
        state = questioner.start(_seen(checkpoint, questioner, scene))
        with seeded_draws(0):
            samples, of_samples = sample_many(questioner, state, selection.samples)
        [beams], [of_beams] = beam_search(questioner, state, selection.beams, length_penalty=0)
    pool = torch.cat([beams, samples[: selection.candidates]])
    log_probs, filled = torch.cat([of_beams, of_samples[: selection.candidates]]), pool[:, 0] != PAD
    candidates, places = distinct_rows(pool[filled])
    blank = log_probs.new_empty(len(candidates))
    return Drafts(candidates, blank.scatter_reduce(0, places, log_probs[filled], "amax", include_self=False), samples)


def _unfounded(processor: AskwellProcessor, questioner: QuestionerModel, seen: SceneBatch) -> Tensor:
    """Words that no question may use: colours that the backbone doesn't see, or every concept in a blank scene."""
    view, none = questioner.concepts_view, seen.categories.new_zeros(0)
    if view is None:
        return none
    if seen.features is None:
        return none if seen.categories.any() else view.words
    colors = none.new_tensor([processor.word_ids[word] for word in COLORS.split() if word in processor.word_ids])
    return colors[~torch.isin(colors, view.words[view.fits(seen.features)[0] >= _LEAST_FIT])]
