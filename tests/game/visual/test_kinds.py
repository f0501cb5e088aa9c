"""Choice, open and pointing questions, when the player stops, and what it never asks or claims."""

import random

import pytest
import torch

from askwell import GuessWhatPipeline, InputError, VisionQuestionerModel
from askwell.data.scene_dicts import scene_from_dict
from askwell.game import ScriptedAnswerer
from askwell.game.evaluation.cases import GameSetup
from askwell.game.training.calibration import fit_calibration
from askwell.game.training.people import Person
from askwell.game.visual.choices import choice_likelihoods
from askwell.game.visual.features import FORM_NAMES
from askwell.models.building import build_model
from askwell.writers.proposals import GameProposal
from tests.game.visual.test_play import BLUE, PARK, RED, allowed, at, scene_of

CUPS = scene_of(at("cup", 41, appearance=RED), at("cup", 41.2, appearance=BLUE))


@pytest.fixture
def planner(game):
    """An untrained Questioner that chooses topics, and so plays as the planner does."""
    settings = {"chooses": "topic", "forms": FORM_NAMES["topic"], "hidden_size": 8, "num_candidates": 0}
    questioner = build_model(VisionQuestionerModel, game.processor, settings)
    return GuessWhatPipeline(questioner, game.processor, companions=game.checkpoint.models | {"questioner": questioner})


def answered(move, answer):
    return {key: move[key] for key in ("question", "kind", "choices", "points_at")} | {"answer": answer}


def test_it_asks_only_yes_no_questions_unless_told_otherwise(planner):
    move = planner(PARK)
    assert (move["kind"], move["choices"], move["points_at"]) == ("yes_no", None, None)


@pytest.mark.parametrize(("reply", "target"), [("the blue one, thanks", 1), ("red", 0), ("the first", None)])
def test_a_choice_is_answered_by_its_words_or_its_place(planner, reply, target):
    move = planner(CUPS, hint="the cup", kinds=["choice"])
    assert sorted(move["choices"]) == ["the blue one", "the red one"]
    assert move["question"] == ", or ".join(move["choices"]) + "?"
    target = ["the red one", "the blue one"].index(move["choices"][0]) if target is None else target
    after = planner(CUPS, hint="the cup", kinds=["choice"], history=[answered(move, reply)])
    assert after["belief"][target] > 0.9


def test_the_chances_of_a_choices_replies():
    chances = choice_likelihoods(torch.tensor([[1.0, 0, 1], [0, 0, 1]]), 0)
    assert chances.tolist() == [[1, 0, 0.5], [0, 0, 0.5], [0, 1, 0]]


def test_an_open_question_names_the_kind_and_takes_a_description(planner):
    move = planner(PARK, hint="the dog", kinds=["open"])
    assert (move["question"], move["kind"]) == ("which dog do you mean?", "open")
    after = planner(PARK, hint="the dog", kinds=["open"], history=[answered(move, "the one on the right")])
    assert after["guess"] == 2 and after["question"] is None


def test_pointing_settles_the_object_and_whether_it_is_missing_in_one_turn(planner):
    scene, options = scene_of(at("dog", 20, score=0.5)), {"kinds": ["yes_no", "point"]}
    move = planner(scene, **options)
    assert (move["question"], move["points_at"]) == ("this one?", 0)
    ends = [planner(scene, history=[answered(move, answer)], **options) for answer in ("yes", "no")]
    assert [end["status"] for end in ends] == ["found", "not_found"]


def test_it_points_sooner_when_ending_the_game_has_a_worth_and_tires_of_refusals(planner):
    kinds, config = {"kinds": ["open", "point"]}, planner.model.config
    assert planner(PARK, **kinds)["kind"] == "open"
    config.ending_worth = 5
    refused = [answered(move := planner(PARK, **kinds), "no")]
    assert move["kind"] == planner(PARK, history=refused, **kinds)["kind"] == "point"
    config.pointing_patience = 0.1
    assert planner(PARK, history=refused, **kinds)["kind"] == "open"


def test_a_clear_request_gets_no_question_unless_the_caller_wants_more_confidence(planner):
    guesser = planner.checkpoint.models["guesser"]
    guesser.linear.bias.data.fill_(2.5)
    guesser.linear.weight.data[0, 11] = 4
    move = planner(PARK, hint="the bench")
    assert (move["question"], move["status"], move["guess"]) == (None, "found", 3)
    assert planner(PARK, hint="the bench", confidence=0.999, kinds=["point"])["points_at"] == 3


def test_it_asks_nothing_against_an_answer_however_unlikely_that_was(planner):
    scene = scene_of(at("person", 20, score=0.99), at("person", 50, score=0.99), at("cell phone", 80, score=0.001))
    later = allowed(planner, scene, ("is it a cell phone?", "yes"))
    assert later and not [text for text in later if "person" in text]


def test_it_never_claims_a_box_that_an_answer_ruled_out(planner):
    scene = scene_of(at("dog", 10, 10), at("dog", 90, 90))
    turns = ["a dog", "on the left", "on the far left", "at the very top", "in the top left of the photo"]
    history = [{"question": f"is it {words}?", "answer": "yes"} for words in turns]
    assert planner(scene, history=history)["status"] == "found"
    history.append({"question": "is it in the left third of the photo?", "answer": "no"})
    move = planner(scene, history=history, max_questions=6)
    assert move["belief"][0] * (1 - move["missing"]) > 0.85 and move["status"] == "unsure"
    shown = {"question": "this one?", "points_at": 0, "answer": "yes"}
    assert planner(scene, history=[*history, shown])["status"] == "found"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kinds": ["riddle"]}, "kinds must be a list of one or more of yes_no, choice, open, point"),
        ({"kinds": []}, "kinds must be"),
        ({"history": [{"question": "this one?", "kind": "point", "answer": "no"}]}, "needs the `points_at`"),
        ({"history": [{"question": "this one?", "points_at": 5, "answer": "no"}]}, "0 to 4"),
        ({"history": [{"question": "a?", "kind": "open", "choices": ["a", "b"], "answer": "a"}]}, "has no `choices`"),
    ],
)
def test_a_bad_kind_is_named(planner, options, message):
    with pytest.raises(InputError, match=message):
        planner(PARK, **options)


def test_calibration_recovers_how_much_too_sure_a_belief_was():
    """It says 0.9 and is right 3 times in 4, so its logits need the factor log 3 / log 9."""
    features = torch.nn.functional.pad(torch.tensor([[0.9], [0.1]]).log(), (0, 4))
    truths = [torch.tensor([is_right, not is_right]) for is_right in (True, True, True, False)]
    assert fit_calibration([features] * 4, truths) == pytest.approx([0.5, 0, 0, 0, -5, 0], abs=0.01)


def test_calibration_changes_the_belief_about_detected_boxes_only(planner, monkeypatch):
    given, detected = PARK, scene_of(at("dog", 20, score=0.8), at("dog", 80, score=0.2))
    before = [planner(scene)["missing"] for scene in (given, detected)]
    monkeypatch.setattr(
        planner.checkpoint.models["guesser"].config, "calibration", [1.0, 0.0, 0.693147, 0.0, -30.0, 0.0]
    )
    assert planner(given)["missing"] == before[0]
    assert planner(detected)["missing"] == pytest.approx(2 * before[1] / (1 + before[1]), abs=1e-4)


def test_only_a_player_that_can_point_asks_about_a_box_that_may_be_loose(planner, monkeypatch):
    scene = scene_of(at("dog", 20, score=0.99), at("cup", 80, score=0.99))
    monkeypatch.setattr(planner.checkpoint.models["guesser"].config, "calibration", [2.0, 0.0, -2.0, 0.0, -1.7, 0.0])
    monkeypatch.setattr(planner.model.config, "last_confidence", 0.75)
    assert planner(scene, hint="the dog", kinds=["open", "point"])["kind"] == "point"
    move = planner(scene, hint="the dog", kinds=["open", "yes_no"])
    assert (move["question"], move["status"], move["guess"]) == (None, "found", 0)


def test_simulated_people_differ_in_what_they_can_answer():
    scene, rng = scene_from_dict(PARK), random.Random(0)
    setup, asked = GameSetup("", scene, 0, scene, (0,)), GameProposal("is it on the far left?")
    people = [Person.drawn(answerer, setup, rng) for answerer in [ScriptedAnswerer()] * 30]
    rates = [sum(person.reply(asked, "zone")[0].answer == "yes" for _ in range(40)) / 40 for person in people]
    assert min(rates) < 0.45 and max(rates) > 0.85
