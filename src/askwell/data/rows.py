"""The columns of the datasets that the readers return, and the report that each dataset carries."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import numpy as np
import pyarrow as pa
from typing_extensions import TypeIs

from askwell.core.errors import InputError
from askwell.data.report import Report

if TYPE_CHECKING:
    from datasets import Dataset

Row = dict[str, Any]
Columns = dict[str, pa.DataType]

DATASET = "the dataset"
"""What messages call a `datasets.Dataset` that is given in a file's place."""
_TEXTS = pa.list_(pa.string())
_OBJECTS = pa.struct({"id": _TEXTS, "label": _TEXTS, "supercategory": _TEXTS, "bbox": pa.list_(pa.list_(pa.float64()))})
SCENE_COLUMNS = {
    "image_id": pa.string(),
    "file_name": pa.string(),
    "width": pa.float64(),
    "height": pa.float64(),
    "objects": _OBJECTS,
}
GAME_COLUMNS = SCENE_COLUMNS | {
    "game_id": pa.string(),
    "target": pa.int64(),
    "status": pa.string(),
    "questions": _TEXTS,
    "answers": _TEXTS,
}
QUESTION_COLUMNS = {"image_id": pa.string(), "questions": _TEXTS, "captions": _TEXTS}


def as_dataset(table: pa.Table, report: Report, fingerprint: str | None = None) -> Dataset:
    """`table` without a copy. Without any fingerprint, `datasets` would hash all of it."""
    from datasets import Dataset, DatasetInfo

    return Dataset(table, DatasetInfo(description=report.model_dump_json()), fingerprint=fingerprint or uuid4().hex)


def from_rows(rows: Iterable[Row], columns: Columns, report: Report, source: str = DATASET) -> Dataset:
    """A dataset in memory. The `report` is logged."""
    table = pa.Table.from_pylist(list(rows), pa.schema(columns))
    check_not_empty(len(table), source, report)
    report.log(source)
    return as_dataset(table, report)


def report_of(dataset: Dataset) -> Report:
    """The report of the reader that made `dataset`."""
    return Report.model_validate_json(dataset.info.description)


def is_dataset(source: object) -> TypeIs[Dataset]:
    """Whether a reader was given a dataset and not a path. Anything else, such as a `DatasetDict`, is refused."""
    from datasets import Dataset

    if not isinstance(source, str | PathLike | Dataset):
        raise InputError(f"expected a path, or one split as a datasets.Dataset, not a {type(source).__name__}")
    return isinstance(source, Dataset)


def has_columns(dataset: Dataset, columns: Columns) -> bool:
    """Whether `dataset` has these columns with these types, as one does that a reader made."""
    schema = dataset.data.schema
    return all(name in schema.names and schema.field(name).type == kind for name, kind in columns.items())


def table_of(dataset: Dataset, columns: Iterable[str]) -> pa.Table:
    """These columns of the rows that `dataset` has now, after any selection or shuffle."""
    return dataset.select_columns(list(columns)).with_format("arrow")[:]


def take_rows(table: pa.Table, positions: Iterable[int]) -> pa.Table:
    """The rows at these positions, in the table's order. `Table.take` would first join all of its blocks in memory."""
    return table.filter(np.isin(np.arange(len(table)), list(positions)))


def check_not_empty(count: int, source: object, report: Report) -> None:
    """Refuse a source that gave no row, with the reasons."""
    if not count:
        raise InputError("; ".join([f"{source}: holds no usable records", *report.lines()]))
