"""Run a recipe from its first unfinished stage to a checkpoint."""

import json
import sys
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import AutocastKwargs, DistributedDataParallelKwargs, InitProcessGroupKwargs

from askwell.core.files import atomic_path, writing
from askwell.hub.publish import publish
from askwell.hub.upload import check_access
from askwell.models._kernels.hardware import has_bf16, reset_accelerate
from askwell.models.checkpoint import Checkpoint
from askwell.training import output
from askwell.training.checks import check_stages, check_trackers
from askwell.training.identity import Identity, read_record
from askwell.training.plan import files_of_stage, moved
from askwell.training.recipe import Recipe
from askwell.training.run import RESULT, STATE, Run
from askwell.training.stage import Stage


def run_recipe(settings: Recipe, overwrite: bool) -> dict[str, Any]:
    """Run the stages that have no result yet, and return each stage's summary."""
    repo_id = settings.hub_model_id or settings.output.resolve().name
    if settings.push_to_hub:
        check_access(repo_id)
    check_trackers(settings.report_to)
    initial = Checkpoint.load(settings.init) if settings.init else None
    identity = Identity.of(settings, initial)
    work = output.choose_work_folder(settings, identity, overwrite)
    stages, accelerator = _stages_in(work, settings), _accelerator(settings, work)
    check_stages(settings, stages, work, initial, overwrite)
    accelerator.wait_for_everyone()
    with ExitStack() as stack:
        if accelerator.is_main_process:
            stack.enter_context(output.claimed(settings, identity, work, overwrite))
        accelerator.wait_for_everyone()
        accelerator.init_trackers("askwell")
        summaries = {}
        for name, stage in stages.items():
            run = Run(accelerator, settings.seed, name, work / name, initial)
            summaries[name], initial = _perform(stage, run), run.held
        if accelerator.is_main_process:
            if initial is not None:
                output.finish(settings, initial, summaries)
            for tracker in accelerator.trackers:
                tracker.finish()
        accelerator.wait_for_everyone()
    if settings.push_to_hub and accelerator.is_main_process:
        print(f"Published: {publish(settings.output, repo_id, private=settings.hub_private)}", file=sys.stderr)
    return summaries


def _stages_in(work: Path, recipe: Recipe) -> dict[str, Stage]:
    """The stages, with whatever they write into the run's own folder written into `work`."""
    if work == recipe.work:
        return dict(recipe.stages)
    own = recipe.work.resolve()
    written = [path.resolve() for stage in recipe.stages.values() for path in files_of_stage(stage)[1]]
    written += [own / name for name in recipe.stages]
    places = {path: work / path.relative_to(own) for path in written if path.is_relative_to(own)}
    return moved(dict(recipe.stages), places)


def _accelerator(recipe: Recipe, work: Path) -> Accelerator:
    """Without `cpu=True`, torchrun's processes would silently train alone on a machine with no accelerator."""
    reset_accelerate()
    precision = recipe.mixed_precision
    return Accelerator(
        cpu=not torch.accelerator.is_available(),
        mixed_precision=("bf16" if has_bf16() else "no") if precision == "auto" else precision,
        log_with=list(recipe.report_to) or None,
        project_dir=work / ".trackers",
        kwargs_handlers=[
            # The others wait while the main process simulates or looks at photos. NCCL would give up in 10 minutes.
            InitProcessGroupKwargs(timeout=timedelta(days=7)),
            DistributedDataParallelKwargs(find_unused_parameters=True),  # Parts that take turns rest in between.
            AutocastKwargs(cache_enabled=False),  # A weight cast for a rollout must not be reused for the gradient.
        ],
    )


def _perform(stage: Stage, run: Run) -> dict[str, Any]:
    """Run the stage unless its result is there. The next stage starts from that result either way."""
    result = run.folder / RESULT
    done = result.exists()
    run.accelerator.wait_for_everyone()
    if not done:
        with writing(run.folder):
            run.folder.mkdir(exist_ok=True)
        torch.manual_seed(run.seed_for("weights"))
        summary = stage.perform(run)
        if run.accelerator.is_main_process:
            with atomic_path(result) as draft:
                draft.mkdir()
                (draft / "summary.json").write_text(json.dumps(summary), encoding="utf-8")
                if run.held is not None:
                    run.held.save(draft)
            (run.folder / STATE).unlink(missing_ok=True)
        run.accelerator.wait_for_everyone()
    if (result / "processor_config.json").exists():
        run.held = Checkpoint.load(result)
    return read_record(result / "summary.json", f"delete {result} to run this stage again")
