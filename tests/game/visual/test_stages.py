"""The packaged recipes, a few steps each, on tiny models."""

import json

import pytest
import torch
from transformers import pipeline

import askwell
from askwell.game.visual.training.examples import Mention, Teacher
from askwell.models.checkpoint import Checkpoint
from tests.tiny_vision import noise_photo
from tests.tiny_visual import save_visual
from tests.training.vision_recipe import tiny_changes, write_data

pytestmark = pytest.mark.usefixtures("right_reader")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_data(tmp_path_factory.mktemp("data"))


def moved(before, after, role):
    old, new = (Checkpoint.load(folder).models[role].state_dict() for folder in (before, after))
    return {
        name.split(".")[0]
        for name in old
        if old[name].shape != new[name].shape or not torch.equal(old[name], new[name])
    }


def test_each_stage_of_game_vision_trains_its_own_part(data, tmp_path, monkeypatch):
    monkeypatch.setattr("askwell.game.visual.training.examples.COCO_CATEGORIES", {"dog": "animal", "cat": "animal"})
    parts = {
        "typical": "reader",
        "colours": "looks",
        "answers": "looks",
        "hints": None,
        "people": None,
        "reinforce": None,
    }
    askwell.train("game/vision", tiny_changes(data, tmp_path))
    results = [tmp_path / "run/training" / name / "result" for name in ("reading", *parts)]
    for before, after, part in zip(results, results[1:], parts.values(), strict=False):
        assert moved(before, after, "oracle") == {part} - {None}
    assert Checkpoint.load(results[-1]).models["questioner"].score[-1].weight.any()  # It starts at zero.
    logged = json.loads((tmp_path / "run/training/reinforce/log.jsonl").read_text().splitlines()[0])
    assert {"reward/goal", "reward/progressive", "reward/informativeness"} <= logged.keys()
    assert logged["reward/informativeness"] > 0


def test_own_photos_adapts_the_player_and_teaches_it_the_labels(data, tmp_path):
    start, output = save_visual(tmp_path), tmp_path / "mine"
    changes = [f"paths.scenes={data}/scenes/train.json.gz", f"paths.photos={data}/referring/photos", f"init={start}"]
    changes += [f"output={output}", "mixed_precision=no", "stages.finder.steps=2", "stages.reinforce.steps=2"]
    askwell.train("game/own-photos", [*changes, "stages.reinforce.batch_size=2"])
    assert moved(start, output, "finder") and moved(start, output, "questioner") and not moved(start, output, "oracle")
    game = pipeline("guess-what", model=str(output), device="cpu")
    assert "stapler" in game.reader.finder.config.nouns
    assert game(noise_photo())["status"] == "asking"


def test_the_teacher_knows_wider_and_narrower_words():
    truths = Teacher([], seed=0).truths
    assert truths(Mention(name="animal"))["duck"] == (1, 1)
    assert truths(Mention(name="duck"))["bird"] == (1, 0)
    assert truths(Mention(name="duck")).get("goose", (0,))[0] == 0
