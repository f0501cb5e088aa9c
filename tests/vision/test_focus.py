"""The search for one thing, pictures without objects, long lists of labels, and the folder of sights."""

import numpy as np
import pytest
from PIL import Image

from askwell.core.records import Box, SceneObject
from askwell.vision import Finder, TextEmbedder, cached_sights
from askwell.vision.edges import least_score
from askwell.vision.focus import Prompt, joined
from askwell.vision.regions import RegionModel
from tests.tiny_vision import noise_photo, tiny_finder

PHOTO = noise_photo()


@pytest.fixture(scope="module")
def finder(tmp_path_factory):
    return Finder(tiny_finder(tmp_path_factory.mktemp("finder")))


def found(label, x, score):
    return SceneObject(label, Box(x, 0, 10, 10), score=score, names=((label, 1.0),))


def test_one_thing_in_both_searches_has_one_box_with_both_names():
    [item] = joined([found("cup", 0, 0.16)], [found("mug", 1, 0.8)], most=5)
    assert (item.label, item.score, item.box.x) == ("mug", 0.8, 1)
    assert dict(item.names) == pytest.approx({"mug": 0.64 / 0.8, "cup": 0.16 / 0.8}, abs=1e-3)


def test_the_thing_asked_for_is_the_last_to_be_left_out():
    kept = joined([found("couch", 0, 0.9), found("person", 20, 0.8)], [found("fork", 40, 0.05)], most=2)
    assert [item.label for item in kept] == ["couch", "fork"]


def test_a_prompts_names_get_a_search_unless_labels_are_given(finder):
    def names(**options):
        return {name for item in finder(PHOTO, **options).objects for name, _ in item.names}

    prompt = Prompt("red crowbar", ("crowbar",))
    assert "crowbar" in names(hint=prompt) and "crowbar" not in names(hint="red crowbar")
    assert names(hint=prompt, labels=["dog"]) == {"dog"}


def picture(values):
    return Image.fromarray(np.broadcast_to(values, (240, 320, 3)).astype(np.uint8))


@pytest.mark.parametrize(
    "values",
    [
        255,
        0,
        np.linspace((90, 140, 230), (220, 230, 250), 240)[:, None],
        np.random.default_rng(0).normal(128, 3, (240, 320, 3)),
    ],
    ids=["white", "black", "clear sky", "grain"],
)
def test_a_blank_picture_has_no_objects(finder, values):
    assert finder(picture(values), hint=Prompt("bird", ("bird",))).objects == ()


def test_soft_edges_need_a_sure_box_and_one_small_thing_makes_a_photo():
    clouds = np.full((240, 320, 3), 180)
    clouds[60:120, 100:200] += 40
    assert least_score(picture(clouds)) == 0.5
    clouds[10:14, 10:14] = 30
    assert least_score(picture(clouds)) == 0


def test_the_image_text_model_reads_only_a_shortlist_of_new_labels(finder, monkeypatch):
    read, embed = [], TextEmbedder._embed
    monkeypatch.setattr(TextEmbedder, "_embed", lambda self, texts: read.extend(texts) or embed(self, texts))
    assert finder(PHOTO, labels=[f"part {n}" for n in range(1000)]).objects and len(read) == 48


def test_a_folder_of_sights_spares_the_models_until_the_pixels_change(finder, tmp_path, monkeypatch):
    with cached_sights(tmp_path):
        first = finder(PHOTO)
        monkeypatch.setattr(RegionModel, "patches", None)
        assert finder(PHOTO.copy()).objects == first.objects
        with pytest.raises(TypeError):
            finder(noise_photo(1))


def test_a_damaged_sight_is_made_again(finder, tmp_path):
    with cached_sights(tmp_path):
        first = finder(PHOTO)
        for path in tmp_path.iterdir():
            path.write_bytes(path.read_bytes()[:50])
        assert finder(PHOTO).objects == first.objects
