"""Tiny checkpoints saved to folders, with tiny vision models, for the pipelines, the commands and the Hub."""

import torch

from askwell import DynamicDiscriminatorModel, QuestionerModel, StaticDiscriminatorModel
from askwell.core.tokens import STOP
from askwell.models.building import build_model
from askwell.models.checkpoint import Checkpoint
from tests.tiny import QUESTIONER, tiny_checkpoint, tiny_processor
from tests.tiny_vision import FEATURE_SIZE, tiny_backbone, tiny_detector


def thing(label, left):
    return {"label": label, "box": {"xmin": left, "ymin": 200, "xmax": left + 100, "ymax": 420}}


SCENE = {"width": 640, "height": 480, "objects": [thing("dog", 10), thing("person", 250), thing("dog", 500)]}


def save_game(folder, **questioner):
    """A player that asks until a limit stops it."""
    vision = {"detector": tiny_detector(folder / "detector"), "backbone": tiny_backbone(folder / "backbone")}
    settings = {"num_candidates": 0, "confidence": None, "max_questions": 3, "feature_size": FEATURE_SIZE}
    game = tiny_checkpoint(seeing=True, processor=tiny_processor(**vision), **settings | questioner)
    with torch.no_grad():
        game.models["questioner"].head.bias[STOP] = -100
    game.save(folder / "game")
    return str(folder / "game")


def save_natural(folder, views=("tags", "backbone")):
    vision = {"detector": tiny_detector(folder / "detector"), "backbone": tiny_backbone(folder / "backbone")}
    processor, sizes = tiny_processor(**vision), {"embedding_size": 4, "hidden_size": 4}
    seeing = {"views": list(views), "feature_size": FEATURE_SIZE, "selection": {"samples": 16, "beams": 4}}
    models = {
        "questioner": build_model(QuestionerModel, processor, QUESTIONER | seeing),
        "dynamic_discriminator": build_model(DynamicDiscriminatorModel, processor, sizes),
        "static_discriminator": build_model(StaticDiscriminatorModel, processor, sizes | {"views": []}),
    }
    Checkpoint(processor, models).save(folder / "natural")
    return str(folder / "natural")
