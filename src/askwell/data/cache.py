"""Keep parsed rows as a memory-mapped Arrow file in the `datasets` cache, for as long as their source is unchanged."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from askwell.core.files import atomic_path, progress
from askwell.data.report import Report
from askwell.data.rows import Columns, Row, as_dataset, check_not_empty
from askwell.data.text import first_bytes

if TYPE_CHECKING:
    from datasets import Dataset

_READERS_VERSION = 4
"""Raise this whenever a reader would make other rows or another report of the same file."""
_ROWS_AT_ONCE, _BATCHES_IN_BLOCK = 256, 128
"""Few rows as Python objects keep garbage collection short. Large blocks keep most of a mapped file out of memory."""
_HASHED_BYTES = 2**24


def read_cached(
    path: Path,
    format_name: str,
    columns: Columns,
    parse: Callable[[Path, Report], Iterable[Row]],
    depends_on: Iterable[object] = (),
) -> Dataset:
    """The rows that `parse` makes of `path`. The parser's report is logged on every call.

    They are parsed again if the file or `depends_on` has changed. For a folder, `depends_on` must stand for its files.
    """
    from datasets import config  # Slow to import, and the pipelines don't need it.

    versions = Path(config.HF_DATASETS_CACHE) / "askwell" / _digest(path.resolve(), format_name, None)
    file = versions / _digest(_READERS_VERSION, path.is_dir() or content_stamp(path), *depends_on) / "rows.arrow"
    with suppress(OSError, pa.ArrowException):  # The file is absent, or cut short.
        return _open(file, path)
    report, schema = Report(format=format_name), pa.schema(columns)
    with atomic_path(file) as draft, pa.ipc.new_file(str(draft), schema) as writer:
        rows = progress(parse(path, report), f"Reading {path.name}")
        batches = (pa.RecordBatch.from_pylist(batch, schema) for batch in _batched(rows, _ROWS_AT_ONCE))
        for block in _batched(batches, _BATCHES_IN_BLOCK):
            writer.write_batch(pa.concat_batches(block))
        check_not_empty(writer.stats.num_record_batches, path, report)
        writer.write_batch(pa.RecordBatch.from_pylist([], schema), {"report": report.model_dump_json()})
    for outdated in set(versions.iterdir()) - {file.parent}:
        shutil.rmtree(outdated, ignore_errors=True)
    return _open(file, path)


def stamp(path: Path) -> tuple[object, ...]:
    """What the file system changes when a file is written or replaced, even if its modification time is put back."""
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def content_stamp(path: Path) -> tuple[object, ...]:
    """`stamp` and a hash of the first 16 MiB, since a small file can be rewritten within one tick of the clock."""
    return hashlib.sha256(first_bytes(path, _HASHED_BYTES)).hexdigest(), *stamp(path)


def _open(file: Path, source: Path) -> Dataset:
    """The last batch is empty, and carries the report."""
    reader = pa.ipc.open_file(pa.memory_map(str(file)))
    *blocks, last = map(reader.get_batch_with_custom_metadata, range(reader.num_record_batches))
    report = Report.model_validate_json(last.custom_metadata[b"report"])
    report.log(source)
    return as_dataset(pa.Table.from_batches([block.batch for block in blocks]), report, _digest(file))


def _batched(items: Iterable[Any], size: int) -> Iterator[list[Any]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
