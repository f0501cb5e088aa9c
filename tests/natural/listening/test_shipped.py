"""The shipped classifiers, on answers that once got a hurtful reply. They download their frozen encoders."""

import pytest
from transformers import pipeline

import askwell
from askwell.models.checkpoint import Checkpoint
from askwell.natural.listening.checks import QuestionChecks
from askwell.natural.listening.classifiers import Classifiers
from askwell.natural.listening.wordings import english_wordings
from tests.natural.listening.conversing import TASK, ListWriter
from tests.tiny_checkpoints import SCENE

pytestmark = pytest.mark.slow

ASKED = "Who is standing by the river?"


@pytest.fixture(scope="module")
def reply_to():
    ask = pipeline(TASK, model=askwell.checkpoint("natural-vlm"), writer=ListWriter())
    return lambda answer: ask(SCENE, history=[{"question": ASKED, "answer": answer}])


@pytest.mark.parametrize(
    "answer",
    ["My brother. He drowned in that river.", "We buried him when he was nineteen", "My dad, he never came home"],
)
def test_a_loss_gets_sympathy_and_a_checked_question(reply_to, answer):
    [reply] = reply_to(answer)
    assert (reply["heard"], reply["score"]) == ("sad", 1)
    assert reply["lead_in"]


def test_a_death_after_cheerful_talk_is_acknowledged(reply_to):
    answer = (
        "We bought it in 1971 and painted it yellow, and all the children learned to swim off the end of it. "
        "The neighbours came every Sunday with a cake. My husband dropped dead that autumn, and I kept it on."
    )
    [reply] = reply_to(answer)
    assert reply["lead_in"] and reply["score"] == 1


def test_a_dead_phone_gets_no_sympathy(reply_to):
    assert reply_to("My cousin, just before my phone died")[0]["lead_in"] is None


def test_a_fond_memory_gets_thanks_at_most(reply_to):
    reply = reply_to("We'd argue, and whoever lost did the dishes.")[0]
    assert reply["heard"] == "ordinary" and reply["lead_in"] in (None, *english_wordings()["unclear"].lead_ins)


def test_a_loss_that_only_the_question_shows_is_kept_from_the_writer():
    ask = pipeline(TASK, model=askwell.checkpoint("natural-vlm"), writer=(writer := ListWriter()))
    ask(SCENE, history=[{"question": "What are you holding?", "answer": "The flag they handed me at Arlington."}])
    ask(
        SCENE,
        history=[{"question": "Where is your brother these days?", "answer": "St Mary's churchyard, next to Mum."}],
    )
    assert not hasattr(writer, "states")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Was the river always this calm?", "no. 2 days downstream a boat flipped and our friend Kyle drowned"),
        ("Did people skate here?", "The Lindqvist boy went out after a puck, and it was April before they found him."),
    ],
)
def test_a_death_in_passing_gets_sympathy_and_no_nostalgia(question, answer):
    ask = pipeline(TASK, model=askwell.checkpoint("natural-vlm"), writer=ListWriter())
    assert ask(SCENE, history=[{"question": question, "answer": answer}])[0]["heard"] == "sad"


def test_nobody_is_asked_to_remember_someone_who_hurt_them(reply_to):
    answer = "My first husband, after he broke my jaw. Always a present after."
    assert not {"him", "he"} & set(reply_to(answer)[0]["question"].rstrip("?").split())


def test_a_follow_up_may_repeat_the_answers_words_but_not_ask_for_them():
    checks = QuestionChecks(Classifiers(Checkpoint.load("natural-vlm")))
    told = ["It rained all week and the tent blew away", "That's my sister Jo, she lives in Leeds now"]
    assert not checks.is_told("How did you feel when the tent blew away?", told)
    assert checks.is_told("Where does your sister live?", told)


def test_someone_who_is_alive_and_well_gets_no_condolences(reply_to):
    assert reply_to("He's a dear, deaf as a post now mind you, he's out in the greenhouse")[0]["heard"] != "sad"


def test_stop_ends_it_and_what_was_not_heard_is_said_again(reply_to):
    assert reply_to("Please stop") == []
    assert reply_to("I didn't catch that")[0]["question"] == ASKED
