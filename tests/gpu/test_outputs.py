"""A GPU gives what the CPU gives."""

import pytest
import torch
from transformers import pipeline

import askwell
from askwell.core.records import ANSWERS
from askwell.game.recurrent.fixed_games import play_fixed
from askwell.game.recurrent.games import play, play_shrinking
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.state import Strategy
from tests.tiny import random_scenes, tiny_checkpoint
from tests.tiny_checkpoints import SCENE, save_game, save_natural
from tests.tiny_vision import noise_photo
from tests.tiny_visual import save_visual
from tests.tiny_vlm import save_vlm

pytestmark = pytest.mark.gpu
NATURAL, HISTORY = "visual-question-generation", [{"question": "is it a dog?", "answer": "yes"}]


@pytest.mark.parametrize("seeing", [False, True])
def test_self_play(seeing, device):
    checkpoint = tiny_checkpoint(seeing)
    players, scenes = RecurrentModels.of(checkpoint), checkpoint.processor.encode_scenes(random_scenes(8))
    targets = torch.zeros(8, dtype=torch.long)
    expected = play(players, scenes, targets, players.strategy())
    checkpoint.to(device)
    found = play(players, scenes.to(device), targets.to(device), players.strategy()).to("cpu")
    assert found.questions.equal(expected.questions)
    torch.testing.assert_close(found.beliefs, expected.beliefs, atol=1e-3, rtol=0)


def test_a_replayed_graph_follows_new_scenes_new_weights_and_the_seed(device):
    checkpoint = tiny_checkpoint()
    checkpoint.to(device)
    players, targets = RecurrentModels.of(checkpoint), torch.zeros(8, dtype=torch.long, device=device)
    for seed in range(3):
        scenes = checkpoint.processor.encode_scenes(random_scenes(8, seed, fewest=5)).to(device)
        torch.nn.init.normal_(players.questioner.head.weight)
        found, expected = (way(players, scenes, targets, Strategy()) for way in (play_fixed, play_shrinking))
        assert found.questions.equal(expected.questions)
        torch.testing.assert_close(found.beliefs, expected.beliefs, atol=1e-3, rtol=0)
    drawn = []
    for seed in (0, 0, 1):
        torch.manual_seed(seed)
        drawn.append(play_fixed(players, scenes, targets, Strategy("sampling")).questions)
    assert drawn[0].equal(drawn[1])
    assert not drawn[1].equal(drawn[2])


@pytest.mark.parametrize("seeing", [False, True])
def test_the_policys_gradient(seeing, device):
    checkpoint = tiny_checkpoint(seeing, coverage=True)
    players, scenes = RecurrentModels.of(checkpoint), checkpoint.processor.encode_scenes(random_scenes(8))
    games, gradients = play(players, scenes, torch.zeros(8, dtype=torch.long), Strategy("sampling")), []
    for place in ("cpu", device):
        checkpoint.to(place)
        scores = players.questioner.score(games.to(place))
        found = torch.autograd.grad(scores.log_probs.sum() + scores.entropy, list(players.questioner.parameters()))
        gradients.append([gradient.cpu() for gradient in found])
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("save", [save_game, save_visual])
def test_the_game_pipeline(save, tmp_path, device):
    folder = save(tmp_path)
    on_cpu, on_gpu = (pipeline("guess-what", model=folder, device=place) for place in ("cpu", device))
    assert on_gpu(SCENE, history=HISTORY)["belief"] == pytest.approx(on_cpu(SCENE, history=HISTORY)["belief"], abs=1e-2)
    assert on_gpu.answer(noise_photo(), "is it a dog?", 0) in ANSWERS


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "float16"])
def test_the_shipped_natural_checkpoint(dtype, device):
    ask = pipeline(NATURAL, model=askwell.checkpoint("natural"), device=device, dtype=dtype)
    found = [item["question"] for item in ask(SCENE, num_questions=3)]
    assert len(set(found)) == 3
    assert any("dog" in question for question in found)


def test_the_language_model_and_its_judges(tmp_path, device):
    folder = save_vlm(tmp_path)
    found, expected = (pipeline(NATURAL, model=folder, device=place)(noise_photo()) for place in (device, "cpu"))
    assert found[0]["score"] == pytest.approx(expected[0]["score"], abs=1e-2)


def test_the_vision_models(tmp_path, device):
    folder = save_natural(tmp_path)
    on_cpu, on_gpu = (pipeline(NATURAL, model=folder, device=place) for place in ("cpu", device))
    found, expected = on_gpu.reader.read(noise_photo()), on_cpu.reader.read(noise_photo())
    assert found.features == pytest.approx(expected.features, abs=1e-2)
    assert sorted(item.label for item in found.objects) == sorted(item.label for item in expected.objects)
    assert on_gpu(noise_photo())[0]["question"].endswith("?")
