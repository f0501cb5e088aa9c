import pytest

from askwell.core.records import Box, Scene, SceneObject
from askwell.game.scripted.answerer import ScriptedAnswerer


def centred(label, x, y, size):
    return SceneObject(label, Box(2 * (x - size / 2), y - size / 2, 2 * size, size))


# Centres and sizes are in hundredths of a picture that is twice as wide as high.
STREET = Scene(
    200,
    100,
    (
        centred("person", 10, 20, 10),
        centred("person", 40, 80, 40),
        centred("person", 45, 40, 16),
        centred("dog", 60, 90, 12),
        centred("bicycle", 90, 30, 18),
    ),
)
ANSWERER = ScriptedAnswerer()


def answers(question, scene=STREET, answerer=ANSWERER):
    return "".join({"yes": "y", "no": "n", "n/a": "-"}[answer] for answer in answerer.answer_all(scene, question))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Is it a PERSON?", "yyynn"),
        ("human", "yyynn"),
        ("is it an animal?", "nnnyn"),
        ("is it alive?", "yyyyn"),
        ("is it a bike?", "nnnny"),
        ("does it have wheels?", "nnnny"),
        ("is it a dog or a bicycle?", "nnnyy"),
        ("is it a cat?", "nnnnn"),
        ("is it on the left?", "yyynn"),
        ("on the right hand side of the photo?", "nnnyy"),
        ("is it in the top half?", "ynyny"),
        ("is it in the left third?", "ynnnn"),
        ("is it in the middle?", "nyyyn"),
        ("is it all the way to the right?", "nnnny"),
        ("is it at the bottom left?", "nynnn"),
        ("is it in the upper right corner?", "nnnny"),
        ("is it in the foreground?", "nynyn"),
        ("is it big?", "nynnn"),
        ("is it small?", "ynnyn"),
        ("is he at the bottom?", "nynnn"),
        ("is it the leftmost person?", "ynnnn"),
        ("is it the rightmost person?", "nnynn"),
        ("is it the rightmost object?", "nnnny"),
        ("is it the rightmost one?", "nnyyy"),
        ("is it the second person from the left?", "nynnn"),
        ("is it the 3rd person from the bottom?", "ynnnn"),
        ("is it the fifth person from the left?", "nnnnn"),
        ("is it the biggest person?", "nynnn"),
        ("is it the person on the right?", "nyynn"),
        ("is it the middle person?", "nynnn"),
        ("is it left of the dog?", "yyynn"),
        ("is it to the right of the dog?", "nnnny"),
        ("is it above the bicycle?", "ynnnn"),
    ],
)
def test_boxes_settle(question, expected):
    assert answers(question) == expected
    assert ANSWERER.can_settle(question)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("is it red?", "-----"),
        ("is it orange?", "-----"),
        ("is it a tree?", "-----"),
        ("is it a woman?", "---nn"),
        ("is it the brown dog?", "nnn-n"),
        ("is it on the bicycle?", "-----"),
        ("is he holding a dog?", "---nn"),
        ("is someone holding it?", "-----"),
        ("is it in front of the dog?", "-----"),
        ("is it in his left hand?", "-----"),
    ],
)
def test_what_boxes_leave_open_is_not_answered(question, expected):
    assert answers(question) == expected
    assert ANSWERER.can_read(question)
    assert not ANSWERER.can_settle(question)


@pytest.mark.parametrize("question", ["is it left of the person?", "is it left of the cat?"])
def test_a_landmark_must_be_one_object(question):
    assert answers(question) == "-----"


@pytest.mark.parametrize(
    "question",
    [
        "",
        "is it?",
        "is it left left?",
        "is it on the left right?",
        "is it a dog person?",
        "is it a dog the?",
        "is it on in the left?",
        "is it is it a dog?",
        "is it not a dog?",
        "is it a <unk>?",
        "is it a dog? is it a cat?",
        "is it the second third person?",
        "what is it?",
    ],
)
def test_word_salad_is_unreadable(question):
    assert not ANSWERER.can_read(question)
    assert answers(question) == "-----"


def test_own_names_and_supercategories_come_before_everyday_synonyms():
    answerer = ScriptedAnswerer({"Hex_Bolt": "fastener", "left bracket": "fastener", "glass": "", "cup": ""})
    labels = ("Hex_Bolt", "left bracket", "glass", "cup")
    scene = Scene(200, 100, tuple(centred(label, 80, 50, 10) for label in labels))
    assert answers("is it a hex bolt?", scene, answerer) == "ynnn"
    assert answers("is it a left bracket?", scene, answerer) == "nynn"
    assert answers("is it one of the fasteners?", scene, answerer) == "yynn"
    assert answerer.answer([scene] * 2, ["is it a glass?"] * 2, [2, 3]) == ["yes", "no"]


def test_a_category_may_be_named_like_a_word_of_the_question():
    labels = ("A", "I", "left", "left")
    answerer = ScriptedAnswerer(dict.fromkeys(labels, ""))
    scene = Scene(200, 100, tuple(centred(label, x, 50, 10) for label, x in zip(labels, (10, 30, 60, 80), strict=True)))
    assert answers("is it an a?", scene, answerer) == "ynnn"
    assert answers("is it a left?", scene, answerer) == "nnyy"
    assert answers("is it on the left?", scene, answerer) == "yynn"
    assert answers("is it the second left from the left?", scene, answerer) == "nnny"
    assert answers("is it left of the i?", scene, answerer) == "ynnn"


def test_an_everyday_category_keeps_its_everyday_group():
    assert answers("is it an animal?", answerer=ScriptedAnswerer({"dog": "my-project"})) == "nnnyn"
