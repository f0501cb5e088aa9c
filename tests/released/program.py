"""A user's program, written against commit 0a54b67. It runs in a copy of `stored/`. Never edit it to pass a test."""

import json
from pathlib import Path

import torch
from transformers import AutoModel, AutoProcessor, pipeline
from typer.testing import CliRunner

import askwell
from askwell.cli import command
from askwell.data import Scene as SceneRecord
from askwell.data import Turn, find_photos, join_scenes, load_photo, read_games, read_questions, read_scenes
from askwell.vision import Backbone, DetectionCache, Detector, FeatureCache


def run(line):
    """What a command prints."""
    result = CliRunner().invoke(command, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def whole_game(game, scene, target):
    moves, history = [game(scene)], []
    while question := moves[-1]["question"]:
        history.append({"question": question, "answer": game.answer(scene, question, target=target)})
        moves.append(game(moves[-1]["scene"], history=history))
    return {"history": history, "beliefs": [move["belief"] for move in moves], "guess": moves[-1]["guess"]}


def shipped_checkpoints():
    scenes, found = json.loads(Path("scene_dicts.json").read_bytes()), {}
    for name in ("game", "game-tags"):
        game = pipeline("guess-what", model=askwell.checkpoint(name), device="cpu")
        found[name] = [whole_game(game, scene, target=1) for scene in scenes]
    ask = pipeline("visual-question-generation", model=askwell.checkpoint("natural"), device="cpu")
    return found | {"natural": ask(scenes, num_questions=3)}


@torch.no_grad()
def own_checkpoint():
    model, processor = AutoModel.from_pretrained("player"), AutoProcessor.from_pretrained("player")
    scene = SceneRecord.from_row(read_scenes("scenes.json")[0])
    inputs = processor([scene], [[Turn("is it a dog?", "no")]])
    oracle = askwell.OracleModel.from_pretrained("player", subfolder="oracle")
    game = pipeline("guess-what", model="player", companions={"oracle": oracle}, max_questions=2, device="cpu")
    return {
        "logits": model(**inputs).logits[0, -1].tolist(),
        "question": processor.decode_questions(model.generate(**inputs)[:, inputs["input_ids"].shape[1] :]),
        "photo": whole_game(game, game("photos/1.png")["scene"], target=0),
    }


def readers_and_metrics():
    questions = join_scenes(read_questions("natural.csv"), read_scenes("scenes.json"))
    references = list(questions["questions"])
    scores = askwell.metrics.load("cider").compute(predictions=[row[0] for row in references], references=references)
    return {"rows": len(questions), "first game": read_games("games.jsonl")[0]["questions"], "cider": scores["cider"]}


def caches():
    features, detections = FeatureCache.load("features.safetensors"), DetectionCache.load("detections.json")
    photo = load_photo(find_photos("photos")["1"])
    updates = [
        json.loads(run("features photos -o features.safetensors --backbone backbone --json")),
        json.loads(run("detect photos -o detections.json --detector detector --threshold 0 --json")),
    ]
    return {
        "features": [features["1"].tolist(), Backbone("backbone")([photo])[0].tolist()],
        "boxes": [[item.label, *item.box, item.score] for item in detections["1"].objects],
        "labels": [item.label for item in Detector("detector", threshold=0)(photo).objects],
        "reused": [update["reused"] for update in updates],
    }


def evaluations():
    lines = [
        "game --model player --scenes scenes.json --decoder sampling --error-rate 0.1",
        "game --model game --scenes scenes.json --targets targets.json",
        "game --model player --scenes scenes.json --detections detections.json",
        "game --model scripted-planner --scenes scenes.json --error-rate 0.1",
        *(f"{model} --model player --games games.jsonl" for model in ("oracle", "guesser", "questioner")),
        "natural --data natural.csv --predictions predictions.jsonl",
        "natural --data natural.csv --model natural --annotations scenes.json --decoder greedy",
    ]
    return [json.loads(run(f"evaluate {line} --json")) for line in lines]


def studies():
    return [json.loads(run(f"study report {kind} --json")) for kind in ("guessing", "rating")]


PARTS = (shipped_checkpoints, own_checkpoint, readers_and_metrics, caches, evaluations, studies)
