import pytest

from askwell.core.errors import InputError
from askwell.data.check import check_data
from askwell.data.labelled import read_labelled
from askwell.data.report import Report


def read(tmp_path, text):
    (tmp_path / "labels.csv").write_bytes(text.encode())
    return read_labelled(tmp_path / "labels.csv", Report(format="labelled-questions"))


@pytest.mark.parametrize(
    "text",
    [
        "question,label\nWho's that?,1\nIs it red?,0\n",
        "question,label\nWho's that?,1.0\nIs it red?,0.0\n",
        "\ufeffMy labels\r\nLabel;Question\r\nYes;Who\u2019s that?\r\n;\r\nFALSE;Is it red?\r\n",
        "id\tquestion\tlabel\n1\tWho's that?\t1.0\n2\tIs it red?\t0.0\n3\tWhy?\t\n",
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    assert read(tmp_path, text) == [("Who's that?", 1), ("Is it red?", 0)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("text,class\nWhy?,1\n", "a column called label and one called question"),
        ("question,label\nWhy?,1\nWho?,maybe\n", "line 3: the label must be 1 or 0, not 'maybe'"),
        ("question,label\nWell, why?,1\n", "line 2: has more cells than the header"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_data_check_counts_the_labels_and_what_it_skips(tmp_path):
    (tmp_path / "labels.csv").write_text("question,label\nWhy?,1\nWho?,1\nIs it red?,0\nWhen?,\n")

    counts, report = check_data(tmp_path / "labels.csv")

    assert (report.format, counts) == ("labelled-questions", {"records": 3, "labels": {"1": 2, "0": 1}})
    assert report.lines() == ["skipped 1: row that names no label (line 5)"]
