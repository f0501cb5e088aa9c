import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askwell.core.records import Box, Scene, SceneObject
from askwell.game import FreeTextAnswerer, ScriptedAnswerer

THINGS = [
    ("person", 0, 10, 20, 80),
    ("person", 75, 30, 20, 60),
    ("dog", 25, 70, 20, 20),
    ("car", 50, 0, 40, 30),
    ("knife", 60, 90, 6, 6),
]
SCENE = Scene(100, 100, tuple(SceneObject(label, Box(*box)) for label, *box in THINGS))


def said(question, scene=SCENE, **options):
    count = len(scene.objects)
    answers = FreeTextAnswerer(**options).answer([scene] * count, [question] * count, range(count))
    return "".join({"yes": "y", "no": "n", "n/a": "-"}[answer] for answer in answers)


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("Is the object you are thinking of a person?", "yynnn"),
        ("Is the thing you’re thinking of one of the people?", "yynnn"),  # noqa: RUF001
        ("Are you thinking of a mode of transport?", "nnnyn"),
        ("Is it not the person?", "nnyyy"),
        ("Isn't it the dog?", "nnynn"),
        ("It's not a car, is it?", "yyyny"),
        ("Is it neither a dog nor a car?", "yynny"),
        ("Is it a person, but not the leftmost one?", "nynnn"),
        ("Is it either the dog or the car?", "nnyyn"),
        ("Is it a dog, a car, or a knife?", "nnyyy"),
        ("Is it alive and on the left?", "ynynn"),
        ("Is it a dog, or is it in the top third?", "nnyyn"),
        ("Is it a living thing (a person or an animal)?", "yyynn"),
        ("Is it a tool, such as a knife?", "nnnny"),
        ("Is it used for cutting?", "nnnny"),
        ("Is it something with wheels?", "nnnyn"),
        ("Is it the taller of the two people?", "ynnnn"),
        ("Is the person on the right side of the image?", "nynnn"),
        ("Is it to the right of object 3?", "nynyy"),
        ("Is object 3 the one you have in mind?", "nnynn"),
        ("Would it be correct to say the object is a vehicle?", "nnnyn"),
        ("Is it larger than object 3?", "yynyn"),
        ("Is it #3?", "nnynn"),
        ("Is it one of objects 1, 2 or 5?", "yynny"),
        ("Is it one of the 2 people?", "yynnn"),
        ("Is its number greater than three?", "nnnyy"),
        ("Is it among 2-4?", "nyyyn"),
        ("Is it a dog? No, wait. Two are people.\n\n**Question 2:** Is it a person? (yes/no)", "yynnn"),
        ("Is it the red car?", "nnn-n"),
        ("Is it not the red car?", "yyy-y"),
        ("Is it eating?", "-----"),
        ("Is it 3 metres long?", "-----"),
        ("Is it on the left or the right?", "-----"),
        ("Is it a person or an object?", "-----"),
        ("Which number is it?", "-----"),
        ("Which is it, 1 or 2?", "-----"),
        ("Tell me its number.", "-----"),
        ("", "-----"),
        pytest.param("Is it " + "not " * 5000 + "a dog?", "-----", id="long"),
    ],
)
def test_it_answers_as_models_ask(question, answers):
    assert said(question) == answers


@pytest.mark.parametrize("question", ["Is it 3?", "Is it not 3?", "Is it left of box 2?", "Is it odd?"])
def test_without_numbers_they_tell_nothing(question):
    assert said(question, numbers=False) == "-----"


def test_it_knows_the_labels_of_the_scene():
    bolts = Scene(9, 9, tuple(SceneObject(name, Box(0, 0, 1, 1)) for name in ("Hex_Bolt", "eye bolt", "nut")))
    assert [said(f"Is the target {name}?", bolts) for name in ("a hex bolt", "a bolt", "no dog")] == [
        "ynn",
        "yyn",
        "---",
    ]


def test_only_what_boxes_leave_open_is_looked_at():
    class Eyes:
        def answer(self, scenes, questions, targets):
            asked.extend(zip(questions, targets, strict=True))
            return ["yes" if target else "no" for target in targets]

    asked = []
    assert said("Is your object not the person in red?", looks=Eyes()) == "ynyyy"
    assert asked == [("is it the person in red?", 0), ("is it the person in red?", 1)]


def test_the_scripted_answerer_reads_as_before():
    assert ScriptedAnswerer().answer_all(SCENE, "is it a mammal?") == ["n/a"] * 5


WORDS = "is it the a not or and , ( ) 2 one of person dog left than such as but with two leftmost object ? . above"


@settings(max_examples=100)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=12))
def test_any_words_get_an_answer(words):
    assert len(said(" ".join(["is it", *words]))) == 5
