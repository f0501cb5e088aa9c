"""Tiny recipes, and the data for them."""

import json

import yaml
from safetensors.torch import load_file

from tests.tiny import LISTENER, QUESTIONER, coco_of, random_scenes

LOOP = {"steps": 6, "batch_size": 4, "log_every": 1, "save_every": 2, "validate_every": 3, "validation_size": 11}


def write_scenes(path, scenes):
    path.write_text(json.dumps(coco_of(scenes)))
    return str(path)


def game_stages(folder, scenes=None):
    """Simulation, supervised training of the three models, and self-play."""
    scenes, games = write_scenes(folder / "scenes.json", scenes or random_scenes(30)), "${output}/training/games.jsonl"
    supervised = LOOP | {"kind": "supervised", "train": [games], "valid": [games], "status": None}
    rewards = {"goal": {}, "progressive": {}, "informativeness": {}}
    return {
        "simulate": {"kind": "simulate", "scenes": scenes, "file": games, "simulator": {"games": 60}},
        "vocabulary": {"kind": "vocabulary", "questions": [games], "scenes": [scenes], "min_count": 1},
        "oracle": supervised | {"model": "oracle", "config": {"changes": LISTENER}},
        "guesser": supervised | {"model": "guesser", "config": {"changes": LISTENER}},
        "questioner": supervised | {"model": "questioner", "config": {"changes": QUESTIONER | {"dropout": 0.1}}},
        "play": LOOP | {"kind": "self_play", "train": scenes, "valid": scenes, "rewards": rewards},
    }


def write_recipe(folder, stages, **settings):
    path = folder / "recipe.yaml"
    path.write_text(yaml.safe_dump({"output": str(folder / "run"), "stages": stages} | settings, sort_keys=False))
    return path


def weights_in(folder):
    files = [*folder.glob("model.safetensors"), *folder.glob("*/model.safetensors")]
    return {f"{path.relative_to(folder)}:{key}": value for path in files for key, value in load_file(path).items()}


def log_of(output, stage):
    return [json.loads(line) for line in (output / "training" / stage / "log.jsonl").read_text().splitlines()]
