"""Writes `stored/pretrained/`, with the code of commit 4de148c. From the root of a checkout of that commit:

    PYTHONPATH=src:. python PATH/TO/make_pretrained.py

Never run it again to get a test to pass. A later release adds a folder of its own.
"""

# ruff: noqa: I001, since later commits have moved these modules.
import json
import shutil
from contextlib import chdir, suppress
from pathlib import Path
from unittest.mock import patch

import program_pretrained as program
import torch
import yaml
from transformers import pipeline

import askwell
from askwell.app.studies.responses import Responses
from askwell.app.studies.study import Study
from askwell.game.visual.forms import FORMS
from askwell.game.visual.words import WordEncoder
from askwell.models.checkpoint import Checkpoint
from askwell.training.state import TrainingState
from tests import tiny_visual
from tests.game.visual.conftest import read_rightly
from tests.tiny import random_scenes
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import save_vlm
from tests.training.recipes import write_scenes

HERE = Path()
LABELS = ["person", "dog", "cat", "mug", "zebra"]
ASKED = {"dog": "Whose dog is this?", "cat": "Is the cat old?", "mug": "Is the mug new?"}
LESSONS = {"teaching": {"words": "words.yaml"}, "train": [{"questions": "q.csv", "false_words": 0, "steered": 0}]}
STEPS, STOPPED_AT = 8, 6


def write_inputs():
    scenes = random_scenes(4, 0, 4, 4, {"dog": "animal", "cat": "animal", "mug": "kitchen"})
    write_scenes(HERE / "scenes.json", scenes)
    Path("photos").mkdir()
    for scene in scenes:
        size = (int(scene.width), int(scene.height))
        noise_photo(int(scene.image_id), (4, 3)).resize(size, 0).save(f"photos/{scene.image_id}.png", optimize=True)
    rows = [f"{number},{text}---{text[:-1]} yours?" for number, text in enumerate([*ASKED.values()] * 8)]
    Path("q.csv").write_text("\n".join(["image_id,questions", *rows]) + "\n")
    Path("words.yaml").write_text("pets: {wider: animal, words: 'dog, cat'}\nthings: {words: mug}\n")


def recipe(name, init, stages):
    Path(f"{name}.yaml").write_text(yaml.safe_dump({"output": name, "init": init, "stages": stages}, sort_keys=False))
    return f"{name}.yaml"


def save_as(checkpoint, name):
    """As a copy of the shipped checkpoint would be: with its records, which name every old kind of stage."""
    records = {file: Path(askwell.checkpoint(name), file).read_bytes() for file in ("recipe.yaml", "training.json")}
    checkpoint.save(f"{name}-copy", records=records)


def write_game_vision():
    """Its Oracle learns to read the Questioner's forms, so that it can win games."""
    tiny_visual.SIZES[askwell.VisionOracleModel] |= {"hidden_size": 24, "max_tokens": 16}
    checkpoint = tiny_visual.tiny_visual(HERE)
    oracle = checkpoint.models["oracle"]
    texts = list(dict.fromkeys(form.filled(label) for form in FORMS for label in LABELS))
    encoder, right = WordEncoder(**oracle.config.text_encoder), read_rightly(None, texts, LABELS)
    inputs = [encoder.batch(encoder.encode(each, 16)) for each in (texts, LABELS)]
    optimizer, steps = torch.optim.Adam(oracle.reader.parameters(), lr=0.01), 500
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, total_steps=steps)
    for _ in range(steps):
        read = oracle.reader(*inputs)
        pairs = [(read.slots, right.slots, 10), (read.matches[..., :4], right.matches[..., :4], 4)]
        loss = sum(n * torch.binary_cross_entropy_with_logits(x, y.sigmoid()).mean() for x, y, n in pairs)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(oracle.reader.parameters(), 1)
        optimizer.step()
        schedule.step()
    save_as(checkpoint, "game-vision")
    move = pipeline("guess-what", model="game-vision-copy", device="cpu")("photos/1.png")
    Path("scene.json").write_text(json.dumps(move["scene"]) + "\n")


def write_natural_vlm():
    """Its adapter learns one question for each of three things."""
    adapter = {"config": {"changes": {"base_model": "base", "rank": 8, "max_question_length": 6}}}
    learning = {"steps": 150, "batch_size": 8, "optimizer": {"learning_rate": 0.01}}
    stages = {
        "likelihood": {"kind": "vlm_likelihood"} | LESSONS | adapter | learning,
        "selection": {"kind": "vlm_selection", "selection": {"least": {"screen": 0.5}, "width": 4, "fluency": 1}},
    }
    start = Checkpoint.load(save_vlm(HERE))
    start.models["screen"].verdict[-1].bias.data.fill_(5)  # Untrained, it would refuse questions at random.
    start.save("vlm")
    askwell.train(recipe("taught", "vlm", stages))
    save_as(Checkpoint.load("taught"), "natural-vlm")
    Path("taught.yaml").unlink()
    for folder in ("vlm", "taught"):
        shutil.rmtree(folder)


def save_and_stop(state, path, save=TrainingState.save):
    save(state, path)
    raise KeyboardInterrupt


def write_runs():
    """Each run is stopped, and `whole/` keeps the Questioner's weights of an unbroken one."""
    loop = {"steps": STEPS, "batch_size": 4, "log_every": 1, "save_every": STOPPED_AT, "keep": "last"}
    loop |= {"optimizer": {"learning_rate": 0.002, "decay": 0.5}}
    photographed = {"scenes": "scenes.json", "photos": "photos", "cache": "${output}/training/appearance.safetensors"}
    games = loop | {"train": "scenes.json", "photographed": photographed}
    game_rewards = {"rewards": {"goal": {}, "progressive": {}, "informativeness": {}}}
    judges = {"rewards": {name: {} for name in ("dynamic_discriminator", "static_discriminator", "fit_judge", "kl")}}
    selection = {"selection": {"kind": "vlm_selection", "selection": {"least": {"screen": 0.5}, "width": 3}}}
    runs = {
        "imitation": ("game-vision", {"learn": {"kind": "visual_imitation"} | games}),
        "self-play": ("game-vision", {"learn": {"kind": "visual_self_play"} | games | game_rewards}),
        "likelihood": ("natural-vlm", {"learn": {"kind": "vlm_likelihood"} | loop | LESSONS} | selection),
        "reinforce": ("natural-vlm", {"learn": {"kind": "vlm_reinforce"} | loop | LESSONS | judges}),
    }
    Path("whole").mkdir()
    for name, (init, stages) in runs.items():
        path = recipe(f"halfway-{name}", f"{init}-copy", stages)
        askwell.train(path, ["output=unbroken"])
        shutil.move("unbroken/model.safetensors", f"whole/{name}.safetensors")
        shutil.rmtree("unbroken")
        with patch.object(TrainingState, "save", save_and_stop), suppress(KeyboardInterrupt):
            askwell.train(path)


def write_studies():
    """P01 has finished, and 007 has taken a response back, so that an item is open."""
    for line in [
        "guessing ../ours.jsonl ../planner.jsonl -o guessing --games 3",
        "rating ../predictions.jsonl -o rating --photos ../photos --people ../natural.csv --images 2",
    ]:
        program.run(f"study {line}")
    waiting = {}
    for folder in ("guessing", "rating"):
        responses = Responses(Study.load(folder))
        for code, count in {"P01": 9, "007": 2}.items():
            with responses.participant(code) as person:
                while len(person.answered()) < count and (item := person.show_next()) is not None:
                    person.respond(item, (person.number + item) % 2 + (folder == "rating"))
        with responses.participant("007") as person:
            person.take_back(person.answered()[-1])
            waiting[folder] = {"answered": person.answered(), "next": person.show_next()}
    return waiting


@torch.no_grad()
def model_outputs():
    models, texts = Checkpoint.load("natural-vlm-copy").models, list(ASKED.values())
    verdicts = {role: models[role].judge(texts).tolist() for role in models if role.endswith("discriminator")}
    return verdicts | {"logits": models["questioner"](torch.tensor([[2, 3, 18, 5, 3]])).logits[0, -1].tolist()}


if __name__ == "__main__":
    (stored := Path(__file__).parent / "stored/pretrained").mkdir()
    with chdir(stored):
        write_inputs()
        write_game_vision()
        write_natural_vlm()
        write_runs()
        expected = {"waiting": write_studies(), "models": model_outputs()}
        expected |= {part.__name__: part() for part in program.PARTS}
        Path("expected.json").write_text(json.dumps(expected) + "\n")
        for lock in Path().rglob("*.lock"):
            lock.unlink()
