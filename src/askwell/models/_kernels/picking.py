"""Pick a token from each row of logits."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import torch
from torch import Tensor

from askwell.models._kernels.fixed_shapes import shapes_are_fixed

_generator: ContextVar[torch.Generator | None] = ContextVar("generator", default=None)


@contextmanager
def seeded_draws(seed: int) -> Iterator[None]:
    """Draw tokens from a generator of this block's own, alike on every device. Other threads and torch's are spared."""
    token = _generator.set(torch.Generator().manual_seed(seed))
    try:
        yield
    finally:
        _generator.reset(token)


def likeliest(logits: Tensor) -> Tensor:
    """NumPy's argmax is vectorised, and torch's on CPU is not."""
    if shapes_are_fixed() or not logits.is_cpu:
        return logits.argmax(-1)
    return torch.from_numpy(logits.numpy().argmax(-1))


def draw(logits: Tensor) -> Tensor:
    """A token from the softmax of each row."""
    return invert(logits.softmax(-1).cumsum_(-1))


def invert(cumulative: Tensor) -> Tensor:
    """Draw from cumulative distributions with one random number a row, where `torch.multinomial` needs one a word."""
    total = cumulative[:, -1:]
    if shapes_are_fixed() or (generator := _generator.get()) is None:
        lots = torch.rand_like(total)
    else:
        lots = torch.rand(total.shape, generator=generator, dtype=total.dtype, device="cpu").to(total.device)
    drawn = torch.searchsorted(cumulative, total * (1 - lots))
    return drawn[:, 0].clamp_max_(cumulative.shape[1] - 1)
