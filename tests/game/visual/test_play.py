import json
import re
from dataclasses import replace

import numpy as np
import pytest

from askwell import InputError
from askwell.core.records import Box, Scene, SceneObject
from askwell.data.scene_dicts import scene_from_dict, scene_to_dict
from askwell.game.english.reading import Reader
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.scripted.layout import Layout
from askwell.game.state import GameState, Strategy
from askwell.game.visual.candidates import Candidates
from askwell.writers.forms import FORMS, TOPICS, with_article
from askwell.writers.proposals import GameProposal
from tests.tiny_vision import noise_photo

RED, BLUE = np.eye(8, dtype=np.float32)[:2]


def at(label, x, y=50, side=10, **more):
    return SceneObject(label, Box(x - side / 2, y - side / 2, side, side), **more)


def scene_of(*objects):
    return scene_to_dict(Scene(100, 100, objects))


PARK = scene_of(
    at("dog", 12, 80), at("dog", 42, 58, 14), at("dog", 85, 15, 18), at("bench", 60, 42), at("person", 90, 88, 20)
)


def play(game, seen, target, truth=None, **options):
    truth, history = scene_from_dict(truth or seen), []
    while (move := game(seen, history=history, **options))["question"]:
        assert move["status"] == "asking"
        answer = ScriptedAnswerer().answer_all(truth, move["question"])[target]
        history.append({"question": move["question"], "answer": answer})
    return move, [turn["question"] for turn in history]


def candidates(game, scene, *turns):
    return game.player.guesser.candidates([GameState.after(scene_from_dict(scene), turns, Strategy())])[0]


def allowed(game, scene, *turns):
    return {each.proposal.question for each in candidates(game, scene, *turns).of_kind("yes_no")}


@pytest.mark.parametrize("target", range(5))
def test_it_finds_each_object_and_knows_when_that_one_is_missing(game, target):
    move, asked = play(game, PARK, target)
    assert (move["guess"], move["status"]) == (target, "found") and move["missing"] < 0.15
    assert len(set(asked)) == len(asked) and sum(move["belief"]) == pytest.approx(1)
    others = PARK | {"objects": [item for n, item in enumerate(PARK["objects"]) if n != target]}
    move, _ = play(game, others, target, truth=PARK)
    assert move["status"] == "not_found" and move["missing"] > 0.5 and sum(move["belief"]) == pytest.approx(1)


def test_out_of_questions_it_is_unsure(game):
    assert play(game, PARK, 0, max_questions=1)[0]["status"] == "unsure"


def test_every_form_means_to_the_oracle_what_it_means_to_the_scripted_answerer(game, monkeypatch):
    monkeypatch.setattr(game.player.grounder.config, "blur", 1e-5)
    places = [(7, 91, 5), (21, 62, 31), (39, 11, 9), (58, 41, 13), (71, 72, 19)]
    scene = Scene(100, 100, (*(at("dog", *place) for place in places), at("bench", 45, 29), at("cat", 93, 46, 7)))
    view, layout = game.player.grounder.encode(scene), Layout(scene)
    for form in (form for form in FORMS if form.topic != "colour"):
        text = form.filled("bench" if form.topic == "landmark" else "dog")
        found = game.player.grounder.judge([text], view)[1].yes(view.objects.names)[0, :7] > 0.5
        assert found.tolist() == layout.truth(Reader().read(text))[0].tolist(), text


def test_a_doubtful_rival_makes_a_rank_doubtful(game):
    scene = Scene(100, 100, (at("dog", 10, score=0.3), at("dog", 50, score=1.0), at("dog", 90, score=1.0)))
    unseen = np.exp(-game.player.grounder.config.unseen_peers * (0.3 + 0.5))
    yes, no, _ = game.player.oracle.chances(scene, "is it the leftmost dog?")[1].tolist()
    assert yes / (yes + no) == pytest.approx(0.7 * unseen, abs=1e-3)


def test_answers_that_rule_out_the_sure_boxes_bring_a_doubtful_one_forward(game):
    scene = scene_of(at("dog", 15, score=0.95), at("dog", 35, score=0.9), at("cat", 85, score=0.05))
    assert game(scene)["belief"][2] == pytest.approx(0.05 / 1.9, abs=1e-3)
    assert play(game, scene, 2)[0]["guess"] == 2


def test_a_yes_to_an_objects_second_name_speaks_for_it(game):
    scene = scene_of(at("dog", 20, names=(("dog", 0.6), ("cat", 0.4))), at("dog", 80))
    move = game(scene, history=[{"question": "is it a cat?", "answer": "yes"}])
    assert move["belief"][0] == pytest.approx((0.4 * 0.97 + 0.6 * 0.03) / (0.4 * 0.97 + 1.6 * 0.03), abs=1e-3)


def test_a_colour_tells_look_alikes_apart_and_is_asked_of_a_persons_clothes_only(game):
    for label, wording in (("cup", "is it (red|blue)"), ("person", "is the person wearing (red|blue)")):
        twins = scene_of(at(label, 41, appearance=RED), at(label, 41.2, appearance=BLUE))
        history = [{"question": f"is it a {label}?", "answer": "yes"}]
        assert re.match(wording, game(twins, history=history)["question"])
        assert game(twins, hint="the blue one")["guess"] == 1
    mixed = scene_of(at("cup", 20, appearance=RED), at("person", 80, appearance=BLUE))
    assert not allowed(game, mixed) & {"is it red?", "is it black?", "is the person wearing blue?"}


def test_a_person_is_called_person_whatever_their_label(game):
    questions = allowed(game, scene_of(at("asian man", 20), at("gay man", 50), at("black cat", 80)))
    assert {"is it a person?", "is it the person on the left?", "is it a black cat?"} <= questions
    assert not [text for text in questions if re.search(r"asian|gay|\bman", text)]


def test_it_asks_nothing_that_is_settled(game):
    later = allowed(game, PARK, ("is it on the left?", "yes"))
    assert "is it in the bottom third of the photo?" in later
    assert not later & {"is it on the left?", "is it on the right?", "is it on the far right?"}


def test_a_landmark_is_sure_alone_of_its_kind_and_not_the_object_itself(game):
    turn, question = ("is it a dog?", "yes"), "is it to the left of the bench?"
    assert question in allowed(game, PARK, turn) and question not in allowed(game, PARK)
    assert not [text for text in allowed(game, PARK, ("is it a bench?", "yes")) if "of the bench" in text]
    doubtful = json.loads(json.dumps(PARK))
    doubtful["objects"][3]["score"] = 0.6
    assert not [text for text in allowed(game, doubtful, turn) if re.search("of the (bench|dog)", text)]


def test_a_kind_of_question_that_gets_no_answer_is_worth_less(game):
    before, after = candidates(game, PARK), candidates(game, PARK, ("is it on the right?", "n/a"))
    assert after.belief.objects.equal(before.belief.objects)
    for question, share in [("is it on the left?", 0.35), ("is it a dog?", 1)]:
        assert after.value_of(GameProposal(question)) == pytest.approx(share * before.value_of(GameProposal(question)))
    assert TOPICS["third"].ease < TOPICS["second"].ease < min(TOPICS[kind].ease for kind in ("kind", "colour", "side"))


def test_free_answers_are_read_and_their_rest_is_a_hint(game):
    history = [
        {"question": "is it a dog?", "answer": "Yeah"},
        {"question": "is it in the foreground?", "answer": "lorem ipsum"},
        {"question": "is it the leftmost dog?", "answer": "No, the one on the right"},
    ]
    move = game(PARK, history=history)
    assert [(heard["answer"], heard["hint"]) for heard in move["heard"]] == [
        ("yes", None),
        ("n/a", None),
        ("no", "the one on the right"),
    ]
    assert move["guess"] == 2 and move["belief"][2] > 5 * move["belief"][1]
    assert game([{"scene": PARK, "hint": "the bench"}])[0]["guess"] == 3


def test_a_returned_scene_is_json_and_runs_no_vision_model_again(game, monkeypatch):
    first = game(noise_photo(), labels=["dog", "cat"])
    assert {item["label"] for item in first["scene"]["objects"]} <= {"dog", "cat"}
    monkeypatch.setattr(game.reader, "finder", None)
    assert game(json.loads(json.dumps(first["scene"]))) == first


def test_boxes_without_labels_or_pixels_are_told_apart_by_place(game):
    assert play(game, scene_of(at("", 15), at("", 85)), 1)[0]["guess"] == 1


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (PARK, {"hint": 3}, "hint: input should be a valid string"),
        (PARK, {"hint": "a" * 1001}, "hint: string should have at most 1000"),
        ({"scene": PARK, "hint": "a"}, {"hint": "b"}, "hint was given twice"),
        (PARK | {"hint": "a"}, {}, "a scene has no hint"),
        (PARK, {"history": [{"question": "is it?", "answer": None}]}, r"\[0\].answer"),
    ],
)
def test_bad_input_is_named(game, given, options, message):
    with pytest.raises(InputError, match=message):
        game(given, **options)


@pytest.mark.parametrize(
    "phrase",
    [
        "an umbrella",
        "a unicycle",
        "an hourglass",
        "a usb stick",
        "rice",
        "olive oil",
        "the scissors",
        "a bus",
        "a glass",
    ],
)
def test_articles(phrase):
    assert with_article(re.sub("^(an?|the) ", "", phrase)) == phrase


def test_it_does_not_ask_for_what_a_hint_has_said(game):
    def open_questions(hint):
        belief = candidates(game, PARK).belief
        told = replace(belief, described=belief.with_description(hint).described)
        return {each.proposal.question for each in Candidates(told).of_kind("yes_no")}

    assert open_questions("the left one") - open_questions("The DOG") == {"is it a dog?"}


def test_the_oracle_says_yes_to_the_label_that_a_move_shows(game):
    scene = scene_of(at("dog", 20, names=(("dog", 0.3), ("cat", 0.25))), at("cat", 80))
    assert [game.answer(scene, f"is it a {name}?", 0) for name in ("dog", "cat")] == ["yes", "no"]
