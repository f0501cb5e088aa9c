"""Read the rows of a table of questions, whether it is saved as delimited text, JSON or Parquet."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from askwell.core.errors import InputError
from askwell.data.report import Report
from askwell.data.tables.cells import name_in
from askwell.data.tables.columns import QUESTIONS, Columns, Layout, NoColumnsError, Rows
from askwell.data.tables.delimited import open_delimited
from askwell.data.tables.structured import is_parquet, open_json, open_parquet
from askwell.data.text import is_json


class Entry(NamedTuple):
    """A place in a file, the image or label that it names, and its cells of questions and of captions."""

    place: str
    name: str
    texts: list[Any]
    captions: list[Any]


def read_table(path: Path, report: Report, layout: Layout = QUESTIONS) -> Iterator[Entry]:
    """Yield the entry of each row that names an image, or whatever else the layout's key is."""
    columns, rows = _open(path, report, layout)
    columns.describe(report)
    for place, cells in rows:
        texts, captions = ([cells[column] for column in used] for used in (columns.texts, columns.captions))
        if name := name_in(cells[columns.key], layout.role, f"{path}, {place}"):
            yield Entry(place, name, texts, captions)
        elif layout.may_skip_rows:
            report.skip(f"row that names no {layout.role}", place)
        else:
            raise InputError(f"{path}, {place}: {columns.headers[columns.key]} is missing")


def has_columns(path: Path, layout: Layout) -> bool:
    """Whether `path` is a table with the layout's columns."""
    try:
        _open(path, Report(format="table"), layout)
    except NoColumnsError:
        return False
    return True


def _open(path: Path, report: Report, layout: Layout) -> tuple[Columns, Rows]:
    if is_parquet(path):
        return open_parquet(path, layout)
    return open_json(path, layout) if is_json(path) else open_delimited(path, layout, report)
