"""Hints, `missing` and `status` with the shipped recurrent players, which download nothing for a scene dict."""

import pytest

from askwell import GuessWhatPipeline
from askwell.cli.demo import SCENE


@pytest.fixture(scope="module")
def game():
    return GuessWhatPipeline.load("game", device="cpu")


@pytest.mark.parametrize(
    ("hint", "target"), [("the dog on the right", 3), ("I mean the white frisbee", 4), ("left person", 0)]
)
def test_a_hint_sets_the_prior(game, hint, target):
    assert game(SCENE, hint=hint)["guess"] == target


def test_a_hint_in_words_that_it_cannot_judge_changes_nothing(game):
    assert game(SCENE, hint="the red one") == game(SCENE)


def test_the_rest_of_an_answer_is_a_hint_for_game_tags_too():
    game = GuessWhatPipeline.load("game-tags", device="cpu")
    move = game(SCENE, history=[{"question": "is it a person?", "answer": "Nope, the bench"}])
    assert move["guess"] == 5 and [(x["answer"], x["hint"]) for x in move["heard"]] == [("no", "the bench")]


def test_status_follows_the_answers(game):
    def after(*answers, **options):
        return game(SCENE, history=[{"question": f"is it a {kind}?", "answer": x} for kind, x in answers], **options)

    assert (after()["status"], after(("frisbee", "yes"), confidence=0.5)["status"]) == ("asking", "found")
    assert after(("dog", "yes"), max_questions=1)["status"] == "unsure"
    lost = after(("cat", "yes"), ("bench", "yes"), ("dog", "yes"), ("car", "yes"), max_questions=4)
    assert lost["status"] == "not_found" and lost["missing"] > 0.5 > after(("dog", "yes"))["missing"]
