from types import SimpleNamespace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import (
    DetrForObjectDetection,
    SiglipConfig,
    SiglipImageProcessorPil,
    SiglipModel,
    ViTConfig,
    ViTForImageClassification,
    ViTImageProcessorPil,
    YolosConfig,
    YolosForObjectDetection,
    YolosImageProcessorPil,
)

from askwell.core.errors import InputError
from askwell.core.records import Box, SceneObject
from askwell.vision import Backbone, Detector
from askwell.vision.detector import overlap, without_duplicates
from askwell.vision.detr import fold_batch_norms, rename_weight
from tests.tiny_vision import noise_photo, tiny_backbone, tiny_detector

SIZES = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
PATCHES = {"image_size": 16, "patch_size": 8}
SQUARE = {"height": 16, "width": 16}


@pytest.fixture
def detector(tmp_path):
    return Detector(**tiny_detector(tmp_path))


def test_a_text_and_image_model_gives_its_own_image_embedding(tmp_path):
    model = SiglipModel(SiglipConfig(text_config=SIZES | {"vocab_size": 10}, vision_config=SIZES | PATCHES)).eval()
    processor = SiglipImageProcessorPil(size=SQUARE)
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    expected = model.get_image_features(**processor(noise_photo(), return_tensors="pt")).pooler_output
    np.testing.assert_allclose(Backbone(str(tmp_path))([noise_photo()]), expected.detach(), atol=1e-5)


def test_a_classifier_without_a_pooler_is_not_given_a_random_one(tmp_path):
    model, processor = ViTForImageClassification(ViTConfig(**SIZES, **PATCHES)), ViTImageProcessorPil(size=SQUARE)
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    expected = model.eval().vit(**processor(noise_photo(), return_tensors="pt")).last_hidden_state.mean(1)
    np.testing.assert_allclose(Backbone(str(tmp_path))([noise_photo()]), expected.detach(), atol=1e-5)


def test_a_backbone_with_a_missing_weight_is_refused(tmp_path):
    tiny_backbone(tmp_path)
    weights = load_file(tmp_path / "model.safetensors")
    del weights["embedder.embedder.convolution.weight"]
    save_file(weights, tmp_path / "model.safetensors")
    with pytest.raises(InputError, match=r"lacks 1 weights, such as embedder\.embedder\.convolution"):
        Backbone(str(tmp_path))


def test_a_detector_of_another_family_finds_what_its_own_processor_reads_off(tmp_path):
    config = YolosConfig(**SIZES, image_size=[32, 32], num_detection_tokens=1, id2label={0: "screw", 1: "nut"})
    model, processor = YolosForObjectDetection(config).eval(), YolosImageProcessorPil(size={"height": 32, "width": 32})
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    outputs = model(**processor(noise_photo(), return_tensors="pt"))
    [expected] = processor.post_process_object_detection(outputs, 0, [(48, 64)])
    [found] = Detector(str(tmp_path), threshold=0)(noise_photo()).objects
    assert found.label == config.id2label[int(expected["labels"])]
    assert found.box[:2] == pytest.approx(expected["boxes"][0, :2].tolist(), abs=0.06)


def test_stored_preprocessing_replaces_the_models_own(tmp_path):
    larger = {"preprocessing": {"size": {"shortest_edge": 96, "longest_edge": 200}}}
    detector = Detector(**tiny_detector(tmp_path) | larger)
    assert detector.image_processor(noise_photo(size=(64, 48)))["pixel_values"][0].shape == (3, 96, 128)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(InputError, match=tmp_path.name):
        Detector(str(tmp_path))


def test_boxes_are_in_the_photos_own_pixels_clipped_and_surest_first(detector):
    chances = [[0.05, 0.8, 0.05, 0.05, 0.05], [0.9, 0.02, 0.02, 0.02, 0.04], [0.1, 0.1, 0.1, 0.1, 0.6]]
    centres_and_sizes = [[0.5, 0.5, 0.5, 0.2], [0.9, 0.1, 0.4, 0.4], [0.5, 0.5, 0.1, 0.1]]
    outputs = SimpleNamespace(logits=torch.tensor([chances]).log(), pred_boxes=torch.tensor([centres_and_sizes]))
    detector.model.forward, detector.threshold = lambda **_: outputs, 0.5
    scene = detector(noise_photo(size=(200, 100)))
    assert (scene.width, scene.height) == (200, 100)
    assert [(item.label, item.box, item.score) for item in scene.objects] == [
        ("person", Box(140, 0, 60, 30), 0.9),
        ("dog", Box(50, 40, 100, 20), 0.8),
    ]


@pytest.mark.parametrize("size", [(1, 1), (3, 3), (3000, 1), (1, 3000)])
def test_tiny_and_thin_photos_are_taken(detector, tmp_path, size):
    assert detector(noise_photo(size=size)).width == size[0]
    assert np.isfinite(Backbone(**tiny_backbone(tmp_path / "backbone"))([noise_photo(size=size)])).all()


def test_a_large_photo_is_seen_as_its_image_processor_would_show_it(detector):
    photo, shown = noise_photo(size=(8, 6)).resize((1003, 750)), {}
    detector.model.register_forward_pre_hook(lambda _, __, inputs: shown.update(inputs), with_kwargs=True)
    assert detector(photo).width == 1003
    expected = detector.image_processor(photo, return_tensors="pt")["pixel_values"]
    assert 0 < (shown["pixel_values"] - expected).abs().mean() < 0.05 * expected.std()


def test_only_a_weaker_copy_with_the_same_label_is_dropped():
    dog, copy = SceneObject("dog", Box(0, 0, 10, 10), score=0.9), SceneObject("dog", Box(1, 0, 10, 10), score=0.8)
    cat, beside = SceneObject("cat", dog.box, score=0.7), SceneObject("dog", Box(5, 0, 10, 10), score=0.6)
    assert overlap(dog.box, beside.box) == pytest.approx(50 / 150)
    assert without_duplicates([beside, copy, cat, dog]) == [dog, cat, beside]


@pytest.mark.parametrize(
    ("timm", "own"),
    [
        ("conv1.weight", "embedder.embedder.convolution.weight"),
        ("bn1.running_var", "embedder.embedder.normalization.running_var"),
        ("layer3.5.conv2.weight", "encoder.stages.2.layers.5.layer.1.convolution.weight"),
        ("layer1.0.bn3.bias", "encoder.stages.0.layers.0.layer.2.normalization.bias"),
        ("layer4.0.downsample.1.weight", "encoder.stages.3.layers.0.shortcut.normalization.weight"),
    ],
)
def test_timm_weights_get_the_names_of_transformers(timm, own):
    assert rename_weight(f"model.backbone.conv_encoder.model.{timm}") == f"model.backbone.conv_encoder.model.{own}"


def test_folding_batch_norms_changes_no_output(tmp_path):
    model = DetrForObjectDetection.from_pretrained(tiny_detector(tmp_path)["id"])
    for statistic in model.model.backbone.buffers():
        statistic.uniform_(0.5, 1.5)
    inputs = torch.randn(1, 3, 32, 32), torch.ones(1, 32, 32)
    before = model.model.backbone(*inputs)[-1][0]
    fold_batch_norms(model)
    assert not list(model.model.backbone.buffers())
    torch.testing.assert_close(model.model.backbone(*inputs)[-1][0], before, rtol=1e-4, atol=1e-4)
