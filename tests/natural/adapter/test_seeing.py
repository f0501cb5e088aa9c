"""A checkpoint whose base describes the pixels."""

import pytest
from PIL import Image
from transformers import pipeline

from askwell import InputError
from askwell.core.records import Box, Scene, SceneObject
from askwell.core.writer import DialogueState
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.natural.descriptions import Describer, Description, sentence_of
from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.natural.loading import adapter_writer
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


def test_a_box_is_named_by_the_callers_label_or_else_from_its_pixels(seeing_vlm, monkeypatch):
    def describe(_, messages, *__):
        return [Description(f"a bouquet of {x.image.width} roses with a ribbon.", x) for x in messages]

    monkeypatch.setattr(Describer, "describe", describe)
    writer, box = adapter_writer(Checkpoint.load(seeing_vlm)), Box(20, 20, 40, 40)
    halved = Scene(128, 96, image=noise_photo())
    assert writer.name_box(halved, box) == "bouquet of 24 roses"
    assert writer.name_box(Scene(128, 96, (SceneObject("heirloom", box),)), box) == "heirloom"
    with pytest.raises(InputError, match="outside the photo"):
        writer.name_box(halved, Box(130, 0, 5, 5))
    with pytest.raises(InputError, match="needs the scene's `image`"):
        writer.name_box(Scene(128, 96), box)
