import pytest
from hypothesis import given
from hypothesis import strategies as st

from askwell.core.records import ANSWERS
from askwell.data.answers import _SPELLINGS
from askwell.data.replies import read_reply

PLAIN = {
    "yes": "Yes, it is|yeah!|Yep.|it is|That's right|I think so|um, yes|looks like it|sure|uh-huh|"
    "\N{THUMBS UP SIGN}|yesss|yes, thanks|no doubt about it|For sure|you bet!|absolutely it is|no, yeah|no wait, yes|"
    "you're not wrong|yes, that's what I want|✅|✔️|👌|Sí|ja, ein Hund|oui",
    "no": "No, the other one|nope|it isn't|It\u2019s not|I dont think so|not really|definitely not|no, it's not red|"
    "not that one|it is not a dog|uh-uh|No no|that's wrong|Yeah, no.|yeah not really|Okay, no|yeah I don't think so|"
    "yes, I mean no|no, definitely|anything but that|nope, sorry|❌|👎🏾|nein|non, un chat|claro que no|ja, nein",
    "n/a": "not sure|no idea|I can't tell|maybe|hard to say|I really don't know|yes and no|asdf|???||nothing much|"
    "yesterday|I can't see the dog|sort of|maybe yes, maybe no|not sure which it is|thanks|🤷|no sé|je ne sais pas",
}


@pytest.mark.parametrize(
    "text, answer", [(text, answer) for answer, texts in PLAIN.items() for text in texts.split("|")]
)
def test_an_answer_without_a_hint(text, answer):
    assert read_reply(text)[:2] == (answer, "")


@pytest.mark.parametrize(
    "text, answer, hint",
    [
        ("no, the red one", "no", "the red one"),
        ("No the one on the left", "no", "the one on the left"),
        ("yes - wearing a hat", "yes", "wearing a hat"),
        ("it's not red, it's blue", "no", "it's blue"),
        ("not sure, but it is wooden", "n/a", "it is wooden"),
        ("it is red", "n/a", "it is red"),
        ("right", "n/a", "right"),
        ("fairly far right, yes", "yes", "fairly far right"),
        ("blue car", "n/a", "blue car"),
        ("no it's not a dog it's the cat", "no", "it's the cat"),
        ("yes, the tall one, thank you", "yes", "the tall one"),
    ],
)
def test_the_rest_is_a_hint(text, answer, hint):
    assert read_reply(text)[:2] == (answer, hint)


@pytest.mark.parametrize(
    "text, answer, hint",
    [("it's red", "yes", ""), ("it's red yes", "yes", ""), ("no red", "no", ""), ("not blue", "n/a", "")],
)
def test_the_question_tells_an_echo_from_a_description(text, answer, hint):
    assert read_reply(text, "is it red?")[:2] == (answer, hint)


@pytest.mark.parametrize("text", ["asdf", "no cabe duda", "no tak", "non ne ho idea", "não faço ideia", "όχι"])
def test_noise_and_unknown_foreign_words_are_flagged(text):
    assert read_reply(text) == ("n/a", "", False)


def test_what_files_may_hold_is_read_alike():
    for answer, spellings in _SPELLINGS.items():
        assert {read_reply(spelling)[:2] for spelling in spellings} == {(answer, "")}


@given(st.text())
def test_any_text_is_some_answer(text):
    assert read_reply(text).answer in ANSWERS
