import itertools

import pytest
import torch

from askwell.recipes import train
from tests.training import victim
from tests.training.all_kinds import all_kinds_of_stages
from tests.training.recipes import log_of, weights_in, write_recipe

pytestmark = pytest.mark.slow


def test_a_run_that_is_killed_again_and_again_ends_like_an_unbroken_one(tmp_path):
    stages = all_kinds_of_stages(tmp_path)
    recipe, unbroken, broken = write_recipe(tmp_path, stages), tmp_path / "unbroken", tmp_path / "run"
    train(recipe, [f"output={unbroken}"])
    moments = itertools.cycle([("step", 3), ("state", 2), ("result", 1), ("step", 3)])

    resumed = victim.kill_until_done(recipe, broken, moments)

    assert resumed == {name for name, stage in stages.items() if "steps" in stage}
    torch.testing.assert_close(weights_in(broken), weights_in(unbroken), atol=0, rtol=0)
    for stage in resumed:  # Equal logs show that the baseline, which no checkpoint keeps, was restored too.
        assert log_of(broken, stage) == log_of(unbroken, stage)
    assert not list(broken.rglob(".partial-*"))
