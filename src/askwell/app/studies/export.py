"""A study's responses as a workbook, a CSV file or JSON."""

import csv
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from openpyxl import Workbook

from askwell.app.studies.responses import Response
from askwell.app.studies.study import Study
from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path

Row = tuple[str | int | None, ...]
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def export_responses(study: Study, responses: Sequence[Response], path: AnyPath) -> None:
    """Write a row for each response and system, in the format that `path` ends in."""
    writers, suffix = {".xlsx": _write_workbook, ".csv": _write_csv, ".json": _write_json}, Path(path).suffix.lower()
    if suffix not in writers:
        raise InputError(f"{path}: the export's name gives its format; end it in .json, .xlsx or .csv")
    with atomic_path(path) as draft:
        writers[suffix](_rows(study, responses), draft)
    numbers = [response.participant for response in responses if response.participant[0].isdecimal()]
    if numbers and suffix == ".csv":
        risk = f"a spreadsheet may read a code such as {numbers[0]!r} as a number or a date"
        warnings.warn(f"{path}: {risk}; an .xlsx export keeps it as text", stacklevel=2)


def _rows(study: Study, responses: Sequence[Response]) -> Iterator[Row]:
    guessing = study.kind == "guessing"
    columns = ("dialogue", "target", "clicked", "right") if guessing else ("question", "grade")
    yield ("participant", "time", "system", "image_id", *columns)
    for participant, position, value, time in responses:
        item = study.items[position]
        dialogue = " | ".join(f"{turn['question']} {turn['answer']}" for turn in item.history)
        given = (dialogue, item.target, value, int(item.is_right(value))) if guessing else (item.question, value)
        for system in item.systems:
            yield (participant, time, system, item.image_id, *given)


def _write_workbook(rows: Iterable[Row], path: Path) -> None:
    """Text goes into text cells, so that `007` keeps its zeros and `=1+1` is no formula.

    A character that a workbook can't hold is written as its escape, so that two codes stay two.
    """
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Responses", "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(number, column, _NOT_IN_XML.sub(lambda mark: f"\\u{ord(mark[0]):04x}", value))
                cell.data_type, cell.number_format = "s", "@"
            else:
                sheet.cell(number, column, value)
    workbook.save(path)


def _write_csv(rows: Iterable[Row], path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)


def _write_json(rows: Iterable[Row], path: Path) -> None:
    columns, *records = rows
    path.write_text(json.dumps([dict(zip(columns, row, strict=True)) for row in records], indent=2), encoding="utf-8")


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts with =, +, - or @ as a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
