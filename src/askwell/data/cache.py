"""Keep parsed rows as memory-mapped Arrow files in the `datasets` cache, for as long as their source is unchanged."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from askwell.core.errors import InputError
from askwell.core.files import atomic_path, progress
from askwell.data.report import Report

if TYPE_CHECKING:
    from datasets import Dataset

Row = dict[str, Any]
Parser = Callable[[Path, Report], Iterable[Row]]

_READERS_VERSION = 3
"""Raise this whenever a reader would make other rows or another report of the same file."""
_BATCH_ROWS = 256
"""Larger batches are no faster: their rows live long enough to set off full garbage collections."""
_BLOCK_BYTES = 2**25
"""Opening an Arrow file touches the start of every block, so few large ones keep most of it out of memory."""
_HASHED_BYTES = 2**24
_REPORT = "report.json"
_END_OF_STREAM = b"\xff\xff\xff\xff\0\0\0\0"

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


def read_cached(
    path: Path,
    format_name: str,
    columns: dict[str, pa.DataType],
    parse: Parser,
    depends_on: Iterable[object] = (),
    part: str | None = None,
) -> Dataset:
    """The rows that `parse` makes of `path`, parsed anew only if the file or `depends_on` has changed,
    or the stored rows are damaged. For a folder, `depends_on` must stand for its files.

    `part` tells apart several readings of one file, such as its splits. Each keeps only its latest version.
    The parser's report is logged on every call. Processes may race: each writes the same files atomically.
    """
    from datasets import Dataset, config  # Slow to import, and the pipelines don't need it.

    versions = Path(config.HF_DATASETS_CACHE) / "askwell" / _digest(path.resolve(), format_name, part)
    folder = versions / _digest(_READERS_VERSION, path.is_dir() or content_stamp(path), *depends_on)
    rows = folder / "rows.arrow"
    if (dataset := _open_whole(rows)) is None:
        report = Report(format=format_name)
        with atomic_path(rows) as draft:
            if not _write_rows(progress(parse(path, report), f"Reading {path.name}"), pa.schema(columns), draft):
                raise InputError("; ".join([f"{path}: holds no usable records", *report.lines()]))
            with atomic_path(folder / _REPORT) as draft_report:
                draft_report.write_text(report.model_dump_json(), encoding="utf-8")
        for outdated in set(versions.iterdir()) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        dataset = Dataset.from_file(str(rows))
    report_of(dataset).log(path)
    return dataset


def _open_whole(rows: Path) -> Dataset | None:
    """None if the rows or their report are absent or damaged. Rows cut between two blocks would open, as fewer."""
    from datasets import Dataset

    try:
        with rows.open("rb") as file:
            file.seek(-len(_END_OF_STREAM), os.SEEK_END)
            if file.read() != _END_OF_STREAM:
                return None
        report_of(dataset := Dataset.from_file(str(rows)))
    except (OSError, ValueError, pa.ArrowException):
        return None
    return dataset


def report_of(dataset: Dataset) -> Report:
    """The report of the reader that made `dataset`."""
    return Report.model_validate_json(Path(dataset.cache_files[0]["filename"]).with_name(_REPORT).read_bytes())


def stamp(path: Path) -> tuple[object, ...]:
    """What the file system changes when a file is written or replaced, even if its modification time is put back."""
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def content_stamp(path: Path) -> tuple[object, ...]:
    """`stamp` and a hash of the first 16 MiB, since a small file can be rewritten within one tick of the clock."""
    try:
        with path.open("rb") as file:
            return *stamp(path), hashlib.sha256(file.read(_HASHED_BYTES)).hexdigest()
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror}") from None


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _write_rows(rows: Iterable[Row], schema: pa.Schema, path: Path) -> int:
    count = 0
    with pa.OSFile(str(path), "wb") as file, pa.ipc.new_stream(file, schema) as writer:
        for block in _blocks(iter(rows), pa.struct(schema)):
            writer.write_batch(pa.RecordBatch.from_struct_array(block))
            count += len(block)
    return count


def _blocks(rows: Iterator[Row], row_type: pa.StructType) -> Iterator[pa.StructArray]:
    pending, size = [], 0
    while batch := list(islice(rows, _BATCH_ROWS)):
        pending.append(pa.array(batch, row_type))
        size += pending[-1].nbytes
        if size >= _BLOCK_BYTES:
            yield pa.concat_arrays(pending)
            pending, size = [], 0
    if pending:
        yield pa.concat_arrays(pending)
