"""Writes `stored/`, which stands for what users have kept. Commit 0a54b67 ran it: python -m tests.released.make

Never run it again to get a test to pass. A later release adds a folder of its own.
"""

import json
import os
import shutil
from contextlib import chdir, suppress
from pathlib import Path

import yaml

import askwell
from askwell.app.studies.responses import Responses
from askwell.app.studies.study import Study
from askwell.data.scene_dicts import scene_to_dict
from tests.released import program, rewards
from tests.tiny import CATEGORIES, random_scenes
from tests.tiny_vision import noise_photo, tiny_backbone, tiny_detector
from tests.training.natural_recipes import NATURAL, SMALL, write_table
from tests.training.recipes import LOOP, game_stages, weights_in

USERS = {"brevity": {"use": "tests.released.rewards:brevity", "weight": 2, "options": {"cost": 0.005}}}


def write_inputs():
    scenes, here = random_scenes(8), Path()
    stages = game_stages(here, scenes)
    rows = [(s.image_id, "---".join(text.format(s.objects[0].label) for text in NATURAL)) for s in scenes]
    write_table(here / "natural.csv", ("image_id", "questions"), rows)
    more = CATEGORIES | {"pizza": "food", "chair": "furniture", "bottle": "kitchen"}
    dicts = [scene_to_dict(scene) for scene in random_scenes(8, 1, 3, 9, more)]
    Path("scene_dicts.json").write_text(json.dumps(dicts))
    Path("photos").mkdir()
    for scene in scenes:
        noise_photo(int(scene.image_id), (8, 6)).resize((32, 24), 0).save(f"photos/{scene.image_id}.png")
    tiny_backbone(here / "backbone")
    stages["vocabulary"]["detector"] = tiny_detector(here / "detector")
    stages["vocabulary"]["questions"].append("natural.csv")
    stages["simulate"]["simulator"]["games"] = 16
    return stages


def write_runs(stages):
    def recipe(name, stages, **settings):
        Path(f"{name}.yaml").write_text(yaml.safe_dump({"output": name, "stages": stages} | settings, sort_keys=False))
        return f"{name}.yaml"

    askwell.train(recipe("player", stages))
    shutil.move("player/training/games.jsonl", "games.jsonl")
    shutil.rmtree("player/training")

    play = stages["play"] | {
        "together": ["guesser"],
        "optimizer": {"part_rates": {"questioner": 0.01, "baseline": 0.1}},
    }
    play["rewards"] = play["rewards"] | USERS | {"decisive": {"use": "tests.released.rewards:decisive"}, "kl": {}}
    source = [{"questions": "natural.csv", "annotations": "scenes.json"}]
    adversarial = LOOP | {
        "kind": "reinforce",
        "train": source,
        "valid": source,
        "rollouts": 2,
        "likelihood_weight": 0.1,
    }
    adversarial |= {"rewards": USERS | {"dynamic_discriminator": {}, "cider": {}}, "dynamic_config": {"changes": SMALL}}
    adversarial["turns"] = {"warmup": 1, "generator": 2, "discriminator": 1}
    sums = {}
    for name, stage in {"halfway-game": play, "halfway-natural": adversarial}.items():
        path = recipe(name, {"rl": stage | {"keep": "last"}}, init="player")
        askwell.train(path, ["output=whole"])
        sums[name] = {key: float(weight.double().abs().sum()) for key, weight in weights_in(Path("whole")).items()}
        shutil.rmtree("whole")
        os.environ["STOP_AFTER"] = str(len(rewards.CALLS) + 2)
        with suppress(KeyboardInterrupt):
            askwell.train(path)
        del os.environ["STOP_AFTER"]
    return sums


def write_results():
    for line in [
        "features photos -o features.safetensors --backbone backbone",
        "detect photos -o detections.json --detector detector --threshold 0",
        "hold-out scenes.json -o targets.json",
        "evaluate game --model player --scenes scenes.json -o result.json --transcripts ours.jsonl",
        "evaluate game --model scripted-planner --scenes scenes.json --transcripts planner.jsonl",
        "evaluate natural --data natural.csv --model natural --annotations scenes.json --save-predictions "
        "predictions.jsonl",
        "study guessing ours.jsonl planner.jsonl -o guessing --games 4",
        "study rating predictions.jsonl -o rating --photos photos --people natural.csv --images 2",
    ]:
        program.run(line)
    for folder in ("guessing", "rating"):
        study, responses = Study.load(folder), Responses(Path(folder))
        for code, count in {"P01": 4, "007": 4, "p03": 2}.items():
            number = responses.join(code)
            for item in study.schedule(number)[:count]:
                responses.record(number, item, (number + item) % 2 + (folder == "rating"))


if __name__ == "__main__":
    (stored := Path(__file__).with_name("stored")).mkdir()
    with chdir(stored):
        expected = {"runs": write_runs(write_inputs())}
        write_results()
        expected |= {part.__name__: part() for part in program.PARTS}
        Path("expected.json").write_text(json.dumps(expected) + "\n")
        for lock in Path().rglob(".lock"):
            lock.unlink()
