import json
import subprocess
import sys

import pytest

from tests.training.all_kinds import all_kinds_of_stages
from tests.training.recipes import weights_in, write_recipe

pytestmark = pytest.mark.gpu


@pytest.mark.parametrize("precision", ["no", "bf16", "fp16"])
def test_every_kind_of_training_runs_on_a_gpu(tmp_path, precision):
    recipe = write_recipe(tmp_path, all_kinds_of_stages(tmp_path), mixed_precision=precision)
    printed = subprocess.check_output([sys.executable, "-m", "askwell", "train", recipe])
    assert json.loads(printed)["play"]["validation"]["count"] == 11
    assert {bool(weight.isfinite().all()) for weight in weights_in(tmp_path / "run").values()} == {True}
