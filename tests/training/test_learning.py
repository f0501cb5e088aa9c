"""Training makes players better."""

import random
from contextlib import chdir

import pytest
import torch

from askwell.core.records import Box, Game, Scene, SceneObject, Turn
from askwell.data.games import write_games
from askwell.game.dialogue import Referee
from askwell.game.recurrent.games import play
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.models.checkpoint import Checkpoint
from askwell.recipes import train
from tests.tiny import random_scenes
from tests.training.recipes import game_stages, write_recipe, write_scenes

pytestmark = pytest.mark.slow


def success(folder, scenes, **strategy):
    checkpoint = Checkpoint.load(folder)
    players, targets = RecurrentModels.of(checkpoint), torch.arange(len(scenes)) % 2
    return (
        play(players, checkpoint.processor.encode_scenes(scenes), targets, players.strategy(**strategy))
        .won.float()
        .mean()
    )


def test_reinforce_learns_the_one_useful_question_of_a_toy_world(tmp_path):
    """A dog and a cat. People mostly ask whether it is an animal, which tells nothing."""
    objects = tuple(SceneObject(label, Box(9, 9, 9, 9), str(n), "animal") for n, label in enumerate(["dog", "cat"]))
    scene, rng = Scene(50, 50, objects, "1"), random.Random(0)
    turns = [lambda _: Turn("animal?", "yes")] * 3 + [lambda target: Turn("dog?", "no" if target else "yes")]
    write_games((Game(scene, n % 2, (rng.choice(turns)(n % 2),)) for n in range(200)), tmp_path / "games.jsonl")
    games, stages = [str(tmp_path / "games.jsonl")], game_stages(tmp_path, [scene])
    del stages["simulate"]
    stages["vocabulary"]["questions"] = games
    loop = {"steps": 60, "batch_size": 32, "save_every": 60, "validate_every": 60, "optimizer": {"learning_rate": 0.02}}
    for role in ("oracle", "guesser", "questioner"):
        stages[role] |= loop | {"train": games, "valid": []}
    stages["play"] |= loop | {"max_questions": 1}

    train(write_recipe(tmp_path, stages))

    assert success(tmp_path / "run/training/questioner/result", [scene] * 2, max_questions=1) == 0.5
    assert success(tmp_path / "run", [scene] * 2, max_questions=1) == 1


def test_one_command_trains_a_player_for_categories_that_coco_lacks(tmp_path):
    parts = {"Hex_Bolt": "fastener", "washer": "fastener", "spanner": "tool"}
    scenes = write_scenes(tmp_path / "my parts.json", random_scenes(300, categories=parts))
    shorter = [
        "planned.simulator.games=1000",
        "varied.simulator.games=1500",
        "oracle.steps=200",
        "guesser.steps=2",
        "questioner.steps=120",
    ]
    overrides = [f"paths.scenes={scenes}", f"output={tmp_path / 'player'}", *(f"stages.{change}" for change in shorter)]

    with chdir(tmp_path):
        train("game/own-objects", overrides)

    checkpoint = Checkpoint.load(tmp_path / "player")
    assert sorted(checkpoint.processor.categories) == sorted(parts)
    unseen, players = random_scenes(100, seed=1, categories=parts), RecurrentModels.of(checkpoint)
    targets = torch.arange(100) % 2
    answerer = Referee(ScriptedAnswerer(parts), unseen, targets.tolist())
    games = play(players, checkpoint.processor.encode_scenes(unseen), targets, players.strategy(), answerer)
    assert games.won.float().mean() > 0.85  # Chance is about 0.3.
