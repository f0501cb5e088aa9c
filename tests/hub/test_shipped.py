"""The checkpoints that the package carries."""

import re
import runpy
from pathlib import Path

import pytest
from transformers import pipeline

import askwell
from askwell.cli.demo import SCENE
from askwell.models.checkpoint import SHIPPED

pytestmark = pytest.mark.slow

CARDS = Path(__file__).parents[2] / "model_cards"


def test_together_they_stay_under_60_megabytes():
    files = [path for name in SHIPPED for path in Path(askwell.checkpoint(name)).rglob("*") if path.is_file()]
    assert 0 < sum(path.stat().st_size for path in files) < 60e6


@pytest.mark.parametrize("name", SHIPPED)
def test_the_card_is_that_of_the_weights_and_the_result_files(name):
    rendered = runpy.run_path(str(CARDS / "render.py"))["shipped_card"](name)
    assert rendered.data.eval_results
    for path in (CARDS / f"{name}.md", Path(askwell.checkpoint(name), "README.md")):
        assert path.read_text(encoding="utf-8") == str(rendered), "run `python model_cards/render.py`"


@pytest.mark.parametrize("name", SHIPPED)
def test_the_cards_example_runs(name):
    [example] = re.findall(r"```python\n(.*?)```", (CARDS / f"{name}.md").read_text(encoding="utf-8"), re.DOTALL)
    exec(example.replace('"photo.jpg"', "boxes"), {"boxes": SCENE})  # A photo would download the vision models.


def test_the_default_player_finds_nearly_every_object_of_the_demos_scene():
    game, missed = pipeline("guess-what"), []
    for target in range(len(SCENE["objects"])):
        history = []
        while question := (move := game(SCENE, history=history))["question"]:
            history.append({"question": question, "answer": game.answer(SCENE, question, target)})
        if move["guess"] != target:
            missed.append((target, history))
    assert len(missed) <= 1
