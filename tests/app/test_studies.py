import csv
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import ANY

import openpyxl
import pytest
from PIL import Image

from askwell.app.studies.design import create_guessing_study, create_rating_study
from askwell.app.studies.export import export_responses
from askwell.app.studies.report import summarise
from askwell.app.studies.responses import Responses
from askwell.app.studies.screens import Action, StudyScreens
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


def respond(study, values, prefix="+p"):
    """`values` lists, for each item, what one participant after another said."""
    responses = Responses(study)
    for item, given in values.items():
        for participant, value in enumerate(given):
            with responses.participant(f"{prefix}{participant}") as person:
                person.respond(item, value)
    return responses.all()


def take_part(study, code, screens=None):
    """The items that `code` responds to before they stop, with the next one on screen."""
    items = []
    with Responses(study).participant(code) as person:
        while (item := person.show_next()) is not None and len(items) != screens:
            person.respond(item, 1)
            items.append(item)
    return items


def test_a_guesser_sees_each_image_once_and_the_systems_equally_often(guessing):
    items = [guessing.items[position] for position in take_part(guessing, "first")]
    assert sorted(item.image_id for item in items) == ["1", "2", "3", "4"]
    assert Counter(item.systems[0] for item in items) == {"a": 2, "b": 2}


def test_guessers_in_a_row_cover_every_dialogue_in_orders_of_their_own(guessing):
    seen = [take_part(guessing, f"p{number}") for number in range(8)]
    assert sorted(seen[0] + seen[1]) == list(range(8))
    assert len({tuple(items) for items in seen[::2]}) > 1


@pytest.mark.parametrize("idle", [1, 2, 3])
def test_codes_that_never_respond_take_no_place(guessing, idle):
    first = take_part(guessing, "first")
    for number in range(idle):
        take_part(guessing, f"idle {number}", screens=0)
    assert sorted(first + take_part(guessing, "second")) == list(range(8))


def test_the_next_guesser_fills_in_for_one_who_stopped(guessing):
    seen = take_part(guessing, "stopped", screens=2) + take_part(guessing, "second") + take_part(guessing, "third")
    assert (set(seen), len(seen)) == (set(range(8)), 10)


def test_guessers_at_the_same_time_get_different_dialogues_and_keep_them(tmp_path, transcripts):
    responses = Responses(create_guessing_study(tmp_path / "one", transcripts, size=1))

    def shown(code):
        with responses.participant(code) as person:
            return person.show_next()

    first = shown("first")
    with responses.participant("idle"):
        pass
    assert shown("third") != first
    respond(responses.study, {first: [1]})
    assert shown("first") == first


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


def test_every_box_that_counts_for_the_model_counts_for_people(tmp_path):
    (scene,) = random_scenes(1, most=2)
    write_transcripts([Transcript("a", "1", scene, "t", (1, 0), (), [[0.9, 0.1]])], tmp_path / "a.jsonl")
    study = create_guessing_study(tmp_path / "pixels", {"a": tmp_path / "a.jsonl"})
    assert summarise(study, respond(study, {0: [0]}))["systems"]["a"]["won"] == 1


def test_the_report_shows_votes_ties_and_what_nobody_covered(guessing, capsys):
    respond(guessing, {0: [1, 0], 1: [1, 1], 2: [0]})
    commands.report(guessing.folder, as_json=True)
    summary = json.loads(capsys.readouterr().out)
    assert [item["outcome"] for item in summary["votes"]] == ["tie", "won", "lost", *["uncovered"] * 5]
    a, b = summary["systems"].values()
    assert (a["items"], a["ties"], a["uncovered"], a["common"]["items"], b["uncovered"]) == (2, 1, 2, 1, 3)
    commands.report(guessing.folder)
    printed, (first, _, second) = " ".join(capsys.readouterr().out.split()), guessing.items[:3]
    assert f"{first.image_id} 1/2 tie 2/2 won {second.image_id} 0/1 lost uncovered" in printed
    assert "judged on different images" in printed


def test_a_workbook_keeps_codes_and_formulas_as_text(rating, tmp_path):
    position = [item.question for item in rating.items].index("=1+1?")
    for prefix in ("00", "P0", "=A"):
        respond(rating, {position: [3]}, prefix)
    commands.report(rating.folder, export=tmp_path / "r.XLSX")
    _, *rows = openpyxl.load_workbook(tmp_path / "r.XLSX").active.iter_rows()
    assert [(row[0].value, row[4].value, row[5].value) for row in rows] == [
        (code, "=1+1?", 3) for code in ("000", "P00", "=A0")
    ]
    assert {cell.data_type for row in rows for cell in row[:5]} == {"s"}
    with pytest.warns(UserWarning, match="'000' as a number"):
        commands.report(rating.folder, export=tmp_path / "r.csv")


def test_an_export_is_in_the_format_of_its_name_or_is_refused(rating, tmp_path):
    respond(rating, {[item.question for item in rating.items].index("why?"): [2]})
    commands.report(rating.folder, export=tmp_path / "out.json")
    [row] = json.loads((tmp_path / "out.json").read_bytes())
    assert row == {"participant": "+p0", "system": "@b", "image_id": "2", "question": "why?", "grade": 2, "time": ANY}
    for name in ("out.xls", "out.tsv", "out.csv.gz", "out"):
        with pytest.raises(InputError, match=r"\.xlsx or \.csv"):
            commands.report(rating.folder, export=tmp_path / name)


@pytest.mark.parametrize("empty", ["", " ? ", "..."])
def test_an_empty_prediction_is_counted_but_shown_to_nobody(rating, tmp_path, capsys, empty):
    write_predictions({"1": empty, "2": "Who?"}, tmp_path / "a.jsonl")
    study = create_rating_study(
        tmp_path / "new", {name: tmp_path / f"{name}.jsonl" for name in "ab"}, tmp_path / "photos"
    )
    assert sorted(study.items[item].question for item in take_part(study, "P01")) == ["isn't it old?", "who?", "why?"]
    summary = summarise(study, Responses(study).all())
    figures = [(own["items"], own["empty"], own["uncovered"]) for own in summary["systems"].values()]
    assert (figures, summary["finished"]) == ([(1, 1, 0), (2, 0, 0)], 1)
    commands.report(study.folder)
    assert "no mean includes: a 1." in capsys.readouterr().out


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:100])])
@pytest.mark.parametrize("kind", ["guessing", "rating"])
def test_missing_or_damaged_photos_are_named_before_anyone_joins(rating, transcripts, tmp_path, kind, damage):
    study = rating if kind == "rating" else create_guessing_study(tmp_path / "new", transcripts, tmp_path / "photos")
    for photo in (study.folder / "photos").iterdir():
        damage(photo)
    with pytest.raises(InputError, match=r"0\.jpg"):
        StudyScreens(Study.load(study.folder), "address")


@pytest.mark.parametrize("loss", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_database_is_never_replaced_unasked(guessing, loss):
    take_part(guessing, "first")
    loss(Responses(guessing).path)
    for use in (lambda: take_part(guessing, "second"), lambda: commands.report(guessing.folder)):
        with pytest.raises(InputError, match=r"put it back, or delete served\.txt"):
            use()
    (guessing.folder / "served.txt").unlink()
    assert len(take_part(guessing, "first")) == 4


def test_a_tab_left_open_cannot_take_back_a_response_of_someone_who_has_finished(guessing):
    screens = StudyScreens(guessing, "address")
    screen = screens.after(Action("join", "P01"))
    while screen.item:
        screen = screens.after(Action("respond", "P01", token := screen.item["token"], 1))
    assert screens.after(Action("take_back", "P01", token)).finished
    assert len(Responses(guessing).all()) == 4


@pytest.mark.parametrize(
    "first, again",
    [
        ("Ada L", " ada  l "),
        ("Jos\u00e9", "Jose\u0301"),
        ("O'Brien", "O\u2019Brien"),
        ("O\u00b4Brien", "o`brien"),
        ("P01", "P 01"),
        ("P-01", "p_\u0660\u0661\uffff"),
        ("Anne\u2013Marie 1-2", "annemarie 1 2"),
        ("P01", "\u200e\uff50\uff10\uff11"),
        ("\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\u0639\u0644\u06cc\u0631\u0636\u0627"),
    ],
)
def test_spellings_of_a_code_are_one_participant_who_keeps_the_first(guessing, first, again):
    before, after = take_part(guessing, first, screens=1), take_part(Study.load(guessing.folder), again)
    assert len(before + after) == 4
    assert {response.participant for response in Responses(guessing).all()} == {first}


@pytest.mark.parametrize("first, other", [("1-11", "11-1"), ("P1 2", "P12"), ("P1", "P01"), ("Rene", "Ren\u00e9")])
def test_codes_that_differ_in_more_than_spelling_are_two_participants(guessing, first, other):
    assert [len(take_part(guessing, code)) for code in (first, other)] == [4, 4]


@pytest.mark.parametrize("code", ["", "\uffff", " \u200c ", "x" * 61, "a\x00b", "\ud800"])
def test_an_unusable_code_is_refused(guessing, code):
    with pytest.raises(InputError, match="name or code"):
        take_part(guessing, code)


def test_responses_belong_to_their_study(guessing, transcripts, tmp_path):
    take_part(guessing, "first")
    other = create_guessing_study(tmp_path / "other", transcripts)
    shutil.copy(guessing.folder / "responses.sqlite", other.folder)
    with pytest.raises(InputError, match="responses to another study"):
        commands.report(other.folder)


@pytest.fixture
def released(tmp_path):
    """Folders of version 1, in which `P01` and `007` gave four responses and `p03` two."""
    stored = Path(__file__).parents[1] / "released" / "stored"
    return {kind: Study.load(shutil.copytree(stored / kind, tmp_path / kind)) for kind in ("guessing", "rating")}


@pytest.mark.parametrize("kind", ["guessing", "rating"])
def test_a_released_study_is_read_unchanged_and_upgraded_whole(released, kind):
    study, responses = released[kind], Responses(released[kind])
    stored, before = responses.path.read_bytes(), responses.all()
    assert (len(before), responses.path.read_bytes()) == (10, stored)
    take_part(study, "newcomer")
    assert (take_part(study, "P01"), len(take_part(study, "P03"))) == ([], 2)
    assert responses.all()[:10] == before
    resumed = [study.items[item] for code, item, *_ in responses.all() if code == "p03"]
    assert len({(item.subject, item.question) for item in resumed}) == 4
    with responses.writing() as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)


def test_two_spellings_in_a_released_study_stay_two_participants(released):
    responses, names = Responses(released["guessing"]), ["jos\u00e9", "jose\u0301"]
    with closing(sqlite3.connect(responses.path)) as database, database:
        database.executemany("UPDATE participants SET name = ? WHERE number = ?", zip(names, (1, 3), strict=True))
    assert [len(take_part(responses.study, name.title())) for name in names] == [0, 2]


@pytest.mark.parametrize("names", [("P01", "P 01"), ("O'Brien", "O\u2019Brien"), ("Al", "Al\uffff")])
def test_spellings_that_version_2_told_apart_stay_two_participants(tmp_path, names):
    stored = Path(__file__).parents[1] / "released/stored/pretrained/rating"
    responses = Responses(study := Study.load(shutil.copytree(stored, tmp_path / "rating")))
    with closing(sqlite3.connect(responses.path)) as database, database:
        numbers = [number for (number,) in database.execute("SELECT DISTINCT participant FROM responses")][:2]
        database.executemany("UPDATE participants SET name = ? WHERE number = ?", zip(names, numbers, strict=True))
    before = responses.all()
    for name, number in zip(names, numbers, strict=True):
        with responses.participant(name.lower()) as person:
            assert (person.number, person.code) == (number, name)
    with pytest.raises(InputError, match="exactly as you did"):
        take_part(study, f"{names[0][0]}-{names[0][1:]}")
    assert responses.all() == before
    export_responses(study, before, tmp_path / "out.xlsx")
    exported = {row[0].value for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows()}
    assert {name.replace("\uffff", "\\uffff") for name in names} <= exported


def test_a_released_study_with_anothers_responses_is_named(released):
    shutil.copy(released["guessing"].folder / "responses.sqlite", released["rating"].folder)
    with pytest.raises(InputError, match="responses to another study"):
        commands.report(released["rating"].folder)


def test_a_study_from_a_later_version_is_refused(guessing):
    path = guessing.folder / "study.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 4}))
    with pytest.raises(InputError, match=r"4 is newer than this askwell reads \(3\)"):
        Study.load(guessing.folder)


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
