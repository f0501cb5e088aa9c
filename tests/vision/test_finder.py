import json
from dataclasses import replace
from itertools import combinations

import pytest
import torch

import askwell
from askwell import FinderModel, InputError
from askwell.core.records import Box, Scene, SceneObject
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.training.finder import _matches
from askwell.models.checkpoint import Checkpoint
from askwell.vision import Finder, ObjectEmbedder, TextEmbedder
from askwell.vision.detector import overlap
from askwell.vision.finder import _are_groups, _merged
from askwell.vision.labels import everyday_nouns, parse_labels
from askwell.vision.regions import RegionModel, SlotModel
from askwell.vision.scene_reader import SceneReader
from tests.tiny import tiny_checkpoint
from tests.tiny_vision import LABELS, finder_settings, noise_photo, tiny_finder, tiny_owl

PHOTO = noise_photo()
CORNER = {"xmin": 0, "ymin": 0, "xmax": 16, "ymax": 12}
MIDDLE = {"xmin": 20, "ymin": 10, "xmax": 50, "ymax": 40}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_finder(tmp_path_factory.mktemp("finder"))


def reader(model, detector=None, threshold=None):
    checkpoint = tiny_checkpoint()
    checkpoint.add("finder", model)
    return SceneReader(checkpoint, detector, threshold, device=torch.device("cpu"), dtype=torch.float32)


def test_regions_are_the_stock_models_boxes_and_logits(model):
    owl, texts = Finder(model).regions, ["a red mug", "dog"]
    stock = owl._run([PHOTO], **owl.tokenizer(texts, padding=True, return_tensors="pt"))
    regions = owl(PHOTO)
    torch.testing.assert_close(regions.logits(owl.embed(texts)), stock.logits[0], atol=1e-4, rtol=0)
    centres, sides = stock.pred_boxes[0].split(2, dim=1)
    torch.testing.assert_close(regions.corners, torch.cat([centres - sides / 2, centres + sides / 2], 1).clamp(0, 1))


@pytest.mark.parametrize("labels", [None, ["Stapler", "dog"]])
def test_a_photo_gives_distinct_named_objects_surest_first(model, labels):
    objects = reader(model).read(PHOTO, labels=labels, hint="the red one").objects
    scores = [item.score for item in objects]
    assert len(objects) > 3 and scores == sorted(scores, reverse=True) and scores[-1] >= 0.02 and scores[0] < 1
    assert all(overlap(first.box, second.box) < 0.7 for first, second in combinations(objects, 2))
    for item in objects:
        assert item.names[0][0] == item.label and set(dict(item.names)) <= set(labels or model.config.nouns)
        assert 0.9 < sum(dict(item.names).values()) <= 1 and item.appearance.shape == (8,)


def test_the_threshold_and_the_limit_cut_the_list_short(model, monkeypatch):
    everything = reader(model).read(PHOTO).objects
    assert reader(model, threshold=everything[3].score + 1e-4).read(PHOTO).objects == everything[:3]
    monkeypatch.setattr(model.config, "max_objects", 2)
    assert reader(model).read(PHOTO).objects == everything[:2]


def test_no_model_runs_that_the_call_doesnt_need(model, monkeypatch):
    monkeypatch.setattr(SlotModel, "slots", None)
    reader(model).read(PHOTO, labels=["stapler"])
    monkeypatch.setattr(TextEmbedder, "shared", None)
    seen = reader(model).read(PHOTO, labels=["MUG"])
    monkeypatch.setattr(RegionModel, "patches", None)
    reader(model).read({"image": PHOTO, "objects": [{"label": "any words", "box": CORNER}]})
    monkeypatch.setattr(ObjectEmbedder, "patches", None)
    stored = json.loads(json.dumps(scene_to_dict(seen)))
    assert scene_to_dict(reader(model).read(stored, labels=["cat"])) == stored
    assert scene_to_dict(reader(model).read(stored | {"image": PHOTO})) == stored


def test_own_boxes_keep_their_order_and_all_that_they_state(model):
    found = scene_to_dict(reader(model).read(PHOTO))["objects"][:2]
    given = [*found, {"box": MIDDLE}, {"label": "my cup", "box": MIDDLE}]
    objects = scene_to_dict(reader(model).read({"image": PHOTO, "objects": given}, labels="stapler, mug"))["objects"]
    assert objects[:2] == found
    assert set(objects[2]["names"]) == {"stapler", "mug"} and objects[2]["box"] == MIDDLE and "score" not in objects[2]
    assert objects[3] == given[3] | {"appearance": objects[2]["appearance"]}


def test_boxes_may_refer_to_a_larger_copy_of_the_photo(model):
    small = Scene(64, 48, (SceneObject("", Box(20, 10, 30, 30)),), image=PHOTO)
    large = replace(small, width=640, height=480, objects=(SceneObject("", Box(200, 100, 300, 300)),))
    first, second = (Finder(model).complete(scene).objects[0] for scene in (small, large))
    assert first.names == second.names and (first.appearance == second.appearance).all()


def test_an_appearance_of_another_size_is_refused(model):
    with pytest.raises(InputError, match=r"objects\[0\].appearance .* another model"):
        reader(model).read({"width": 64, "height": 48, "objects": [{"box": CORNER, "appearance": "QUJD"}]})


def test_another_detectors_boxes_get_names_and_appearance(model):
    def detect(photo):
        return [{"box": CORNER, "score": 0.5}, {"box": MIDDLE, "score": 0.9, "label": "widget"}]

    widget, named = reader(model, detect).read(PHOTO, labels=["stapler"]).objects
    assert (widget.label, widget.names, named.label, named.score) == ("widget", (), "stapler", 0.5)
    assert widget.appearance is not None


def test_a_zero_shot_detector_is_asked_about_nouns_and_the_hint(model, tmp_path):
    asked = []

    def detect(photo, candidate_labels):
        asked.extend(candidate_labels)
        return [{"box": CORNER, "score": 0.5, "label": "the red one"}]

    [found] = reader(model, detect).read(PHOTO, hint="the red one").objects
    assert set(asked) == {*model.config.nouns, "the red one"} and found.label in model.config.nouns
    objects = reader(model, tiny_owl(tmp_path, 2)["id"]).read(PHOTO, labels=["stapler"], hint="red").objects
    assert {item.label for item in objects} == {"stapler"}


def test_boxes_of_one_thing_merge_and_their_chances_add():
    corners = torch.tensor([[0, 0, 0.4, 0.4], [0.5, 0.5, 1, 1], [0, 0, 0.48, 0.4]])
    boxes, chances, names = _merged(corners, torch.tensor([0.6, 0.3, 0.2]), torch.tensor([[1.0, 0], [1, 0], [0, 1]]))
    torch.testing.assert_close(boxes, torch.tensor([[0, 0, 0.42, 0.4], [0.5, 0.5, 1, 1]]))
    assert chances.tolist() == pytest.approx([0.8, 0.3]) and names[0].tolist() == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize(
    ("chances", "names", "is_group"),
    [([0.9, 0.6, 0.6], [0, 0, 0], True), ([0.9, 0.4, 0.4], [0, 0, 0], False), ([0.5, 0.9, 0.9], [0, 0, 1], False)],
)
def test_a_box_around_several_likelier_ones_of_its_name_is_a_group(chances, names, is_group):
    corners = torch.tensor([[0, 0, 1, 1], [0.1, 0.1, 0.2, 0.2], [0.5, 0.5, 0.6, 0.6]])
    assert _are_groups(corners, torch.tensor(chances), torch.tensor(names)).tolist() == [is_group, False, False]


def test_each_object_is_matched_to_one_candidate_that_overlaps_it_by_half():
    overlaps = torch.tensor([[0.9, 0.6, 0], [0.8, 0, 0], [0, 0.55, 0.49]])
    boxes, objects = _matches(torch.zeros(3), overlaps)
    assert (boxes.tolist(), objects.tolist()) == ([0, 2], [0, 1])


def test_the_nouns_are_distinct_and_hold_cocos_labels():
    nouns = everyday_nouns()
    assert len(nouns) == len(set(nouns)) > 500
    assert set(askwell.AskwellProcessor.from_pretrained(askwell.checkpoint("game")).categories) <= set(nouns)
    assert not {"man", "woman", "boy", "girl", "child", "wheelchair", "crutch", "cross"} & set(nouns)


def test_labels_are_checked_and_repeats_dropped():
    assert parse_labels([" Teddy_Bear", "mug", "teddy bear"]) == ("Teddy_Bear", "mug")
    for bad in ([], "", [""], [3], 7, ["mug"] * 1001):
        with pytest.raises(InputError, match="labels"):
            parse_labels(bad)


def test_the_stage_learns_where_the_objects_are(tmp_path):
    """Every photo has its object in the same corner, which the box's shape gives away. A second stage keeps it."""
    (tmp_path / "photos").mkdir()
    for number in range(4):
        noise_photo(number).save(tmp_path / f"photos/{number}.png")
    coco = {
        "images": [{"id": number, "file_name": f"{number}.png", "width": 64, "height": 48} for number in range(4)],
        "annotations": [{"image_id": number, "category_id": 1, "bbox": [56, 42, 8, 6]} for number in range(4)],
        "categories": [{"id": 1, "name": "Dog"}],
    }
    (tmp_path / "scenes.json").write_text(json.dumps(coco))
    tiny_checkpoint().save(tmp_path / "start")
    stage = {"kind": "finder", "train": str(tmp_path / "scenes.json"), "valid": str(tmp_path / "scenes.json")}
    stage |= {"photos": str(tmp_path / "photos"), "config": {"changes": finder_settings(tmp_path)}}
    stage |= {"steps": 60, "batch_size": 2, "optimizer": {"learning_rate": 0.03}}
    further = stage | {"config": None, "steps": 1, "optimizer": {"learning_rate": 1e-4}}
    recipe = {
        "output": str(tmp_path / "run"),
        "init": str(tmp_path / "start"),
        "stages": {"new": stage, "further": further},
    }
    (tmp_path / "recipe.yaml").write_text(json.dumps(recipe))
    askwell.train(tmp_path / "recipe.yaml")
    trained = Checkpoint.load(tmp_path / "run").get("finder", FinderModel)
    assert trained.config.detector_labels == LABELS and trained.config.regions["revision"]
    surest = Finder(trained)(noise_photo(9), ["dog"]).objects[0]
    assert overlap(surest.box, Box(56, 42, 8, 6)) > 0.5 and surest.score > 0.6
