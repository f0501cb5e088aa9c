"""`askwell evaluate requests`: its file, its simulated person and its figures."""

import json
from dataclasses import replace
from random import Random

import pytest
from typer.testing import CliRunner

from askwell import InputError
from askwell.cli import command
from askwell.core.records import Box, Scene, SceneObject
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.english.reading import Reader
from askwell.game.requests.cases import RequestCase, read_cases
from askwell.game.requests.evaluation import first_guesses, game_figures, play_games
from askwell.game.requests.person import PLAIN_WORDINGS, SimulatedPerson, read_wordings
from tests.tiny_requests import write_requests
from tests.tiny_visual import save_visual

OBJECTS = (
    SceneObject("cup", Box(5, 40, 10, 10)),
    SceneObject("cup", Box(80, 40, 10, 10)),
    SceneObject("laptop", Box(16, 35, 25, 20)),
)
CASE = RequestCase(Scene(100, 100, OBJECTS), None, 0, "hand me the mug", "the one by the laptop", "red", clear=True)
SCENE = scene_to_dict(CASE.scene)


@pytest.fixture
def person(monkeypatch):
    monkeypatch.setattr("askwell.game.requests.person.UNSURE_RATE", 0)
    return SimulatedPerson(CASE, Reader({"cup": "kitchen", "laptop": "electronic"}), PLAIN_WORDINGS, Random(0))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is it a cup?", "yes"),
        ("is it a mug?", "yes"),
        ("is it a laptop?", "no"),
        ("is it red?", "yes"),
        ("is it the blue cup?", "no"),
        ("is it the cup on the right?", "no"),
        ("is it next to the laptop?", "yes"),
        ("is the person wearing red?", "no"),
        ("is it shiny?", "n/a"),
    ],
)
def test_the_person_answers_from_the_boxes_and_the_colour(person, question, answer):
    assert person.truth(question) == answer


def test_the_person_answers_each_kind_of_question(person):
    assert person.reply({"kind": "open"}) == CASE.more
    assert [person.reply({"kind": "point", "points_at": n, "scene": SCENE}) for n in (0, 1)] == ["yes", "no"]
    chosen = person.reply({"kind": "choice", "choices": ["the blue one", "the red one"]})
    assert "the red one" in chosen or chosen == "the second one"
    assert person.reply({"kind": "choice", "choices": ["the blue one", "the laptop"]}).startswith("n")


def test_a_found_box_is_right_from_an_overlap_of_a_half():
    boxes = [SceneObject("cup", Box(x, 80, 20, 20), score=0.5) for x in (16, 17)]  # IoU 14/26 and 13/27
    assert CASE.hits(Scene(200, 200, tuple(boxes))) == [True, False]


def test_the_figures_count_claims_questions_and_photos_without_objects(person):
    def game(scene, hint, history=()):
        """Asks once, and then claims the first box."""
        asking = {"question": None if history else "is it red?", "status": "asking" if not history else "found"}
        return asking | {"guess": 0, "belief": [0.8, 0.1, 0.1], "missing": 0.5, "scene": SCENE}

    cases, opening = [CASE, CASE, replace(CASE, target=1, clear=False), CASE], game(SCENE, "")
    openings = [opening, opening, opening, None]
    first, figures = first_guesses(cases, openings), game_figures(play_games(game, cases, openings, ["yes_no"]))
    assert (first["has_box"], first["any_request"], first["clear_request"]) == (0.75, 0.5, pytest.approx(2 / 3))
    assert (figures["rightly_found"], figures["wrongly_found"], figures["mean_questions"]) == (0.5, 0.25, 0.75)
    assert (figures["not_found_with_box"], figures["not_found_without_box"]) == (0, 1)


def test_wordings_leave_out_what_a_player_may_have_learned(tmp_path):
    rows = [("yep", "yes", "train"), ("sure", "yes", "valid"), ("nah", "no", "valid"), ("dunno", "n/a", "valid")]
    lines = [json.dumps(dict(zip(("text", "answer", "split"), row, strict=True))) for row in rows]
    (tmp_path / "replies.jsonl").write_text("\n".join(lines))
    assert read_wordings(tmp_path / "replies.jsonl") == {"yes": ["sure"], "no": ["nah"], "n/a": ["dunno"]}


@pytest.mark.parametrize(
    ("line", "message"),
    [({"image_id": 9, "object_id": 0}, "image 9 needs a scene"), ({"image_id": 0, "object_id": 99}, "no object 99")],
)
def test_a_request_without_its_object_is_refused(tmp_path, line, message):
    (write_requests(tmp_path) / "one.jsonl").write_text(json.dumps(line | {"request": "the dog"}))
    with pytest.raises(InputError, match=message):
        read_cases(tmp_path / "one.jsonl", tmp_path / "scenes/valid.json.gz", tmp_path / "photos")


@pytest.mark.slow
def test_the_command_writes_its_result_and_every_game(tmp_path):
    data = write_requests(tmp_path / "data")
    options = {"requests": data / "requests/requests.jsonl.gz", "scenes": data / "scenes/valid.json.gz"}
    options |= {"photos": data / "photos", "model": save_visual(tmp_path), "split": "valid", "limit": 2}
    options |= {"kinds": "yes_no", "output": tmp_path / "result.json", "transcripts": tmp_path / "games.jsonl"}
    result = CliRunner().invoke(command, ["evaluate", "requests", *(f"--{k}={v}" for k, v in options.items())])
    assert result.exit_code == 0, result.output
    metrics = json.loads((tmp_path / "result.json").read_text())["metrics"]
    assert metrics["requests"] == 2 and metrics["first_guess"]["given"]["has_box"] == 1
    assert [json.loads(line)["object_id"] for line in (tmp_path / "games.jsonl").open()] == ["20", "21"]
