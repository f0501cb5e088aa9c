"""The stages of `game-vision` and `natural-vlm`, killed and resumed in bf16."""

import itertools
from pathlib import Path

import pytest

from askwell.recipes import read_recipe, train
from tests.tiny_vlm import save_vlm
from tests.training import victim
from tests.training.recipes import weights_in, write_recipe
from tests.training.vision_recipe import TRAINED, tiny_changes, write_data

pytestmark = pytest.mark.gpu


@pytest.fixture
def survives(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTORCH_NVML_BASED_CUDA_CHECK", "1")  # Or looking for a GPU would spoil the forks.

    def killed(stages, **settings):
        loop = {"steps": 3, "save_every": 1, "batch_size": 2}
        stages = {name: stage | loop for name, stage in stages.items()}
        recipe = write_recipe(tmp_path, stages, mixed_precision="bf16", **settings)
        assert victim.kill_until_done(recipe, tmp_path / "run", itertools.repeat(("step", 3))) == set(stages)
        assert all(weight.isfinite().all() for weight in weights_in(tmp_path / "run").values())

    return killed


def test_game_vision(tmp_path, survives):
    (data := tmp_path / "data").mkdir()
    stages = read_recipe("game/vision", tiny_changes(write_data(data), tmp_path)).model_dump(mode="json")["stages"]
    reading = stages["reading"] | {"steps": 60, "batch_size": 32, "optimizer": {"learning_rate": 0.02}}
    train(write_recipe(tmp_path, {"reading": reading}, output=str(tmp_path / "reader")))
    survives({name: stages[name] for name in TRAINED[1:]}, init=str(tmp_path / "reader"))


def test_natural_vlm(tmp_path, survives):
    home = Path(vlm := save_vlm(tmp_path)).parent
    rows = (f"{number},Whose {word} is this?---Is the {word} old?" for number, word in enumerate(["dog", "mug"] * 4))
    (questions := tmp_path / "questions.csv").write_text("\n".join(["image_id,questions", *rows]))
    judge = {"config": {"changes": {"encoder": str(home / "encoder"), "hidden_size": 8}}}
    rewards = {"dynamic_discriminator": {}, "static_discriminator": {}, "fit_judge": {}, "kl": {"weight": 0.01}}
    stages = {
        "likelihood": {"kind": "likelihood"},
        "fit": {"kind": "judge", **judge},
        "reinforce": {"kind": "reinforce", "turns": {"warmup": 1}, "rewards": rewards},
    }
    survives({name: stage | {"train": [{"questions": str(questions)}]} for name, stage in stages.items()}, init=vlm)
