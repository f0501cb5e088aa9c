import json

import h5py
import numpy as np
import pytest

from askwell.cli.features import detect, features
from askwell.core.errors import InputError
from askwell.data.coco import read_coco
from askwell.data.photos import find_photos
from askwell.vision import Backbone, DetectionCache, Detector, FeatureCache
from askwell.vision.features import cache_features
from tests.tiny_vision import noise_photo, tiny_backbone, tiny_detector


@pytest.fixture(scope="module")
def backbone(tmp_path_factory):
    return Backbone(**tiny_backbone(tmp_path_factory.mktemp("backbone")))


@pytest.fixture
def photos(tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for seed, name in enumerate(["000000000009.png", "007.PNG", "garden.png"]):
        noise_photo(seed).save(folder / name)
    return folder


@pytest.fixture
def output(tmp_path):
    return tmp_path / "features.safetensors"


def test_features_are_stored_under_their_image_ids(photos, output, backbone):
    features(photos, output, backbone.id)
    cache = FeatureCache.load(output)
    assert list(cache) == ["9", "007", "garden"]
    assert cache.backbone == backbone.description
    np.testing.assert_allclose(cache["garden"], backbone([noise_photo(2)])[0], rtol=1e-4, atol=1e-6)


def test_only_a_changed_photo_is_computed_again(photos, output, backbone):
    cache_features(find_photos(photos), output, backbone)
    noise_photo(5).save(photos / "garden.png")
    update = cache_features(find_photos(photos), output, backbone)
    assert (update.computed, update.reused) == (1, 2)
    np.testing.assert_array_equal(FeatureCache.load(output)["garden"], backbone([noise_photo(5)])[0])


def test_an_interrupted_run_keeps_its_work(photos, output, backbone):
    def fail_on_the_last(images, image_ids):
        if image_ids[0] == "garden":
            raise KeyboardInterrupt
        return list(backbone(images))

    with pytest.raises(KeyboardInterrupt):
        FeatureCache(backbone.description).update(output, find_photos(photos), fail_on_the_last)
    update = cache_features(find_photos(photos), output, backbone)
    assert (update.computed, update.reused) == (1, 2)


def test_a_photo_that_went_bad_is_reported_and_loses_its_old_features(photos, output, backbone):
    cache_features(find_photos(photos), output, backbone)
    (photos / "007.PNG").write_text("not a photo")
    [message] = cache_features(find_photos(photos), output, backbone).failed
    assert "007.PNG" in message
    assert list(FeatureCache.load(output)) == ["9", "garden"]


def test_another_backbones_cache_and_a_foreign_file_are_left_alone(photos, output, backbone, tmp_path):
    features(photos, output, tiny_backbone(tmp_path / "other", seed=1)["id"])
    (notes := tmp_path / "notes.txt").write_text("mine")
    for path, cause in [(output, "was made with"), (notes, "not a feature cache")]:
        before = path.read_bytes()
        with pytest.raises(InputError, match=cause):
            cache_features(find_photos(photos), path, backbone)
        assert path.read_bytes() == before


def test_a_backbone_folder_with_new_weights_is_noticed(photos, output, tmp_path):
    features(photos, output, tiny_backbone(tmp_path / "model", seed=1)["id"])
    with pytest.raises(InputError, match="was made with"):
        features(photos, output, tiny_backbone(tmp_path / "model", seed=2)["id"])


def test_a_backbone_folder_with_new_settings_is_noticed(photos, output, tmp_path):
    features(photos, output, folder := tiny_backbone(tmp_path / "model")["id"])
    settings = tmp_path / "model/preprocessor_config.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | {"do_normalize": False}))
    with pytest.raises(InputError, match="was made with other files of"):
        features(photos, output, folder)


def test_work_on_photos_that_are_out_of_reach_is_kept_and_named(photos, output, backbone, caplog):
    cache_features(find_photos(photos), output, backbone)
    (photos / "garden.png").unlink()
    (photos / "007.PNG").unlink()
    (photos / "007.PNG").symlink_to("unmounted.png")
    assert len(cache_features(find_photos(photos), output, backbone).failed) == 1
    assert list(FeatureCache.load(output)) == ["9", "007", "garden"]
    assert "also keeps 1 images that weren't given, such as 'garden'" in caplog.text


def test_a_newer_cache_is_refused(output, monkeypatch):
    monkeypatch.setattr("askwell.vision.features.FORMAT_VERSION", 99)
    FeatureCache({"id": None}, {"1": np.ones(2)}).save(output)
    with pytest.raises(InputError, match="format_version 99"):
        FeatureCache.load(output)


def write_arrays(path, arrays):
    if path.suffix == ".npz":
        np.savez(path, **arrays)
    else:
        with h5py.File(path, "w") as file:
            file.update(arrays)
    return path


@pytest.mark.parametrize("name", ["own.npz", "own.h5"])
@pytest.mark.parametrize(
    "arrays",
    [
        {"features": [[1, 2], [3, 4]], "idx2img": [9, 12]},
        {"features": [[1, 2], [3, 4]], "image_ids": np.array([b"000000000009.jpg", b"12"])},
        {"COCO_val2014_000000000009.jpg": [[1, 2]], "12": [[3, 4]]},
    ],
)
def test_features_are_imported(tmp_path, output, name, arrays):
    features(write_arrays(tmp_path / name, arrays), output)
    assert {key: row.tolist() for key, row in FeatureCache.load(output).items()} == {"9": [1, 2], "12": [3, 4]}


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"features": [[1, 2]]}, "no array of image ids"),
        ({"features": [[1, 2]], "ids": [1, 2]}, "2 image ids for 1 rows"),
        ({"features": [[1, 2], [3, 4]], "ids": [1, 1]}, "image 1 occurs twice"),
        ({"a": [1, 2], "b": [1, 2, 3]}, "image b has the shape"),
        ({"a": [1, np.nan]}, "not finite"),
        ({"a": np.array([{}], dtype=object)}, "allow_pickle=False"),
    ],
)
def test_doubtful_features_are_refused(tmp_path, output, arrays, cause):
    with pytest.raises(InputError, match=f"own.npz.*{cause}"):
        features(write_arrays(tmp_path / "own.npz", arrays), output)
    assert not output.exists()


def test_detections_are_a_coco_file_whose_threshold_can_be_raised_later(photos, tmp_path, capsys):
    description, path = tiny_detector(tmp_path / "detector"), tmp_path / "detected.json.gz"
    detect(photos, path, description["id"], threshold=0, as_json=True)
    assert json.loads(capsys.readouterr().out)["computed"] == 3
    cache = DetectionCache.load(path)
    scores = [item.score for item in cache["garden"].objects]
    threshold = (scores[0] + scores[1]) / 2
    [direct] = Detector(**description | {"threshold": threshold})(noise_photo(2)).objects
    assert [(item.label, item.box) for item in cache.above(threshold)["garden"].objects] == [(direct.label, direct.box)]
    assert read_coco(path)[2]["objects"]["label"] == [item.label for item in cache["garden"].objects]
    with pytest.raises(InputError, match="were kept from"):
        cache.above(threshold).above(0)
