import math

import pytest
import torch

from askwell import DynamicDiscriminatorModel, StaticDiscriminatorModel
from askwell.models.building import build_model
from askwell.models.recurrent.discriminator.modeling import focal_loss
from tests.tiny import random_scenes, tiny_processor


def test_focal_loss_matches_the_formula():
    logits, labels = torch.tensor([0.9, 0.9]).logit(), torch.tensor([1, 0])  # so p_t is 0.9 and 0.1

    # (0.1^2 * 0.105361 + 0.9^2 * 2.302585) / 2, and without the factors
    assert focal_loss(logits, labels, gamma=2).item() == pytest.approx(0.933074, abs=1e-5)
    assert focal_loss(logits, labels, gamma=0).item() == pytest.approx(1.203973, abs=1e-5)


@pytest.mark.parametrize("gamma", [0, 0.5, 2])
def test_focal_loss_has_a_gradient_where_the_model_is_certain(gamma):
    logits = torch.tensor([200.0, -200.0], requires_grad=True)

    focal_loss(logits, torch.tensor([1, 1]), gamma).backward()

    assert logits.grad.tolist() == pytest.approx([0, -0.5])


@pytest.mark.parametrize(("model_class", "factor"), [(DynamicDiscriminatorModel, 1), (StaticDiscriminatorModel, 0.25)])
def test_an_undecided_d1_has_cross_entropy_and_d2_focal_loss(model_class, factor):
    processor = tiny_processor()
    model = build_model(model_class, processor, {})
    torch.nn.init.zeros_(model.head.weight)

    loss = model(processor.encode_questions(["is it a dog?", "what is that?"]), labels=torch.tensor([1, 0])).loss

    assert loss.item() == pytest.approx(factor * math.log(2))


def test_d2_sees_the_image_but_no_case_mark_or_unknown_word():
    processor = tiny_processor()
    model = build_model(StaticDiscriminatorModel, processor, {}).eval()
    questions = processor.encode_questions(["is it a dog?", "Is it a DOG", "is it a dog?!", "is it a zany dog."])
    first, second = (vars(processor.encode_scenes([scene] * 4)) for scene in random_scenes(2))

    logits = model(questions, **first).logits

    assert logits.tolist() == pytest.approx([logits[0].item()] * 4, abs=1e-6)
    assert not torch.isclose(logits, model(questions, **second).logits).any()
    assert not torch.isclose(logits, model(questions).logits).any()
