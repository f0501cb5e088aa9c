import itertools
import multiprocessing
import signal

import torch
from safetensors.torch import load_file

from askwell.recipes import train
from tests.training import victim
from tests.training.all_kinds import all_kinds_of_stages
from tests.training.recipes import log_of, weights_in, write_recipe


def test_a_run_that_is_killed_again_and_again_ends_like_an_unbroken_one(tmp_path):
    stages = all_kinds_of_stages(tmp_path)
    recipe, unbroken, broken = write_recipe(tmp_path, stages), tmp_path / "unbroken", tmp_path / "run"
    train(recipe, [f"output={unbroken}"])
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([victim.__name__])

    resumed = set()
    for moment, call in itertools.islice(itertools.cycle([("step", 3), ("state", 2), ("result", 1), ("step", 3)]), 60):
        process = context.Process(target=victim.train_until, args=(recipe, moment, call))
        process.start()
        process.join()
        if process.exitcode == 0:
            break
        assert process.exitcode == -signal.SIGKILL
        assert not (broken / "processor_config.json").exists()
        for path in broken.glob("training/*/state.safetensors"):
            assert load_file(path)
            resumed.add(path.parent.name)

    assert resumed == {name for name, stage in stages.items() if "steps" in stage}
    torch.testing.assert_close(weights_in(broken), weights_in(unbroken), atol=0, rtol=0)
    for stage in resumed:  # Equal logs show that the baseline, which no checkpoint keeps, was restored too.
        assert log_of(broken, stage) == log_of(unbroken, stage)
    assert not list(broken.rglob(".partial-*"))
