"""The words that a question shares with a topic or with the description."""

import math

import pytest

from askwell.models.pretrained.natural.descriptions import sureness_of
from askwell.natural.borrowing import borrowed_by, content_words
from tests.tiny_vlm import seeing


@pytest.mark.parametrize(
    ("question", "topic", "count"),
    [
        ("What did the skateboarder do?", "the skateboard", 0),
        ("Who plays tennis?", "the tennis racket", 1),
        ("Whose tennis rackets are those?", "the tennis racket", 2),
        ("What is Arthur's job?", "your brother Arthur", 1),
    ],
)
def test_only_whole_words_of_a_topic_count(question, topic, count):
    assert len(content_words(question) & content_words(topic)) == count


def test_a_word_is_as_sure_as_all_of_its_tokens():
    log_probs = [math.log(share) for share in (0.9, 0.5, 0.4, 0.8, 0.1, 0.7)]
    assert sureness_of(["A", " dur", "ian", ",", " a", " knife"], log_probs) == {"a": 0.9, "durian": 0.2, "knife": 0.7}


@pytest.mark.parametrize(
    ("question", "context", "sureness"),
    [
        ("Who took the picture?", "", 1),
        ("Whose knives are on the table?", "", 1),
        ("Who put the durians on the table?", "", 0.25),
        ("Who put the durians on the table?", "Our first durian", 1),
    ],
)
def test_a_question_is_as_sure_as_the_least_sure_word_that_it_borrows(question, context, sureness):
    state = seeing("A durian on the table.", context=context, sureness={"durian": 0.15, "the": 0.3, "table": 0.7})
    assert borrowed_by(question, state) == pytest.approx((sureness, 0.5, 1))
