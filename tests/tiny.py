"""Tiny untrained models and small random scenes, for every test."""

import random

import torch

from askwell.core.records import Box, Scene, SceneObject
from askwell.models.building import build_model
from askwell.models.checkpoint import Checkpoint
from askwell.models.processor import AskwellProcessor
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel

CATEGORIES = {"person": "person", "dog": "animal", "cat": "animal", "car": "vehicle"}
QUESTIONS = ["is it a dog?", "is it on the left?", "is it an animal?", "what is that?", "where is the person going?"]
LISTENER = {"embedding_size": 8, "hidden_size": 12, "category_size": 6, "mlp_size": 10}
QUESTIONER = {"views": ["tags"], "embedding_size": 8, "context_size": 8, "hidden_size": 12, "max_question_length": 5}
RELATIONAL = {"relations": True, "gated": True, "position_bins": 4}


def tiny_processor(questions=QUESTIONS, categories=CATEGORIES, **vision):
    return AskwellProcessor.build(questions, categories, min_count=1, **vision)


def tiny_checkpoint(seeing=False, seed=0, processor=None, **questioner):
    """The paper's trio, or with `seeing` the one that sees objects, tracks a belief and plans."""
    torch.manual_seed(seed)
    processor = processor or tiny_processor()
    listener = LISTENER | (RELATIONAL if seeing else {})
    planner = {"views": ["objects"], "relations": True, "copy_labels": True, "num_candidates": 4, "confidence": 0.9}
    models = {
        "questioner": build_model(QuestionerModel, processor, QUESTIONER | (planner if seeing else {}) | questioner),
        "oracle": build_model(OracleModel, processor, listener),
        "guesser": build_model(GuesserModel, processor, listener | {"tracker": "bayes" if seeing else "flat"}),
    }
    return Checkpoint(processor, {role: model.eval() for role, model in models.items()})


def random_scenes(count, seed=0, fewest=2, most=5, categories=CATEGORIES):
    rng = random.Random(seed)

    def random_object(number):
        label = rng.choice(list(categories))
        box = Box(rng.uniform(0, 500), rng.uniform(0, 350), rng.uniform(20, 140), rng.uniform(20, 130))
        return SceneObject(label, box, str(number), categories[label])

    return [
        Scene(640, 480, tuple(random_object(100 * i + n) for n in range(rng.randint(fewest, most))), image_id=str(i))
        for i in range(1, count + 1)
    ]


def coco_of(scenes):
    """The scenes as the content of a COCO instances file."""
    groups = {item.label: item.supercategory for scene in scenes for item in scene.objects}
    ids = {label: number for number, label in enumerate(groups, 1)}
    return {
        "images": [
            {"id": int(s.image_id), "file_name": f"{s.image_id}.jpg", "width": s.width, "height": s.height}
            for s in scenes
        ],
        "annotations": [
            {"id": int(item.id), "image_id": int(s.image_id), "category_id": ids[item.label], "bbox": list(item.box)}
            for s in scenes
            for item in s.objects
        ],
        "categories": [{"id": ids[label], "name": label, "supercategory": groups[label]} for label in ids],
    }
