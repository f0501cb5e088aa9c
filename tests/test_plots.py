import json

import pytest
from PIL import Image

from askwell.core.errors import InputError
from askwell.core.records import Box, Scene, SceneObject, Turn
from askwell.game.evaluation.transcripts import Transcript
from askwell.metrics.results import write_result
from askwell.plots.curves import success_by_round, training_curves
from askwell.plots.game import game_figure
from askwell.plots.saving import save_figure

SCENE = Scene(200, 100, (SceneObject("dog", Box(10, 20, 50, 50)), SceneObject("$\\cat$", Box(100, 20, 50, 50))))
GAME = Transcript("s", "0", SCENE, "", (1,), (Turn("is it $\\left$?", "no"),), [[0.5, 0.5], [0.2, 0.8]])


def test_each_result_is_a_line_of_percentages_by_round(tmp_path):
    write_result(tmp_path / "a.json", "game", {}, {"games": 10, "success_by_round": [0.3, 0.5]})
    (axes,) = success_by_round({"_mine": tmp_path / "a.json"}).axes
    assert axes.lines[0].get_xydata().tolist() == [[1, 30], [2, 50]]
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["_mine"]


@pytest.fixture
def stage(tmp_path):
    lines = [
        {"step": 10, "reward/goal": 0.1, "reward/progressive": -0.2, "entropy": 2},
        {"step": 10, "validation/success": 0.4},
        {"step": 20, "reward/goal": 0.3, "reward/progressive": 0.0, "entropy": 1},
    ]
    (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return tmp_path


def test_each_reward_has_a_panel(stage):
    panels = {axes.get_title(): axes.lines[0].get_xydata().tolist() for axes in training_curves({"run": stage}).axes}
    assert panels == {
        "reward/goal": [[10, 0.1], [20, 0.3]],
        "reward/progressive": [[10, -0.2], [20, 0]],
        "validation/success": [[10, 0.4]],
    }


def test_an_unknown_curve_lists_the_logged_ones(stage):
    with pytest.raises(InputError, match=r"fits gain.*entropy"):
        training_curves({"run": stage}, ["gain"])


def test_a_game_has_a_panel_with_the_belief_for_each_turn():
    start, first = game_figure(GAME).axes
    assert first.get_title("left") == "1. is it $\\left$?  No"
    assert [text.get_text() for text in start.texts] == ["dog 50%", "$\\cat$ 50%"]
    assert [text.get_text() for text in first.texts] == ["dog 20%", "$\\cat$ 80%"]
    assert first.patches[-1].get_xy() == (100, 20)


def test_a_figure_is_saved_even_if_its_text_looks_like_a_formula(tmp_path):
    save_figure(lambda: game_figure(GAME), tmp_path / "game.png")
    assert Image.open(tmp_path / "game.png").format == "PNG"


def test_an_unknown_file_type_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.png"):
        save_figure(lambda: game_figure(GAME), tmp_path / "game.doc")
