"""The one training loop, on Accelerate.

`transformers.Trainer` pickles its state, doesn't write it atomically, and has no place for rollouts or for models that
take turns, so askwell has this loop in its place.
"""

import math
import sys
import time
from collections.abc import Iterable
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from accelerate.utils import gather_object

from askwell.core.errors import InputError
from askwell.core.files import progress
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.training.log import Log
from askwell.training.run import STATE, Run
from askwell.training.settings import OptimizerSettings
from askwell.training.stage import TrainingStage
from askwell.training.state import TrainingState
from askwell.training.task import Task

_VALIDATION_BATCH = 250


class DivergedError(ArithmeticError):
    """A loss or a gradient is no longer a number."""


def fit(task: Task, settings: TrainingStage, run: Run) -> dict[str, Any]:
    """Train `task`, from the stage's last saved state if there is one, and return a summary."""
    if not task.train_size:
        raise InputError(f"stage {run.stage} has no example to train on")
    return _Loop(task, settings, run).fit()


def rate_factor(step: int, steps: int, settings: OptimizerSettings) -> float:
    """The share of the learning rate at `step`: it rises, stays at 1, and falls."""
    return min(1, (step + 1) / max(settings.warmup * steps, 1), (steps - step) / max(settings.decay * steps, 1))


def batch_rows(start: int, count: int, size: int, seed: int) -> list[int]:
    """`count` rows from place `start` of an endless stream that visits each of `size` rows once an epoch."""
    return [int(_shuffled(size, seed, place // size)[place % size]) for place in range(start, start + count)]


@lru_cache(maxsize=2)
def _shuffled(size: int, seed: int, epoch: int) -> np.ndarray:
    return np.random.default_rng([seed, epoch]).permutation(size)


class _Loop:
    def __init__(self, task: Task, settings: TrainingStage, run: Run) -> None:
        self.task, self.settings, self.run, self.accelerator = task, settings, run, run.accelerator
        per_step = settings.batch_size * settings.accumulation * run.accelerator.num_processes
        self.steps = settings.steps or math.ceil((settings.epochs or 0) * task.train_size / per_step)
        self.parts = dict(task.to(run.accelerator.device).named_children())
        self.prepared, self.optimizer = run.accelerator.prepare(task, _optimizer(self.parts, settings.optimizer))
        self.state, self.path = TrainingState(task, self.optimizer), run.folder / STATE
        if self.path.exists():
            self.state.restore(self.path)
            self._say(f"resuming from step {self.state.step}")
        self.log = Log(run, self.state.log_size)

    def fit(self) -> dict[str, Any]:
        state, settings = self.state, self.settings
        began = time.monotonic() - state.seconds
        steps: Iterable[int] = range(state.step, self.steps)
        for step in progress(steps, self.run.stage) if self.accelerator.is_main_process else steps:
            self._update(step)
            state.step, state.seconds = step + 1, time.monotonic() - began
            if self._due(settings.log_every) or self._due(settings.save_every):
                self.log.flush(state.step)
            if self._due(settings.validate_every) and self.task.validation_size:
                self._validate()
            if self._due(settings.save_every) and self.accelerator.is_main_process:
                state.log_size = self.log.path.stat().st_size
                state.save(self.path)
        if state.best_weights:
            self.task.load_state_dict(state.best_weights)
        self.task.eval()
        self.accelerator.free_memory()
        return {"steps": self.steps, "seconds": round(state.seconds, 1), "validation": state.best}

    def _due(self, every: int) -> bool:
        return self.state.step % every == 0 or self.state.step == self.steps

    def _update(self, step: int) -> None:
        accelerator, settings = self.accelerator, self.settings
        self.task.train()
        for part in range(settings.accumulation):
            batch = (step * settings.accumulation + part) * accelerator.num_processes + accelerator.process_index
            start, size = batch * settings.batch_size, self.task.train_size
            torch.manual_seed(self.run.seed_for("batch", batch))
            with accelerator.no_sync(self.prepared) if part < settings.accumulation - 1 else nullcontext():
                loss, logs = self.prepared(batch_rows(start, settings.batch_size, size, self.run.seed_for()), step)
                accelerator.backward(loss / settings.accumulation)
            numbers = {name: float(torch.as_tensor(x).detach()) for name, x in (logs | {"loss": loss}).items()}
            self._require_finite(numbers, step)
            self.log.add(numbers)
        accelerator.unscale_gradients()
        clip = settings.optimizer.clip
        norms = {
            f"gradient/{name}": float(torch.nn.utils.clip_grad_norm_(part.parameters(), clip))
            for name, part in self.parts.items()
            if any(weight.grad is not None for weight in part.parameters())
        }
        if accelerator.scaler is None:  # In float16 an overflow is normal: the scaler skips the step.
            self._require_finite(norms, step)
            self.log.add(norms)
        for group in self.optimizer.param_groups:
            group["lr"] = group["initial_lr"] * rate_factor(step, self.steps, settings.optimizer)
        self.optimizer.step()
        self.optimizer.zero_grad()

    def _require_finite(self, numbers: dict[str, float], step: int) -> None:
        if faults := gather_object([f"{name} is {x}" for name, x in numbers.items() if not math.isfinite(x)]):
            kept = f"The last good state is in {self.path}" if self.path.exists() else "No state was saved yet"
            raise DivergedError(
                f"stage {self.run.stage} stopped at step {step + 1}: {', '.join(dict.fromkeys(faults))}. {kept}. "
                "Look for values that aren't numbers in the features and rewards, or lower the learning rate."
            )

    def _validate(self) -> None:
        """Each process takes whole batches in turn, so no example is padded in or counted twice."""
        task, state, accelerator = self.task.eval(), self.state, self.accelerator
        rows = range(min(task.validation_size, self.settings.validation_size))
        size = min(_VALIDATION_BATCH, math.ceil(len(rows) / accelerator.num_processes))
        batches = []
        with frozen_weights(), accelerator.autocast():
            for start in rows[::size][accelerator.process_index :: accelerator.num_processes]:
                torch.manual_seed(start)
                batches.append((start, task.evaluate(list(rows[start : start + size]))))
        outcomes = [outcome for _, batch in sorted(gather_object(batches)) for outcome in batch]
        figures = {**task.summarise(outcomes), "count": len(outcomes)}
        self.log.write(state.step, {f"validation/{name}": x for name, x in figures.items()})
        self._say(f"step {state.step}: " + ", ".join(f"{name} {x:.4g}" for name, x in figures.items()))
        sign, name = -1 if task.criterion == "loss" else 1, task.criterion
        if self.settings.keep == "last" or not state.best or sign * figures[name] > sign * state.best[name]:
            state.best = figures | {"step": state.step}
            state.best_weights = {key: value.detach().cpu().clone() for key, value in task.state_dict().items()}

    def _say(self, message: str) -> None:
        if self.accelerator.is_main_process:
            print(f"\r{self.run.stage}: {message}", file=sys.stderr)


def _optimizer(parts: dict[str, torch.nn.Module], settings: OptimizerSettings) -> torch.optim.Optimizer:
    settings.check_parts(parts)
    rates = {name: settings.part_rates.get(name, settings.learning_rate) for name in parts}
    groups = [{"params": list(part.parameters()), "initial_lr": rates[name]} for name, part in parts.items()]
    if settings.name == "sgd":
        return torch.optim.SGD(groups, weight_decay=settings.weight_decay)
    return torch.optim.AdamW(groups, weight_decay=settings.weight_decay, fused=True)
