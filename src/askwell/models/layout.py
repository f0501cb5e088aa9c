"""Which files of a folder or a repository make up a checkpoint."""

import json
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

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


def _matches(path: PurePosixPath, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(path.name, pattern) for pattern in patterns)


def _is_foreign(config: Path) -> bool:
    return not config.with_name(SHIM_FILE).exists() and b'"fingerprint"' not in config.read_bytes()
