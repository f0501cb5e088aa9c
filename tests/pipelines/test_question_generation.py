import pytest
import torch
from transformers import pipeline

from askwell import InputError
from askwell.natural.spelling import as_typed
from tests.tiny_checkpoints import SCENE, save_natural
from tests.tiny_vision import noise_photo

TASK = "visual-question-generation"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_natural(tmp_path_factory.mktemp("natural"))


@pytest.fixture(scope="module")
def ask(folder):
    return pipeline(TASK, model=folder, device="cpu")


def test_questions_are_distinct_typed_and_best_first(ask):
    found = ask(noise_photo(), num_questions=3)
    questions, scores = [item["question"] for item in found], [item["score"] for item in found]
    assert len(set(questions)) == 3
    assert all(text[0].isupper() and text.endswith("?") and "<" not in text for text in questions)
    assert 1 >= scores[0] >= scores[1] >= scores[2] >= 0
    assert ask(noise_photo()) == found[:1]


def test_every_form_of_a_photo_gives_the_same_questions_in_any_batch(ask, tmp_path):
    noise_photo().save(path := tmp_path / "photo.png")
    forms = [noise_photo(1), path, str(path), noise_photo(), {"image": str(path)}]
    other, *same = ask(forms, num_questions=2, batch_size=2)
    assert same == [ask(noise_photo(), num_questions=2)] * 4
    assert other != same[0]


def test_a_photo_without_objects_still_gets_a_question(folder):
    blind = pipeline(TASK, model=folder, detection_threshold=1)
    assert not blind.reader.read(noise_photo()).objects
    assert blind(noise_photo())[0]["question"].endswith("?")


def test_only_the_vision_models_that_the_views_need_are_run(tmp_path):
    pixels = pipeline(TASK, model=save_natural(tmp_path / "a", ["backbone"]))
    labels = pipeline(TASK, model=save_natural(tmp_path / "b", ["tags"]))
    pixels.reader.detector = labels.reader.backbone = None
    assert pixels(noise_photo())
    assert labels([noise_photo(), SCENE])
    with pytest.raises(InputError, match="backbone view needs"):
        pixels(SCENE)


def test_half_precision_asks_too(folder):
    assert 0 <= pipeline(TASK, model=folder, dtype=torch.bfloat16)(noise_photo())[0]["score"] <= 1


@pytest.mark.parametrize("count", [0, 21, 1.5, "3"])
def test_a_bad_count_is_refused(ask, count):
    with pytest.raises(InputError, match="num_questions"):
        ask(SCENE, num_questions=count)


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        ("what's on the tv?", "What's on the TV?"),
        ("can i pet it,?", "Can I pet it?"),
        ("is it italian", "Is it Italian?"),
    ],
)
def test_questions_are_spelt_as_people_type_them(words, typed):
    assert as_typed(words) == typed
