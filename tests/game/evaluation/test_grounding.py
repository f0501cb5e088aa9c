import json

import pytest

from askwell.data import Box, InputError, Scene, SceneObject
from askwell.data.expressions import read_expressions
from askwell.game.evaluation.grounding import described_objects, evaluate_grounding
from tests.training.recipes import write_scenes

OBJECTS = (SceneObject("dog", Box(0, 0, 40, 40), "11"), SceneObject("cat", Box(50, 0, 40, 40), "12"))
LINES = [
    {"image_id": 1, "text": "the cat", "object_id": 12, "source": "a", "split": "test"},
    {"image_id": "1", "text": "the dog", "object_id": None, "bbox": [2, 2, 40, 40], "source": "a", "split": "test"},
    {"image_id": 1, "text": "not the dog", "object_id": 12, "source": "b", "split": "test"},
    {"image_id": 1, "text": "the lawn", "bbox": [0, 60, 100, 40], "split": "test"},
    {"image_id": 2, "text": "the cat", "object_id": 12, "split": "valid"},
]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "said.jsonl").write_text("".join(json.dumps(line) + "\n" for line in LINES))
    return tmp_path / "said.jsonl", write_scenes(tmp_path / "scenes.json", [Scene(100, 100, OBJECTS, "1")])


def literal(scene, hint=""):
    return {"scene": scene, "guess": int("cat" in hint)}


def test_objects_are_found_by_id_or_box_and_scored_by_source(files, caplog):
    cases = described_objects(read_expressions(files[0]), files[1])
    assert [case.target for case in cases] == [1, 0, 1]
    assert "skipped 2" in caplog.text
    figures = evaluate_grounding(literal, cases, None)
    assert (figures["accuracy"], figures["chance"]) == (2 / 3, 0.5)
    assert {name: each["accuracy"] for name, each in figures["by_source"].items()} == {"a": 1, "b": 0}


def test_a_split_and_sources_select_and_a_wrong_one_is_named(files):
    assert [line.text for line in read_expressions(files[0], "test", ["b"])] == ["not the dog"]
    with pytest.raises(InputError, match="a/test, b/test"):
        read_expressions(files[0], "tst")
    with pytest.raises(InputError, match="none of the 1 expressions"):
        described_objects(read_expressions(files[0], "valid"), files[1])
