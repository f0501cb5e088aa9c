"""Pick a token from each row of logits."""

import torch
from torch import Tensor


def likeliest(logits: Tensor) -> Tensor:
    """NumPy's argmax is vectorised, and torch's on CPU is not."""
    return torch.from_numpy(logits.numpy().argmax(-1)) if logits.is_cpu else logits.argmax(-1)


def draw(logits: Tensor) -> Tensor:
    """A token from the softmax of each row."""
    return invert(logits.softmax(-1).cumsum_(-1))


def invert(cumulative: Tensor) -> Tensor:
    """Draw from cumulative distributions with one random number a row, where `torch.multinomial` needs one a word."""
    total = cumulative[:, -1:]
    drawn = torch.searchsorted(cumulative, total * (1 - torch.rand_like(total)))
    return drawn[:, 0].clamp_max_(cumulative.shape[1] - 1)
