"""The training data of an adapter and its judges: states of conversations, each with the questions that may follow."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

from pydantic import Field, NonNegativeInt, PositiveInt

from askwell.core.files import progress
from askwell.core.records import Scene
from askwell.core.writer import DialogueState, Exchange
from askwell.data.photos import load_photo
from askwell.data.questions import read_lone_questions
from askwell.models.pretrained.natural.descriptions import labels_of
from askwell.models.pretrained.natural.gender import guesses_gender, neutral
from askwell.models.pretrained.natural.prompts import DescribedState
from askwell.natural.conversations import ConversationRecord, Graded, holds_conversations, read_conversations
from askwell.natural.loading import adapter_writer
from askwell.natural.training.data import Source
from askwell.training.inputs import PackagedFile, ReadBy
from askwell.training.run import Run
from askwell.training.settings import Location, Settings

logger = logging.getLogger(__name__)
_NO_SCENE = Scene(1, 1)
_MOST_QUESTIONS, _DESCRIBED_AT_ONCE = 5, 12
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.!] ")
_NAMED_THING = re.compile(r"\b(?:the|this|that|these|those|your) (\w+)")


class ConversationSource(Settings):
    """A file of conversations. They are shuffled in a fixed order, so that `skip` and `count` can split the file.

    Args:
        photos: The folder that their `photo` paths start from. Without it, they teach by their descriptions alone.
    """

    file: Annotated[PackagedFile, ReadBy(read_conversations)]
    photos: Location | None = None
    skip: NonNegativeInt = 0
    count: PositiveInt | None = None

    def read(self) -> list[ConversationRecord]:
        """The chosen conversations."""
        records = read_conversations(self.file)
        Random(0).shuffle(records)
        return records[self.skip :][: self.count]


class DialogueSources(Settings):
    """What a stage can read for an adapter, besides files of people's questions.

    Args:
        conversations: To learn from. `valid_conversations` are held out.
        alone: Files of questions without images.
        cache: A folder that keeps each photo's image tokens and description for other stages and runs.
    """

    conversations: list[ConversationSource] = Field(default_factory=list)
    valid_conversations: list[ConversationSource] = Field(default_factory=list)
    alone: list[Annotated[Location, ReadBy(read_lone_questions)]] = Field(default_factory=list)
    cache: str | None = None


class Step(NamedTuple):
    """One point of a conversation, good `questions` to ask there, and `graded` candidates."""

    state: DescribedState
    questions: Sequence[str]
    graded: Sequence[Graded] = ()


Dialogue = list[Step]
"""The steps about one photo. Their prompts begin alike, so they are read together."""


class DialogueReader:
    """Reads a stage's sources. Photos are put into words as the checkpoint's writer does it."""

    def __init__(self, stage: DialogueSources, run: Run) -> None:
        self.stage, self.run = stage, run
        self.writer = adapter_writer(run.checkpoint.to(run.accelerator.device))
        if stage.cache is not None:
            self.writer.cache = Path(stage.cache).expanduser()
            self.writer.cache.mkdir(parents=True, exist_ok=True)

    def training(self, sources: Sequence[Source]) -> list[Dialogue]:
        """The dialogues of `sources`, and of the stage's `conversations` and `alone`."""
        return [*self.questions(sources), *self.conversations(self.stage.conversations), *self._alone()]

    def validation(self, sources: Sequence[Source]) -> list[Dialogue]:
        """The dialogues of `sources`, and of the stage's `valid_conversations`."""
        return [*self.questions(sources), *self.conversations(self.stage.valid_conversations)]

    def conversations(self, sources: Sequence[ConversationSource]) -> list[Dialogue]:
        """A dialogue for each conversation. Only a base that sees images is shown its photo."""
        dialogues = []
        for source in sources:
            for record in progress(source.read(), "Reading conversations"):
                known = {"about": record.about, "context": record.context, "audience": record.audience}
                state = DescribedState(_NO_SCENE, seen=(neutral(record.sees),), sureness=record.sureness, **known)  # type: ignore[arg-type]
                if source.photos and record.photo and self.writer.questioner.config.sees_images:
                    [seen] = self._look([(_NO_SCENE, source.photos / record.photo)])
                    state = replace(state, message=seen.message)
                dialogues.append([step for step in _steps(record, state) if step.questions or step.graded])
        return list(filter(None, dialogues))

    def questions(self, sources: Sequence[Source]) -> list[Dialogue]:
        """People's questions, after a description of their photo, or else a caption, or else its labels."""
        dialogues = []
        for source in sources:
            if holds_conversations(source.questions):
                chosen = ConversationSource(file=source.questions, photos=source.photos, count=source.count)
                dialogues += self.conversations([chosen]) * source.repeat
            else:
                dialogues += self._people(source)
        return dialogues

    def _people(self, source: Source) -> list[Dialogue]:
        examples, dialogues = source.load(self.run), []
        for start in progress(range(0, len(examples), _DESCRIBED_AT_ONCE), "Reading questions"):
            batch = examples[start : start + _DESCRIBED_AT_ONCE]
            states = [
                DescribedState(x.scene, seen=tuple(map(neutral, x.captions[:1])) or labels_of(x.scene)) for x in batch
            ]
            if source.photos:
                states = self._look([(x.scene, source.photos / x.scene.file_name) for x in batch])
            for example, state in zip(batch, states, strict=True):
                questions = _step(state, example.questions).questions
                starts = range(0, len(questions), _MOST_QUESTIONS)
                dialogues += [[Step(state, questions[at : at + _MOST_QUESTIONS])] for at in starts]
        if lost := sum(len(set(x.questions)) for x in examples) - sum(len(step.questions) for [step] in dialogues):
            logger.warning(f"{source.questions}: {lost:,} questions are left out: repeats, or they say he or she")
        return dialogues

    def _alone(self) -> list[Dialogue]:
        """Questions without photos, each as if about a photo of the things that it names."""
        texts = [text for path in self.stage.alone for text in read_lone_questions(path)]
        steps = (_step(DescribedState(_NO_SCENE, seen=tuple(_NAMED_THING.findall(text))), [text]) for text in texts)
        return [[step] for step in steps if step.questions]

    def _look(self, photos: Sequence[tuple[Scene, Path]]) -> list[DescribedState]:
        """The states keep no photo at its full size."""
        with self.run.accelerator.autocast():
            states = self.writer.described([DialogueState(replace(x, image=load_photo(path))) for x, path in photos])
        return [replace(state, scene=replace(state.scene, image=None)) for state in states]


def _steps(record: ConversationRecord, state: DescribedState) -> Iterator[Step]:
    """A follow-up is learned without its lead-in. One that gives sympathy ends the dialogue: that isn't learned."""
    yield _step(state, record.questions, () if record.talk else record.graded)
    for turn, (first, *others) in zip(record.talk, record.follow_ups(), strict=True):
        *lead_in, follow_up = _SENTENCE_END.split(first)
        if "sorry" in " ".join(lead_in).lower():
            return
        exchange = Exchange(neutral(_SENTENCE_END.split(turn.question)[-1]), turn.answer)
        state = replace(state, history=(*state.history, exchange))
        if not record.graded or turn is record.talk[-1]:
            yield _step(state, [*filter(None, [follow_up]), *others], record.graded)


def _step(state: DescribedState, questions: Sequence[str], graded: Sequence[Graded] = ()) -> Step:
    """Nobody is a he or a she until the person has said so."""
    said = " ".join([state.about, state.context, *(turn.answer for turn in state.history)])
    texts = (text[:1].upper() + text[1:].rstrip("?.! ") + "?" for text in questions)
    texts = (neutral(text) if guesses_gender(text, said) else text for text in texts)
    return Step(state, list(dict.fromkeys(text for text in texts if not guesses_gender(text, said))), graded)
