"""The packaged examples, and the stages that learn from them."""

from random import Random
from typing import get_args

from askwell.natural.listening.examples import is_test, labelled_lines, told_pairs
from askwell.natural.listening.reader import Kind
from askwell.natural.listening.training import AnswerReaderStage


def test_every_kind_has_examples_and_both_sides_of_a_pair_are_read():
    assert {each.label for each in labelled_lines("answers")} == set(get_args(Kind))
    wedding = {each.question: each.label for each in told_pairs() if each.text == "Anna's wedding, Cork, 1974"}
    assert (wedding["Who got married?"], wedding["Who made the dress?"]) == ("told", "open")


def test_neither_an_example_nor_the_talk_around_it_comes_from_another_split():
    stage = AnswerReaderStage(kind="answer_reader", steps=1)
    train, valid = stage.split()
    assert not any(map(is_test, train + valid)) and not {x.group for x in train} & {x.group for x in valid}
    assert set(stage.talk) <= {each.text for each in train}
    loss = next(each for each in train if each.label == "death")
    varied = [stage.vary(loss, Random(seed)) for seed in range(50)]
    assert {each.label for each in varied} == {"death"} and len({each.text for each in varied}) > 10
