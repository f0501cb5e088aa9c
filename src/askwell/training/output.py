"""A run's output folder: who may write to it, and how it becomes a checkpoint."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

from askwell.core.errors import InputError
from askwell.core.files import writing
from askwell.core.records import FORMAT_VERSION
from askwell.models.checkpoint import Checkpoint
from askwell.models.layout import PROCESSOR_CONFIG
from askwell.models.replacing import finish_killed_save
from askwell.training.identity import RECORD, Identity
from askwell.training.recipe import Recipe

_REPLACEMENT = "new.run"
"""In `training/`: where a run works while the one that it replaces stays whole. No stage can have this name."""


def choose_work_folder(recipe: Recipe, identity: Identity, overwrite: bool) -> Path:
    """The folder for the stages: that of the run which `identity` continues, or else of a new one. Nothing is written.

    The output must be empty, or hold a run whose saved work this one would have done alike, unless `overwrite` is
    set. A folder with anything else in it is refused.
    """
    output, work, replacement = recipe.output, recipe.work, recipe.work / _REPLACEMENT
    has_replacement = (replacement / RECORD).exists()
    if not (work / RECORD).exists() and not has_replacement:
        if any(path != work for path in output.glob("*")) or any(work.glob("[!.]*")):
            raise InputError(f"{output} is not empty, and holds no run of askwell; choose another output")
        return work
    if overwrite:
        if recipe.init and Path(recipe.init).expanduser().resolve().is_relative_to(output.resolve()):
            raise InputError(f"{output} can't be overwritten, because the run starts from it (init)")
        return replacement
    conflict = None
    if has_replacement and not (conflict := identity.conflict(replacement, is_finished=False, or_empty=False)):
        return replacement
    if (work / RECORD).exists() and not (conflict := identity.conflict(work, (output / PROCESSOR_CONFIG).exists())):
        return work
    raise InputError(f"{output} holds {conflict}; choose another output, or pass --overwrite")


@contextmanager
def claimed(recipe: Recipe, identity: Identity, work: Path, overwrite: bool) -> Iterator[None]:
    """Lock others out of the output, and record the run that is to use `work`."""
    try:
        held = FileLock(recipe.work / ".lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"{recipe.output}: another run is writing there now") from None
    except OSError as error:
        raise InputError(f"{recipe.output}: can't be written: {error.strerror}") from None
    with held:
        finish_killed_save(recipe.output)
        for leftover in [*recipe.output.glob(".partial-*"), *recipe.work.glob("**/.partial-*")]:
            shutil.rmtree(leftover, ignore_errors=True)
        if overwrite and work != recipe.work and work.exists():
            _remove(work)
        identity.save(work, resumes=(work / RECORD).exists())
        yield
        if work != recipe.work:
            _replace_work(recipe, work)


def finish(recipe: Recipe, checkpoint: Checkpoint, summaries: dict[str, Any]) -> None:
    """Put the checkpoint at the root. Only now does it replace that of an earlier run."""
    used = yaml.safe_dump(recipe.model_dump(mode="json", exclude_none=False), sort_keys=False)
    report = json.dumps({"format_version": FORMAT_VERSION, "stages": summaries}, indent=2) + "\n"
    checkpoint.save(recipe.output, recipe.half, {"recipe.yaml": used.encode(), "training.json": report.encode()})


def stage_folders(recipe: Recipe) -> list[Path]:
    """The folders of an earlier run's work, which `overwrite` removes at its end."""
    return [folder for folder in recipe.work.glob("*") if folder.is_dir() and folder.name != _REPLACEMENT]


def _replace_work(recipe: Recipe, new: Path) -> None:
    """The old record goes first and the new one comes last, so neither ever describes the other's stages."""
    with writing(recipe.work):
        (recipe.work / RECORD).unlink(missing_ok=True)
        for folder in stage_folders(recipe):
            _remove(folder)
        for path in sorted(new.iterdir(), key=lambda path: path.name == RECORD):
            path.replace(recipe.work / path.name)
        new.rmdir()


def _remove(folder: Path) -> None:
    """In one step, so that a kill can't leave half of a result to be taken for a whole one."""
    with writing(folder), tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as aside:
        folder.rename(Path(aside, "removed"))
