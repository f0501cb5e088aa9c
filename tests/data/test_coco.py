import json
import math

import pytest

from askwell.core.limits import MAX_OBJECTS
from askwell.data import Box, InputError, Scene, SceneObject, read_coco, read_games, read_scenes
from askwell.data.rows import report_of
from askwell.data.scenes import categories_of

OBJECTS = (SceneObject("dog", Box(0, 5, 20, 30), "11", "animal"), SceneObject("kite", Box(50.5, 10, 10, 10), "12"))


def annotation(bbox, **changes):
    return {"image_id": 9, "category_id": 1, "bbox": bbox} | changes


@pytest.mark.parametrize("name", ["instances.json", "instances.json.gz"])
def test_reads_scenes_with_the_files_own_categories(write, instances, name):
    instances["annotations"][1] |= {"image_id": "9", "category_id": "2"}
    scenes = read_scenes(write(name, instances))
    assert [Scene.from_row(row) for row in scenes] == [Scene(100, 80, OBJECTS, "9", "park.jpg")]
    assert categories_of(scenes) == {"dog": "animal", "kite": ""}


def test_boxes_are_fitted_and_every_change_is_reported(write, instances):
    instances["images"].append({"id": "007", "width": 10, "height": 10})
    instances["annotations"] = [
        annotation([-10, 70, 30, 30]),
        annotation([90, 0, 10.1, 10]),
        annotation([5, 5, 0, 5]),
        annotation([100, 5, 5, 5]),
        annotation([5, 5, 5, 5], iscrowd=1),
        annotation([5, 5, 5, 5], image_id=7),
    ]
    scenes = read_coco(write("instances.json", instances))
    assert [row["objects"]["bbox"] for row in scenes] == [[[0, 70, 20, 10], [90, 0, 10.1, 10]], []]
    assert report_of(scenes).lines() == [
        "skipped 1: crowd region (annotations[4])",
        "skipped 1: annotation of an image that isn't listed (annotations[5])",
        "skipped 2: box of no size, or outside its image (image 9, object 2; image 9, object 3)",
        "noted 1: box past the edge, clipped (image 9, object 0)",
        "noted 1: image without objects, kept (image 007)",
    ]


def test_boxes_in_fractions_are_refused_not_read_as_specks(write, instances):
    instances["annotations"] = [annotation([0.1, 0.2, 0.5, 0.5])]
    with pytest.raises(InputError, match="should be in pixels"):
        read_coco(write("instances.json", instances))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"annotations": [annotation([1, 1, 5, 5], category_id=3)]}, r"annotations\[0\]: no category has the id 3"),
        ({"annotations": [annotation([1, 1, 5])]}, r"annotations\[0\].bbox\[3\] is missing"),
        ({"annotations": [annotation([1, 1, 5, 5])] * (MAX_OBJECTS + 1)}, "image 9: has more than the limit"),
        ({"images": [{"id": 9, "width": 5}]}, r"images\[0\].height is missing"),
        ({"categories": [{"id": 1, "name": "a"}, {"id": "1", "name": "b"}]}, r"categories\[1\]: .* the id '1'"),
    ],
)
def test_a_bad_record_is_refused_by_place_and_cause(write, instances, change, message):
    with pytest.raises(InputError, match=rf"instances\.json.*{message}"):
        read_coco(write("instances.json", instances | change))


def test_broken_json_is_refused_by_line(write, instances):
    text = "\n".join(json.dumps(instances, indent=1).splitlines()[:4])
    with pytest.raises(InputError, match=r"line 4, column \d+: not valid JSON"):
        read_coco(write("instances.json", text))


def test_the_size_limit_counts_unpacked_bytes(write, monkeypatch):
    monkeypatch.setattr("askwell.data.text.MAX_DOCUMENT_BYTES", 1_000)
    with pytest.raises(InputError, match="larger than the limit of 1,000 bytes"):
        read_coco(write("instances.json.gz", " " * 1_001))


def test_a_games_file_gives_each_of_its_scenes_once(write, official_game):
    other = official_game | {"image": {"id": 4, "width": 70, "height": 70}}
    scenes = read_scenes(write("games.jsonl", [official_game, other, official_game]))
    assert [(row["image_id"], row["width"]) for row in scenes] == [("9", 100), ("4", 70)]
    assert "questions" not in scenes.column_names


def test_categories_are_those_of_the_selected_rows(write, instances):
    instances["images"].insert(0, {"id": 3, "width": 100, "height": 80})
    instances["annotations"][1]["image_id"] = 3
    assert categories_of(read_coco(write("instances.json", instances)).select([1, 1])) == {"dog": "animal"}


def test_questions_are_not_scenes(write):
    with pytest.raises(InputError, match="holds no scenes"):
        read_scenes(write("questions.csv", "photo,question\na.jpg,Why?\n"))


@pytest.mark.parametrize("bbox", [[], None, "absent", [1, None, 5, 5], [math.inf, math.inf, -math.inf, -math.inf]])
def test_a_bad_box_is_taken_from_its_polygon_or_skipped(write, instances, bbox):
    bad = {"image_id": 9, "category_id": 1} | ({} if bbox == "absent" else {"bbox": bbox})
    instances["annotations"] += [bad, bad | {"segmentation": [[4, 9, 30, 2, 8, 20], [40, 5, 41, 5, 41, 6]]}]
    scenes = read_coco(write("instances.json", instances))
    assert scenes[0]["objects"]["bbox"] == [[0, 5, 20, 30], [50.5, 10, 10, 10], [4, 2, 37, 18]]
    (skipped,) = report_of(scenes).skipped.values()
    assert skipped.places[0].startswith("annotations[2].bbox")


@pytest.mark.parametrize("size", [{}, {"width": None, "height": None}, {"width": 0, "height": 0}])
def test_bad_images_and_annotations_leave_the_others_whole(write, instances, size):
    instances["images"].append({"id": 4} | size)
    instances["categories"].append({"id": 5, "name": None})
    instances["annotations"] += [None, *(annotation([1, 1, 5, 5], category_id=unknown) for unknown in (0, None))]
    scenes = read_coco(write("instances.json", instances))
    assert [Scene.from_row(row).objects for row in scenes] == [OBJECTS]
    assert [found.count for found in report_of(scenes).skipped.values()] == [1, 1, 2, 1]


@pytest.mark.parametrize(
    ("degrees", "box"), [(90, [45, 20, 10, 40]), (180, [30, 35, 40, 10]), (330, [30.18, 25.67, 39.64, 28.66])]
)
def test_a_rotated_box_becomes_the_box_around_it(write, instances, degrees, box):
    instances["annotations"] = [annotation([30, 35, 40, 10], attributes={"occluded": False, "rotation": degrees})]
    assert read_coco(write("instances.json", instances))[0]["objects"]["bbox"] == [pytest.approx(box, abs=0.01)]


def test_a_file_without_any_object_is_refused(write, instances):
    with pytest.raises(InputError, match="no image has an object"):
        read_coco(write("instances.json", instances | {"annotations": []}))


def test_games_that_nobody_has_played_give_their_scenes(write, official_game):
    del official_game["qas"]
    path = write("games.jsonl", [official_game, official_game | {"qas": None}])
    assert read_scenes(path)[0]["objects"]["label"] == ["dog", "kite"]
    assert [(game["target"], game["questions"]) for game in read_games(path)] == [(1, [])] * 2


def test_categories_that_are_numbered_one_off_are_refused_not_mislabelled(write, instances):
    instances["annotations"] = [annotation([1, 1, 5, 5], category_id=number) for number in (0, 1)]
    with pytest.raises(InputError, match="would fit if it were higher by one"):
        read_coco(write("instances.json", instances))
