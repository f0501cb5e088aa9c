"""Which files of a folder or a repository make up a checkpoint, and how a save replaces them."""

import json
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, sync, user_path, writing
from askwell.models.shim import SHIM_FILE

CONFIG, PROCESSOR_CONFIG, CARD = "config.json", "processor_config.json", "README.md"
MODEL_FILES = (
    CONFIG,
    "generation_config.json",
    "model.safetensors",
    "model-?????-of-?????.safetensors",
    "model.safetensors.index.json",
    SHIM_FILE,
)
PROCESSOR_FILES = (PROCESSOR_CONFIG, "tokenizer.json", "tokenizer_config.json")
TRAINING_RECORDS = ("recipe.yaml", "training.json")
_NOT_IN_A_COMPANION = (PROCESSOR_CONFIG, "trainer_state.json")
"""A subfolder with one of these is a checkpoint of its own, or a step that `transformers.Trainer` saved."""


def companions_in(folder: Path) -> dict[str, Path]:
    """The subfolders that hold a companion, by role. Models of other libraries, such as a detector, are not."""
    return {
        config.parent.name: config.parent
        for config in sorted(folder.glob(f"[!.]*/{CONFIG}"))
        if not any(config.with_name(name).exists() for name in _NOT_IN_A_COMPANION) and not _is_foreign(config)
    }


def checkpoint_files(names: Iterable[str]) -> list[str]:
    """Those of a repository's file `names` that are part of the checkpoint at its root, apart from the card."""
    paths = {PurePosixPath(name) for name in names}
    patterns = [*MODEL_FILES, *PROCESSOR_FILES, *TRAINING_RECORDS] if PurePosixPath(PROCESSOR_CONFIG) in paths else []
    found = [path for path in paths if len(path.parts) == 1 and _matches(path, patterns or MODEL_FILES)]
    for shim in (path for path in paths if len(path.parts) == 2 and path.name == SHIM_FILE):
        if paths.isdisjoint(map(shim.with_name, _NOT_IN_A_COMPANION)):
            found += [path for path in paths if path.parent == shim.parent and _matches(path, MODEL_FILES)]
    return sorted(map(str, found))


def files_of(folder: Path, patterns: Iterable[str] = MODEL_FILES) -> list[Path]:
    """The files directly in `folder` that match one of `patterns`."""
    return [path for pattern in patterns for path in folder.glob(pattern)]


def stored_fingerprint(folder: Path) -> str | None:
    """The `fingerprint` in a saved model's config, if it can be read."""
    with suppress(OSError, ValueError):
        return json.loads((folder / CONFIG).read_bytes()).get("fingerprint")
    return None


@contextmanager
def replacing(folder: AnyPath, stale: Callable[[Path], Iterable[Path]]) -> Iterator[Path]:
    """Yield an empty folder to save into. On success its files enter `folder`, and the `stale` ones there go.

    On failure `folder` is as it was. It is never replaced as a whole, since it may hold the user's own files, or be
    the current folder or a mount point.
    """
    target = user_path(folder)
    is_new = not target.exists()
    try:
        target.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=".partial-", dir=target))
    except OSError as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"{folder}: can't be written: {cause}") from None
    try:
        with writing(folder):
            (draft := staging / "new").mkdir()
            yield draft
            sync(*draft.rglob("*"))
            subfolders = [target / each.name for each in draft.iterdir() if each.is_dir()]
            _exchange(draft, target, stale(target), staging / "old")
            sync(target, *filter(Path.is_dir, subfolders))
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if is_new:
            _remove_if_empty(target)


def _exchange(draft: Path, target: Path, stale: Iterable[Path], aside: Path) -> None:
    """Nothing loads without the configs. They go first and come last, so even a kill can't mix two checkpoints."""
    new = {path.relative_to(draft) for path in draft.rglob("*") if path.is_file()}
    old = {path.relative_to(target) for path in stale} | {name for name in new if (target / name).is_file()}
    moves = [(target / name, aside / name) for name in sorted(old, key=_importance, reverse=True)]
    moves += [(draft / name, target / name) for name in sorted(new, key=_importance)]
    try:
        with ExitStack() as undo:
            for source, destination in moves:
                destination.parent.mkdir(parents=True, exist_ok=True)
                source.replace(destination)
                undo.callback(destination.replace, source)
            undo.pop_all()
    finally:
        for subfolder in {name.parent for name in old | new} - {Path()}:
            _remove_if_empty(target / subfolder)


def _importance(name: Path) -> tuple[bool, bool, int]:
    return name.name == PROCESSOR_CONFIG, name.name == CONFIG, -len(name.parts)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _matches(path: PurePosixPath, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(path.name, pattern) for pattern in patterns)


def _is_foreign(config: Path) -> bool:
    return not config.with_name(SHIM_FILE).exists() and b'"fingerprint"' not in config.read_bytes()
