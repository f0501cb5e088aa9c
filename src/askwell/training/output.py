"""A run's output folder: who may write to it, and how it becomes a checkpoint."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

from askwell.core.errors import InputError
from askwell.core.files import atomic_path, check_format_version
from askwell.core.records import FORMAT_VERSION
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
        with atomic_path(record) as draft:
            draft.write_text(json.dumps({"format_version": FORMAT_VERSION, "recipe": identity}), encoding="utf-8")
        for leftover in list(work.glob("**/.partial-*")):
            shutil.rmtree(leftover, ignore_errors=True)
        yield


def finish(recipe: Recipe, checkpoint: Checkpoint, summaries: dict[str, Any]) -> None:
    """Put the checkpoint at the root. The processor's config comes last, since nothing loads without it."""
    draft = recipe.output / WORK / ".partial-checkpoint"
    checkpoint.save(draft, half=recipe.half)
    used = recipe.model_dump(mode="json", exclude_none=False)
    (draft / "recipe.yaml").write_text(yaml.safe_dump(used, sort_keys=False), encoding="utf-8")
    report = {"format_version": FORMAT_VERSION, "stages": summaries}
    (draft / "training.json").write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    for path in sorted(draft.rglob("*"), key=lambda path: path.name == "processor_config.json"):
        if path.is_file():
            target = recipe.output / path.relative_to(draft)
            target.parent.mkdir(exist_ok=True)
            path.replace(target)
    shutil.rmtree(draft)


def _clear(recipe: Recipe) -> None:
    """Remove the earlier run's stages and models, and nothing else that lies in the folder."""
    output = recipe.output
    if recipe.init and Path(recipe.init).expanduser().resolve().is_relative_to(output.resolve()):
        raise InputError(f"{output} can't be overwritten, because the run starts from it (init)")
    (output / "processor_config.json").unlink(missing_ok=True)
    for result in output.glob(f"{WORK}/*/{RESULT}"):
        for config in result.glob("*/config.json"):
            shutil.rmtree(output / config.parent.name, ignore_errors=True)
    for name in ("config.json", "model.safetensors"):
        (output / name).unlink(missing_ok=True)
    for stage in output.glob(f"{WORK}/*"):
        if stage.is_dir():
            shutil.rmtree(stage)


def _conflict(record: Path, new: dict[str, Any]) -> str | None:
    """The first change that would mix two runs. Stages of an unfinished run that have saved nothing may change."""
    stored, work = json.loads(record.read_bytes()), record.parent
    check_format_version(stored["format_version"], record)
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
