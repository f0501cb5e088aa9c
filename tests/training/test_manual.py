"""The examples on the pages about training, made short."""

import gzip
import json
import re
import runpy
import shlex
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from askwell.cli import command
from askwell.data.games import read_games
from askwell.recipes import train
from tests.released.program import run
from tests.tiny import random_scenes
from tests.training.recipes import log_of, write_scenes

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
HUMAN_GAMES = ROOT / "data/guesswhat/human_games.jsonl"


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8").replace("\\\n", "")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_examples_of_players_rewards_and_recipes_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_scenes(tmp_path / "scenes.json", random_scenes(20))
    for block in blocks("docs/architecture.md", "python") + blocks("docs/architecture.md", "yaml"):
        assert block.count("\n") < 25
        Path(block.split()[1]).write_text(block)
    for line in "".join(blocks("docs/architecture.md", "sh")).splitlines():
        run(line.removeprefix("askwell "))
    assert read_games("games.jsonl")[0]["questions"][0].startswith("is it a ")
    written = runpy.run_path("my_writer.py")
    assert written["move"]["question"] in ("is it a dog?", "is it a car?")
    assert written["best"]["question"].startswith("What do you remember about the ")

    Path("mine.yaml").write_text(blocks("docs/training.md", "yaml")[0].replace("other.yaml", "plain.yaml"))
    train("mine.yaml", ["stages.reinforce.steps=2"])
    assert {"reward/goal", "reward/plain"} < set(log_of(Path("runs/mine"), "play")[0])
    assert {"reward/goal", "reward/kl"} < set(log_of(Path("runs/mine"), "reinforce")[0])


def test_the_researchers_path_ends_in_a_plot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_scenes(tmp_path / "scenes.json", random_scenes(20))
    Path("rewards.yaml").write_text(blocks("docs/for-researchers.md", "yaml")[0])
    for line in "".join(blocks("docs/for-researchers.md", "sh")).splitlines():
        run(line.removeprefix("askwell "))
    assert Path("rounds.png").read_bytes().startswith(b"\x89PNG")


def test_the_environments_example_plays_a_game():
    pytest.importorskip("gymnasium")
    exec(blocks("docs/environment.md", "python")[0], names := {})
    assert names["terminated"] and names["info"]["won"] == (names["info"]["target"] == 3)


@pytest.mark.skipif(not HUMAN_GAMES.exists(), reason="needs data/guesswhat/human_games.jsonl")
def test_the_papers_recipe_and_evaluations_run_on_human_games(tmp_path, monkeypatch):
    """The few games at hand stand in for all three splits, with random features. The model is thrown away."""
    monkeypatch.chdir(tmp_path)
    Path("data/guesswhat").mkdir(parents=True)
    for name in ("training", "hub_configs"):
        Path(name).symlink_to(ROOT / name)
    for split in ("train", "valid", "test"):
        Path(f"data/guesswhat/guesswhat.{split}.jsonl.gz").write_bytes(gzip.compress(HUMAN_GAMES.read_bytes()))
    np.savez("fc8.npz", **{image: np.random.randn(1000) for image in read_games(HUMAN_GAMES)["image_id"]})
    names = {"$F": "--features $G/fc8.safetensors", "$M": "--model runs/game/paper", "$G": "data/guesswhat"}

    for line in re.findall(r"(?m)^askwell (.*)", "".join(blocks("docs/reproducing-the-game.md", "sh"))):
        for name, value in names.items():
            line = line.replace(name, value)
        if line.startswith("train"):
            stages = [name for name in ("oracle", "guesser", "questioner", "reinforce") if f"{name}=null" not in line]
            line += "".join(f" stages.{name}.steps=2 stages.{name}.batch_size=4" for name in stages)
        result = CliRunner().invoke(command, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == 0, result.output

    assert json.loads(Path("all.json").read_bytes())["metrics"]["games"] > 20
    rewards = {key for key in log_of(Path("runs/game/paper-goal"), "reinforce")[0] if key.startswith("reward/")}
    assert rewards == {"reward/goal"}
