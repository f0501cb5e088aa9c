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
    """The distinct rows of [n, L], and each row's place among them. `torch.unique(dim=0)` is far slower on CPU."""
    place = tokens.new_zeros(len(tokens))
    count = min(len(tokens), 1)
    for column in tokens.T:
        keys, place = torch.unique(place << 32 | column, return_inverse=True)
        count = len(keys)
    return tokens.new_zeros(count, tokens.shape[1]).index_copy_(0, place, tokens), place
