"""Paths, safe writing, stored files' versions, and the progress of long work."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from askwell.core.errors import InputError, WriteError
from askwell.core.records import FORMAT_VERSION

T = TypeVar("T")
AnyPath = str | PathLike[str]

_RUST_ERROR = re.compile(r"\(os error ([0-9]+)\)")
"""How safetensors and tokenizers, which raise no `OSError`, quote one."""


def user_path(path: AnyPath) -> Path:
    """`path` with `~` expanded. A name that the system can't even look up is an `InputError`."""
    try:
        expanded = Path(path).expanduser()
        expanded.exists()
    except (OSError, RuntimeError) as error:
        raise InputError(f"{str(path)[:200]}: not a usable path: {getattr(error, 'strerror', error)}") from None
    return expanded


@contextmanager
def atomic_path(path: AnyPath) -> Iterator[Path]:
    """Yield a path of the same name at which to create a file or a folder, and move that to `path` on success.

    Nothing exists at the yielded path yet. What was at `path` is replaced on success and untouched on failure.
    The content reaches the disk before its name does, so a power cut leaves the old version or the new one.
    """
    target = user_path(path).resolve()
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise InputError(f"{path}: can't be written: it is neither a file nor a folder")
    if Path.cwd().is_relative_to(target):
        raise InputError(f"{path}: can't be written: that would replace the current folder")
    with writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=".partial-", dir=target.parent))
        try:
            draft = staging / Path(Path(path).name or target.name)
            yield draft
            sync(draft, *draft.rglob("*"))
            _move(draft, target)
            sync(target.parent)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def writing(path: AnyPath) -> Iterator[None]:
    """Turn a failure of the file system into a `WriteError` that names `path`."""
    try:
        yield
    except Exception as error:
        cause = error.__cause__ if isinstance(error, WriteError) and ".partial-" in str(error) else error
        if isinstance(cause, InputError) or not (number := _error_number(cause)):
            raise
        raise WriteError(f"{path}: can't be written: {os.strerror(number)}") from cause


def _error_number(error: BaseException | None) -> int | None:
    if isinstance(error, OSError):
        return error.errno
    return int(quoted[1]) if (quoted := _RUST_ERROR.search(str(error))) else None


def sync(*paths: Path) -> None:
    """Wait until these files' content, or these folders' lists of names, are on the disk."""
    for path in paths:
        # Windows can't open a folder, and some network file systems can't sync one.
        with suppress(OSError) if path.is_dir() else nullcontext():
            descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def _move(draft: Path, target: Path) -> None:
    if target.exists() and target.is_dir() != draft.is_dir():
        raise InputError(f"{target}: can't be written: a {'folder' if target.is_dir() else 'file'} has that name")
    if not target.is_dir():
        draft.replace(target)
        return
    previous = target.rename(draft.with_name(f"{draft.name}.previous"))
    try:
        draft.rename(target)
    except BaseException:
        previous.rename(target)
        raise


def check_not_lfs_pointer(path: Path) -> None:
    """A clone made without Git LFS has a few lines of text in place of each large file."""
    with suppress(OSError):
        if path.stat().st_size < 1024 and path.read_bytes().startswith(b"version https://git-lfs"):
            raise InputError(f"{path}: is a Git LFS pointer, not the file itself; run `git lfs pull` in its repository")


def check_format_version(version: object, source: object, newest: int = FORMAT_VERSION) -> None:
    """Refuse `source` unless its `format_version` is one that this askwell reads."""
    if not isinstance(version, int) or isinstance(version, bool) or version < 1:
        raise InputError(f"{source}: format_version should be a whole number from 1, not {version!r}")
    if version > newest:
        raise InputError(
            f"{source}: format_version {version} is newer than this askwell reads ({newest}); upgrade askwell"
        )


def progress(iterable: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Show a bar on standard error once `iterable` has taken two seconds. A log file gets an update every 30."""
    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(iterable, description, total, leave=False, delay=2, mininterval=interval, maxinterval=60)
