"""Lessons from people's questions. Most have no photo here, so the words that a namer would say are made up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from pydantic import PositiveInt

from askwell.core.files import progress
from askwell.core.records import Scene
from askwell.data.join import join_scenes
from askwell.data.photos import load_photo
from askwell.data.questions import read_lone_questions, read_questions
from askwell.data.scenes import read_scenes
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.natural.vlm.eye import Eye
from askwell.natural.vlm.gender import guesses_gender, neutral
from askwell.natural.vlm.training.teaching import Vocabulary
from askwell.training.inputs import PhotoFolder, QuestionsFile, ScenesFile
from askwell.training.run import Run
from askwell.training.settings import Settings, Share

_LARGE = 0.08
"""An annotated object that covers this share of its photo may be seen, though no question names it."""
_MOST_QUESTIONS = 5
_MOST_WORDS = 12
_KEPT_SIZE = (768, 768)


class Lesson(NamedTuple):
    """A prompt, good questions to follow it, and `misfits`, which the fit judge learns to refuse."""

    prompt: Prompt
    questions: Sequence[str]
    misfits: Sequence[str] = ()


class Source(Settings):
    """A file of questions, and what is known of their photos.

    Args:
        photos: The namer looks at these. Without them, the words come from annotations, captions and the questions.
        count: The most images to take, at random.
        verbatim: Keep every question as it is. Otherwise one is dropped if it guesses a gender, or assumes something
            that the words don't say.
        generic: The share that is kept of the questions that name none of the words.
        false_words: How often a wrong word is added to made-up ones.
        steered: The share of the images that also teach `about`.
    """

    questions: QuestionsFile
    annotations: ScenesFile | None = None
    photos: PhotoFolder | None = None
    count: PositiveInt | None = None
    verbatim: bool = False
    generic: Share = 0.35
    false_words: Share = 0.1
    steered: Share = 0.08

    def lessons(self, vocabulary: Vocabulary, run: Run, with_images: bool = False) -> Iterator[Lesson]:
        """The lessons, which depend on the run's seed and not on the stage."""
        random = Random(run.seed)
        annotations = read_scenes(self.annotations) if self.annotations else None
        rows = join_scenes(read_questions(self.questions), annotations, self.photos).to_list()
        random.shuffle(rows)
        eye = Eye(run.checkpoint.to(run.accelerator.device), run.precision) if self.photos else None
        for row in progress(rows[: self.count], "Making lessons"):
            questions = list(dict.fromkeys(map(_tidy if self.verbatim else _tidy_neutral, row["questions"])))
            if eye is not None and self.photos is not None:
                photo = load_photo(self.photos / row["file_name"])
                prompt = eye.look(replace(Scene.from_row(row), image=photo))
                photo.thumbnail(_KEPT_SIZE)
                prompt = prompt if with_images else replace(prompt, image=None)
            else:
                prompt = Prompt(self._made_up(Scene.from_row(row), questions, row["captions"], vocabulary, random))
            if self.verbatim:
                starts = range(0, len(questions), _MOST_QUESTIONS)
                yield from (Lesson(prompt, questions[start : start + _MOST_QUESTIONS]) for start in starts)
            elif prompt.words:
                yield from self._grounded(prompt, questions, vocabulary, random)

    def _made_up(
        self, scene: Scene, questions: list[str], captions: list[str], vocabulary: Vocabulary, random: Random
    ) -> tuple[str, ...]:
        """Like the namer's words: the subject first, then few of the other things, and now and then a wrong one."""
        votes: Counter[str] = Counter(word for text in questions for word in vocabulary.mentions(text, loosely=True))
        stated = Counter(word for text in captions for word in vocabulary.mentions(neutral(text), loosely=True))
        for item in scene.objects:
            large = item.box.width * item.box.height > _LARGE * scene.width * scene.height
            stated.update(word for word in vocabulary.mentions(item.label, loosely=True) if large or word in votes)
        sure = [word for word, count in (votes + stated).most_common() if count > 1 or self.verbatim]
        seen = [word for word in sure if vocabulary.group_of[word].seen]
        wider = {vocabulary.group_of[word].wider for word in seen if vocabulary.group_of[word].wider != word}
        words = sorted((word for word in seen if word not in wider), key=lambda word: word in ("person", "people"))
        words = words if self.verbatim else words[: random.choice((1, 2, 2, 3))]
        if (words and random.random() < self.false_words) or (self.verbatim and not words):
            words.append(random.choice(vocabulary.seen))
        return tuple(dict.fromkeys(words))

    def _grounded(self, prompt: Prompt, questions: list[str], vocabulary: Vocabulary, random: Random) -> list[Lesson]:
        implied, good, misfits = vocabulary.implied_by(prompt.words), [], []
        for question in questions:
            named = set(vocabulary.mentions(question))
            if guesses_gender(question) or question.count("?") > 1 or len(question.split()) > _MOST_WORDS:
                continue
            if named - implied or re.fullmatch(rf"Is (this|that|it) an? {re.escape(prompt.words[0])}\?", question):
                misfits.append(question)
            elif named or random.random() < self.generic:
                good.append(question)
        lessons = [Lesson(prompt, good[:_MOST_QUESTIONS], misfits)]
        if random.random() < self.steered:
            topic = random.choice(prompt.words)
            about = [question for question in good if topic in vocabulary.mentions(question)]
            others = [question for question in good if question not in about]
            lessons.append(Lesson(replace(prompt, about=f"the {topic}"), about[:_MOST_QUESTIONS], others))
        return [lesson for lesson in lessons if lesson.questions]


def lone_lessons(path: Path, vocabulary: Vocabulary, seed: int) -> Iterator[Lesson]:
    """Each question of a file, as if about a photo of what it mentions, or else of anything."""
    random = Random(seed)
    for question in map(_tidy, read_lone_questions(path)):
        words = [word for word in vocabulary.mentions(question, loosely=True) if vocabulary.group_of[word].seen]
        yield Lesson(Prompt(tuple(dict.fromkeys(words or [random.choice(vocabulary.seen)]))), [question])


def _tidy(question: str) -> str:
    """The question mark is what ends a question."""
    return question[:1].upper() + question[1:].rstrip("?.! ") + "?"


def _tidy_neutral(question: str) -> str:
    return neutral(_tidy(question))
