"""Read a table of questions from CSV, JSON, JSON Lines, Parquet or a `datasets.Dataset`."""

from __future__ import annotations

import csv
import re
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from askwell.core.errors import InputError
from askwell.core.files import check_format_version
from askwell.core.limits import MAX_DOCUMENT_BYTES
from askwell.data.cells import name_in
from askwell.data.report import Report
from askwell.data.rows import DATASET, table_of
from askwell.data.text import first_bytes, is_json, is_json_lines, read_json, read_json_lines, read_lines

if TYPE_CHECKING:
    from datasets import Dataset

_Records = Iterable[tuple[str, dict[str, Any]]]
"""Each row's place in its file, and its cells by header."""

_IMAGE = (
    "(image|img|photo|picture)id",
    "(image|img|photo|picture)?(filename|filepath|file|path)|(image|img|photo|picture)name",
    "(image|img|photo|picture)s?",
    "id",  # Beside `photo`, it would only number the rows.
    "name",
    "(image|img|photo|picture)?url",
)
_QUESTION = "questions?(text)?[0-9]*|q[0-9]+"
_CAPTION = "captions?[0-9]*"
_PREDICTION = "pred(iction)?s?|(predicted|generated)(question|text|caption)"
_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 50
_KEYS_OF_LISTS = ("annotations", "data", "questions", "predictions", "results")


class NoColumnsError(InputError):
    """The table lacks the columns of the layout that it was read with."""


class TableLayout(NamedTuple):
    """A kind of table: the `role` of its key column, and header patterns for its `keys` and `texts`, best first.

    `needs` says the same in words, for messages.
    """

    role: str
    keys: tuple[str, ...]
    texts: tuple[str, ...]
    needs: str
    may_skip_rows: bool = True

    def fits(self, headers: Sequence[str]) -> bool:
        """Whether `headers` include a key and a text."""
        return bool(_matching(headers, self.keys) and _matching(headers, self.texts))


_BY_IMAGE = "a column called image_id, file_name or photo and one called question"
QUESTIONS = TableLayout("image", _IMAGE, (_QUESTION, _CAPTION), _BY_IMAGE)
PREDICTIONS = TableLayout(
    "image", _IMAGE, ("question", _PREDICTION, _QUESTION, _CAPTION), _BY_IMAGE, may_skip_rows=False
)
LABELLED = TableLayout("label", ("labels?",), (_QUESTION,), "a column called label and one called question")
LONE_QUESTIONS = TableLayout("row", (_QUESTION,), (_QUESTION,), "a column called question")


class Entry(NamedTuple):
    """A place in a file, the image or label that it names, and its cells of questions and of captions."""

    place: str
    name: str
    texts: list[Any]
    captions: list[Any]


def read_table(table: Path | Dataset, report: Report, layout: TableLayout = QUESTIONS) -> Iterator[Entry]:
    """Yield the entry of each row that names an image, or whatever else the layout's key is."""
    source = table if isinstance(table, Path) else DATASET
    headers, records = _open(table, layout, report)
    if not layout.fits(headers):
        raise NoColumnsError(f"{source}: a table needs {layout.needs}, but has {reprlib.repr(headers)}")
    key, texts, captions = _used(headers, layout)
    unused = [header for header in headers if header not in (key, *texts, *captions)]
    roles = {layout.role: [key], "questions": texts, "captions": captions, "unused": unused}
    report.columns = {role: used for role, used in roles.items() if used}
    for header in unused:
        if re.fullmatch(f"{_PREDICTION}|(?!(.*(ids?|types?)|{_QUESTION})$).*question.*", _plain(header)):
            report.skip("column that isn't called question(s) or question 1, 2, ...", header)
    for place, record in records:
        if name := name_in(record.get(key), layout.role, f"{source}, {place}"):
            yield Entry(place, name, list(map(record.get, texts)), list(map(record.get, captions)))
        elif layout.may_skip_rows:
            report.skip(f"row that names no {layout.role}", place)
        else:
            raise InputError(f"{source}, {place}: {key} is missing")


def has_layout(path: Path, layout: TableLayout) -> bool:
    """Whether `path` is a table with the layout's columns."""
    try:
        return layout.fits(_open(path, layout, Report(format="table"))[0])
    except NoColumnsError:
        return False


def is_parquet(path: Path) -> bool:
    """Whether the file starts as Parquet does."""
    return first_bytes(path, 4) == b"PAR1"


def _plain(header: str) -> str:
    return re.sub(r"[\W_]", "", header.lower())


def _matching(headers: Sequence[str], patterns: Sequence[str]) -> list[str]:
    """The headers that fit the first pattern that any fits. Case, spaces and punctuation don't count."""
    fitting = ([header for header in headers if re.fullmatch(each, _plain(header))] for each in patterns)
    return next(filter(None, fitting), [])


def _used(headers: Sequence[str], layout: TableLayout) -> tuple[str, list[str], list[str]]:
    """The headers of the key, of the texts and of the captions."""
    texts = _matching(headers, layout.texts)
    return _matching(headers, layout.keys)[0], texts, [x for x in _matching(headers, [_CAPTION]) if x not in texts]


def _open(table: Path | Dataset, layout: TableLayout, report: Report) -> tuple[list[str], _Records]:
    if not isinstance(table, Path):
        return table.column_names, _arrow_records(table, table.data.schema, layout)
    if not is_parquet(table):
        return _open_json(table, layout) if is_json(table) else _open_csv(table, layout, report)
    try:
        schema = pq.read_schema(table)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{table}: the Parquet data is damaged or cut short ({error})") from None
    return schema.names, _arrow_records(table, schema, layout)


def _arrow_records(table: Path | Dataset, schema: pa.Schema, layout: TableLayout) -> _Records:
    """Only the columns in use are read, so the photos that a Hub data set holds stay on disk."""
    key, texts, captions = _used(schema.names, layout)
    path = f"{key}.path" if pa.types.is_struct(schema.field(key).type) else key
    number = size = 0
    try:
        if isinstance(table, Path):
            batches = pq.ParquetFile(table).iter_batches(256, columns=[path, *texts, *captions])
        else:
            batches = table_of(table, [key, *texts, *captions]).to_batches(256)
        for batch in batches:
            if isinstance(table, Path) and (size := size + batch.nbytes) > MAX_DOCUMENT_BYTES:
                raise InputError(f"{table}: larger than the limit of {MAX_DOCUMENT_BYTES:,} bytes; split it")
            yield from ((f"row {row}", record) for row, record in enumerate(batch.to_pylist(), number + 1))
            number += len(batch)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{table}: the Parquet data is damaged or cut short ({error})") from None


def _open_csv(path: Path, layout: TableLayout, report: Report) -> tuple[list[str], _Records]:
    """The header is the first line that, with one of the delimiters, has the layout's columns."""
    for number, line in islice(read_lines(path), _HEADER_WITHIN_LINES):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line.rstrip(f"{delimiter} \n")[: csv.field_size_limit()]], delimiter=delimiter))
            if layout.fits(headers := [cell.strip() for cell in cells]):
                if list(map(_plain, headers)).count(_plain(key := _used(headers, layout)[0])) > 1:
                    raise InputError(f"{path}, line {number}: two columns are called {key!r}")
                distinct = [f"{x} {column}" if x in headers[:column] else x for column, x in enumerate(headers)]
                return distinct, _csv_records(path, number, delimiter, distinct, report)
        if line.strip(f'{_DELIMITERS}" \n'):
            report.skip("line above the header", f"line {number}")
    raise NoColumnsError(
        f"{path}: is not in a format that askwell reads. A table of questions needs a header within its first "
        f"{_HEADER_WITHIN_LINES} lines, with {layout.needs}"
    )


def _csv_records(path: Path, header_line: int, delimiter: str, headers: list[str], report: Report) -> _Records:
    lines = (line for number, line in read_lines(path) if number > header_line)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    place, names = f"line {header_line + 1}", list(map(_plain, headers))
    try:
        for cells in ([cell.strip() for cell in row] for row in reader):
            if any(cells[len(headers) :]):
                raise InputError(
                    f"{path}, {place}: has more cells than the header's {len(headers)}; "
                    f"put double quotes around text that contains {delimiter!r}"
                )
            if list(map(_plain, cells[: len(names)])) == names:
                report.skip("repeated header", place)
            elif any(cells):
                if len(cells) < len(headers):
                    report.note("row with fewer cells than the header", place)
                yield place, dict(zip(headers, cells, strict=False))
            place = f"line {header_line + reader.line_num + 1}"
    except csv.Error as error:
        raise InputError(f"{path}, {place}: a double quote is unmatched or a cell is too long ({error})") from None


def _open_json(path: Path, layout: TableLayout) -> tuple[list[str], _Records]:
    """The headers are the keys that any record has."""
    if is_json_lines(path):
        records = list(read_json_lines(path))
    else:
        records = [(f"[{index}]", record) for index, record in enumerate(_json_rows(read_json(path), layout, path))]
    for place, record in records:
        if not isinstance(record, dict):
            raise InputError(f"{path}, {place}: should be a JSON object, not {reprlib.repr(record)}")
        if "format_version" in record:
            check_format_version(record["format_version"], f"{path}, {place}")
    if not layout.fits(headers := list({key: None for _, record in records for key in record})):
        raise NoColumnsError(
            f"{path}: this JSON is not GuessWhat?! games (an object with objects and object_id on each line), COCO "
            f"instances (an object with images, annotations and categories) or a table with {layout.needs}"
        )
    return headers, records


def _json_rows(document: Any, layout: TableLayout, path: Path) -> list[Any]:
    """The rows of a document that lists them, or that holds the table by column or by image."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if isinstance(headers := document.get("columns"), list) and _is_list_of(list, document.get("data")):
        return [dict(zip(map(str, headers), row, strict=False)) for row in document["data"]]
    if layout.fits(list(document)):
        if not isinstance(names := document[_used(list(document), layout)[0]], list | dict):
            return [document]
        columns = {header: column for header, column in document.items() if isinstance(column, type(names))}
        if isinstance(names, list) and any(len(column) != len(names) for column in columns.values()):
            raise InputError(f"{path}: its columns differ in length")
        by_row = {header: x if isinstance(x, dict) else dict(enumerate(x)) for header, x in columns.items()}
        rows = names if isinstance(names, dict) else range(len(names))
        return [{header: column.get(row) for header, column in by_row.items()} for row in rows]
    if key := next((key for key in _KEYS_OF_LISTS if _is_list_of(dict, document.get(key))), None):
        return document[key]
    is_one_record = _matching(list(document), layout.keys + layout.texts)
    if is_one_record or layout.role != "image" or not all(isinstance(x, str | list | dict) for x in document.values()):
        return []
    by_image = {name: x if isinstance(x, dict) else {"question": x} for name, x in document.items()}
    return [record if layout.fits(list(record)) else {"image_id": name} | record for name, record in by_image.items()]


def _is_list_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], kind)
