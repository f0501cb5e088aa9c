import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
import torch

from askwell import DynamicDiscriminatorModel
from askwell.core.errors import InputError
from askwell.core.records import Box, Scene, SceneObject
from askwell.core.tokens import PAD, QUESTION_MARK
from askwell.models.building import build_model
from askwell.natural.generation import generate_questions
from askwell.natural.meaning import pronouns_clash, same_meaning, stutters
from askwell.natural.selection import agreement, choose_questions
from tests.tiny import random_scenes, tiny_checkpoint, tiny_processor

FEW = {"samples": 24, "beams": 4}


def test_agreement_is_the_mean_cosine_of_weighted_ngrams():
    a, b, c, d, end = 10, 13, 16, 28, QUESTION_MARK  # ranks 3, 6, 9 and 21, so rarities log 2, 3, 4 and 8
    questions = torch.tensor([[a, b, c, d, end], [a, b, end, PAD, PAD], [c, end, PAD, PAD, PAD]])
    words = math.hypot(*map(math.log, (2, 3))) / math.hypot(*map(math.log, (2, 3, 4, 8)))
    pairs = math.log(6) / math.hypot(*map(math.log, (6, 12, 32)))

    found = agreement(questions[:2], questions)

    assert found[0, :2].tolist() == pytest.approx([1, (words + pairs) / 4 * math.exp(-4 / 72)])
    assert found[1, 1:].tolist() == pytest.approx([0.5, 0])


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("what kind of dog is that?", "what breed is this puppy?", True),
        ("where is the plane going?", "where is that airplane headed?", True),
        ("what kind of motorcycle is that?", "what kind of bike is that?", True),
        ("whose cat is that?", "is that your cat?", True),
        ("what kind of dog is that?", "what is the dog's name?", False),
        ("how old is the zebra?", "where is the zebra?", False),
    ],
)
def test_rewordings_have_the_same_meaning(first, second, same):
    assert same_meaning(first, second) is same


def test_only_a_repeated_content_word_is_a_stutter():
    assert stutters("what type of zebra is in the zebras?")
    assert not stutters("what is the name of the dog?")


def test_he_and_she_clash():
    assert pronouns_clash("what is his name?", "where is she going?")
    assert not pronouns_clash("what is his name?", "where is he going?")
    assert not pronouns_clash("what is her name?", "where is the dog?")


def test_further_questions_name_people_only_where_one_was_found():
    checkpoint = tiny_checkpoint(selection=FEW)
    with torch.no_grad():
        checkpoint.models["questioner"].head.bias[checkpoint.processor.word_ids["person"]] = 0.5
    scenes = [Scene(100, 100, (SceneObject(label, Box(0, 0, 50, 50)),)) for label in ("dog", "person")]

    deserted, peopled = ([x.question for x in each] for each in choose_questions(checkpoint, scenes, 20))

    assert len(deserted) > 1
    assert not any("person" in question for question in deserted)
    assert any("person" in question for question in peopled)


def test_chosen_questions_are_ordered_varied_and_independent_of_batch_and_seed():
    checkpoint, scenes = tiny_checkpoint(selection=FEW), random_scenes(3, fewest=0)
    state = torch.manual_seed(1).get_state()

    together = choose_questions(checkpoint, scenes, 3)

    assert torch.equal(torch.get_rng_state(), state)
    torch.manual_seed(2)
    assert choose_questions(checkpoint, scenes[2:], 1) == [together[2][:1]]
    assert generate_questions(checkpoint, scenes) == [choices[0].question for choices in together]
    for choices in together:
        assert 1 >= choices[0].score >= choices[1].score >= choices[2].score > 0
        assert not any(same_meaning(x.question, y.question) for x, y in itertools.combinations(choices, 2))


def test_a_judge_multiplies_the_scores():
    checkpoint, scenes = tiny_checkpoint(selection=FEW), random_scenes(1)
    [[alone]] = choose_questions(checkpoint, scenes, 1)
    checkpoint.models["questioner"].config.selection = FEW | {"judges": {"dynamic_discriminator": 2}}
    with pytest.raises(InputError, match="has no discriminator 'dynamic_discriminator'"):
        choose_questions(checkpoint, scenes, 1)
    undecided = build_model(DynamicDiscriminatorModel, checkpoint.processor, {})
    torch.nn.init.zeros_(undecided.head.weight)
    checkpoint.add("dynamic_discriminator", undecided)

    assert choose_questions(checkpoint, scenes, 1) == [[(alone.question, pytest.approx(alone.score / 2))]]


def test_a_scene_keeps_its_features_beside_one_that_has_none():
    checkpoint = tiny_checkpoint(views=["areas", "backbone"], concepts=3, feature_size=3, copy_labels=True)
    questioner, words = checkpoint.models["questioner"], checkpoint.processor.word_ids
    questioner.concepts_view.directions.copy_(torch.eye(3))
    questioner.concepts_view.words.copy_(torch.tensor([words["left"], words["going"], words["an"]]))
    torch.nn.init.constant_(questioner.copy_gate.bias, 20)
    [blank] = random_scenes(1, fewest=0, most=0)
    seen, zeros = (replace(blank, features=np.float32(values)) for values in ([0, 1, 0], [0, 0, 0]))

    questions = generate_questions(checkpoint, [seen, blank, zeros], "greedy")

    assert questions[0].startswith("going")
    assert questions[0] != questions[1] == questions[2]


def test_a_blank_scene_gets_no_question_about_a_concept():
    checkpoint = tiny_checkpoint(views=["areas", "backbone"], concepts=1, feature_size=3, selection=FEW)
    questioner, dog = checkpoint.models["questioner"], checkpoint.processor.word_ids["dog"]
    questioner.concepts_view.words.fill_(dog)
    with torch.no_grad():
        questioner.head.bias[dog] = 2
    scenes = [*random_scenes(1, fewest=0, most=0), *random_scenes(1)]

    blank, seen = (" ".join(choice.question for choice in each) for each in choose_questions(checkpoint, scenes, 5))

    assert "dog" in seen
    assert blank and "dog" not in blank


@pytest.mark.parametrize(
    ("fitting", "score", "side", "ignored"),
    [("left", 0.95, 90, True), ("dog", 0.95, 90, False), ("left", None, 90, False), ("left", 0.95, 20, False)],
    ids=["mirage", "borne out", "the user's own box", "small"],
)
def test_a_lone_large_detection_that_the_backbone_does_not_see_is_ignored(fitting, score, side, ignored):
    concepts = ["dog", "left", "going", "an", "on", "where"]
    checkpoint = tiny_checkpoint(views=["areas", "backbone"], concepts=6, feature_size=6, selection=FEW)
    view = checkpoint.models["questioner"].concepts_view
    view.directions.copy_(torch.eye(6))
    view.words.copy_(torch.tensor([checkpoint.processor.word_ids[word] for word in concepts]))
    bare = Scene(100, 100, features=np.eye(6, dtype=np.float32)[concepts.index(fitting)])  # a fit of sqrt(5)
    dog = SceneObject("dog", Box(0, 0, side, side), score=score)

    without, found = choose_questions(checkpoint, [bare, replace(bare, objects=(dog,))], 2)

    assert (found == without) is ignored


@pytest.mark.parametrize(("fitting", "named"), [("red", True), ("dog", False)])
def test_a_colour_is_named_only_if_the_backbone_sees_it(fitting, named):
    concepts = ["red", "dog", "is", "the", "why", "here"]
    sizes = {"views": ["areas", "backbone"], "concepts": 6, "feature_size": 6, "selection": FEW}
    checkpoint = tiny_checkpoint(processor=tiny_processor([" ".join([*concepts, "blue"])]), **sizes)
    questioner, words = checkpoint.models["questioner"], checkpoint.processor.word_ids
    questioner.concepts_view.directions.copy_(torch.eye(6))
    questioner.concepts_view.words.copy_(torch.tensor([words[word] for word in concepts]))
    questioner.head.bias.data[[words["red"], words["blue"]]] = 1
    scene = Scene(100, 100, features=np.eye(6, dtype=np.float32)[concepts.index(fitting)])

    asked = " ".join(choice.question for choice in choose_questions(checkpoint, [scene], 5)[0])

    assert ("red" in asked, "blue" in asked) == (named, False)


def test_two_colours_of_one_thing_are_one_question():
    assert same_meaning("why is the fire hydrant red?", "why is the hydrant yellow?")
