import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from askwell.core.limits import MAX_OBJECTS
from askwell.data import Box, InputError, Scene, SceneObject
from askwell.data.answers import parse_answer
from askwell.data.scene_dicts import scene_from_dict, scene_to_dict
from tests.tiny import tiny_processor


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


def test_boxes_on_the_upright_photo_stay(photo, caplog):
    parsed = scene_from_dict({"image": photo("dog.png", (40, 20), 6), "objects": [dog()]})
    assert (parsed.width, parsed.height, parsed.objects[0].box) == (20, 40, (2, 4, 10, 5))
    assert "taken as drawn on the upright photo" in caplog.text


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
        (scene(dog(box=[1, 2, 3, 4])), r"objects\[0\].box: .*xmin.*ymax"),
        (scene(dog(box=np.arange(4.0))), r"objects\[0\].box: .*xmin.*ymax"),
        (scene(dog(names=dict.fromkeys(range(1001)))), "names: .*at most 1000"),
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


def test_boxes_in_fractions_are_refused_unless_the_size_is_a_fraction_too():
    boxes = dog(0.1, 0.2, 0.5, 1.003), dog(0, 0, 1, 1)
    with pytest.raises(InputError, match="should be in pixels of the 40 x 20 image, not fractions"):
        scene_from_dict(scene(*boxes))
    assert scene_from_dict(scene(*boxes, width=1, height=1)).objects[1].box == (0, 0, 1, 1)


ORDINARY = st.integers(-20, 700) | st.floats(0, 700)
ODD = st.floats() | st.sampled_from([1e-50, 1e-3, 0.5, 1e6, 10**400, None, "12", "wide", [], {}])
NUMBERS = st.one_of(*[ORDINARY] * 2, ODD)
PROCESSOR = tiny_processor()


@settings(max_examples=300)
@given(st.lists(st.floats(0, 100), min_size=4, max_size=4), st.lists(st.tuples(st.integers(0, 5), NUMBERS), max_size=3))
def test_a_scene_dict_is_refused_or_lies_in_its_image_and_survives_a_round_trip(numbers, changes):
    values = [640, 480, *numbers[:2], numbers[0] + numbers[2], numbers[1] + numbers[3]]
    for place, value in changes:
        values[place] = value
    try:
        parsed = scene_from_dict(scene(dog(*values[2:]), width=values[0], height=values[1]))
    except InputError:
        return
    ((x, y, width, height),) = (item.box for item in parsed.objects)
    assert -1 <= x < x + width <= parsed.width + 1.001 and -1 <= y < y + height <= parsed.height + 1.001
    assert PROCESSOR.encode_scenes([parsed]).spatial.isfinite().all()
    again = scene_from_dict(json.loads(json.dumps(scene_to_dict(parsed))))
    assert again.objects[0].box == pytest.approx(parsed.objects[0].box, abs=1e-6)


@given(
    st.lists(st.tuples(*[st.integers(2, 19)] * 2), min_size=1, max_size=5), st.sampled_from([int, float, np.float32])
)
def test_every_box_inside_its_image_keeps_its_place_and_its_numbers(corners, number):
    parsed = scene_from_dict(scene(*(dog(number(x), number(y), number(40), number(20)) for x, y in corners)))
    assert [item.box for item in parsed.objects] == [(x, y, 40 - x, 20 - y) for x, y in corners]


@pytest.mark.parametrize("orientation", range(2, 9))
def test_without_a_size_boxes_on_an_opened_image_follow_its_turn(photo, orientation, caplog):
    stored = Image.new("RGB", (40, 20))
    stored.paste("white", (2, 4, 12, 9))
    with Image.open(photo("dog.png", stored, orientation)) as opened:
        parsed = scene_from_dict({"image": opened.convert("RGB"), "objects": [dog()]})
    x, y, width, height = parsed.objects[0].box
    assert ((parsed.width, parsed.height), (x, y, x + width, y + height)) == (parsed.image.size, parsed.image.getbbox())
    assert "taken as drawn on the stored pixels" in caplog.text


def test_without_a_size_boxes_are_on_the_frame_that_they_fit_in(photo, caplog):
    path = photo("dog.png", (40, 20), 6)
    assert scene_from_dict({"image": path, "objects": [dog(xmax=38)]}).objects[0].box == (11, 2, 5, 36)
    with Image.open(path) as opened:
        assert scene_from_dict({"image": opened, "objects": [dog(ymax=38)]}).objects[0].box == (2, 4, 10, 34)
    assert not caplog.text
