import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import AutoTokenizer, SiglipModel

from askwell.data import Box, InputError, Scene, SceneObject
from askwell.data.scene_dicts import scene_from_dict, scene_to_dict
from askwell.vision import ObjectEmbedder, TextEmbedder, with_appearance
from tests.tiny_vision import noise_photo, tiny_backbone, tiny_image_text

OBJECTS = (SceneObject("mug", Box(0, 0, 640, 480)), SceneObject("", Box(160, 240, 320, 120)))
SCENE = Scene(640, 480, OBJECTS, "1", "1.png")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_image_text(tmp_path_factory.mktemp("siglip"))


def vectors(scene):
    return np.array([item.appearance for item in scene.objects])


def test_a_box_is_the_stock_head_over_its_own_patches(model):
    embedder, photo, stock = ObjectEmbedder.shared(**model), noise_photo(), SiglipModel.from_pretrained(model["id"])
    with torch.no_grad():
        whole = stock.vision_model(**embedder.image_processor(photo, return_tensors="pt"))
        part = stock.vision_model.head(whole.last_hidden_state[:, [9, 10]])
    expected = torch.nn.functional.normalize(torch.cat([whole.pooler_output, part]))
    assert vectors(embedder(replace(SCENE, image=photo))) == pytest.approx(expected.numpy(), abs=0.005)


def test_a_speck_in_the_corner_takes_its_patch(model):
    objects = (SceneObject("", Box(639.9999, 479.9999, 0.0001, 0.0001)), SceneObject("", Box(480, 360, 160, 120)))
    speck, patch = vectors(ObjectEmbedder.shared(**model)(Scene(640, 480, objects, image=noise_photo())))
    assert speck == pytest.approx(patch, abs=0.01)


def test_texts_are_the_stock_towers_and_are_embedded_once(model, monkeypatch):
    embedder, texts = TextEmbedder(**model), ["a red mug", "dog " * 20]
    tokens = AutoTokenizer.from_pretrained(model["id"])(texts, padding="max_length", truncation=True)["input_ids"]
    with torch.no_grad():
        expected = SiglipModel.from_pretrained(model["id"]).text_model(torch.tensor(tokens)).pooler_output
    first = embedder(texts)
    assert first == pytest.approx(torch.nn.functional.normalize(expected).numpy(), abs=1e-5)
    monkeypatch.setattr(embedder, "_embed", None)
    assert (embedder([" A  RED mug"]) == first[:1]).all()
    assert embedder([]).shape == (0, 8)


def test_another_kind_of_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="needs a SigLIP model"):
        ObjectEmbedder(tiny_backbone(tmp_path)["id"])


def test_appearance_and_names_come_back_from_json_unchanged(model):
    seen = replace(ObjectEmbedder.shared(**model)(replace(SCENE, image=noise_photo())), image=None)
    seen = replace(seen, objects=(replace(seen.objects[0], names=(("mug", 0.7), ("cup", 0.2))), seen.objects[1]))
    back = scene_from_dict(json.loads(json.dumps(scene_to_dict(seen), sort_keys=True)))
    assert back == seen
    assert (vectors(back) == vectors(seen)).all()


@pytest.mark.parametrize("damaged", ["", "AAAA", "not base64", "é", [0.1], "QUJD" * 5000])
def test_a_damaged_appearance_is_refused(damaged):
    scene = scene_to_dict(SCENE)
    scene["objects"][1]["appearance"] = damaged
    with pytest.raises(InputError, match=r"objects\[1\].appearance: should be the text"):
        scene_from_dict(scene)


def test_the_cache_computes_only_new_photos_and_moved_boxes(model, tmp_path, monkeypatch):
    for seed in (1, 2):
        noise_photo(seed).save(tmp_path / f"{seed}.png")
    scenes = [replace(SCENE, image_id=name, file_name=f"{name}.png") for name in "123"]
    first = with_appearance(scenes, tmp_path, tmp_path / "cache", model)
    assert [scene.image_id for scene in first] == ["1", "2"]
    assert (vectors(first[1]) == vectors(ObjectEmbedder.shared(**model)(replace(SCENE, image=noise_photo(2))))).all()

    looks, patches = [], ObjectEmbedder.patches
    monkeypatch.setattr(ObjectEmbedder, "patches", lambda *arguments: looks.append(1) or patches(*arguments))
    second = with_appearance(
        [scenes[0], replace(scenes[1], objects=OBJECTS[::-1])], tmp_path, tmp_path / "cache", model
    )
    assert len(looks) == 1
    assert (vectors(second[0]) == vectors(first[0])).all()
    assert vectors(second[1]) == pytest.approx(vectors(first[1])[::-1], abs=0.01)


def test_two_sets_with_the_same_image_ids_share_a_cache_until_the_model_changes(tmp_path, monkeypatch):
    model, scenes = tiny_image_text(tmp_path / "model"), [replace(SCENE, image_id="0", file_name="0.png")]
    for seed, name in enumerate(["train", "valid"]):
        (tmp_path / name).mkdir()
        noise_photo(seed).save(tmp_path / name / "0.png")
    first, second = (with_appearance(scenes, tmp_path / name, tmp_path / "cache", model) for name in ("train", "valid"))
    assert (vectors(first[0]) != vectors(second[0])).any()
    monkeypatch.setattr(ObjectEmbedder, "patches", lambda *_: pytest.fail("computed twice"))
    assert (
        vectors(with_appearance(scenes, tmp_path / "train", tmp_path / "cache", model)[0]) == vectors(first[0])
    ).all()
    with pytest.raises(InputError, match="was made with other files of"):
        with_appearance(scenes, tmp_path / "train", tmp_path / "cache", tiny_image_text(tmp_path / "model", seed=1))
