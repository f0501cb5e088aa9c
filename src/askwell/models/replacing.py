"""Replace the model in a folder so that a failure or a kill leaves the old one or the new one, never a mixture.

The folder is not swapped as a whole, since it may hold the user's own files, or be the current folder or a mount
point. A save is drafted in a hidden subfolder, marked as complete, and then moved in file by file. If it is killed
after the mark, the next load or save finishes the moves.
"""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, sync, user_path, writing

_PREFIX = ".partial-"
_NEW, _OLD, _REMOVED, _COMPLETE, _LOCK = "new", "old", "removed", "complete", "lock"
"""In the hidden subfolder. `removed` has an empty file for each one that is to go, and `complete` is the mark."""


@contextmanager
def replacing(folder: AnyPath, stale: Callable[[Path], Iterable[Path]]) -> Iterator[Path]:
    """Yield an empty folder to save into. On success its files enter `folder`, and the `stale` ones there go."""
    target = user_path(folder)
    is_new = not target.exists()
    finish_killed_save(target)
    try:
        target.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=target))
    except OSError as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"{folder}: can't be written: {cause}") from None
    try:
        with writing(folder):
            (staging / _NEW).mkdir()
            yield staging / _NEW
            for name in {path.relative_to(target) for path in stale(target)} - set(_files_in(staging / _NEW)):
                (staging / _REMOVED / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / _REMOVED / name).touch()
            sync(*staging.rglob("*"))
            with FileLock(staging / _LOCK):
                try:
                    (staging / _COMPLETE).touch()
                    sync(staging)
                    _move_in(staging)
                finally:
                    (staging / _COMPLETE).unlink(missing_ok=True)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if is_new:
            _remove_if_empty(target)


def finish_killed_save(folder: AnyPath) -> bool:
    """Finish a save that was killed among its moves, in `folder` or the checkpoint round it. True if there was one."""
    path = Path(folder)
    if not path.is_dir():
        return False
    marks = [mark for place in (path, path.resolve().parent) for mark in place.glob(f"{_PREFIX}*/{_COMPLETE}")]
    for mark in marks:
        staging = mark.parent
        if any(each.is_symlink() for each in (staging, *staging.rglob("*"))) or _leads_outside(staging):
            raise InputError(f"{staging}: an unfinished save involves links; move its `new` files in by hand")
        with writing(staging.parent), FileLock(staging / _LOCK):  # A save that is still alive holds the lock.
            if mark.exists():
                _move_in(staging)
                mark.unlink()
        shutil.rmtree(staging, ignore_errors=True)
    return bool(marks)


def _move_in(staging: Path) -> None:
    """Do the moves that are left, or undo them on an error.

    `transformers` reads a config before askwell is called, so JSON files go first and are never absent.
    """
    target = staging.parent
    new = sorted(_files_in(staging / _NEW), key=lambda name: (name.suffix != ".json", len(name.parts), name))
    names = [*new, *_files_in(staging / _REMOVED)]
    try:
        with ExitStack() as undo:
            for name in names:
                place, kept = target / name, staging / _OLD / name
                if place.is_file():
                    kept.parent.mkdir(parents=True, exist_ok=True)
                    (shutil.copy2 if name in new and name.suffix == ".json" else Path.replace)(place, kept)
                    undo.callback(kept.replace, place)
                if name in new:
                    place.parent.mkdir(exist_ok=True)
                    (staging / _NEW / name).replace(place)
                    undo.callback(place.replace, staging / _NEW / name)
            sync(*{(target / name).parent for name in new})
            undo.pop_all()
    finally:
        for subfolder in {name.parent for name in names} - {Path()}:
            _remove_if_empty(target / subfolder)


def _leads_outside(staging: Path) -> bool:
    """A folder may come from a stranger, so loading it must not touch a file elsewhere."""
    names = [*_files_in(staging / _NEW), *_files_in(staging / _REMOVED)]
    return any((staging.parent / parent).is_symlink() for name in names for parent in name.parents[:-1])


def _files_in(folder: Path) -> list[Path]:
    return [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
