import pytest
import torch

from askwell.game.players import Players
from askwell.game.self_play import play
from tests.tiny import random_scenes, tiny_checkpoint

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
