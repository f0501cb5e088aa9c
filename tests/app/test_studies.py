import csv
import json
from collections import Counter
from dataclasses import replace

import pytest
from PIL import Image

from askwell.app.studies.design import create_guessing_study, create_rating_study
from askwell.app.studies.report import export_responses, summarise
from askwell.app.studies.responses import Responses
from askwell.app.studies.study import Study
from askwell.cli import study as commands
from askwell.cli.naming import named_paths
from askwell.core.errors import InputError
from askwell.core.records import Turn
from askwell.data.predictions import write_predictions
from askwell.game.evaluation.transcripts import Transcript, write_transcripts
from tests.tiny import random_scenes


@pytest.fixture
def transcripts(tmp_path):
    """Two systems on five scenes, with object 1 as the target. The second missed the target of scene 5."""
    paths = {}
    for system in ("a", "b"):
        turns = (Turn(f"is it {system}?", "yes"),)
        games = [
            Transcript(system, s.image_id, s, "t", (1,), turns, [[0.5, 0.5]] * 2) for s in random_scenes(5, most=2)
        ]
        if system == "b":
            games[-1] = replace(games[-1], correct=())
        write_transcripts(games, paths.setdefault(system, tmp_path / f"{system}.jsonl"))
    return paths


@pytest.fixture
def guessing(tmp_path, transcripts):
    return create_guessing_study(tmp_path / "guessing", transcripts)


@pytest.fixture
def rating(tmp_path):
    (tmp_path / "photos").mkdir()
    for image_id in "12":
        Image.new("RGB", (8, 8)).save(tmp_path / "photos" / f"{image_id}.png")
    write_predictions({"1": "Isn't it old?", "2": "=1+1", "3": "No photo?"}, tmp_path / "a.jsonl")
    write_predictions({"1": "is n't it old ?", "2": "Why?", "3": "No photo?"}, tmp_path / "b.jsonl")
    systems = {"a": tmp_path / "a.jsonl", "@b": tmp_path / "b.jsonl"}
    return create_rating_study(tmp_path / "rating", systems, tmp_path / "photos")


def respond(study, values):
    """`values` lists, for each item, what one participant after another said."""
    responses = Responses(study.folder)
    for item, given in values.items():
        for participant, value in enumerate(given):
            responses.record(responses.join(f"+p{participant}"), item, value)
    return responses.all()


def test_a_guesser_sees_each_image_once_and_the_systems_equally_often(guessing):
    items = [guessing.items[position] for position in guessing.schedule(1)]
    assert sorted(item.image_id for item in items) == ["1", "2", "3", "4"]
    assert Counter(item.systems[0] for item in items) == {"a": 2, "b": 2}


def test_guessers_in_a_row_cover_every_dialogue_in_orders_of_their_own(guessing):
    assert sorted(guessing.schedule(1) + guessing.schedule(2)) == list(range(8))
    assert len({tuple(guessing.schedule(participant)) for participant in (1, 3, 5, 7)}) > 1


def test_a_game_is_won_by_a_majority_and_not_by_a_tie(guessing):
    of_a = [position for position, item in enumerate(guessing.items) if item.systems == ["a"]]
    responses = respond(guessing, dict(zip(of_a, [[1, 1, 0], [1, 0], [0, 0, 0], [1]], strict=True)))
    systems = summarise(guessing, responses)["systems"]
    assert (systems["a"]["won"], systems["a"]["success"], systems["a"]["responses"]) == (2, 0.5, 9)
    assert systems["a"]["agreement"] == pytest.approx(1 - (4 / 2 + 2 / 1) / (2 * 3 * 5 / 7))
    assert systems["b"]["success"] is None


def test_a_question_that_two_systems_wrote_is_rated_once_and_counts_for_both(rating, capsys):
    at = {item.question: position for position, item in enumerate(rating.items)}
    assert set(at) == {"isn't it old?", "=1+1?", "why?"}
    respond(rating, {at["isn't it old?"]: [3, 3], at["=1+1?"]: [1], at["why?"]: [2, 3]})
    commands.report(rating.folder, as_json=True)
    systems = json.loads(capsys.readouterr().out)["systems"]
    assert (systems["a"]["counts"], systems["a"]["mean"]) == ({"1": 1, "2": 0, "3": 2}, pytest.approx(7 / 3))
    commands.report(rating.folder)
    assert "@b 2 0 1 3 2.75 (2.50 to 3.00) 0.00" in " ".join(capsys.readouterr().out.split())


def test_exported_cells_cannot_run_as_formulas(rating, tmp_path):
    position = [item.question for item in rating.items].index
    export_responses(rating, respond(rating, {position("=1+1?"): [1], position("why?"): [2]}), tmp_path / "out.csv")
    rows = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["participant"], row["system"], row["question"], row["grade"]) for row in rows] == [
        ("'+p0", "a", "'=1+1?", "1"),
        ("'+p0", "'@b", "why?", "2"),
    ]


def test_a_participant_resumes_after_a_restart_and_cannot_respond_twice(guessing):
    before = Responses(guessing.folder)
    ada, other = before.join("Ada L"), before.join("other")
    before.record(ada, 3, 1)
    before.record(ada, 3, 0)
    after = Responses(guessing.folder)
    assert (after.join(" ada  l "), after.join("other"), after.join("third")) == (ada, other, other + 1)
    assert (after.answered(ada), after.answered(other)) == ({3}, set())
    assert [response.value for response in after.all()] == [1]
    assert Study.load(guessing.folder).schedule(ada) == guessing.schedule(ada)


def test_a_new_study_never_replaces_a_folder(guessing, transcripts):
    with pytest.raises(InputError, match="already exists"):
        create_guessing_study(guessing.folder, transcripts)


def test_systems_are_named_by_their_files_unless_that_is_ambiguous():
    assert list(named_paths(["runs/a.jsonl.gz", "ours=b.jsonl", "x/log.jsonl", "y/log.jsonl"])) == [
        "a",
        "ours",
        "x/log.jsonl",
        "y/log.jsonl",
    ]
