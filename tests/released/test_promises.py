"""Programs written against a release keep working, and what users stored with it opens whole."""

import json
import shutil
from pathlib import Path

import pytest

import askwell
from tests.released import program, rewards
from tests.training.recipes import log_of, weights_in

pytestmark = pytest.mark.slow

STORED = Path(__file__).with_name("stored")
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
CORRECTED = {"readable": "has_reading"}
"""A figure that was wrong, and the key that has its old value. `readable` used to pass gibberish."""


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored", ignore=shutil.ignore_patterns("pretrained")))


def assert_keeps(found, expected, place=""):
    """A dict may gain keys. All else is as it was."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_keeps(found[CORRECTED.get(key, key)], value, f"{place}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), place
        for index, value in enumerate(expected):
            assert_keeps(found[index], value, f"{place}[{index}]")
    else:
        assert found == (pytest.approx(expected, abs=1e-3) if isinstance(expected, float) else expected), place


@pytest.mark.parametrize("part", program.PARTS, ids=lambda part: part.__name__)
def test_the_program_gets_the_same_results(part):
    assert_keeps(part(), EXPECTED[part.__name__])


@pytest.mark.parametrize("name, steps_left", [("halfway-game", 4), ("halfway-natural", 2)])
def test_a_run_stopped_halfway_ends_with_the_weights_of_a_whole_one(name, steps_left):
    rewards.CALLS.clear()
    askwell.train(f"{name}.yaml")
    assert len(rewards.CALLS) == steps_left
    assert [line["step"] for line in log_of(Path(name), "rl") if "loss" in line] == [1, 2, 3, 4, 5, 6]
    assert_keeps(
        {key: float(x.double().abs().sum()) for key, x in weights_in(Path(name)).items()}, EXPECTED["runs"][name]
    )


def test_the_recipe_of_a_finished_run_still_trains_the_same_player():
    askwell.train("player.yaml", ["output=again"])
    stored, again = weights_in(Path("player")), weights_in(Path("again"))
    assert max(float((again[key] - weight).abs().mean()) for key, weight in stored.items()) < 1e-3


@pytest.mark.parametrize(
    "line",
    [
        "plot rounds result.json -o out.svg",
        "plot game ours.jsonl --photos photos -o out.svg",
        "plot training halfway-game/training/rl -o out.svg",
        "study guessing ours.jsonl planner.jsonl -o out.svg",
    ],
)
def test_results_transcripts_and_logs_still_open(line):
    program.run(line)
    assert Path("out.svg").exists()
