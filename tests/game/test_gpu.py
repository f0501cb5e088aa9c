import json
import subprocess
import sys

import pytest
import torch

from askwell.game.players import Players
from askwell.game.self_play import play
from tests.tiny import random_scenes, tiny_checkpoint
from tests.trainers.recipes import game_stages, write_recipe

pytestmark = pytest.mark.gpu


@pytest.mark.parametrize("seeing", [False, True])
def test_a_gpu_plays_the_games_that_the_cpu_plays(seeing):
    checkpoint = tiny_checkpoint(seeing)
    players, scenes = Players.of(checkpoint), checkpoint.processor.encode_scenes(random_scenes(8))
    targets = torch.zeros(8, dtype=torch.long)
    expected = play(players, scenes, targets, players.strategy())
    checkpoint.to("cuda")
    found = play(players, scenes.to("cuda"), targets.cuda(), players.strategy()).to("cpu")
    assert found.questions.equal(expected.questions)
    torch.testing.assert_close(found.beliefs, expected.beliefs, atol=1e-3, rtol=0)


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_training_runs_in_mixed_precision(tmp_path, precision):
    recipe = write_recipe(tmp_path, game_stages(tmp_path), mixed_precision=precision)
    printed = subprocess.check_output([sys.executable, "-m", "askwell", "train", recipe])
    assert json.loads(printed)["play"]["validation"]["count"] == 11
