"""Tiny untrained vision models saved to folders, and photos to show them."""

import numpy as np
import torch
from PIL import Image
from transformers import (
    ConvNextImageProcessorPil,
    DetrConfig,
    DetrForObjectDetection,
    DetrImageProcessorPil,
    ResNetConfig,
    ResNetModel,
)

FEATURE_SIZE = 8
LABELS = ["person", "dog", "cat", "car"]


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
