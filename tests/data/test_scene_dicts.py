import numpy as np
import pytest
from PIL import Image

from askwell.core.limits import MAX_OBJECTS, MAX_QUESTION_CHARACTERS, MAX_TURNS
from askwell.data import Box, InputError, Scene, SceneObject, Turn
from askwell.data.answers import parse_answer
from askwell.data.scene_dicts import parse_history, scene_from_dict, scene_to_dict


def dog(xmin=2, ymin=4, xmax=12, ymax=9, **more):
    return {"label": "dog", "box": {"xmin": xmin, "ymin": ymin, "xmax": xmax, "ymax": ymax}} | more


def scene(*objects, **changes):
    return {"width": 40, "height": 20, "objects": list(objects)} | changes


def test_corners_become_a_box_and_come_back():
    given = scene(dog(score=0.5), dog(0.1, 0.7, 0.3, 19.9, supercategory="animal", id="a"), image_id="9")
    parsed = scene_from_dict(given)
    assert parsed.objects[0] == SceneObject("dog", Box(2, 4, 10, 5), score=0.5)
    assert scene_to_dict(parsed) == given


def test_numpy_numbers_are_numbers():
    parsed = scene_from_dict(scene(dog(np.int64(2), np.float32(4)), width=np.int32(40)))
    assert parsed == Scene(40, 20, (SceneObject("dog", Box(2, 4, 10, 5)),))


def test_a_box_past_the_edge_is_clipped_with_a_warning(caplog):
    assert scene_from_dict(scene(dog(-5, 4, 50, 9))).objects[0].box == (0, 4, 40, 5)
    assert "clipped (objects[0])" in caplog.text


@pytest.mark.parametrize("orientation", [5, 6, 7, 8])
def test_boxes_on_the_stored_pixels_follow_them_upright(photo, orientation):
    stored = Image.new("RGB", (40, 20))
    stored.paste("white", (2, 4, 12, 9))
    parsed = scene_from_dict(scene(dog(), image=photo("dog.png", stored, orientation)))
    x, y, width, height = parsed.objects[0].box
    assert (parsed.width, parsed.height) == (20, 40)
    assert (x, y, x + width, y + height) == parsed.image.getbbox()
    assert scene_from_dict(scene_to_dict(parsed)) == parsed


def test_boxes_on_the_upright_photo_stay(photo):
    parsed = scene_from_dict({"image": photo("dog.png", (40, 20), 6), "objects": [dog()]})
    assert (parsed.width, parsed.height, parsed.objects[0].box) == (20, 40, (2, 4, 10, 5))


def test_a_half_turn_cannot_be_told_from_the_size_so_the_assumption_is_stated(photo, caplog):
    assert scene_from_dict(scene(dog(), image=photo("dog.png", (40, 20), 3))).objects[0].box == (2, 4, 10, 5)
    assert "taken as drawn on the upright photo" in caplog.text


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"objects": [dog()]}, "width is missing"),
        ({"width": 4, "height": 4, "objcts": []}, "'objcts'.*objects"),
        (scene(dog(), height=-1), "height: .*greater than 0"),
        (scene(dog(), dog(xmax=2)), r"objects\[1\].box has no area"),
        (scene(dog(xmin=float("nan"))), r"objects\[0\].box.xmin: .*finite"),
        (scene(dog(label=" ")), r"objects\[0\].label"),
        (scene(dog(box=[1, 2, 3, 4])), r"objects\[0\].box: .*dictionary"),
        (scene(*[dog()] * (MAX_OBJECTS + 1)), f"objects: .*at most {MAX_OBJECTS}"),
    ],
)
def test_a_bad_scene_is_refused_by_field(given, message):
    with pytest.raises(InputError, match=f"scene: .*{message}"):
        scene_from_dict(given)


@pytest.mark.parametrize(
    ("answer", "spellings"),
    [
        ("yes", ["y", "Yes.", " YES!\n", "yep"]),
        ("no", ["N", "nope", "No."]),
        ("n/a", ["N/A", "NA", "n.a.", "I don\u2019t know"]),
    ],
)
def test_typed_answers(answer, spellings):
    assert {parse_answer(text) for text in spellings} == {answer}


@pytest.mark.parametrize("text", ["", "maybe", "yes no", "not", None])
def test_anything_else_is_not_guessed_at(text):
    with pytest.raises(InputError, match="use yes, no or n/a"):
        parse_answer(text)


def test_a_history_becomes_turns():
    assert parse_history([{"question": " a dog? ", "answer": "Y"}]) == (Turn("a dog?", "yes"),)
    assert parse_history(None) == ()


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ("a dog?", "valid list"),
        ([{"question": "a dog?"}], r"\[0\].answer is missing"),
        ([{"question": "a dog?", "answer": "maybe"}], r"\[0\].answer: 'maybe' is not an answer"),
        ([{"question": " ", "answer": "no"}], r"\[0\].question: .*at least 1"),
        ([{"question": "a" * (MAX_QUESTION_CHARACTERS + 1), "answer": "no"}], f"at most {MAX_QUESTION_CHARACTERS}"),
        ([{"question": "a dog?", "answer": "no"}] * (MAX_TURNS + 1), f"at most {MAX_TURNS}"),
    ],
)
def test_a_bad_history_is_refused_by_turn(history, message):
    with pytest.raises(InputError, match=f"history: .*{message}"):
        parse_history(history)
