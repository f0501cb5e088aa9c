"""What a run is: its recipe, and what its input files hold. A run goes on only while both are unchanged."""

import hashlib
import json
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Self

from askwell.core.errors import InputError
from askwell.core.files import atomic_path, check_format_version, progress
from askwell.data.inputs import files_read_from
from askwell.data.text import read_json
from askwell.models.checkpoint import SHIPPED, Checkpoint
from askwell.training.plan import files_of_stage
from askwell.training.recipe import Recipe
from askwell.training.run import RESULT, STATE

RECORD = "recipe.json"
_VERSION = 2
"""Version 1 has no `inputs`, and its recipe may have kinds of stage that have since been merged."""
_FREE_TO_CHANGE = {"output", "paths", "report_to", "push_to_hub", "hub_model_id", "hub_private"}


@dataclass(frozen=True)
class Identity:
    """`inputs` holds, for each stage, a digest of every file or folder that it reads and the run doesn't write."""

    recipe: dict[str, Any]
    inputs: dict[str, dict[str, str]]
    upgrade: Callable[[dict[str, Any]], dict[str, Any]]

    @classmethod
    def of(cls, recipe: Recipe, initial: Checkpoint | None) -> Self:
        """The identity of a run that starts now."""
        digests: dict[Path, str] = {}
        inputs = {}
        for name, paths in _inputs_of(recipe):
            digests |= {path: _digest(path, recipe.output) for path in paths if path not in digests}
            inputs[name] = {str(path): digests[path] for path in paths}
        if initial is not None and recipe.init not in SHIPPED:
            inputs[next(iter(inputs))][f"init ({recipe.init})"] = initial.digest()
        return cls(recipe.model_dump(mode="json", exclude=_FREE_TO_CHANGE), inputs, recipe.upgraded)

    def conflict(self, work: Path, is_finished: bool, or_empty: bool = True) -> str | None:
        """The first change that would mix this run with the one in `work`, if any.

        Stages of an unfinished run that have saved nothing may change, and a finished stage's data may be gone. So any
        run continues one that has saved nothing at all, unless `or_empty` is False.
        """
        stored = read_record(work / RECORD, "pass --overwrite to start the run afresh")
        check_format_version(stored.get("format_version"), work / RECORD, _VERSION)
        old, new = self.upgrade(stored["recipe"]), self.recipe
        saved = [name for name in old["stages"] if (work / name / RESULT).exists() or (work / name / STATE).exists()]
        if not is_finished and (saved or or_empty):
            old, new = (each | {"stages": dict(islice(each["stages"].items(), len(saved)))} for each in (old, new))
        if (saved or is_finished or not or_empty) and (key := _first_difference(old, new)):
            return f"a run of another recipe ({key} differs)"
        for name in saved:
            for path, digest in self.inputs.get(name, {}).items():
                if "inputs" in stored:
                    has_changed = stored["inputs"].get(name, {}).get(path, digest) != digest
                else:
                    has_changed = _may_have_changed(Path(path), work / name, is_finished)
                if has_changed:
                    return f"a run on other data ({path} has changed since the stage {name} read it)"
        return None

    def save(self, work: Path, resumes: bool) -> None:
        """Write the record. A run that `resumes` keeps the digests of files that are gone."""
        known = read_json(work / RECORD).get("inputs", {}) if resumes else {}
        inputs = {name: known.get(name, {}) | digests for name, digests in self.inputs.items()}
        with atomic_path(work / RECORD) as draft:
            record = {"format_version": _VERSION, "recipe": self.recipe, "inputs": inputs}
            draft.write_text(json.dumps(record), encoding="utf-8")


def read_record(path: Path, remedy: str) -> dict[str, Any]:
    """A JSON file of the run. If it is damaged, the message gives the `remedy`."""
    try:
        if isinstance(record := read_json(path), dict):
            return record
    except InputError as error:
        raise InputError(f"{error}; {remedy}") from None
    raise InputError(f"{path}: is not a record of a run; {remedy}")


def _inputs_of(recipe: Recipe) -> Iterator[tuple[str, list[Path]]]:
    written = [(recipe.work / name).resolve() for name in recipe.stages]
    for name, stage in recipe.stages.items():
        reads, writes = files_of_stage(stage)
        written += [path.resolve() for path in writes]
        yield name, [path for path in reads if path.exists() and not any(map(path.resolve().is_relative_to, written))]


def _digest(path: Path, output: Path) -> str:
    """Of the contents, so that copying changes nothing. The run's output may lie in its data's folder."""
    digest, inside = hashlib.sha256(), path.resolve().is_relative_to(output.resolve())
    files = [file for file in files_read_from(path) if inside or not file.resolve().is_relative_to(output.resolve())]
    for file in progress(files, f"Checking {path.name}"):
        with file.open("rb") as content:
            digest.update(file.name.encode(errors="replace") + hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:32]


def _may_have_changed(path: Path, stage: Path, is_finished: bool) -> bool:
    """A record of version 1 has only its files' times to go by. They are no reason to refuse work that is half done."""
    done = stage.stat().st_mtime
    is_newer = path.exists() and any(file.stat().st_mtime > done + 1 for file in files_read_from(path))
    if is_newer and not is_finished:
        warnings.warn(f"{path} is newer than the run; if its content changed, pass --overwrite", stacklevel=2)
    return is_newer and is_finished


def _first_difference(old: Any, new: Any, place: str = "") -> str | None:
    """The first key whose value changed. A key that only a later askwell knows is no change, but a new stage is."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return None if old == new else place
    if place.rpartition(".")[2] in ("stages", "rewards", "changes", "options", "part_rates") and list(old) != list(new):
        return place
    found = (_first_difference(value, new.get(key), f"{place}.{key}".lstrip(".")) for key, value in old.items())
    return next(filter(None, found), None)
