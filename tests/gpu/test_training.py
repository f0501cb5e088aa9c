"""Training takes a GPU wherever it finds one."""

import itertools
import json
import subprocess
import sys

import pytest

from tests.training import victim
from tests.training.all_kinds import all_kinds_of_stages
from tests.training.recipes import log_of, weights_in, write_recipe

pytestmark = pytest.mark.gpu


def is_finite(folder):
    return {bool(weight.isfinite().all()) for weight in weights_in(folder).values()} == {True}


@pytest.mark.parametrize("precision", ["no", "fp16"])
def test_every_kind_of_training_runs(tmp_path, precision):
    recipe = write_recipe(tmp_path, all_kinds_of_stages(tmp_path), mixed_precision=precision)
    printed = subprocess.check_output([sys.executable, "-m", "askwell", "train", recipe])
    assert json.loads(printed)["play"]["validation"]["count"] == 11
    assert is_finite(tmp_path / "run")


def test_every_kind_of_training_is_killed_and_resumes_in_bf16(tmp_path, monkeypatch):
    """A GPU adds in no fixed order, so the weights aren't compared with an unbroken run's."""
    monkeypatch.setenv("PYTORCH_NVML_BASED_CUDA_CHECK", "1")  # Or looking for a GPU would spoil the forks.
    stages = all_kinds_of_stages(tmp_path)
    recipe, trained = (
        write_recipe(tmp_path, stages, mixed_precision="bf16"),
        {n for n in stages if "steps" in stages[n]},
    )
    assert victim.kill_until_done(recipe, tmp_path / "run", itertools.repeat(("step", 5))) == trained
    assert is_finite(tmp_path / "run")
    for name in trained:
        steps = [line["step"] for line in log_of(tmp_path / "run", name) if "loss" in line]
        assert steps == list(range(1, stages[name]["steps"] + 1))
