"""Which words a photo gets."""

from types import SimpleNamespace

import pytest
import torch

from askwell.core.records import Box, Scene, SceneObject
from askwell.models.checkpoint import Checkpoint
from askwell.writers.photo_words import PhotoNamer
from tests.tiny import tiny_processor
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import tiny_namer

LOOKS = ["dog", "beagle", "cat", "meerkat", "mug", "lamp", "vase", "blank"]


@pytest.fixture
def namer():
    """An embedding is then the logits of the looks."""
    model = tiny_namer(
        groups=["animal: dog, dog, cat, meerkat", ": mug, lamp, vase", ": "], scale=1, labels={"cup": "mug"}
    )
    model.looks.load_state_dict({"weight": torch.eye(8), "bias": torch.zeros(8)})
    return model


def seen(**shares):
    return torch.tensor([shares.get(look, 1e-6) for look in LOOKS]).log()


@pytest.mark.parametrize(
    ("shares", "words"),
    [
        ({"cat": 0.9, "dog": 0.1}, ["cat"]),
        ({"dog": 0.33, "beagle": 0.33, "cat": 0.34}, ["dog"]),
        ({"dog": 0.5, "cat": 0.5}, ["animal"]),
        ({"cat": 0.35, "mug": 0.65}, ["mug", "cat"]),
        ({"cat": 0.25, "mug": 0.25, "lamp": 0.25, "vase": 0.25}, []),
    ],
)
def test_it_names_what_is_clear_and_else_the_wider_word(namer, shares, words):
    assert namer.name(seen(**shares)) == words


def test_a_detectors_label_tips_a_close_call(namer):
    assert namer.name(seen(dog=0.5, cat=0.5), ["cat"]) == ["cat"]


def namer_that_sees(namer, monkeypatch, whole, part=None):
    def pool(_, corners):
        return torch.stack([whole if box.tolist() == [0, 0, 1, 1] else part for box in corners])

    embedder = SimpleNamespace(patches=lambda photo: None, pool=pool, whole=lambda photo: whole)
    monkeypatch.setattr(PhotoNamer, "embedder", embedder)
    return PhotoNamer(Checkpoint(tiny_processor(), {"namer": namer}))


def photo_with(*labels, score=0.99, side=30):
    objects = tuple(SceneObject(label, Box(0, 0, side, side), score=score) for label in labels)
    return Scene(64, 48, objects, image=noise_photo())


def test_a_detected_label_counts_only_if_the_namer_agrees(namer, monkeypatch):
    names = namer_that_sees(namer, monkeypatch, seen(meerkat=1), seen(meerkat=1))
    assert names.words(photo_with("cat")) == ("meerkat",)
    assert names.words(photo_with("cat", score=None)) == ("meerkat", "cat")
    names = namer_that_sees(namer, monkeypatch, seen(meerkat=1), seen(mug=1))
    assert names.words(photo_with("person", "person", "cup")) == ("meerkat", "mug", "people")
    assert names.words(photo_with("cup", side=2)) == ("meerkat",)


def test_a_blank_picture_has_no_words_and_an_unclear_one_the_widest(namer, monkeypatch):
    assert namer_that_sees(namer, monkeypatch, seen(blank=1)).words(photo_with()) == ()
    unclear = seen(cat=0.25, mug=0.25, lamp=0.25, vase=0.25)
    assert namer_that_sees(namer, monkeypatch, unclear, unclear).words(photo_with("person")) == ("cat", "person")
    namer.config.least_alone = 0.3
    assert namer_that_sees(namer, monkeypatch, unclear).words(photo_with()) == ("photo",)


def test_a_part_is_named_by_looking_unless_the_detector_saw_a_person(namer, monkeypatch):
    names = namer_that_sees(namer, monkeypatch, seen(lamp=1))
    scenes = map(photo_with, ("cat", "person"))
    assert [names.name(scene, scene.objects[0].box) for scene in scenes] == ["lamp", "person"]
