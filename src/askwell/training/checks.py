"""What is checked before a run removes or trains anything."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

from accelerate.tracking import get_available_trackers
from accelerate.utils import LoggerType

from askwell.core.errors import InputError
from askwell.models.checkpoint import Checkpoint
from askwell.training.output import stage_folders
from askwell.training.plan import Plan
from askwell.training.recipe import Recipe
from askwell.training.run import RESULT
from askwell.training.stage import Stage


def check_stages(
    recipe: Recipe, stages: Mapping[str, Stage], work: Path, initial: Checkpoint | None, overwrite: bool
) -> None:
    """Refuse a recipe in which any stage would fail on its inputs or settings. A finished stage's data may be gone."""
    plan = Plan(initial, stage_folders(recipe) if work != recipe.work else ())
    for name, stage in stages.items():
        folder = work / name
        if not overwrite and (folder / RESULT).exists():
            plan.knows_roles = False
            continue
        try:
            plan.files(stage)
            stage.check(plan)
        except InputError as error:
            raise InputError(f"stage {name}: {error}") from None
        plan.write(folder)


def check_trackers(names: Sequence[str]) -> None:
    """Accelerate raises a bare error for a name that it doesn't know, and passes over one that isn't installed."""
    for name in names:
        if name not in (known := LoggerType.list()):
            raise InputError(f"report_to: there is no tracker {name!r}; use one of {', '.join(known)}")
        if name not in ("all", *map(str, get_available_trackers())):
            warnings.warn(f"report_to: {name} is not installed, so nothing is sent to it", stacklevel=2)
