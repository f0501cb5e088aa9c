import json

import pytest

from askwell.core.errors import InputError
from askwell.data.predictions import read_predictions, write_predictions
from askwell.natural.evaluation.scoring import NaturalEvaluation

ASKED = {"1": "What breed is that dog?", "2": "Who baked this big cake?", "3": "Where is the train going?"}


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "test.csv"
    path.write_text("image_id,questions\n" + "".join(f"{image},{text}\n" for image, text in ASKED.items()))
    return path


def test_variety_ignores_case_and_punctuation(data, tmp_path):
    (tmp_path / "train.csv").write_text("image_id,questions\n9,Is it old?---Why?\n")
    evaluation = NaturalEvaluation(data, train=[tmp_path / "train.csv"])
    _, metrics = evaluation.score({"1": "is it old", "2": "Is it old?", "3": "Is it new?"}, "system")
    assert (metrics["distinct"], metrics["novel"]) == pytest.approx((2 / 3, 1 / 3))


def test_a_system_is_scored_on_the_images_that_it_covers_in_any_order(data):
    protocol, metrics = NaturalEvaluation(data).score({"000000000003.jpg": ASKED["3"], "1": "Why?"}, "system")
    assert (protocol["images_in_data"], metrics["examples"]) == (3, 2)
    assert metrics["rouge_l"] == pytest.approx(0.5)
    assert metrics["rouge_l_interval"] == pytest.approx((0, 1))
    assert "novel" not in metrics


def test_keeping_the_question_mark_counts_and_is_recorded(data):
    protocol, metrics = NaturalEvaluation(data, metrics=["rouge_l"], keep_question_mark=True).score({"1": "Why?"}, "s")
    precision, recall = 1 / 2, 1 / 6
    assert protocol["keep_question_mark"] is True
    assert metrics["rouge_l"] == pytest.approx(2.44 * precision * recall / (recall + 1.44 * precision))


def test_a_comparison_gives_the_lead_over_the_other_system(data, tmp_path):
    other = tmp_path / "other.jsonl"
    write_predictions(dict.fromkeys(ASKED, "Why?"), other)
    theirs = NaturalEvaluation(data, compare=[other]).score(ASKED, "system")[1]["compared_with"][str(other)]
    assert theirs["cider"] == 0
    assert theirs["lead"]["cider"]["difference"] == pytest.approx(10)
    assert theirs["lead"]["bleu"]["interval"] == pytest.approx((1, 1))


def test_a_comparison_needs_the_same_images(data, tmp_path):
    write_predictions({"1": "Why?"}, tmp_path / "other.jsonl")
    with pytest.raises(InputError, match=r"other\.jsonl: lacks 2 of the 3 images"):
        NaturalEvaluation(data, compare=[tmp_path / "other.jsonl"]).score(ASKED, "system")


def test_predictions_for_another_split_are_refused(data):
    with pytest.raises(InputError, match=r"image 77 is not in .*test\.csv"):
        NaturalEvaluation(data).score({"77": "Why?"}, "system")


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"image_id": "1", "question": "b"}, "a second question for image 1"),
        ({"image_id": 2}, "question is missing"),
        ({"image_id": 2, "question": "b", "format_version": 99}, "format_version 99"),
    ],
)
def test_a_bad_line_of_predictions_is_named(tmp_path, second, message):
    (tmp_path / "p.jsonl").write_text(f'{{"image_id": 1, "question": "a"}}\n\n{json.dumps(second)}\n')
    with pytest.raises(InputError, match=f"line 3: {message}"):
        read_predictions(tmp_path / "p.jsonl")
