"""Batches with fewer rows, or with a number of rows that the processor likes."""

import torch
from torch import Tensor


def spare_rows(count: int, multiple: int = 256) -> int:
    """How many rows to add to `count`: up to a multiple under mixed precision on CPU, and else none.

    There, a bf16 product is compiled and cached for each new shape. With a new number of tokens in every batch, that
    would take a quarter of the training time, and memory that keeps growing.
    """
    return -count % multiple if torch.is_autocast_enabled("cpu") else 0


def round_rows(values: Tensor, multiple: int = 256) -> Tensor:
    """`values` with `spare_rows` of zeros added."""
    spare = spare_rows(len(values), multiple)
    return torch.cat([values, values.new_zeros(spare, *values.shape[1:])]) if spare else values


def distinct_rows(tokens: Tensor) -> tuple[Tensor, Tensor]:
    """The distinct rows of [n, L] in order, and each row's place among them. Only their count is copied to the host.

    `torch.unique(dim=0)` is far slower on CPU.
    """
    places = row_ranks(tokens)
    count = int(places.max()) + 1 if len(tokens) else 0
    return tokens.new_zeros(count, tokens.shape[1]).index_copy_(0, places, tokens), places


def row_ranks(tokens: Tensor) -> Tensor:
    """[n]: how many distinct rows of `tokens` [n, L] sort before each. Three ids, each below 2^21, make a key."""
    triples = torch.nn.functional.pad(tokens, (0, -tokens.shape[1] % 3)).unflatten(1, (-1, 3))
    keys = triples[..., 0] << 42 | triples[..., 1] << 21 | triples[..., 2]
    order = torch.arange(len(tokens), device=tokens.device)
    for column in keys.unbind(1)[::-1]:
        order = order.index_select(0, column.index_select(0, order).argsort(stable=True))
    keys = keys.index_select(0, order)
    ranks = keys.diff(dim=0, prepend=keys[:1]).any(1).cumsum(0)
    return torch.empty_like(order).index_copy_(0, order, ranks)
