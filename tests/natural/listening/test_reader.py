"""From a classifier's probabilities to a reading, and what a conversation lets a writer see."""

from typing import get_args

import pytest

from askwell.core.records import Scene
from askwell.core.writer import DialogueState, Exchange
from askwell.natural.listening import reader
from askwell.natural.listening.classifiers import classify
from askwell.natural.listening.conversation import Conversation
from askwell.natural.listening.reader import Kind, LearnedReader, Reading, decide
from askwell.natural.listening.wordings import english_wordings, topic_of
from tests.tiny_text import tiny_listening
from tests.tiny_vlm import tiny_encoder


def window(**shares):
    return dict.fromkeys(get_args(Kind), 0.0) | {"ordinary": 1 - sum(shares.values())} | shares


@pytest.mark.parametrize(
    ("windows", "reading"),
    [
        ([window(death=0.01)], ("ordinary", False)),
        ([window(death=0.2)], ("unclear", True)),
        ([window(death=0.08)], ("unclear", False)),
        ([window(death=0.4, sad=0.3, pet=0.1)], ("death", True)),
        ([window(death=0.5)], ("unclear", True)),
        ([window(death=0.2, correction=0.8)], ("unclear", True)),
        ([window(death=0.2, refusal=0.8)], ("refusal", True)),
        ([window(), window(pet=0.9), window()], ("pet", True)),
        ([window(death=0.9), window(refusal=0.9)], ("painful", True)),
        ([window(death=0.9), window(stop=0.9)], ("stop", True)),
        ([window(), window(stop=0.9), window()], ("ordinary", False)),
        ([window(other_language=0.9), window()], ("other_language", True)),
        ([window(death=0.04)], ("ordinary", True)),
        ([window(death=0.2, forgotten=0.8)], ("unclear", True)),
        ([window(sad=0.06, not_heard=0.9)], ("not_heard", True)),
        ([window(stop=0.9), window()], ("stop", False)),
    ],
)
def test_a_sorrow_counts_anywhere_and_a_request_at_the_end(windows, reading):
    assert decide(windows)[:2] == reading


@pytest.mark.parametrize(
    ("shares", "is_hardship"),
    [({"sad": 0.09, "death": 0.02}, True), ({"sad": 0.2, "pet": 0.3}, False), ({"sad": 0.04}, False)],
)
def test_a_hardship_is_told_from_a_death(shares, is_hardship):
    assert decide([window(**shares)]).may_be_hardship == is_hardship


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        (0.02, 0.9, "unclear"),
        (0.4, 0.99, "death"),
        (0.19, 0.001, "ordinary"),
        (0.2, 0.001, "unclear"),
        (0.03, 0.03, "unclear"),
        (0.79, 1e-5, "unclear"),
        (0.8, 1e-5, "death"),
        (1, 0, "death"),
    ],
)
def test_a_second_opinion_counts_as_much_but_never_clears_a_likely_sorrow(first, second, kind):
    assert decide([window(death=first)], second).kind == kind


@pytest.mark.parametrize(
    ("readings", "holds"),
    [
        ([Reading("ordinary", True)], True),
        ([Reading("ordinary", True), None], True),
        ([Reading("ordinary", True), Reading("ordinary")], False),
        ([Reading("unclear", True), Reading("ordinary")], True),
        ([Reading("unclear")], True),
        ([Reading("unclear"), Reading("ordinary")], False),
        ([Reading("refusal", True), Reading("ordinary")], True),
        ([Reading("death", True), Reading("ordinary"), Reading("ordinary")], True),
    ],
)
def test_a_loss_is_kept_in_mind_and_a_faint_doubt_only_until_the_next_answer(readings, holds):
    assert Conversation(DialogueState(Scene(1, 1)), Reading("ordinary"), tuple(readings)).may_hold_loss == holds


@pytest.fixture
def windows_read(monkeypatch):
    found = []
    monkeypatch.setattr(reader, "classify", lambda model, windows: found.extend(windows) or classify(model, windows))
    return found


@pytest.fixture
def classifiers(tmp_path):
    return tiny_listening(tiny_encoder(tmp_path))


def test_the_cost_is_bounded_and_what_is_not_read_may_be_a_loss(classifiers, windows_read):
    turns = [Exchange("Whose?", text) for text in ("dog", *(f"{number} {'? ' * 2000}" for number in range(6)))]
    readings = (learned := LearnedReader(classifiers)).read(turns)
    assert readings == [Reading("ordinary")] + [Reading("unclear", True)] * 6
    assert len(windows_read) == 1 + 4 * reader.ANSWER_WINDOWS
    assert learned.read(turns) == readings and len(windows_read) == 1 + 4 * reader.ANSWER_WINDOWS


@pytest.mark.parametrize(("death", "kind"), [(0.19, "ordinary"), (0.2, "unclear"), (0.99, "unclear")])
def test_one_sad_sentence_in_a_cheerful_answer_raises_a_doubt_and_no_sympathy(classifiers, monkeypatch, death, kind):
    rows = iter([[window()], [window(), window(death=death), window()]])
    monkeypatch.setattr(reader, "classify", lambda *_: next(rows))
    [reading] = LearnedReader(classifiers).read([Exchange("Who?", "We sang! He is gone. We ate")])
    assert reading == Reading(kind, may_be_loss=kind == "unclear")


def test_a_question_is_not_repeated_to_someone_whom_it_may_have_hurt():
    assert decide([window(death=0.25, not_heard=0.75)], 0.05).kind == "unclear"
    assert decide([window(death=0.1, not_heard=0.9)], 0.05).kind == "not_heard"


def test_each_answer_is_read_with_its_own_question_and_the_context_with_none(classifiers, windows_read):
    state = DialogueState(Scene(1, 1), (Exchange("Whose dog?", "old"), Exchange("Where?", "old")), context="cat")
    Conversation.read(state, LearnedReader(classifiers))
    assert [len(each.question) for each in windows_read] == [2, 0, 3]


def test_another_language_is_not_read_to_its_end(classifiers, windows_read):
    classifiers["answer_reader"].classifier.bias.data[get_args(Kind).index("other_language")] = 40
    assert LearnedReader(classifiers).read([Exchange("", "好 " * 2000)]) == [Reading("other_language", True)]
    assert len(windows_read) == 8


def seen_by_writer(*turns):
    state = DialogueState(Scene(1, 1), tuple(Exchange("Who?", answer) for answer, _ in turns))
    conversation = Conversation(state, Reading("ordinary"), tuple(Reading(kind) for _, kind in turns))
    return [turn.answer for turn in conversation.for_writer().history]


def test_a_writer_sees_no_death_and_nothing_from_before_a_refusal():
    assert seen_by_writer(("Tom", "ordinary"), ("He drowned", "death"), ("Funny", "ordinary")) == ["Tom", "", "Funny"]
    assert seen_by_writer(("Tom", "ordinary"), ("Pass", "refusal"), ("Jazz", "ordinary")) == ["", "", "Jazz"]
    assert seen_by_writer(("In Rome. Have you been?", "question"), ("who are you", "question")) == ["In Rome.", ""]


def test_wordings_do_not_repeat_until_all_are_used():
    wordings, history = english_wordings()["death"], []
    for _ in range(len(wordings.questions) + 1):
        question = wordings.questions_for(DialogueState(Scene(1, 1), tuple(history)))[0]
        history.append(Exchange(f"I'm so sorry. {question}", "..."))
    assert len(set(history)) == len(wordings.questions) and history[-1] == history[0]


@pytest.mark.parametrize(
    ("about", "answer", "topic"),
    [
        ("The red hat", "", "the red hat"),
        ("my brother Arthur", "", "your brother Arthur"),
        ("Aunt Joan", "", "Aunt Joan"),
        ("Tom's car", "", "Tom's car"),
        ("why is it wet?", "", '"why is it wet"'),
        ("", "That was My Sister, in Rome", "your sister"),
        ("", "my sister's boat, and my brother in law", ""),
    ],
)
def test_any_topic_can_follow_tell_me_more_about(about, answer, topic):
    assert topic_of(about, answer) == topic
