"""A tiny text classifier on the encoder of `tiny_vlm`."""

import torch

from askwell.models.pretrained.text_classifier import TextClassifierConfig, TextClassifierModel

SIZES = {"feature_size": 16, "intermediate_size": 32, "adapted_layers": 2, "rank": 2}


def tiny_classifier(encoder, random=True, **settings):
    """With `random`, the weights that start at zero are random too."""
    torch.manual_seed(0)
    model = TextClassifierModel(TextClassifierConfig(encoder=encoder, **SIZES | settings))
    for weight in model.parameters() if random else ():
        torch.nn.init.normal_(weight, std=0.2)
    return model.eval()
