"""A run's output folder: who may write to it, and how it becomes a checkpoint."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

from askwell.core.errors import InputError
from askwell.core.files import atomic_path, check_format_version, writing
from askwell.core.records import FORMAT_VERSION
from askwell.data.text import read_json
from askwell.models.checkpoint import Checkpoint
from askwell.training.recipe import Recipe
from askwell.training.run import RESULT, STATE

WORK = "training"
_IDENTITY = "recipe.json"
_FREE_TO_CHANGE = {"output", "paths", "report_to", "push_to_hub", "hub_model_id", "hub_private"}


@contextmanager
def claimed(recipe: Recipe, overwrite: bool) -> Iterator[None]:
    """Hold the output for this recipe, and lock others out.

    The folder must be empty, or hold a run whose saved work this recipe would have done alike, unless `overwrite` is
    set. A folder with anything else in it is never written to.
    """
    work = recipe.output / WORK
    record = work / _IDENTITY
    if not record.exists() and (any(path != work for path in recipe.output.glob("*")) or any(work.glob("[!.]*"))):
        raise InputError(f"{recipe.output} is not empty, and holds no run of askwell; choose another output")
    try:
        held = FileLock(work / ".lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"{recipe.output}: another run is writing there now") from None
    except OSError as error:
        raise InputError(f"{recipe.output}: can't be written: {error.strerror}") from None
    with held:
        identity = recipe.model_dump(mode="json", exclude=_FREE_TO_CHANGE)
        if overwrite:
            _clear(recipe)
        elif record.exists() and (changed := _conflict(record, identity)):
            raise InputError(
                f"{recipe.output} holds a run of another recipe ({changed} differs); "
                "choose another output, or pass --overwrite"
            )
        for leftover in [*recipe.output.glob(".partial-*"), *work.glob("**/.partial-*")]:
            shutil.rmtree(leftover, ignore_errors=True)
        with atomic_path(record) as draft:
            draft.write_text(json.dumps({"format_version": FORMAT_VERSION, "recipe": identity}), encoding="utf-8")
        yield


def finish(recipe: Recipe, checkpoint: Checkpoint, summaries: dict[str, Any]) -> None:
    """Put the checkpoint at the root. Only now does it replace that of an earlier run."""
    used = yaml.safe_dump(recipe.model_dump(mode="json", exclude_none=False), sort_keys=False)
    report = json.dumps({"format_version": FORMAT_VERSION, "stages": summaries}, indent=2) + "\n"
    checkpoint.save(recipe.output, recipe.half, {"recipe.yaml": used.encode(), "training.json": report.encode()})


def stage_folders(output: Path) -> list[Path]:
    """The folders of an earlier run's work, which `overwrite` removes."""
    return [folder for folder in output.glob(f"{WORK}/*") if folder.is_dir()]


def read_record(path: Path, remedy: str) -> dict[str, Any]:
    """A JSON file of the run. If it is damaged, the message gives the `remedy`."""
    try:
        if isinstance(record := read_json(path), dict):
            return record
    except InputError as error:
        raise InputError(f"{error}; {remedy}") from None
    raise InputError(f"{path}: is not a record of a run; {remedy}")


def _clear(recipe: Recipe) -> None:
    """Remove the earlier run's stages. Its checkpoint stays usable until `finish` has a whole new one."""
    output = recipe.output
    if recipe.init and Path(recipe.init).expanduser().resolve().is_relative_to(output.resolve()):
        raise InputError(f"{output} can't be overwritten, because the run starts from it (init)")
    with writing(output):
        for stage in stage_folders(output):
            # In one step, so that a kill can't leave half of a result to be taken for a whole one.
            stage.rename(tempfile.mkdtemp(prefix=".partial-", dir=stage.parent) + "/removed")


def _conflict(record: Path, new: dict[str, Any]) -> str | None:
    """The first change that would mix two runs. Stages of an unfinished run that have saved nothing may change."""
    stored, work = read_record(record, "pass --overwrite to start the run afresh"), record.parent
    check_format_version(stored.get("format_version"), record)
    old = stored["recipe"]
    if (work.parent / "processor_config.json").exists():
        return _first_difference(old, new)
    saved = [name for name in old["stages"] if (work / name / RESULT).exists() or (work / name / STATE).exists()]
    old, new = (recipe | {"stages": dict(islice(recipe["stages"].items(), len(saved)))} for recipe in (old, new))
    return _first_difference(old, new) if saved else None


def _first_difference(old: Any, new: Any, place: str = "") -> str | None:
    """The first key whose value changed. A key that only a later askwell knows is no change, but a new stage is."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return None if old == new else place
    if place.rpartition(".")[2] in ("stages", "rewards", "changes", "options", "part_rates") and list(old) != list(new):
        return place
    found = (_first_difference(value, new.get(key), f"{place}.{key}".lstrip(".")) for key, value in old.items())
    return next(filter(None, found), None)
