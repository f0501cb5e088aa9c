import pytest
import torch
from transformers import (
    BertConfig,
    BertTokenizer,
    GroundingDinoConfig,
    GroundingDinoForObjectDetection,
    GroundingDinoImageProcessorPil,
    GroundingDinoProcessor,
    SwinConfig,
    pipeline,
)

from askwell import AskwellProcessor, InputError
from askwell.core.records import Box, SceneObject
from askwell.models.checkpoint import Checkpoint
from askwell.vision import Detector, PromptedDetector, detector_choice
from askwell.vision.detector import without_duplicates
from askwell.vision.scene_reader import SceneReader
from tests.tiny_vision import LABELS, noise_photo, tiny_detector, tiny_owl

PHOTO = noise_photo()


@pytest.fixture(scope="module")
def detr(tmp_path_factory):
    return tiny_detector(tmp_path_factory.mktemp("detr"))


@pytest.fixture(scope="module")
def owl(tmp_path_factory):
    return tiny_owl(tmp_path_factory.mktemp("owl"))


@pytest.fixture
def tiny_defaults(detr, owl, monkeypatch):
    monkeypatch.setattr(detector_choice, "DEFAULT_DETECTOR", detr["id"])
    monkeypatch.setattr(detector_choice, "PROMPTED_DETECTOR", owl)


def reader(detector=None, threshold=None, categories=LABELS, own=None):
    checkpoint = Checkpoint(AskwellProcessor.build([], dict.fromkeys(categories, ""), detector=own))
    return SceneReader(checkpoint, detector, threshold, device=torch.device("cpu"), dtype=torch.float32)


def box(xmin, ymin, xmax, ymax):
    return {"xmin": xmin, "ymin": ymin, "xmax": xmax, "ymax": ymax}


def labels_in(scene):
    return {item.label for item in scene.objects}


def test_of_two_nested_boxes_of_one_label_the_surer_stays():
    dog, head = SceneObject("dog", Box(0, 0, 100, 100), score=0.9), SceneObject("dog", Box(-1, 0, 30, 30), score=0.8)
    collar, pack = SceneObject("tie", head.box, score=0.7), SceneObject("dog", Box(0, 0, 300, 100), score=0.6)
    assert without_duplicates([pack, head, collar, dog]) == [dog, collar]
    nameless = [SceneObject("", dog.box), SceneObject("", head.box)]
    assert without_duplicates([*nameless, SceneObject("", dog.box)]) == nameless


def test_a_functions_boxes_are_clipped_and_ranked_and_one_inside_another_stays():
    found = [
        {"label": "cat", "score": 0.2, "box": box(0, 0, 9, 9)},
        {"label": "dog", "score": 0.6, "box": box(40, 30, 50, 40)},
        {"label": "dog", "score": 0.9, "box": box(30, 20, 90, 90)},
        {"label": "car", "score": 0.9, "box": box(70, 0, 90, 9)},
    ]
    dog = SceneObject("dog", Box(30, 20, 34, 28), "0", score=0.9)
    puppy = SceneObject("dog", Box(40, 30, 10, 10), "1", score=0.6)
    cat = SceneObject("cat", Box(0, 0, 9, 9), "2", score=0.2)
    assert reader(lambda photo: found).read(PHOTO).objects == (dog, puppy, cat)
    assert reader(lambda photo: found, threshold=0.5).read(PHOTO).objects == (dog, puppy)


def test_only_the_default_model_loses_a_box_inside_another(detr, monkeypatch):
    detector = Detector(**detr)
    boxes = torch.tensor([[0, 0, 40, 40], [0, 0, 40, 39], [5, 5, 15, 15]])
    found = {"labels": torch.zeros(3, dtype=int), "boxes": boxes, "scores": torch.tensor([0.9, 0.8, 0.7])}
    monkeypatch.setattr(detector.image_processor, "post_process_object_detection", lambda *_, **__: [found])
    assert [item.score for item in detector(PHOTO).objects] == [0.9, 0.7]
    monkeypatch.setattr("askwell.vision.detector.DEFAULT_DETECTOR", detr["id"])
    assert [item.score for item in detector(PHOTO).objects] == [0.9]


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (None, "valid list"),
        ([{"label": "dog"}], r"\[0\].box is missing"),
        ([{"box": box(0, 0, 1, 1), "score": 90}], "score"),
    ],
)
def test_a_functions_wrong_result_is_explained(result, message):
    with pytest.raises(InputError, match=f"the detector's result: .*{message}"):
        reader(lambda photo: result).read(PHOTO)


def test_the_stock_pipelines_plug_in(detr, owl):
    fixed = pipeline("object-detection", model=detr["id"])
    assert labels_in(reader(lambda photo: fixed(photo, threshold=0)).read(PHOTO)) == labels_in(Detector(**detr)(PHOTO))
    zero_shot = pipeline("zero-shot-object-detection", model=owl["id"])
    assert labels_in(reader(zero_shot).read(PHOTO, labels=["mug"])) == {"mug"}


def test_owlv2s_boxes_are_placed_in_the_unpadded_photo(tmp_path):
    scene = PromptedDetector(**tiny_owl(tmp_path, 2), threshold=0)(PHOTO, ["Red_Mug", "a very long label " * 9])
    assert len(scene.objects) == 12  # The lowest row of the square's 4 x 4 patches lies in the padding.
    assert min(item.box for item in scene.objects) == pytest.approx((8, 8, 16, 16), abs=0.1)


def test_grounding_dino_takes_more_labels_than_fit_in_a_sentence(tmp_path, monkeypatch):
    torch.manual_seed(0)
    words = ["[PAD]", "[UNK]", "[MASK]", "red", "mug", *LABELS]
    vocabulary = {f"[unused{number}]": number for number in range(len(words), 1012) if number not in (101, 102)}
    vocabulary |= {word: number for number, word in enumerate(words)} | {"[CLS]": 101, "[SEP]": 102, ".": 1012}
    text = BertConfig(vocab_size=1030, hidden_size=8, num_hidden_layers=1, num_attention_heads=2, intermediate_size=8)
    backbone = SwinConfig(embed_dim=4, depths=[1, 1], num_heads=[1, 1], window_size=2, out_indices=[1, 2])
    sizes = {f"{side}_{name}": 2 for side in ("encoder", "decoder") for name in ("layers", "attention_heads")}
    sizes |= {"encoder_ffn_dim": 8, "decoder_ffn_dim": 8, "d_model": 32, "num_feature_levels": 2, "num_queries": 4}
    config = GroundingDinoConfig(backbone_config=backbone, text_config=text, max_text_len=8, **sizes)
    GroundingDinoForObjectDetection(config).save_pretrained(tmp_path)
    images = GroundingDinoImageProcessorPil(size={"shortest_edge": 32, "longest_edge": 48})
    GroundingDinoProcessor(images, BertTokenizer(vocab=vocabulary)).save_pretrained(tmp_path)
    labels, seeing, sentences = ["Red mug.", *LABELS], reader(tmp_path, threshold=0), []
    seeing.detector.model.register_forward_pre_hook(
        lambda _, __, inputs: sentences.append(seeing.detector.processor.decode(inputs["input_ids"][0, 1:-1])),
        with_kwargs=True,
    )
    assert set() < labels_in(seeing.read(PHOTO, labels=labels)) <= set(labels)
    assert [sentence.replace(" .", ".") for sentence in sentences] == ["red mug. person.", "dog. cat. car."]

    def score(_, __, outputs):
        """The tokens are [CLS] red mug . dog . [SEP], and each box matches both labels."""
        outputs.logits[:] = -9
        outputs.logits[0, :2, :6] = torch.tensor([[0, 0.3, 0.3, 0, 0.9, 0.95], [0, 0.3, 0.8, 0, 0.7, 0]]).logit(1e-4)

    seeing.detector.model.register_forward_hook(score)
    seeing.detector.threshold = 0.25
    assert [item.label for item in seeing.read(PHOTO, labels=["red mug", "dog"]).objects] == ["dog", "red mug"]


def test_a_player_of_other_categories_looks_for_those_and_says_so(tiny_defaults, caplog):
    assert set() < labels_in(reader(categories=["mug", "stapler", "dog"]).read(PHOTO)) <= {"mug", "stapler", "dog"}
    assert "this model's own categories" in caplog.text


def test_a_few_categories_that_cant_be_found_are_named(tiny_defaults, detr, caplog):
    assert reader(categories=[*LABELS, "mug"]).detector.id == detr["id"]
    assert "never finds 'mug'" in caplog.text


def test_labels_narrow_a_fixed_detector_or_bring_in_a_zero_shot_one(tiny_defaults, detr):
    label = Detector(**detr)(PHOTO).objects[0].label.upper()
    assert labels_in(reader(own=detr).read(PHOTO, labels=[label])) == {label}
    assert labels_in(reader(own=detr).read(PHOTO, labels=["mug"])) == {"mug"}
    with pytest.raises(InputError, match="never finds 'mug'"):
        reader(detr["id"]).read(PHOTO, labels=["mug", "dog"])


def test_a_detector_of_no_known_kind_is_refused():
    with pytest.raises(InputError, match="detector should be"):
        reader(7)
