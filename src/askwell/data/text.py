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
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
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
    """Open a text file. Bytes that aren't UTF-8 come through as surrogates, so that `_check_utf8` can name the line."""
    try:
        with existing_file(path).open("rb") as raw:
            if raw.peek(4).startswith(_ZIP_MAGIC):
                raise InputError(f"{path}: is an Excel workbook or a zip archive; save it as CSV UTF-8, or unpack it")
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_MAGIC) else raw
            with io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape") as text:
                yield text
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path}: the gzip data is damaged or cut short ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror}") from None


def _check_utf8(text: str, path: AnyPath, first_line: int = 1) -> None:
    if not text.isascii() and (stray := _STRAY_BYTE.search(text)):
        line = first_line + text.count("\n", 0, stray.start())
        raise InputError(f"{path}, line {line}: is not UTF-8 text; save the file as UTF-8 (in Excel, as CSV UTF-8)")


def read_lines(path: AnyPath, may_be_cut: bool = False) -> Iterator[tuple[int, str]]:
    """Yield each line's number, from 1, and its text with the newline.

    With `may_be_cut`, the file may end in the middle of a character, which is then left off.
    """
    with _open_text(path) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise InputError(f"{path}, line {number}: longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
            if may_be_cut and not line.endswith("\n"):
                line = line[:-3] + _STRAY_BYTE.sub("", line[-3:])
            _check_utf8(line, path, number)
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
    _check_utf8(document, path)
    try:
        return json.loads(document, object_hook=object_hook)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: not usable JSON: {error}") from None
