"""Questions and predictions give the same result in every form that a table is saved in."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askwell.data import InputError, read_questions
from askwell.data.cells import texts_in
from askwell.data.check import check_data
from askwell.data.predictions import read_predictions

ASKED = {"7": ["Isn't it late, now?", 'Who said "caf\xe9"?'], "12": ["Why?"]}
LONG = pd.DataFrame([(int(image), text) for image in ASKED for text in ASKED[image]], columns=["image_id", "question"])
LISTS = pd.DataFrame({"Image ID": list(ASKED), "questions": list(ASKED.values())})
JOINED = LISTS.assign(questions=LISTS["questions"].map("---".join))
SAVERS = {
    "csv": lambda table, path: table.to_csv(path),
    "parquet": lambda table, path: table.to_parquet(path),
    "lines": lambda table, path: table.to_json(path, orient="records", lines=True),
    "lists by column": lambda table, path: path.write_text(json.dumps(table.to_dict("list"))),
} | {
    orient: lambda table, path, orient=orient: table.to_json(path, orient=orient, indent=1)
    for orient in ("records", "columns", "index", "split", "table")
}


def asked_in(path):
    return {row["image_id"]: row["questions"] for row in read_questions(path)}


@pytest.mark.parametrize("save", SAVERS.values(), ids=SAVERS)
def test_every_form_gives_the_same_questions_and_predictions(tmp_path, save):
    for table in (LONG, LISTS, JOINED):
        save(table, tmp_path / "table")
        assert asked_in(tmp_path / "table") == ASKED
    save(LONG[1:].rename(columns={"question": "prediction"}), tmp_path / "table")
    assert read_predictions(tmp_path / "table") == {image: texts[-1] for image, texts in ASKED.items()}


def test_coco_captions_and_results_are_read(write):
    results = [{"id": n, "image_id": image, "caption": text} for n, (image, text) in enumerate(LONG.to_numpy())]
    captions = write("captions.json", {"info": {}, "images": [{"id": 7}, {"id": 12}], "annotations": results})
    assert asked_in(captions) == ASKED
    assert "captions are read as questions" in check_data(captions)[1].lines()[0]
    assert read_predictions(write("results.json", json.dumps(results[2:]))) == {"12": "Why?"}


def test_json_by_image_and_a_single_line_are_read(write):
    assert asked_in(write("by_image.json", ASKED)) == ASKED
    assert asked_in(write("one.jsonl", [{"image_id": 7, "questions": ASKED["7"]}])) == {"7": ASKED["7"]}
    assert read_predictions(write("ours.json", {"7": [{"caption": ""}], "12": "A --- B?"})) == {
        "7": "",
        "12": "A --- B?",
    }


def test_a_hub_table_names_its_photos_by_their_path(tmp_path):
    photos = [{"bytes": b"\xff\xd8", "path": "dog.jpg"}]
    pd.DataFrame({"image": photos, "question": ["Why?"]}).to_parquet(tmp_path / "hub.parquet")
    assert asked_in(tmp_path / "hub.parquet") == {"dog.jpg": ["Why?"]}


def test_a_record_without_its_image_is_not_filed_under_its_own_id(write):
    lines = [{"id": 1, "question": "Who?"}, {"id": 2, "image_id": 7, "question": "Why?"}]
    assert asked_in(write("questions.jsonl", lines)) == {"7": ["Why?"]}
    with pytest.raises(InputError, match="line 1: image_id is missing"):
        read_predictions(write("predictions.jsonl", lines))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("ab ,'\"[]\\?\xe9\U0001f436", min_size=1, max_size=60), max_size=4))
def test_a_printed_list_gives_back_its_texts(texts):
    for printed in (
        str(texts),
        str(tuple(texts)),
        json.dumps(texts),
        str(np.array(texts)),
        repr(np.array(texts, object)),
    ):
        assert texts_in(printed, "cell") == texts


@pytest.mark.parametrize("text", ["[laughs] Who is that?", '("Jaws") Seen it?', "[name]", '["Jaws"] Seen it?'])
def test_a_question_with_brackets_is_no_list(text):
    assert texts_in(text, "cell") == [text]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id\tquestions\n1\t['Who?', 'Wh\n", "line 2: .*looks like a printed list"),
        ("id\tquestions\n1\t[Who?, Why?]\n", "line 2: .*looks like a printed list"),
        ('[{"id": 1, "question": 5}]', r"\[0\]: expected text, not 5"),
        ('[{"id": 1, "question": "\\ud83d"}]', "cut in the middle of a character"),
        ('{"id": [1, 2], "question": ["Why?"]}', "columns differ in length"),
        ('{"image": "a.jpg", "words": "Why?"}', "this JSON is not"),
        (LONG.to_parquet()[:-20], "Parquet data is damaged"),
        (LONG[["question"]].to_parquet(), "a table needs a column called image_id"),
        (b"PK\x03\x04\x14\0", "is an Excel workbook"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "is a Git LFS pointer"),
    ],
    ids=range(10),
)
def test_a_table_that_is_in_doubt_is_refused(write, content, message):
    with pytest.raises(InputError, match=f"table.*{message}"):
        read_questions(write("table", content))


def test_a_row_that_is_cut_before_its_prediction_is_not_scored_as_an_empty_one(write):
    with pytest.raises(InputError, match="line 3: question is missing"):
        read_predictions(write("predictions.csv", "image_id,prediction\n1,\n2"))
