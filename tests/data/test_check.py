import json

import pytest

from askwell.cli.data import check
from askwell.data import InputError


@pytest.fixture
def summary_of(capsys):
    def summary_of(path):
        check(path, as_json=True)
        return json.loads(capsys.readouterr().out)

    return summary_of


def test_formats_are_told_by_content(summary_of, write, photo, official_game, instances):
    photo("yolo/images/a.png")
    write("yolo/labels/a.txt", "0 0.5 0.5 0.2 0.2")
    files = {
        "guesswhat": (write("a.json", [{"settings": {"questions": 5}} | official_game] * 3), 3),
        "coco": (write("b.json.gz", {"info": {"about": 'has "qas": none'}} | instances), 1),
        "vqa": (write("c.json", {"questions": [{"image_id": n, "question": "Why?"} for n in (1, 2, 1)]}), 2),
        "question-table": (write("d.txt", "[draft]\nphoto\tquestion\na\tWhy?\n"), 1),
        "question-list": (write("e.txt", "is it red?\n\nis it big?\n"), 2),
        "yolo": (write("yolo/data.yaml", "names: [dog]").parent, 1),
        "photos": (photo("f.PNG"), 1),
    }
    for name, (path, records) in files.items():
        summary = summary_of(path)
        assert (summary["format"], summary["records"]) == (name, records)


def test_games_are_counted_and_skips_are_explained(summary_of, write, official_game, capsys):
    path = write("games.jsonl", [official_game, official_game | {"object_id": 0}, official_game])
    summary = summary_of(path)
    assert [summary[key] for key in ("records", "images", "objects", "categories", "questions")] == [2, 1, 4, 2, 4]
    assert summary["answers"] == {"n/a": 2, "no": 2}
    assert summary["skipped"] == {"game whose target isn't among its objects": {"count": 1, "places": ["line 2"]}}
    check(path)
    assert capsys.readouterr().out.endswith("skipped 1: game whose target isn't among its objects (line 2)\n")


def test_a_tables_columns_are_shown(summary_of, write):
    summary = summary_of(write("questions.csv", "ID,Photo,Question\n1,a.jpg,Why?\n"))
    assert summary["columns"] == {"image": ["Photo"], "questions": ["Question"], "unused": ["ID"]}


def test_one_bad_photo_is_reported_and_the_rest_go_on(summary_of, write, photo):
    write("photos/a.jpg", "not a photo")
    summary = summary_of(photo("photos/b.jpg").parent)
    assert summary["records"] == 1
    assert "a.jpg" in summary["skipped"]["photo that can't be read"]["places"][0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "is empty"),
        ('[{"a": 1}]', "this JSON is not"),
        ('// x\n{"images": []}', "line 1, column 1: not valid JSON"),
    ],
)
def test_an_unknown_file_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        check(write("unknown.json", content))
