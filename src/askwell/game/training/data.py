"""Batches of scenes and games, taken from memory-mapped datasets as they are needed."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from datasets import Dataset

from askwell.core.errors import InputError
from askwell.core.records import Scene
from askwell.training.run import Run
from askwell.vision.features import FeatureCache


def load_features(path: Path | None, run: Run) -> FeatureCache | None:
    """The features in `path`, whose backbone the checkpoint's processor then names."""
    if path is None:
        return None
    features = FeatureCache.load(path)
    run.checkpoint.processor.backbone = features.backbone
    return features


class GameData:
    """The rows of some datasets that have objects, and also features, a `status` and one of `image_ids` if given.

    Pass whole datasets: a selection from one comes in chunks of one row, each of which takes kilobytes of memory.
    """

    def __init__(
        self,
        datasets: Sequence[Dataset],
        features: FeatureCache | None,
        run: Run,
        status: Sequence[str] | None = None,
        image_ids: Collection[str] | None = None,
    ) -> None:
        self.features, self.processor, self.device = features, run.checkpoint.processor, run.accelerator.device
        self._chunks = [chunk for dataset in datasets for chunk in _chunks_of(dataset)]
        self._starts = np.cumsum([0, *map(len, self._chunks)])
        images = features if image_ids is None else [x for x in image_ids if features is None or x in features]
        filters = {"image_id": images, "status": status}
        allowed = {column: pa.array(list(kept), pa.string()) for column, kept in filters.items() if kept is not None}
        self._rows = np.flatnonzero(np.concatenate([np.zeros(0, bool), *(_usable(c, allowed) for c in self._chunks)]))
        if datasets and not len(self._rows):
            lacking = "objects" if features is None else "objects and features"
            lacking += "" if image_ids is None else " and a photo"
            lacking += "" if status is None else f" and the status {' or '.join(status)}"
            raise InputError(f"stage {run.stage}: none of the {self._starts[-1]} rows of its data has {lacking}")

    def __len__(self) -> int:
        return len(self._rows)

    def rows(self, indices: Sequence[int]) -> list[dict[str, Any]]:
        """The rows at `indices`."""
        places = self._rows[list(indices)]
        chunks = self._starts.searchsorted(places, side="right") - 1
        slices = [
            self._chunks[c].slice(place, 1) for c, place in zip(chunks, places - self._starts[chunks], strict=True)
        ]
        return pa.concat_batches(slices).to_pylist()

    def with_features(self, scenes: list[Scene]) -> list[Scene]:
        """The scenes with their features, if the stage has any."""
        return scenes if self.features is None else [replace(x, features=self.features[x.image_id]) for x in scenes]


def _chunks_of(dataset: Dataset) -> Iterator[pa.RecordBatch]:
    for table in dataset.with_format("arrow").iter(10_000):
        yield from table.to_batches()


def _usable(chunk: pa.RecordBatch, allowed: Mapping[str, pa.Array]) -> np.ndarray:
    usable = chunk["objects"].field("label").value_lengths().to_numpy() > 0
    for column, values in allowed.items():
        usable &= pc.is_in(chunk[column], values).to_numpy(zero_copy_only=False)
    return usable
