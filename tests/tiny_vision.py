"""Tiny untrained vision models saved to folders, and photos to show them."""

import numpy as np
import torch
from PIL import Image
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from tokenizers.pre_tokenizers import Whitespace
from tokenizers.processors import TemplateProcessing
from transformers import (
    ConvNextImageProcessorPil,
    DetrConfig,
    DetrForObjectDetection,
    DetrImageProcessorPil,
    Owlv2Config,
    Owlv2ForObjectDetection,
    Owlv2ImageProcessorPil,
    Owlv2Processor,
    OwlViTConfig,
    OwlViTForObjectDetection,
    OwlViTImageProcessorPil,
    OwlViTProcessor,
    PreTrainedTokenizerFast,
    ResNetConfig,
    ResNetModel,
    SiglipConfig,
    SiglipImageProcessorPil,
    SiglipModel,
)

from askwell.game.training.finder import new_finder

FEATURE_SIZE = 8
LABELS = ["person", "dog", "cat", "car"]
_TOWER = {"hidden_size": FEATURE_SIZE, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}


def _resnet():
    return ResNetConfig(embedding_size=4, hidden_sizes=[4, FEATURE_SIZE], depths=[1, 1], layer_type="basic")


def tiny_backbone(folder, seed=0):
    """Returns the description that a processor stores."""
    torch.manual_seed(seed)
    ResNetModel(_resnet()).save_pretrained(folder)
    ConvNextImageProcessorPil(size={"shortest_edge": 32}).save_pretrained(folder)
    return {"id": str(folder), "revision": None, "preprocessing": {}}


def tiny_detector(folder, labels=LABELS, seed=0):
    """Finds a few arbitrary objects in any photo. Returns the description that a processor stores."""
    torch.manual_seed(seed)
    sizes = {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in {"layers": 1, "ffn_dim": 8, "attention_heads": 2}.items()
    }
    config = DetrConfig(backbone_config=_resnet(), d_model=8, num_queries=6, id2label=dict(enumerate(labels)), **sizes)
    model = DetrForObjectDetection(config)
    for name, weight in model.named_parameters():
        if weight.ndim == 2:  # At the usual scale every query would find the same box.
            torch.nn.init.normal_(weight, std=5 if "query_position" in name else 0.5)
    with torch.no_grad():
        box_head = model.bbox_predictor.layers[-1]
        box_head.weight[2:], box_head.bias[2:] = 0, -3
    model.save_pretrained(folder)
    DetrImageProcessorPil(size={"shortest_edge": 32, "longest_edge": 48}).save_pretrained(folder)
    return {"id": str(folder), "revision": None, "preprocessing": {}, "threshold": 0.0}


def noise_photo(seed=0, size=(64, 48)):
    return Image.fromarray(np.random.default_rng(seed).integers(0, 256, (size[1], size[0], 3), dtype=np.uint8))


def word_tokenizer(length):
    """Knows a few nouns. The highest id ends a text, as CLIP's text towers expect."""
    words = ["<pad>", "<unk>", *LABELS, "a", "photo", "of", "red", "mug", "stapler", ".", "<end>"]
    backend = Tokenizer(WordLevel({word: number for number, word in enumerate(words)}, unk_token="<unk>"))
    backend.pre_tokenizer = Whitespace()
    backend.post_processor = TemplateProcessing(single="$A <end>", special_tokens=[("<end>", len(words) - 1)])
    return PreTrainedTokenizerFast(tokenizer_object=backend, pad_token="<pad>", model_max_length=length)


def tiny_image_text(folder, seed=0):
    """A SigLIP with 4 x 4 patches. Returns its `id` and `revision`."""
    torch.manual_seed(seed)
    tokenizer = word_tokenizer(8)
    text = _TOWER | {"vocab_size": len(tokenizer), "max_position_embeddings": 8}
    text |= {"pad_token_id": 0, "bos_token_id": None, "eos_token_id": None}
    config = SiglipConfig(text_config=text, vision_config=_TOWER | {"image_size": 32, "patch_size": 8})
    for part in (SiglipModel(config), tokenizer, SiglipImageProcessorPil(size={"height": 32, "width": 32})):
        part.save_pretrained(folder)
    return {"id": str(folder), "revision": None}


def tiny_owl(folder, version=1, seed=0):
    """An OWL-ViT or OWLv2 with 4 x 4 patches, whose boxes stay near their patches. Returns its `id` and `revision`."""
    torch.manual_seed(seed)
    config_class, model_class, images, processor = {
        1: (OwlViTConfig, OwlViTForObjectDetection, OwlViTImageProcessorPil, OwlViTProcessor),
        2: (Owlv2Config, Owlv2ForObjectDetection, Owlv2ImageProcessorPil, Owlv2Processor),
    }[version]
    tokenizer = word_tokenizer(8)
    text = _TOWER | {
        "vocab_size": len(tokenizer),
        "max_position_embeddings": 8,
        "bos_token_id": None,
        "eos_token_id": None,
    }
    vision = _TOWER | {"image_size": 32, "patch_size": 8}
    model = model_class(config_class(text_config=text, vision_config=vision, projection_dim=FEATURE_SIZE))
    for layer in (model.box_head.dense2, model.class_head.logit_shift, model.class_head.logit_scale):
        torch.nn.init.zeros_(layer.weight)
    model.save_pretrained(folder)
    processor(images(size={"height": 32, "width": 32}), tokenizer).save_pretrained(folder)
    return {"id": str(folder), "revision": None}


def finder_settings(folder):
    """The config of a finder on tiny frozen models."""
    return {
        "image_text": tiny_image_text(folder / "siglip"),
        "regions": tiny_owl(folder / "owl"),
        "detector": {"id": tiny_detector(folder / "detr")["id"]},
        "nouns": [*LABELS, "mug"],
        "hidden_size": 8,
        "pair_size": 4,
    }


def tiny_finder(folder, **settings):
    """An untrained finder, for the role `finder` of any checkpoint. It finds a dozen boxes in any photo."""
    finder = new_finder(finder_settings(folder) | settings).eval()
    with torch.no_grad():  # Scores stay well between 0 and 1.
        finder.head.weight.mul_(0.05)
        finder.head.bias.fill_(-2)
    return finder
