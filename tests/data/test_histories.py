import pytest

from askwell.core.limits import MAX_QUESTION_CHARACTERS, MAX_TURNS
from askwell.data import InputError, Turn
from askwell.data.histories import as_turns, parse_history


def chat(*texts):
    return [{"role": "user" if place % 2 else "assistant", "content": text} for place, text in enumerate(texts)]


@pytest.mark.parametrize(
    "history",
    [
        [{"question": " a dog? ", "answer": "Y"}, {"question": "red?", "answer": "no"}],
        (("a dog?", "yes"), ["red?", "no"]),
        [Turn("a dog?", "yes"), {"question": "red?", "answer": "no", "role": "guesser"}],
        chat("a dog?", "yes", "red?", "no"),
        [{"role": "system", "content": "Ask."}, *chat("a dog?", [{"type": "text", "text": "yes"}], ["red?"], "no")],
    ],
)
def test_every_form_gives_the_same_turns(history):
    assert parse_history(history) == (Turn("a dog?", "yes"), Turn("red?", "no"))


def test_a_turn_keeps_its_other_keys_and_none_is_no_turn():
    turn = {"question": "this one?", "answer": "yes", "points_at": 2}
    assert (as_turns([turn]), as_turns(None)) == ([turn], [])
    assert len(as_turns(chat(*["a dog?", "no"] * MAX_TURNS))) == MAX_TURNS


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ("a dog?", 'is a str; give a list of {"question": ..., "answer"'),
        (["a dog?", "no"], r"\[0\] is 'a dog\?'; give"),
        ([{"question": "a dog?"}], r"\[0\].answer is missing; give"),
        ([{"question": "a dog?", "answer": "maybe"}], r"\[0\].answer: 'maybe' is not an answer"),
        ([(" ", "no")], r"\[0\].question: .*at least 1"),
        ([("a" * (MAX_QUESTION_CHARACTERS + 1), "no")], f"at most {MAX_QUESTION_CHARACTERS}"),
        (chat("a dog?", "no")[::-1], r'\[0\] should have the role "assistant"'),
        (chat("a dog?", "no", "red?"), "the last question has no answer"),
        (chat("a dog?", [{"type": "image"}]), r"\[1\].content should be a text"),
        (chat(*["a dog?", "no"] * (MAX_TURNS + 1)), f"at most {MAX_TURNS}"),
        (range(10**12), f"at most {MAX_TURNS}"),
    ],
    ids=range(11),
)
def test_a_bad_history_is_refused_with_its_place_and_the_form_that_is_wanted(history, message):
    with pytest.raises(InputError, match=f"history: .*{message}"):
        parse_history(history)
