"""A tiny text classifier and a tiny reply reader, on the encoder of `tiny_vlm`."""

from typing import get_args

import torch

from askwell.models.pretrained.reply_reader import ReplyReaderConfig, ReplyReaderModel
from askwell.models.pretrained.text_classifier import TextClassifierConfig, TextClassifierModel
from askwell.natural.listening.reader import Kind

SIZES = {"feature_size": 16, "intermediate_size": 32, "adapted_layers": 2, "rank": 2}


def tiny_classifier(encoder, random=True, **settings):
    """With `random`, the weights that start at zero are random too."""
    torch.manual_seed(0)
    model = TextClassifierModel(TextClassifierConfig(encoder=encoder, **SIZES | settings))
    for weight in model.parameters() if random else ():
        torch.nn.init.normal_(weight, std=0.2)
    return model.eval()


def tiny_listening(encoder):
    """Classifiers by role that find every answer ordinary, and every question fine and open."""
    labels = {
        "answer_reader": get_args(Kind),
        "tact_judge": ("fine", "death", "living"),
        "told_judge": ("open", "told"),
    }
    models = {role: tiny_classifier(encoder, random=False, labels=list(names)) for role, names in labels.items()}
    for model in models.values():
        model.classifier.bias.data[0] = 20
    return models


def tiny_reply_reader(encoder):
    torch.manual_seed(0)
    sizes = {"feature_size": 16, "buckets": 64, "embedding_size": 4, "hidden_size": 4}
    return ReplyReaderModel(ReplyReaderConfig(encoder=encoder, dropout=0, **sizes)).eval()
