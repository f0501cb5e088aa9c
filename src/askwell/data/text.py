"""Read UTF-8 files, gzipped or not, within the size limits."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, check_not_lfs_pointer, user_path
from askwell.core.limits import MAX_DOCUMENT_BYTES, MAX_LINE_CHARACTERS

_GZIP_MAGIC = b"\x1f\x8b"
_ZIP_MAGIC = b"PK\x03\x04"
_CHUNK = 2**22
_JSON_START = re.compile(r'\{\s*["}]|\[\s*[\[\]{"]')
_JSON_LINES_START = re.compile(r"\{[^\n]*\}[ \t]*\n\s*\{")


def existing_file(path: AnyPath) -> Path:
    """`path` with `~` expanded, if it is a file."""
    file = user_path(path)
    if not file.is_file():
        cause = "is a folder, not a file" if file.is_dir() else "is not a regular file"
        raise InputError(f"{path}: {cause if file.exists() else 'no such file'}")
    check_not_lfs_pointer(file)
    return file


def first_bytes(path: Path, count: int) -> bytes:
    """The start of a file, as it is stored."""
    try:
        with existing_file(path).open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror}") from None


@contextmanager
def _open_text(path: AnyPath) -> Iterator[TextIO]:
    try:
        with existing_file(path).open("rb") as raw:
            if raw.peek(4).startswith(_ZIP_MAGIC):
                raise InputError(f"{path}: is an Excel workbook or a zip archive; save it as CSV UTF-8, or unpack it")
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_MAGIC) else raw
            with io.TextIOWrapper(stream, encoding="utf-8-sig") as text:
                yield text
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20].decode(errors="replace")
        cause = "is cut short" if error.reason == "unexpected end of data" else "is not UTF-8 text"
        raise InputError(f"{path}: {cause} near {near!r}; save the whole file as UTF-8 (in Excel, CSV UTF-8)") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path}: the gzip data is damaged or cut short ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror}") from None


def read_lines(path: AnyPath) -> Iterator[tuple[int, str]]:
    """Yield each line's number, from 1, and its text with the newline."""
    with _open_text(path) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise InputError(f"{path}, line {number}: longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
            yield number, line


def read_start(path: AnyPath) -> str:
    """The file's first characters that aren't white space, as many as a line may have."""
    with _open_text(path) as text:
        return text.read(MAX_LINE_CHARACTERS).lstrip()


def mentions(path: AnyPath, pattern: str) -> bool:
    """Whether a short `pattern` occurs anywhere in a file that is within the size limit."""
    with _open_text(path) as text:
        chunk = ""
        for _ in range(MAX_DOCUMENT_BYTES // _CHUNK + 1):
            chunk = chunk[-100:] + (more := text.read(_CHUNK))
            if not more or re.search(pattern, chunk):
                return bool(more)
    return False


def is_json(path: Path) -> bool:
    """Whether the file is named or starts as JSON or JSON Lines."""
    return bool(re.search(r"\.jsonl?(\.gz)?$", path.name.lower()) or _JSON_START.match(read_start(path)))


def is_json_lines(path: Path) -> bool:
    """Whether an object fills the first line, and another follows."""
    return bool(_JSON_LINES_START.match(read_start(path)))


def read_json_lines(path: AnyPath) -> Iterator[tuple[str, Any]]:
    """Yield each value after its place ("line N"). Blank lines are passed over."""
    for number, line in read_lines(path):
        if line.strip():
            try:
                yield f"line {number}", json.loads(line)
            except (ValueError, RecursionError) as error:
                raise InputError(f"{path}, line {number}: not a line of JSON: {getattr(error, 'msg', error)}") from None


def read_json(path: AnyPath, object_hook: Callable[[dict[str, Any]], Any] | None = None) -> Any:
    """Parse a file that is one JSON document. `object_hook` sees each object as it is met."""
    with _open_text(path) as text:
        text.buffer.seek(MAX_DOCUMENT_BYTES)  # It keeps nothing, so a small file that unpacks hugely costs no memory.
        if text.buffer.read(1):
            raise InputError(f"{path}: larger than the limit of {MAX_DOCUMENT_BYTES:,} bytes; split it")
        text.seek(0)
        document = text.read()
    try:
        return json.loads(document, object_hook=object_hook)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: not usable JSON: {error}") from None
