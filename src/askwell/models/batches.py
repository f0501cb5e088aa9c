"""Records whose tensors all have one row for each game or image."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import torch
from torch import Tensor


@dataclass
class Batch:
    """Base of such records: index or move all of their tensors at once."""

    def __getitem__(self, rows: Tensor | slice) -> Self:
        if isinstance(rows, Tensor) and rows.dtype == torch.long and rows.dim() == 1:  # Much faster on CPU.
            return self._map(lambda value: value.index_select(0, rows) if isinstance(value, Tensor) else value[rows])
        return self._map(lambda value: value[rows])

    def to(self, device: torch.device | str) -> Self:
        """The same record on another device."""
        return self._map(lambda value: value.to(device))

    def _map(self, change: Callable[[Any], Any]) -> Self:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return replace(self, **{name: change(x) for name, x in values.items() if isinstance(x, Tensor | Batch)})


@dataclass
class SceneBatch(Batch):
    """B scenes, padded to N objects. The field names are those of the models' `forward` arguments."""

    categories: Tensor  # [B, N]; 0 is the unknown category
    spatial: Tensor  # [B, N, 8]
    object_mask: Tensor  # [B, N]; False for padding
    features: Tensor | None = None  # [B, F]

    def __len__(self) -> int:
        return len(self.categories)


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
