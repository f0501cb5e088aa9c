"""Read UTF-8 files, gzipped or not, within the size limits."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from askwell.data.errors import InputError
from askwell.data.files import AnyPath, user_path
from askwell.data.limits import MAX_DOCUMENT_BYTES, MAX_LINE_CHARACTERS

_GZIP_MAGIC = b"\x1f\x8b"
_CHUNK = 2**22


def existing_file(path: AnyPath) -> Path:
    """`path` with `~` expanded, if it is a file."""
    file = user_path(path)
    if not file.is_file():
        cause = "is a folder, not a file" if file.is_dir() else "is not a regular file"
        raise InputError(f"{path}: {cause if file.exists() else 'no such file'}")
    return file


@contextmanager
def open_text(path: AnyPath) -> Iterator[TextIO]:
    """Open a text file. Whatever goes wrong with its bytes while it is read becomes an `InputError`."""
    try:
        with existing_file(path).open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_MAGIC) else raw
            with io.TextIOWrapper(stream, encoding="utf-8-sig") as text:
                yield text
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20]
        raise InputError(f"{path}: is not UTF-8 text, near {near!r}; save it as UTF-8") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path}: the gzip data is damaged or cut short ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror}") from None


def read_lines(path: AnyPath) -> Iterator[tuple[int, str]]:
    """Yield each line's number, from 1, and its text with the newline."""
    with open_text(path) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise InputError(f"{path}, line {number}: longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
            yield number, line


def read_start(path: AnyPath) -> str:
    """The file's first characters that aren't white space, as many as a line may have."""
    with open_text(path) as text:
        return text.read(MAX_LINE_CHARACTERS).lstrip()


def read_json(path: AnyPath) -> Any:
    """Parse a file that is one JSON document. Masks, the bulk of a COCO file, are dropped as they are met."""
    _check_document_size(path)
    with open_text(path) as text:
        document = text.read()
    try:
        return json.loads(document, object_hook=_without_mask)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: not usable JSON: {error}") from None


def _check_document_size(path: AnyPath) -> None:
    """Count without keeping, so that a small file that unpacks to a huge one costs no memory."""
    size = 0
    with open_text(path) as text:
        while chunk := text.buffer.read(_CHUNK):
            size += len(chunk)
            if size > MAX_DOCUMENT_BYTES:
                raise InputError(f"{path}: larger than the limit of {MAX_DOCUMENT_BYTES:,} bytes; split it")


def _without_mask(record: dict[str, Any]) -> dict[str, Any]:
    record.pop("segmentation", None)
    return record
