"""The name of a box, and the questions that are on a topic."""

import pytest

from askwell.natural.judge_ranker import _topic_words_in
from askwell.writers.adapter import name_in


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ("a black and white skateboard with red wheels.", "skateboard"),
        ("a red, white, and blue flag.", "flag"),
        ("a white cup and a saucer.", "white cup"),
        ("an orange and a pear.", "orange"),
    ],
)
def test_a_list_of_colours_is_no_name(reply, name):
    assert name_in(reply) == name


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
    assert _topic_words_in(question, topic) == count
