import pytest

from askwell import AskwellProcessor, InputError
from askwell.core.records import Box, Scene, SceneObject
from askwell.vision.labels import parse_labels
from askwell.writers.forms import spoken, with_article


@pytest.mark.parametrize(
    "text",
    [
        "cup, toy car,book,",
        "cup\r\ntoy car\n\nbook\n",
        "cup; toy car; book",
        "cup . toy car . book .",
        "cup. toy car. book",
        "cup.toy car.book.",
        "cup\uff0ctoy car\u3001book\u3002",
        "cup, toy car.\nbook; A Cup",
    ],
)
def test_one_text_is_split_alone_or_as_a_lists_only_item(text):
    assert parse_labels(text) == parse_labels([text]) == ("cup", "toy car", "book")


def test_full_stops_and_commas_inside_names_stay():
    names = ("St. Bernard", "1.5 l bottle", "1,5 l jug", "U.S. flag", "T. rex", "No. 2 pencil", "Mr. Potato Head")
    for separator in (", ", ". ", "\n"):
        assert parse_labels(separator.join(names)) == parse_labels(separator.join(names) + ".") == names
    assert parse_labels("node.js logo") == ("node.js logo",)
    assert parse_labels("1,2,3") == ("1", "2", "3")
    assert parse_labels(["tench, Tinca tinca", "carp"]) == ("tench, Tinca tinca", "carp")


@pytest.mark.parametrize("labels", [[1] * 10**6, "ab," * 1001, "," * 2 * 10**6], ids=range(3))
def test_too_many_labels_are_refused_for_their_number_before_any_is_checked(labels):
    with pytest.raises(InputError, match=r"labels: should (have|be) at most 1000"):
        parse_labels(labels)


def test_an_article_is_no_part_of_a_name():
    labels = ["a dog.", "An Umbrella", "the_cat", "a", "anchor"]
    assert [with_article(spoken(label)) for label in labels[:3]] == ["a dog", "an umbrella", "a cat"]
    assert [spoken(label) for label in labels[3:]] == ["a", "anchor"]
    processor = AskwellProcessor.build([], dict.fromkeys(["dog", "umbrella", "a cat", "a", "anchor"], ""))
    scene = Scene(9, 9, tuple(SceneObject(label, Box(0, 0, 5, 5)) for label in labels))
    assert processor.encode_scenes([scene]).categories.tolist() == [[1, 2, 3, 4, 5]]
