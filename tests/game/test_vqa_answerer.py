import pytest
import torch
from PIL import Image
from transformers import BertTokenizer, BlipConfig, BlipForQuestionAnswering, BlipImageProcessorPil

from askwell.data import Box, Scene, SceneObject
from askwell.game import VqaAnswerer, vqa_answerer

SCENE = Scene(200, 100, (SceneObject("car", Box(0, 0, 100, 100)), SceneObject("dog", Box(100, 0, 100, 100))), "7")


@pytest.fixture
def photos(tmp_path):
    """At half the annotations' size: red on the left, and blue on the right."""
    photo = Image.new("RGB", (100, 50), "blue")
    photo.paste("red", (0, 0, 50, 50))
    photo.save(tmp_path / "7.png")
    return tmp_path


def test_only_what_boxes_leave_open_is_asked_about_the_crop_and_only_once(photos, monkeypatch):
    asked = []

    def sees_red(photo, question):
        asked.append(question)
        return "yes" if photo.getcolors() == [(50 * 50, (255, 0, 0))] else "no"

    monkeypatch.setattr(vqa_answerer._Blip, "shared", lambda **_: sees_red)
    questions = ["is it red?", "is it red?", "is it the red car?", "is it on the left?", "the the the"]
    for _ in range(2):
        answerer = VqaAnswerer(photos, cache=photos / "answers.jsonl")
        assert answerer.answer([SCENE] * 5, questions, [0, 1, 1, 0, 0]) == ["yes", "no", "no", "yes", "n/a"]
    assert asked == ["is it red?"] * 2
    Image.new("RGB", (100, 50), "green").save(photos / "7.png")
    assert VqaAnswerer(photos, cache=photos / "answers.jsonl").answer([SCENE], ["is it red?"], [0]) == ["no"]


@pytest.mark.parametrize("word", ["yes", "no"])
def test_a_blip_models_first_word_is_the_answer(photos, word):
    words = {word: place for place, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "yes", "no"])}
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    text = sizes | {"vocab_size": len(words), "bos_token_id": 2, "sep_token_id": 3, "encoder_hidden_size": 8}
    model = BlipForQuestionAnswering(BlipConfig(text_config=text, vision_config=sizes | {"image_size": 16}))
    with torch.no_grad():
        model.text_decoder.cls.predictions.decoder.bias[words[word]] = 50
    for part in (model, BertTokenizer(vocab=words), BlipImageProcessorPil(size={"height": 16, "width": 16})):
        part.save_pretrained(photos / "blip")
    assert VqaAnswerer(photos, model={"id": str(photos / "blip")}).answer([SCENE], ["is it red?"], [0]) == [word]
