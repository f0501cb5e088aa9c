"""Ask the candidate question that is expected to tell the most."""

import torch
from torch import Tensor

from askwell.core.tokens import PAD, STOP, pad_to

FLUENCY = 0.004
"""Nats of information that a nat of log-probability is worth, so that plain wording wins among equals."""


def information_gain(belief: Tensor, yes: Tensor) -> Tensor:
    """I(answer; target) = H(sum_o b(o) p(yes | o)) - sum_o b(o) H(p(yes | o)), in nats.

    `belief` is [B, N] and `yes` [B, K, N]; the result is [B, K]. An object on a question's boundary has an uncertain
    answer, which the second term counts against the question.
    """
    belief = belief[:, None]
    return _entropy((belief * yes).sum(-1)) - (belief * _entropy(yes)).sum(-1)


def outcome_information(belief: Tensor, likelihoods: Tensor) -> Tensor:
    """I(outcome; target) in nats, for `belief` [N] and `likelihoods` [outcomes, N] whose columns sum to 1."""
    return torch.special.entr(likelihoods @ belief).sum() - torch.special.entr(likelihoods).sum(0) @ belief


def best_candidate(candidates: Tensor, log_probs: Tensor, gains: Tensor, history: Tensor) -> Tensor:
    """The one of `candidates` [B, K, L] with the highest gain that isn't in `history` [B, J, any]; else a stop."""
    width = max(candidates.shape[-1], history.shape[-1])
    repeated = (pad_to(candidates, width)[:, :, None] == pad_to(history, width)[:, None]).all(-1).any(-1)
    value, best = (gains + FLUENCY * log_probs).masked_fill(repeated, -torch.inf).max(1)
    questions = candidates.take_along_dim(best[:, None, None], dim=1)[:, 0]
    stop = torch.full_like(questions, PAD)
    stop[:, 0] = STOP
    return torch.where(value.isinf()[:, None], stop, questions)


def _entropy(chance: Tensor) -> Tensor:
    chance = chance.clamp(0, 1)
    return torch.special.entr(chance) + torch.special.entr(1 - chance)
