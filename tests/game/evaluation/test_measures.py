import json

import numpy as np
import pytest

from askwell.core.errors import InputError
from askwell.core.records import Box, Scene, SceneObject, Turn
from askwell.game.evaluation.measures import calibration_error, is_readable, measure_drift, measure_games
from askwell.game.evaluation.recorded import measure_answers
from askwell.game.evaluation.transcripts import Transcript, read_transcripts, write_transcripts
from askwell.game.scripted.answerer import ScriptedAnswerer

SCENE = Scene(100, 80, (SceneObject("dog", Box(0, 0, 9, 9), "a"), SceneObject("cat", Box(50, 5, 9, 9), "b")), "7")


def game(questions, beliefs_in_target, informative):
    """A game about the second of two objects."""
    turns = tuple(Turn(question, "no") for question in questions)
    beliefs = [[1 - belief, belief] for belief in (0.5, *beliefs_in_target)]
    return Transcript("player", "1", SCENE, "b", (1,), turns, beliefs, informative)


GAMES = [
    game(["is it a dog?", "is it red?"], [0.25, 0.75], (True, False)),  # won at the second question, rising
    game(["is it a dog?"] * 3, [0.875, 0.625, 0.75], (True, True, True)),  # won throughout, not rising
    game(["dog the is?"], [0.125], (False,)),  # lost, with a confidence of 0.875
    Transcript("player", "2", Scene(100, 80), "b", (), (), [[]]),  # nothing detected
]


def test_the_figures_of_four_games():
    metrics = measure_games(GAMES, max_questions=3)
    assert metrics["success"] == 2 / 4
    assert metrics["success_by_round"] == [1 / 4, 2 / 4, 2 / 4]
    assert metrics["mean_questions"] == 6 / 4
    assert metrics["repeated"] == 1 / 4
    assert metrics["rising"] == 1 / 2
    assert metrics["informative"] == 4 / 5
    assert metrics["target_found"] == 3 / 4
    assert metrics["ece"] == pytest.approx((2 * 0.25 + 0.875) / 3)


def test_shares_among_no_won_games_are_none():
    metrics = measure_games(GAMES[3:], max_questions=1)
    assert (metrics["rising"], metrics["informative"], metrics["ece"]) == (None, None, None)


def test_errors_within_a_calibration_bin_cancel_and_certainty_is_in_the_last_bin():
    assert calibration_error([0.5, 0.5, 0.92, 1.0], [True, False, True, False]) == pytest.approx(0.92 / 4)


def test_drift():
    assert measure_drift(GAMES, ScriptedAnswerer(), {("is", "it", "red")}) == {
        "has_reading": 5 / 6,
        "readable": 5 / 6,
        "settleable": 4 / 6,
        "distinct_questions": 3,
        "in_reference": 1 / 6,
    }


def test_balanced_accuracy_weighs_yes_and_no_alike():
    recorded, predicted = np.array([0, 0, 1, 1, 1, 1, 1, 2]), np.array([0, 1, 1, 1, 1, 1, 0, 1])
    metrics = measure_answers(3 * recorded + predicted)
    assert (metrics["accuracy"], metrics["always_no"]) == (5 / 8, 5 / 8)
    assert metrics["balanced_accuracy"] == pytest.approx((1 / 2 + 4 / 5) / 2)
    assert metrics["confusion"]["n/a"] == {"yes": 0, "no": 1, "n/a": 0}


@pytest.mark.parametrize("name", ["games.jsonl", "games.jsonl.gz"])
def test_transcripts_come_back_as_written(tmp_path, name):
    write_transcripts(GAMES, tmp_path / name)
    assert read_transcripts(tmp_path / name) == GAMES


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"beliefs": [[0.5, 0.5]]}, "beliefs"),
        ({"correct": [2]}, "correct"),
        ({"format_version": 9}, "format_version 9"),
    ],
)
def test_a_damaged_transcript_is_refused_by_line(tmp_path, change, cause):
    path = tmp_path / "games.jsonl"
    write_transcripts(GAMES[:1], path)
    path.write_text(path.read_text() + json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=f"line 2: {cause}"):
        read_transcripts(path)


@pytest.mark.parametrize(
    "question",
    [
        "is it blorp zzz?",
        "is it a on dog?",
        "is it left person side in?",
        "is it the in of front?",
        "is it wearing table red holding?",
        "is it the left of in the picture?",
        "person left a on top?",
        "is it a of half?",
    ],
)
def test_gibberish_is_not_readable(question):
    assert not is_readable(question, ScriptedAnswerer())


@pytest.mark.parametrize(
    "question",
    ["Is it a dog?", "is it the second stapler from the left?", "is he wearing a red shirt?", "is it made of wood?"],
)
def test_peoples_wording_is_readable_with_any_category(question):
    assert is_readable(question, ScriptedAnswerer({"stapler": ""}))
