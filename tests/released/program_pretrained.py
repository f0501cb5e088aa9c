"""A user's program, written against commit 4de148c's manual. It runs in a copy of `stored/pretrained/`.

Never edit it to pass a test. It records only what must last: the planner, hints and follow-ups are free to improve.
"""

import json
from pathlib import Path

from transformers import pipeline
from typer.testing import CliRunner

import askwell
from askwell.cli import command
from askwell.data import Scene, Turn, load_photo, read_scenes
from askwell.game import ScriptedAnswerer, load_player
from askwell.serving import EndpointHandler
from askwell.vision import Finder, ObjectEmbedder, TextEmbedder, with_appearance

SIGLIP = {"id": "siglip", "revision": None}
TURNS = [("is it an animal?", "yes"), ("is it red?", "n/a"), ("is it a cat?", "no"), ("is it on the left?", "no")]
HISTORY = [{"question": question, "answer": answer} for question, answer in TURNS]


def scene_of(*labels):
    """A row of objects."""
    boxes = [{"xmin": 20 + 160 * n, "ymin": 150, "xmax": 140 + 160 * n, "ymax": 330} for n in range(len(labels))]
    objects = [{"label": label, "box": box} for label, box in zip(labels, boxes, strict=True)]
    return {"width": 160 * len(labels), "height": 480, "objects": objects}


ROW = scene_of("dog", "mug", "cat", "dog")


def run(line):
    """What a command prints."""
    result = CliRunner().invoke(command, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def annotated_scenes():
    return [Scene.from_row(row) for row in read_scenes("scenes.json")]


def saved_game_vision(model="game-vision-copy"):
    game, found = pipeline("guess-what", model=model, device="cpu"), {}
    for name, scene in {"boxes": ROW, "stored scene": json.loads(Path("scene.json").read_bytes())}.items():
        found[name] = {
            "beliefs": [game(scene, history=HISTORY[:turns])["belief"] for turns in range(len(HISTORY) + 1)],
            "answers": [[game.answer(scene, question, target=n) for n in range(4)] for question, _ in TURNS],
        }
    return found | {"opening": game(ROW, num_candidates=0)["question"]}


def saved_natural_vlm(model="natural-vlm-copy"):
    ask = pipeline("visual-question-generation", model=model, device="cpu")
    inputs = [scene_of("dog"), scene_of("cat"), scene_of("mug"), "photos/1.png"]
    return [[result["question"] for result in results] for results in ask(inputs)]


def vision():
    photo = load_photo("photos/1.png")
    finder = Finder(askwell.FinderModel.from_pretrained("game-vision-copy", subfolder="finder"))
    [scene] = [scene for scene in annotated_scenes() if scene.image_id == "1"]
    seen = ObjectEmbedder.shared(**SIGLIP)(Scene(scene.width, scene.height, scene.objects, image=photo))
    return {
        "found": [[item.label, item.score, *item.box] for item in finder(photo, labels=["dog", "mug"]).objects],
        "objects": [item.appearance.tolist() for item in seen.objects],
        "texts": TextEmbedder.shared(**SIGLIP)(["a red mug"]).tolist(),
    }


def appearance_cache():
    scenes = with_appearance(annotated_scenes(), "photos", "appearance.safetensors", SIGLIP)
    return {scene.image_id: [item.appearance.tolist() for item in scene.objects] for scene in scenes}


def players():
    scenes = annotated_scenes()[:2]
    histories, questions = [(Turn("is it a dog?", "no"),), ()], ["is it a dog?", "is it on the left?"]
    player = load_player(askwell.checkpoint("game"))
    return {
        "questions": player.ask(scenes, histories),
        "answers": [list(x.answer(scenes, questions, [0, 1])) for x in (player, ScriptedAnswerer())],
        "beliefs": [[float(chance) for chance in belief] for belief in player.believe(scenes, histories)],
    }


def endpoints():
    move = EndpointHandler("game-vision-copy")({"inputs": ROW, "parameters": {"history": HISTORY}})
    [asked] = EndpointHandler("natural-vlm-copy")({"inputs": scene_of("dog"), "parameters": {"num_questions": 1}})
    return {"belief": move["belief"], "guess": move["guess"], "question": asked["question"]}


def studies():
    return [json.loads(run(f"study report {kind} --json")) for kind in ("guessing", "rating")]


PARTS = (saved_game_vision, saved_natural_vlm, vision, appearance_cache, players, endpoints, studies)
