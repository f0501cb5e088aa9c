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

    def with_unknown(self, rate: float, num_categories: int) -> Self:
        """Each category of a scene hidden at some `rate`, which trains the category that unknown labels are given."""
        hidden = torch.rand(len(self), num_categories, device=self.categories.device) < rate
        return replace(self, categories=self.categories.masked_fill(hidden.gather(1, self.categories), 0))
