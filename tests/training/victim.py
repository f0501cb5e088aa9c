"""Runs a recipe in a process that is killed at a chosen moment."""

import itertools
import multiprocessing
import os
import signal
from pathlib import Path

import torch
from safetensors.torch import load_file

from askwell.models.checkpoint import Checkpoint
from askwell.recipes import train
from askwell.training import state


def _cut_short(*arguments):
    path = Path(arguments[1])
    os.truncate(path, path.stat().st_size // 2)


# What is interrupted, and the damage that a kill in the middle of it leaves.
MOMENTS = {
    "step": (torch.optim.AdamW, "step", lambda *_: None),
    "state": (state, "save_file", _cut_short),
    "result": (Checkpoint, "save", lambda _, folder: (Path(folder) / "tokenizer.json").unlink()),
}


def train_until(recipe, moment, call):
    """Train, and die by SIGKILL in the `call`-th of the `moment`s."""
    owner, name, damage = MOMENTS[moment]
    original, calls = getattr(owner, name), itertools.count(1)

    def fatal(*arguments, **options):
        result = original(*arguments, **options)
        if next(calls) == call:
            damage(*arguments)
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    setattr(owner, name, fatal)
    train(recipe)


def kill_until_done(recipe, output, moments):
    """Train in one process after another, each killed at its moment. Returns the stages that left a state."""
    context, resumed = multiprocessing.get_context("forkserver"), set()
    context.set_forkserver_preload([__name__])
    for moment, call in itertools.islice(moments, 100):
        process = context.Process(target=train_until, args=(recipe, moment, call))
        process.start()
        process.join()
        if process.exitcode == 0:
            return resumed
        assert process.exitcode == -signal.SIGKILL
        assert not (output / "processor_config.json").exists()
        for path in output.glob("training/*/state.safetensors"):
            assert load_file(path)
            resumed.add(path.parent.name)
    raise AssertionError("the run never ended")
