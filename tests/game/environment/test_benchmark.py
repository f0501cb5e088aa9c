"""`askwell benchmark`, with scripted chat models whose figures follow from the scene."""

import json
import re

import pytest

from askwell.cli.benchmark import benchmark
from askwell.core.errors import ChatError
from askwell.metrics.results import read_result
from tests.chat_server import chat_server
from tests.tiny_checkpoints import save_game

pytestmark = pytest.mark.slow

LABELS, CALLS = ["dog", "cat", "car", "cup"], []
HERE = "tests.game.environment.test_benchmark"


def one_by_one(messages):
    """Asks about each label in turn, and guesses at the first yes. For the planner, it offers all four questions."""
    CALLS.append(messages)
    if "JSON" in messages[0]["content"]:
        return json.dumps({"yes_no": [{"question": f"is it a {x}?", "yes": {n: 1}} for n, x in enumerate(LABELS, 1)]})
    asked = len(messages) // 2
    return f"guess {asked}" if messages[-1]["content"].startswith("yes") else f"Is it a {LABELS[asked]}?"


def mumbling(messages):
    return "Hm."


def by_number(messages):
    return "Is it one of 1 or 2?"


@pytest.fixture
def run(tmp_path):
    def play(labels=LABELS, **options):
        boxes = [{"id": n, "image_id": 1, "category_id": n, "bbox": [20 * n, 9, 9, 9]} for n in range(4)]
        scenes = {"images": [{"id": 1, "file_name": "1.jpg", "width": 99, "height": 99}], "annotations": boxes}
        scenes["categories"] = [{"id": n, "name": name} for n, name in enumerate(labels)]
        (tmp_path / "scenes.json").write_text(json.dumps(scenes))
        CALLS.clear()
        settings = {"scenes": tmp_path / "scenes.json", "games": 8, "image": False, "model": ["none"]} | options
        benchmark(**settings, output=tmp_path / "result.json")
        return {
            name.removeprefix(f"{HERE}:"): x for name, x in read_result(tmp_path / "result.json")["metrics"].items()
        }

    return play


def test_a_model_is_measured_alone_and_with_the_planner_beside_chance_and_a_checkpoint(run, tmp_path, capsys):
    rows = run(writer=f"{HERE}:one_by_one", model=[checkpoint := save_game(tmp_path)])
    assert list(rows) == ["chance", checkpoint, "one_by_one, alone", "one_by_one, with the planner"]
    games = [json.loads(line) for line in (tmp_path / "result.games.jsonl").read_text().split("\n")[1:]]
    targets = [game["target"] for game in games if game["player"].endswith("alone")]
    alone, planned = rows["one_by_one, alone"], rows["one_by_one, with the planner"]
    assert (rows["chance"]["success"], alone["success"], planned["success"]) == (0.25, 1, 1)
    assert (alone["questions"], alone["information"], alone["invalid_turns"]) == (sum(targets) / 8, 2, 0)
    assert re.search(r"chance +25\.0", capsys.readouterr().out)


def test_invalid_turns_are_counted_and_numbers_win_nothing(run):
    rows = run(writer=f"{HERE}:mumbling", max_questions=2)
    assert (rows["mumbling, alone"]["success"], rows["mumbling, alone"]["invalid_turns"]) == (0, 3)
    assert rows["mumbling, with the planner"]["invalid_turns"] == 2
    assert run(writer=f"{HERE}:by_number")["by_number, alone"]["information"] == 0


def test_a_second_run_plays_only_what_is_missing_or_has_changed(run, tmp_path):
    first, journal = run(writer=f"{HERE}:one_by_one"), tmp_path / "result.games.jsonl"
    assert run(writer=f"{HERE}:one_by_one") == first and not CALLS
    journal.write_bytes(journal.read_bytes()[:-9])
    assert run(writer=f"{HERE}:one_by_one") == first and 0 < len(CALLS) <= 5
    assert run(LABELS[::-1], writer=f"{HERE}:one_by_one")["one_by_one, alone"]["success"] == 0


def test_a_server_that_fails_ends_the_run_and_no_file_holds_its_key(run, tmp_path, monkeypatch):
    pytest.importorskip("openai")
    monkeypatch.setenv("OPENAI_API_KEY", "secret-of-the-user")
    with chat_server("guess 1", (401, {"error": "no"})) as (url, _), pytest.raises(ChatError, match="HTTP 401"):
        run(writer="tiny", base_url=url, at_once=1)
    kept = (tmp_path / "result.games.jsonl").read_text()
    assert kept.count('"won"') == 1 and "secret" not in kept and not (tmp_path / "result.json").exists()
