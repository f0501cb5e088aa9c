"""What the models are taught."""

from random import Random
from types import SimpleNamespace

import pytest

from askwell import InputError
from askwell.data.questions import read_lone_questions
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.natural.vlm.training.judges import hard_negatives, of_other_kinds
from askwell.natural.vlm.training.lessons import Lesson, Source
from askwell.natural.vlm.training.teaching import Teaching
from askwell.natural.vlm.training.written import Written, filled

VOCABULARY = Teaching().vocabulary()


def test_a_mention_is_the_longest_word_in_either_number():
    assert VOCABULARY.mentions("Do the dogs like hot dogs, or a pretzel?") == ["dog", "hot dog", "pretzels"]
    assert VOCABULARY.mentions("A beagle") == [] and VOCABULARY.mentions("A beagle", loosely=True) == ["dog"]


def test_a_lesson_keeps_only_questions_that_its_words_support(tmp_path):
    asked = ["whose dog is that", "Is the dog the man's?", "Is he a good dog?", "Is the dog red?", "Is this a dog?"]
    (path := tmp_path / "q.csv").write_text(f"image_id,questions\n1,{'---'.join([*asked, 'What animal is it?'])}\n")
    [lesson] = Source(questions=path, false_words=0, steered=0).lessons(VOCABULARY, SimpleNamespace(seed=0))
    misfits = ["Is the dog the person's?", "Is the dog red?", "Is this a dog?"]
    assert lesson == Lesson(Prompt(("dog",)), ["Whose dog is that?", "What animal is it?"], misfits)
    kept = Source(questions=path, verbatim=True, false_words=0).lessons(VOCABULARY, SimpleNamespace(seed=0))
    assert [text for each in kept for text in each.questions][1:5] == asked[1:]


@pytest.mark.parametrize(
    ("template", "word", "question"),
    [
        ("Whose {} is this?", "boots", "Whose boots are these?"),
        ("Was the {} a gift?", "boots", "Were the boots a gift?"),
        ("What does a {} eat?", "owl", "What does an owl eat?"),
        ("How old is this {}?", "cactus", "How old is this cactus?"),
    ],
)
def test_a_template_agrees_with_its_word(template, word, question):
    assert filled(template, word) == question


def test_every_packaged_line_makes_a_whole_lesson():
    lessons = list(Written(first=1300, steered=50, follow_ups=200).lessons(Teaching(), 0))
    texts = [text for lesson in lessons for text in (*lesson.questions, *lesson.misfits)]
    assert all(text.endswith(("?", ".")) and "{" not in text for text in texts)
    assert all(lesson.questions and "{" not in lesson.prompt.text(1) for lesson in lessons)


def test_hard_negatives_swap_a_noun_or_an_activity_or_come_from_a_similar_photo():
    lessons = [
        Lesson(Prompt((word,)), [question.format(word)])
        for words, question in ((["dog", "cat"], "Is the {} friendly?"), (["skiing"], "Is {} hard?"))
        for word in words * 20
    ]
    cases = [case for case in hard_negatives(lessons, VOCABULARY, Random(0)) if not case.liked]
    by_kind = {kind: [case for case in cases if case.kind == kind] for kind in {case.kind for case in cases}}
    assert {case.question for case in by_kind["similar photo"]} == {"Is the dog friendly?", "Is the cat friendly?"}
    assert {case.prompt.words[0] for case in by_kind["swapped word"]} == {"dog", "cat", "skiing"}
    swapped = by_kind["swapped word"] + by_kind["similar photo"]
    assert all(case.prompt.words[0] not in VOCABULARY.mentions(case.question) for case in swapped)
    others = {case.question for case in of_other_kinds(lessons, VOCABULARY, Random(0))}
    assert others == {"Is the skiing friendly?", "Is dog hard?", "Is cat hard?"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.txt", "\ufeffWho, me?\r\n\r\n  Why\u2019s that?\r\n"),
        ("q.csv", 'Question\n"Who, me?"\nWhy\'s that?\n```\n'),
        ("q.jsonl", '{"question": "Who, me?"}\n{"question": "Why\'s that?"}\n'),
    ],
)
def test_questions_alone_are_read_from_lines_or_a_table(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_lone_questions(tmp_path / name) == ["Who, me?", "Why's that?"]


def test_files_that_teach_nothing_are_refused(tmp_path):
    (path := tmp_path / "q.txt").write_text("\n")
    with pytest.raises(InputError, match="holds no question"):
        read_lone_questions(path)
    path.write_text("pets: {wider: animal}")
    with pytest.raises(InputError, match=r"q\.txt: pets\.words is missing"):
        Teaching(words=path).vocabulary()
