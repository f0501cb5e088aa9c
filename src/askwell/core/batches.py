"""Records whose tensors all have one row for each game or image."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self, TypeVar

import torch
from torch import Tensor

from askwell.core.limits import MAX_OBJECTS
from askwell.core.records import Scene

T = TypeVar("T")
_UNCROWDED = 32
"""Scenes with no more objects than this share a batch: padding them costs less than a second pass."""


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


def alike_in_size(scenes: Sequence[Scene]) -> list[list[int]]:
    """The places of `scenes`, in groups to be padded together. Relations cost the square of the padded size.

    A crowded scene goes with those of up to twice its size, in a group no larger than the largest scene there may be.
    """
    sizes = defaultdict(list)
    for place, scene in enumerate(scenes):
        sizes[max(1 << (len(scene.objects) - 1).bit_length(), _UNCROWDED)].append(place)
    groups = []
    for size, places in sizes.items():
        rows = len(places) if size == _UNCROWDED else max(MAX_OBJECTS // size, 1)
        groups += [places[start : start + rows] for start in range(0, len(places), rows)]
    return groups


def by_size(work: Callable[..., Iterable[T]], scenes: Sequence[Scene], *columns: Sequence[Any]) -> list[T]:
    """`work(scenes, *columns)`, which has one result for each scene, done on scenes that are `alike_in_size`."""
    results: dict[int, T] = {}
    for places in alike_in_size(scenes):
        parts = ([column[place] for place in places] for column in (scenes, *columns))
        results.update(zip(places, work(*parts), strict=True))
    return [results[place] for place in range(len(scenes))]
