import json

from typer.testing import CliRunner

from askwell.cli import command
from askwell.core.records import Box, Scene, SceneObject
from tests.training.recipes import write_scenes


def test_a_hint_is_scored_against_its_object(tmp_path):
    objects = (SceneObject("dog", Box(10, 10, 90, 90), id="1"), SceneObject("bicycle", Box(300, 10, 90, 90), id="2"))
    scenes = write_scenes(tmp_path / "scenes.json", [Scene(640, 480, objects, "7")])
    said = [("the dog", objects[0]), ("the bike", objects[1]), ("the dog", objects[1])]
    lines = (json.dumps({"image_id": 7, "text": text, "bbox": list(item.box)}) for text, item in said)
    (expressions := tmp_path / "said.jsonl").write_text("\n".join(lines))
    arguments = ["--model", "game", "--expressions", str(expressions), "--scenes", str(scenes), "--json"]
    result = CliRunner().invoke(command, ["evaluate", "grounding", *arguments], catch_exceptions=False)
    assert json.loads(result.stdout)["accuracy"] == 2 / 3
