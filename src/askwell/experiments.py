"""The runner behind the tables of the repository's `training/` folder: train what is missing, measure what changed."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from askwell.core.files import AnyPath, atomic_path
from askwell.metrics.results import read_result, write_result
from askwell.models.checkpoint import locate
from askwell.recipes import read_recipe, train

Measurement = tuple[Mapping[str, Any], Mapping[str, Any]]
"""The protocol and the metrics of a result file."""

_MODEL_FILES = ("*.safetensors", "*config.json", "tokenizer.json")


def trained(recipe: AnyPath, output: Path, overrides: Sequence[str] = ()) -> dict[str, Any]:
    """Finish the recipe's run in `output`, and return its stages' summaries.

    It is trained anew if the checkpoint that it starts from has changed. Parallel calls wait for each other.
    """
    overrides = [*overrides, f"output={output}"]
    init, record = read_recipe(recipe, overrides).init, output.with_name(f"{output.name}.init")
    start = digest(model_files(init)) if init else ""
    with FileLock(output.with_name(f"{output.name}.lock")):
        summaries = train(recipe, overrides, overwrite=record.exists() and record.read_text() != start)
        with atomic_path(record) as draft:
            draft.write_text(start)
        return summaries


def measured(
    path: Path,
    kind: str,
    models: Sequence[AnyPath],
    settings: object,
    measure: Callable[[], Measurement],
    anew: bool = False,
) -> dict[str, Any]:
    """The metrics of the result file `path`, which `measure` makes unless it is up to date.

    It is up to date if its `digest` is that of the `models`, the `settings`, askwell's code and the file that defines
    `measure`. Changes inside data files are not noticed.
    """
    files = [Path(measure.__code__.co_filename), *(file for model in models for file in model_files(model))]
    current = digest(files, f"{settings!r} {code_digest()}")
    if anew or not path.exists() or read_result(path)["protocol"].get("digest") != current:
        protocol, metrics = measure()
        write_result(path, kind, {**protocol, "digest": current}, metrics)
    return read_result(path)["metrics"]


def model_files(model: AnyPath) -> list[Path]:
    """The weights and configs of a checkpoint's name or folder. A file, as of predictions, stands for itself."""
    if Path(model).is_file():
        return [Path(model)]
    folder = locate(model)
    return sorted(file for name in _MODEL_FILES for depth in ("", "*/") for file in folder.glob(depth + name))


@cache
def code_digest(package: str = "") -> str:
    """The digest of askwell's source, or of one of its packages."""
    return digest(sorted((Path(__file__).parent / package).rglob("*.py")))


def digest(files: Iterable[Path], text: str = "") -> str:
    """Identifies the contents of `files`, and `text`."""
    total = hashlib.sha256(text.encode())
    for file in files:
        total.update(file.read_bytes())
    return total.hexdigest()[:16]
