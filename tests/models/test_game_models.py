import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

from askwell.core.errors import InputError
from askwell.core.records import Turn
from askwell.core.rollout import Rollout
from askwell.core.tokens import YES
from askwell.models.building import build_model
from askwell.models.classes import MODEL_CLASSES
from askwell.models.recurrent.oracle.modeling import OracleModel
from tests.tiny import random_scenes, tiny_checkpoint, tiny_processor

DIALOGUES = [[Turn("is it a dog?", "no"), Turn("on the left?", "yes")], [Turn("an animal?", "n/a")]]


def inputs(checkpoint, dialogues=DIALOGUES):
    scenes = checkpoint.processor.encode_scenes(random_scenes(len(dialogues), fewest=3))
    return vars(scenes), *checkpoint.processor.encode_dialogues(dialogues)


def test_the_questioners_loss_leaves_out_answers_and_padding():
    checkpoint = tiny_checkpoint()
    processor, questioner, scenes = checkpoint.processor, checkpoint.models["questioner"], random_scenes(2)
    flat = processor(scenes, DIALOGUES)
    questions, answers = processor.encode_dialogues(DIALOGUES)
    scores = questioner.score(
        Rollout(scenes=processor.encode_scenes(scenes), questions=questions, answers=answers), False
    )
    torch.testing.assert_close(questioner(**flat, labels=flat["input_ids"]).loss, -scores.log_probs.sum() / 12)


def test_the_tags_view_sees_neither_counts_nor_boxes():
    checkpoint = tiny_checkpoint()
    (scene,) = random_scenes(1)
    crowded = replace(scene, width=5000, objects=scene.objects * 2)
    fewer = replace(scene, objects=tuple(item for item in scene.objects if item.label != scene.objects[0].label))
    logits = checkpoint.models["questioner"](**checkpoint.processor([scene, crowded, fewer])).logits
    torch.testing.assert_close(logits[0], logits[1])
    assert not torch.allclose(logits[0], logits[2])


def test_the_objects_view_ignores_an_object_without_belief():
    checkpoint = tiny_checkpoint(views=["objects"])
    (scene,) = random_scenes(1, fewest=2, most=2)
    other = replace(scene, objects=(scene.objects[0], random_scenes(1, seed=5)[0].objects[0]))
    batch = checkpoint.processor([scene, other] * 2)
    logits = checkpoint.models["questioner"](**batch, belief=torch.eye(2).repeat_interleave(2, 0)).logits
    torch.testing.assert_close(logits[0], logits[1])
    assert not torch.allclose(logits[2], logits[3])


def test_the_backbone_view_names_the_features_that_it_needs():
    checkpoint = tiny_checkpoint(views=["backbone"], feature_size=6)
    scene = replace(random_scenes(1)[0], features=np.ones(4))
    with pytest.raises(InputError, match=r"needs 6 features.*got 4"):
        checkpoint.models["questioner"](**checkpoint.processor([scene]))


@pytest.mark.parametrize("seeing", [False, True])
def test_the_oracle_answers_for_a_target_as_it_does_for_all_objects(seeing):
    checkpoint = tiny_checkpoint(seeing)
    scenes, questions, answers = inputs(checkpoint)
    every = checkpoint.models["oracle"](questions, **scenes).logits.log_softmax(-1)
    output = checkpoint.models["oracle"](questions, **scenes, targets=torch.tensor([2, 1]), labels=answers)
    torch.testing.assert_close(output.loss, -(every[0, 0, 2, 1] + every[0, 1, 2, 0] + every[1, 0, 1, 2]) / 3)


@pytest.mark.parametrize("seeing", [False, True])
def test_the_guesser_is_trained_on_every_prefix(seeing):
    checkpoint = tiny_checkpoint(seeing)
    guesser = checkpoint.models["guesser"]
    scenes, questions, answers = inputs(checkpoint)
    output = guesser(questions, answers, **scenes, labels=torch.tensor([2, 1]))
    first, whole = guesser(questions[:, :1], answers[:, :1], **scenes).logits.softmax(-1), output.logits.softmax(-1)
    torch.testing.assert_close(output.beliefs[:, 1], first)
    torch.testing.assert_close(output.beliefs[1, 2], first[1])
    torch.testing.assert_close(output.loss, -(first[0, 2] * whole[0, 2] * first[1, 1]).log() / 3)


def test_the_bayes_tracker_by_hand_and_it_rules_no_object_out(monkeypatch):
    checkpoint = tiny_checkpoint(seeing=True)
    guesser = checkpoint.models["guesser"]
    scenes = vars(checkpoint.processor.encode_scenes(random_scenes(1, fewest=2, most=2)))
    first_is_yes = torch.tensor([[0, -math.inf, -math.inf], [-math.inf, 0, -math.inf]])
    monkeypatch.setattr(
        guesser.tracker.network, "forward", lambda _, asked: first_is_yes.expand(*asked.shape[:2], 2, 3)
    )

    def beliefs(answers):
        return guesser(torch.full((1, len(answers), 1), 9), torch.tensor([answers]), **scenes).beliefs[0]

    torch.testing.assert_close(beliefs([0, 2, 0, 1])[:, 0], torch.tensor([0.5, 0.9, 0.9, 81 / 82, 0.9]))
    assert beliefs([YES] * 100)[-1, 1] > 0


@pytest.mark.parametrize("path", sorted(Path("hub_configs").glob("*.json")), ids=lambda path: path.stem)
def test_every_hub_config_builds_its_model(path):
    settings = json.loads(path.read_bytes())
    with torch.device("meta"):
        model = build_model(MODEL_CLASSES[settings["model_type"]], tiny_processor(), settings)
    assert settings.items() <= model.config.to_dict().items()


@pytest.mark.parametrize("settings", [{"hiden_size": 3}, {"hidden_size": "wide"}, {"model_type": "askwell_guesser"}])
def test_a_bad_config_is_refused(settings):
    with pytest.raises(InputError, match=r"hiden_size|hidden_size|askwell_guesser"):
        build_model(OracleModel, tiny_processor(), settings)
