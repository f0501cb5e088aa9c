"""Whole conversations, with a reader that is told each answer's kind."""

import json

import pytest
from transformers import pipeline
from typer.testing import CliRunner

from askwell import InputError
from askwell.cli import command
from askwell.natural.listening.reader import SORROWS, Reading
from askwell.natural.listening.wordings import english_wordings
from askwell.writers.boxes import UNNAMED
from tests.natural.listening.conversing import CANDIDATES, TASK, InOrder, ListWriter, after, questions
from tests.tiny_checkpoints import SCENE, save_natural
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import save_vlm


class KindReader:
    """A text of one word names its own kind."""

    def read(self, turns):
        return [Reading("ordinary" if " " in text else text, text in (*SORROWS, "unclear")) for _, text in turns]


@pytest.fixture(scope="module")
def vlm(tmp_path_factory):
    return save_vlm(tmp_path_factory.mktemp("vlm"))


@pytest.fixture(scope="module")
def loaded(vlm):
    return pipeline(TASK, model=vlm, device="cpu", writer=ListWriter(), num_questions=4)


@pytest.fixture
def ask(loaded):
    loaded.asker.ranker, loaded.asker.reader, loaded.asker.writer.states = InOrder(0.9), KindReader(), None
    return loaded


def test_a_first_question_has_nothing_heard(ask):
    assert ask(SCENE)[0] == {"question": CANDIDATES[0], "score": 0.9, "lead_in": None, "heard": None}


@pytest.mark.parametrize(
    ("answers", "heard", "situation"),
    [
        (["death"], "sad", "death"),
        (["pet"], "sad", "pet"),
        (["sad"], "sad", "sad"),
        (["unclear"], "ordinary", "unclear"),
        (["painful"], "refusal", "painful"),
        (["refusal"], "refusal", "refusal"),
        (["death", "bare_no"], "refusal", "refusal"),
        (["forgotten"], "forgotten", "forgotten"),
        (["other_language"], "other_language", "other_language"),
    ],
)
@pytest.mark.parametrize("audience", [None, "child"])
def test_a_delicate_answer_gets_a_fixed_wording_and_never_reaches_the_writer(ask, answers, heard, situation, audience):
    first, wordings = after(ask, *answers, audience=audience)[0], english_wordings()[situation]
    question = ((audience and wordings.child_questions) or wordings.questions)[0]
    assert first == {"question": question, "score": 1, "lead_in": wordings.lead_in(0), "heard": heard}
    assert ask.asker.writer.states is None


def test_a_faint_doubt_gets_no_lead_in(ask, monkeypatch):
    monkeypatch.setattr(ask.asker.reader, "read", lambda turns: [Reading("unclear")])
    assert after(ask, "We got the last bus home.")[0]["lead_in"] is None


def test_its_own_writer_makes_up_nothing_about_a_box_that_has_no_name(vlm, ask):
    own = pipeline(TASK, model=vlm, device="cpu")
    assert questions(own(SCENE, about=UNNAMED)) == ["Could you tell me more about this part of the picture?"]
    assert questions(ask(SCENE, about=UNNAMED)) == CANDIDATES


@pytest.mark.parametrize(
    ("asked", "about"),
    [(["Who is your sister?"], ""), (["Who is your sister?", "Why?"], ""), (["Who is that?"], "my sister")],
)
def test_a_refusal_closes_a_topic_that_had_come_up(ask, asked, about):
    answers = [*["a good one"] * (len(asked) - 1), "refusal", "some music"]
    history = [{"question": q, "answer": a} for q, a in zip([*asked, "What else?"], answers, strict=True)]
    ask(SCENE, history=history, about="my sister")
    assert ask.asker.writer.states[0].about == about


def test_a_sorrow_as_the_topic_gets_a_checked_question_and_never_reaches_the_writer(ask):
    [first] = questions(ask(SCENE, about="death"))
    assert first == 'What would you like to tell me about "death", if anything?' and ask.asker.writer.states is None
    assert first not in questions(ask(SCENE, about="death", history=[{"question": first, "answer": "we sang"}]))
    assert ask.asker.writer.states[0].about == ""


def test_the_callers_topic_is_asked_about_when_no_candidate_is_tactful(ask, monkeypatch):
    monkeypatch.setattr(ask.asker.checks, "may_ask", lambda texts, *_: [False] * len(texts))
    assert questions(ask(SCENE, context="death", about="Aunt Joan")) == ["Could you tell me more about Aunt Joan?"]


@pytest.mark.parametrize(("audience", "heard"), [("child", "sad"), (None, "ordinary")])
def test_a_childs_hint_of_a_hardship_is_heard_as_sad(ask, monkeypatch, audience, heard):
    monkeypatch.setattr(ask.asker.reader, "read", lambda turns: [Reading("unclear", True, True)])
    assert after(ask, "daddy hits me", audience=audience)[0]["heard"] == heard


@pytest.mark.parametrize(("since", "is_checked"), [(1, True), (2, True), (3, False)])
def test_a_child_gets_no_playful_question_just_after_a_sorrow(ask, since, is_checked):
    after(ask, "death", *["he had sweets"] * since, audience="child")
    assert (ask.asker.writer.states is None) == is_checked


def test_stop_ends_and_a_question_that_was_not_heard_is_repeated(ask):
    assert after(ask, "stop") == []
    [again] = after(ask, "not_heard")
    assert (again["question"], again["heard"]) == ("Who is that?", "not_heard")


@pytest.mark.parametrize("kind", ["correction", "question"])
def test_the_writer_goes_on_after_a_lead_in(ask, kind):
    first = after(ask, kind)[0]
    assert (first["question"], first["heard"]) == (CANDIDATES[0], kind)
    assert first["lead_in"] == english_wordings()[kind].lead_ins[0]


def test_a_context_that_tells_of_a_loss_opens_gently(ask):
    assert questions(ask(SCENE, context="death")) == english_wordings()["opening_after_loss"].questions


def test_without_a_good_candidate_of_its_own_it_asks_to_hear_more(ask, monkeypatch):
    ask.asker.ranker = InOrder(0.4)
    assert questions(ask(SCENE))[0] == CANDIDATES[0]
    monkeypatch.setattr(ask.asker.own_writer, "propose", ask.asker.writer.propose)
    monkeypatch.setattr(ask.asker, "writer", ask.asker.own_writer)
    assert questions(after(ask, "That's my sister on her bike")) == ["Could you tell me more about your sister?"]
    assert questions(ask(SCENE)) == ["Could you tell me more about this picture?"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"about": [1, 2, 30, 40]}, "xmin, ymin, xmax and ymax"),
        ({"about": {"box": (1, 2, 30, 40)}}, "four bare numbers"),
        ({"history": [{"role": "assistant", "content": "Who?"}]}, '"question": ..., "answer"'),
        ({"history": [("Who?", "a" * 4001)]}, "at most 4000"),
        ({"context": 1974}, "context: "),
        ({"audience": "adult"}, 'should be "child"'),
    ],
)
def test_bad_options_are_refused_with_the_form_that_is_wanted(ask, options, message):
    with pytest.raises(InputError, match=message):
        ask(SCENE, **options)


def test_a_recurrent_checkpoint_converses_only_through_another_writer(tmp_path):
    folder = save_natural(tmp_path, views=["tags"])
    with pytest.raises(InputError, match="context needs a checkpoint with a language model"):
        pipeline(TASK, model=folder, device="cpu", context="Cork")
    with pytest.raises(InputError, match="propose"):
        pipeline(TASK, model=folder, device="cpu", writer="a name")
    ranked = pipeline(TASK, model=folder, device="cpu", writer=ListWriter())(SCENE, num_questions=4)
    assert ranked and set(questions(ranked)) <= set(CANDIDATES)


def test_the_command_takes_a_context_and_an_audience(vlm, tmp_path, monkeypatch):
    monkeypatch.setattr("askwell.natural.asker.LearnedReader", lambda *_: KindReader())
    noise_photo().save(photo := tmp_path / "1.png")
    options = ["--context", "death", "--audience", "child", "--json"]
    result = CliRunner().invoke(command, ["ask", str(photo), "--model", vlm, *options])
    wanted = english_wordings()["opening_after_loss"].child_questions
    assert questions(json.loads(result.stdout)["questions"]) == wanted
