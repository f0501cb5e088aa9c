"""A checkpoint whose base describes the pixels."""

from dataclasses import replace

import pytest
from PIL import Image
from transformers import pipeline

from askwell import InputError
from askwell.core.records import Box, Scene, SceneObject
from askwell.core.writer import DialogueState
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.natural.descriptions import sentence_of
from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.natural.loading import adapter_writer
from askwell.vision.finder import Finder
from askwell.vision.focus import with_names
from askwell.writers.boxes import BoxNamer, topic_in
from tests.tiny_checkpoints import SCENE
from tests.tiny_vision import noise_photo


@pytest.fixture
def looks(monkeypatch):
    """The photos that went through the image processor."""
    seen, process = [], LanguageModel._processed
    monkeypatch.setattr(LanguageModel, "_processed", lambda base, x: seen.append(x.image) or process(base, x))
    return seen


def test_a_conversation_looks_at_its_photo_once(seeing_vlm, looks):
    ask = pipeline("visual-question-generation", model=seeing_vlm, device="cpu")
    ask(noise_photo())
    assert ask(noise_photo(), history=[{"question": "Whose?", "answer": "it is new"}]) and len(looks) == 1
    assert ask(SCENE) and ask(Image.new("RGB", (64, 48), "white")) == [] and len(looks) == 1


def test_the_cache_serves_a_later_run_and_notices_other_pixels_and_damage(seeing_vlm, looks, tmp_path):
    def seen(seed):
        writer = adapter_writer(Checkpoint.load(seeing_vlm), tmp_path)
        [state] = writer.described([DialogueState(Scene(64, 48, image=noise_photo(seed)))])
        return state.seen, state.message.encoded.image_tokens.tolist()

    assert seen(0) == seen(0) and len(looks) == 1
    [file] = tmp_path.iterdir()
    file.write_bytes(b"cut")
    assert seen(0) != seen(1) and len(looks) == 3


@pytest.mark.parametrize(
    ("reply", "sentence"),
    [
        ("Two women are dancing.", "Two people are dancing."),
        ("The image shows a boy on a swing.", "A child on a swing."),
        ("A dog is running along a beach, barking, with a boat in the", "A dog is running along a beach, barking."),
        ("A dog is running along a sandy beach with a boat in the", "A dog is running along a sandy beach."),
    ],
)
def test_a_description_is_one_whole_sentence_without_genders(reply, sentence):
    assert sentence_of(reply) == sentence


@pytest.mark.parametrize(("chance", "topic"), [(0.9, "the bouquet"), (0.2, "this part of the picture")])
def test_a_box_is_named_by_the_callers_label_or_else_from_its_pixels(seeing_vlm, monkeypatch, chance, topic):
    def complete(_, scene):
        return replace(scene, objects=tuple(with_names(item, {"bouquet": chance}) for item in scene.objects))

    monkeypatch.setattr(Finder, "complete", complete)
    name, box = BoxNamer(Checkpoint.load(seeing_vlm)).name, Box(20, 20, 40, 40)
    photo = Scene(128, 96, (SceneObject("dog", box, score=0.9),), image=noise_photo())
    assert topic_in(photo, box, name) == topic
    assert topic_in(Scene(128, 96, (SceneObject("heirloom", box),)), box, name) == "the heirloom"
    with pytest.raises(InputError, match="outside the photo"):
        topic_in(photo, Box(130, 0, 5, 5), name)
    with pytest.raises(InputError, match="needs the scene's `image`"):
        topic_in(Scene(128, 96), box, name)
