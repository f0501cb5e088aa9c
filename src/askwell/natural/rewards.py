"""Scores of whole questions, and how they become rewards for tokens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor

from askwell.core.rollout import Rollout
from askwell.core.tokens import PAD, UNKNOWN
from askwell.metrics.bleu import BleuReferences, sentence_bleu
from askwell.metrics.cider import CiderD
from askwell.metrics.tokens import tokenize
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.recurrent.decoding import sample
from askwell.models.recurrent.questioner.modeling import QuestionerModel

Decode = Callable[[Tensor], list[str]]
Score = Callable[[Tensor, Tensor], Tensor]
"""Gives questions [n, L] about the training images [n] a number each."""


@dataclass(kw_only=True)
class NaturalRollout(Rollout):
    """B episodes of one question."""

    images: Tensor  # [B]: each scene's place in the training data
    prompts: Sequence[Prompt] | None = None  # [B]: what an adapter read before each question
    completions: Tensor | None = None  # [B, L, M, L]: M ways to go on after each token but the last

    @property
    def imitated(self) -> Tensor | None:
        """The Questioner may not write the unknown word, so it doesn't learn to."""
        return None if self.forced is None else self.forced & (self.questions != UNKNOWN)

    @property
    def unfinished(self) -> Tensor:
        """[B, L]: the tokens after which a question goes on."""
        return torch.nn.functional.pad(self.token_mask[:, 0, 1:], (0, 1))


def complete(questioner: QuestionerModel, rollout: NaturalRollout, count: int) -> Tensor:
    """Monte Carlo rollouts [B, L, count, L]: all prefixes of all questions are completed in one batch."""
    questions = rollout.questions[:, 0]
    rows, ends = (places.repeat_interleave(count) for places in rollout.unfinished.nonzero(as_tuple=True))
    prefixes = questions[rows].masked_fill(torch.arange(questions.shape[1]).to(ends) > ends[:, None], PAD)
    drawn = sample(questioner, questioner.start(rollout.scenes)[rows], prefixes).questions
    completions = questions.new_full((*questions.shape, count, drawn.shape[1]), PAD)
    completions[rollout.unfinished] = drawn.unflatten(0, (-1, count))
    return completions


def credit(score: Score, rollout: NaturalRollout) -> Tensor:
    """Rewards [B, 1, L] whose return at token t is Q_t, so r_t = Q_t - Q_(t+1).

    At the last token, Q is the question's score. Before it, Q_t is the mean score of the completions of tokens 1 to t,
    as in SeqGAN; without completions it is the question's score too.
    """
    values = rollout.at_last_token(score(rollout.questions[:, 0], rollout.images))
    if rollout.completions is None:
        return values
    going, count = rollout.unfinished, rollout.completions.shape[2]
    images = rollout.images[going.nonzero()[:, 0]].repeat_interleave(count)
    values[:, 0][going] = score(rollout.completions[going].flatten(0, 1), images).view(-1, count).mean(1)
    return values - torch.nn.functional.pad(values[..., 1:], (0, 1))


def mixer_prefix(questions: Tensor, step: int, tokens: int, every: int) -> Tensor:
    """What MIXER forces of people's `questions` [B, L]: all but the last `tokens` * (1 + step // `every`) tokens."""
    forced = (questions != PAD).sum(1, keepdim=True) - tokens * (1 + step // every)
    return questions.masked_fill(torch.arange(questions.shape[1]).to(questions) >= forced, PAD)


def bleu_score(decode: Decode, references: Sequence[Sequence[str]]) -> Score:
    """Smoothed sentence BLEU-4 against each image's `references`."""
    counted = cache(lambda image: BleuReferences([tokenize(text) for text in references[image]]))
    return _of_words(decode, lambda words, image: sentence_bleu(words, counted(image)))


def cider_score(decode: Decode, references: Sequence[Sequence[str]]) -> Score:
    """CIDEr-D against each image's `references`, with the document frequencies of them all."""
    corpus = [[tokenize(text) for text in texts] for texts in references]
    cider = CiderD(corpus)
    cider.warn_if_weightless("The cider reward teaches nothing here: train on more images, or use the bleu reward.")
    prepared = cache(lambda image: cider.prepare(corpus[image]))
    return _of_words(decode, lambda words, image: cider.score(words, prepared(image)))


def _of_words(decode: Decode, metric: Callable[[list[str], int], float]) -> Score:
    def score(questions: Tensor, images: Tensor) -> Tensor:
        words = map(tokenize, decode(questions))
        return torch.tensor(list(map(metric, words, images.tolist())), device=questions.device)

    return score
