"""Tables as JSON, JSON Lines and Parquet, as `datasets`, pandas and the COCO tools write them."""

import reprlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from askwell.core.errors import InputError
from askwell.core.files import check_format_version
from askwell.core.limits import MAX_DOCUMENT_BYTES
from askwell.data.tables.columns import Columns, Layout, NoColumnsError, Rows
from askwell.data.text import first_bytes, is_json_lines, read_json, read_json_lines

Records = Iterable[tuple[str, Any]]

_BATCH_ROWS = 256
_KEYS_OF_LISTS = ("annotations", "data", "questions", "predictions", "results")


def is_parquet(path: Path) -> bool:
    """Whether the file starts as Parquet does."""
    return first_bytes(path, 4) == b"PAR1"


def open_parquet(path: Path, layout: Layout) -> tuple[Columns, Rows]:
    """Only the columns in use are read, so the photos that a Hub data set holds stay on disk."""
    try:
        file = pq.ParquetFile(path)
    except (pa.ArrowException, OSError) as error:
        raise _damaged(path, error) from None
    headers = file.schema_arrow.names
    if not (columns := layout.columns(headers, path)):
        raise NoColumnsError(f"{path}: a Parquet table needs {layout.needs}, but has {reprlib.repr(headers)}")
    return columns, _parquet_rows(file, columns, path)


def _parquet_rows(file: pq.ParquetFile, columns: Columns, path: Path) -> Rows:
    key = file.schema_arrow.field(columns.key)
    wanted = [f"{key.name}.path" if pa.types.is_struct(key.type) else key.name]
    wanted += [columns.headers[column] for column in (*columns.texts, *columns.captions)]
    number = size = 0
    try:
        for batch in file.iter_batches(_BATCH_ROWS, columns=wanted):
            if (size := size + batch.nbytes) > MAX_DOCUMENT_BYTES:
                raise InputError(f"{path}: larger than the limit of {MAX_DOCUMENT_BYTES:,} bytes; split it")
            for record in batch.to_pylist():
                yield f"row {(number := number + 1)}", [record.get(header) for header in columns.headers]
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise _damaged(path, error) from None


def _damaged(path: Path, error: Exception) -> InputError:
    return InputError(f"{path}: the Parquet data is damaged or cut short ({error})")


def open_json(path: Path, layout: Layout) -> tuple[Columns, Rows]:
    """The headers are the keys that any record has."""
    records = list(read_json_lines(path) if is_json_lines(path) else _records_in(read_json(path), layout, path))
    for place, record in records:
        if not isinstance(record, dict):
            raise InputError(f"{path}, {place}: should be a JSON object, not {reprlib.repr(record)}")
        if "format_version" in record:
            check_format_version(record["format_version"], f"{path}, {place}")
    headers = list({key: None for _, record in records for key in record})
    if not (columns := layout.columns(headers, path)):
        raise NoColumnsError(
            f"{path}: this JSON is not GuessWhat?! games (an object with objects and object_id on each line), COCO "
            f"instances (an object with images, annotations and categories) or a table with {layout.needs}"
        )
    return columns, ((place, [record.get(header) for header in headers]) for place, record in records)


def _records_in(document: Any, layout: Layout, path: Path) -> Records:
    """The rows of a document that lists them, or holds the table by column or by image."""
    if not isinstance(document, dict):
        return _numbered(document if isinstance(document, list) else [document])
    if isinstance(headers := document.get("columns"), list) and _is_list_of(list, document.get("data")):
        return _numbered(dict(zip(map(str, headers), row, strict=False)) for row in document["data"])
    if columns := layout.columns(list(document), path):
        return _by_column(document, columns.headers[columns.key], path)
    for key in _KEYS_OF_LISTS:
        if _is_list_of(dict, document.get(key)):
            return _numbered(document[key], key)
    return _by_name(document, layout)


def _by_column(document: dict[str, Any], key: str, path: Path) -> Records:
    if not isinstance(names := document[key], list | dict):
        return [("line 1", document)]
    table: dict[str, Any] = {header: column for header, column in document.items() if isinstance(column, type(names))}
    if isinstance(names, dict):
        return _numbered({header: column.get(row) for header, column in table.items()} for row in names)
    if any(len(column) != len(names) for column in table.values()):
        raise InputError(f"{path}: its columns differ in length")
    return _numbered(dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))


def _by_name(document: dict[str, Any], layout: Layout) -> Iterator[tuple[str, Any]]:
    """Either `{"9": ["Why?"]}`, as pycocoevalcap takes it, or `{"9": {"question": "Why?"}}`."""
    is_record = any(layout.columns([*document, header], "") for header in ("image_id", "question"))
    if (
        is_record
        or layout.role != "image"
        or not all(isinstance(each, str | list | dict) for each in document.values())
    ):
        return
    for name, value in document.items():
        if not isinstance(value, dict):
            value = {"image_id": name, "question": value}
        yield reprlib.repr(name), value if layout.columns(list(value), name) else {"image_id": name} | value


def _numbered(records: Iterable[Any], key: str = "") -> Records:
    return ((f"{key}[{index}]", record) for index, record in enumerate(records))


def _is_list_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], kind)
