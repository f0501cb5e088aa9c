"""From tagged words to descriptions, and the grammar that teaches the tags."""

from random import Random

import pytest

from askwell.game.requests.parsing import Description, Request, request_of
from askwell.game.requests.training.knowledge import text_lines
from askwell.game.requests.training.wording import _expand, draw_request
from askwell.models.pretrained.requests.parser import ROLES, TaggedWord


def parsed(text):
    """`bed/name/L` is a word of the landmark, and `dog/name/X` one of what is excluded."""
    parts = [[*word.split("/"), "", ""] for word in text.split()]
    return request_of([TaggedWord(word, role, "L" in flags, "X" in flags) for word, role, flags, *_ in parts])


def named(name, **more):
    return Description(name, **{"phrase": name} | more)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("make the yellow/look hydrant/name red", named("hydrant", look="yellow", phrase="yellow hydrant")),
        ("the lamp/name next/near to the bed/name/L", named("lamp", relation="near", landmark=named("bed"))),
        ("the woman/name/L ' s hard/name hat/name", named("hard hat", relation="held", landmark=named("woman"))),
        ("what the boy/name/L is holding/held", Description(relation="held", landmark=named("boy"))),
        ("something to measure/use with/use", Description(use="measure with")),
        ("second/second t/name -/name shirt/name from left/left", named("t-shirt", directions=("left",), ordinal=1)),
        ("the one/one in/look red/look", Description(look="in red", phrase="object in red")),
        ("man/name with/has a bat/name/L", named("man", phrase="man with bat", relation="has", landmark=named("bat"))),
    ],
)
def test_only_the_thing_meant_gives_the_name_and_the_phrase(text, meant):
    assert parsed(text) == Request(meant)


def test_a_landmark_keeps_its_own_place():
    meant = parsed("the bag/name by/near the girl/name/L on the right/right/L").meant
    assert meant.directions == () and meant.landmark.directions == ("right",)


@pytest.mark.parametrize(
    ("text", "meant", "excluded"),
    [
        ("the horse/name , not the white/look/X one/one/X", "horse", "white horse"),
        ("not the black/look/X car/name/X , the other/other one/one", "car", "black car"),
        ("not the dog/name/X", "", "dog"),
        ("any one/one but the dog/name/X", "", "dog"),
    ],
)
def test_a_negation_lends_its_name_only_where_both_are_of_one_kind(text, meant, excluded):
    request = parsed(text)
    assert (request.meant.name, request.excluded.phrase) == (meant, excluded)


def test_words_that_describe_nothing_are_no_request():
    assert not parsed("thanks , that one/one") and not parsed("the other/other one/one")


def test_every_written_request_is_well_formed():
    for line in text_lines("written.txt"):
        words = list(_expand(line, TaggedWord(""), Random(0)))
        assert line.count("(") == line.count(")") and {word.role for word in words} <= set(ROLES), line


def test_the_grammar_is_varied_and_uses_every_role_and_no_other():
    random = Random(0)
    requests = [draw_request(random) for _ in range(2000)]
    assert {word.role for words in requests for word in words} == set(ROLES)
    assert len({" ".join(word.text for word in words) for words in requests}) > 1900
    assert not [word for words in requests for word in words if set(word.text) & set("<>()|*")]
