"""From the logits of a rollout to what its losses need: each chosen token's log-probability, and the entropy."""

from typing import Any

import torch
from torch import Tensor

_BLOCK_ROWS = 128


def rate_choices(logits: Tensor, chosen: Tensor) -> tuple[Tensor, Tensor]:
    """The log-probabilities [n] of `chosen` [n], and the entropies [n], under `logits` [n, V], which it overwrites."""
    return _Choices.apply(logits, chosen[:, None])


class _Choices(torch.autograd.Function):
    """One buffer holds the logits, then the log-probabilities, then the gradient.

    Autograd would make five more of that size, the largest in a training step.
    """

    @staticmethod
    def forward(ctx: Any, logits: Tensor, chosen: Tensor) -> tuple[Tensor, Tensor]:
        log_probs, entropies = logits.detach(), logits.new_empty(len(logits))
        for block, entropy in zip(log_probs.split(_BLOCK_ROWS), entropies.split(_BLOCK_ROWS), strict=True):
            block.copy_(block.log_softmax(-1))
            entropy.copy_(-block.exp().mul_(block).sum(-1))
        ctx.save_for_backward(log_probs, chosen, entropies)
        return log_probs.gather(1, chosen)[:, 0], entropies

    @staticmethod
    def backward(ctx: Any, d_chosen: Tensor, d_entropies: Tensor) -> tuple[Tensor, None]:  # type: ignore[override]
        """d log p(a) = onehot(a) - p, and d entropy = -p (log p + entropy)."""
        log_probs, chosen, entropies = ctx.saved_tensors
        slopes, offsets = -d_entropies[:, None], -(d_chosen + d_entropies * entropies)[:, None]
        for block, slope, offset in zip(*(x.split(_BLOCK_ROWS) for x in (log_probs, slopes, offsets)), strict=True):
            torch.mul(block.exp(), torch.addcmul(offset, slope, block), out=block)
        return log_probs.scatter_add_(1, chosen, d_chosen[:, None]), None
