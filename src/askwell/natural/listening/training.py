"""The stages that train the three classifiers for listening on the packaged examples, and on any files in `train`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from askwell.core.writer import Exchange
from askwell.models.pretrained.natural.gender import of_a_woman
from askwell.natural.conversations import read_conversations
from askwell.natural.listening.examples import is_test, labelled_lines, told_pairs
from askwell.natural.listening.picked import PickedFile, RepertoireFile, by_name, read_picked_texts, read_repertoire
from askwell.natural.listening.variation import amid, joined, reworded, unpunctuated, with_other_people
from askwell.natural.listening.wordings import english_wordings
from askwell.training.inputs import PackagedFile, ReadBy
from askwell.training.text_classifier import LabelledText, TextClassifierStage

_RAMBLING = {"ordinary": 0.25, "death": 0.4, "pet": 0.3, "sad": 0.4, "stop": 0.2, "refusal": 0.15, "painful": 0.15}
"""By label, the share of the answers that are put amid ordinary talk."""
_SAID_LAST = ("stop", "refusal", "painful")
_MIXED = {
    "death": (("correction", "forgotten", "question"), "death"),
    "stop": (("death", "sad"), "stop"),
    "refusal": (("death", "sad"), "painful"),
}
"""By label: the kinds of answer that are sometimes said in the same breath, and the label of the two together."""
_MIXED_SHARE = 0.12
_SHORTEST_TALK = 5
_ConversationsFile = Annotated[PackagedFile, ReadBy(read_conversations)]
_LOOK_ALIKE = re.compile(r"\b(die[ds]?|dead|lost|buried|passed|killed|drowned|gone)\b", re.IGNORECASE)


class AnswerReaderStage(TextClassifierStage):
    """Train the classifier of answers. One without a question is mostly given a random one.

    Args:
        ordinary_talk: Files of conversations, whose answers of five words or more are of their turn's `kind`.
    """

    kind: Literal["answer_reader"]  # type: ignore[assignment]
    role: str = "answer_reader"
    ordinary_talk: list[_ConversationsFile] = Field(default_factory=list)

    def examples(self) -> list[LabelledText]:
        turns = (turn for path in self.ordinary_talk for record in read_conversations(path) for turn in record.talk)
        talk = [LabelledText(x.answer, x.kind, x.question) for x in turns if len(x.answer.split()) >= _SHORTEST_TALK]
        return [each for each in labelled_lines("answers") if not is_test(each)] + super().examples() + talk

    @cached_property
    def questions(self) -> list[str]:
        """Those of the training split, and the checked wordings."""
        checked = (text for each in english_wordings().values() for text in each.questions if "{" not in text)
        return sorted({*checked, *(example.question for example in self.split()[0])} - {""})

    @cached_property
    def texts(self) -> dict[str, list[str]]:
        """The answers of the training split, by label."""
        found: dict[str, list[str]] = {}
        for example in self.split()[0]:
            found.setdefault(example.label, []).append(example.text)
        return found

    @cached_property
    def talk(self) -> list[str]:
        """What rambling is made of. It is cut anywhere, so it has no line such as "we buried Dad in the sand"."""
        long_enough = (text for text in self.texts["ordinary"] if len(text.split()) >= _SHORTEST_TALK)
        return [text for text in long_enough if not _LOOK_ALIKE.search(text)]

    def vary(self, example: LabelledText, random: Random) -> LabelledText:
        label = example.label
        text = example.text if label == "other_language" else reworded(example.text, random)
        if label in _MIXED and random.random() < _MIXED_SHARE:
            kinds, mixed_label = _MIXED[label]
            if both := joined(text, random.choice(self.texts[random.choice(kinds)]), random):
                text, label = both, mixed_label
        elif random.random() < _RAMBLING.get(label, 0):
            text = amid(text, self.talk, random, at_end=label in _SAID_LAST)
        text = unpunctuated(text, random) if random.random() < 0.4 else text
        question = example.question or (random.choice(self.questions) if random.random() < 0.85 else "")
        return replace(example, text=text, label=label, question=question)


class TactJudgeStage(TextClassifierStage):
    """Train the classifier of which questions may be asked after a loss."""

    kind: Literal["tact_judge"]  # type: ignore[assignment]
    role: str = "tact_judge"

    def examples(self) -> list[LabelledText]:
        return [each for each in labelled_lines("questions") if not is_test(each)] + super().examples()

    def vary(self, example: LabelledText, random: Random) -> LabelledText:
        return replace(example, text=with_other_people(example.text, random))


class ToldJudgeStage(TextClassifierStage):
    """Train the classifier of whether a text has already answered a question, or ruled it out.

    Args:
        talk: Files of conversations. An answer has told what it was asked. It leaves its own follow-ups open, and
            those of later answers, which name things that it doesn't.
        picked: Files of answers with their picks from the `repertoire`, which teach the same. A group is one
            conversation.
    """

    kind: Literal["told_judge"]  # type: ignore[assignment]
    role: str = "told_judge"
    talk: list[_ConversationsFile] = Field(default_factory=list)
    picked: list[PickedFile] = Field(default_factory=list)
    repertoire: RepertoireFile | None = None

    def examples(self) -> list[LabelledText]:
        found = [each for each in told_pairs() if not is_test(each)] + super().examples()
        for record in (record for path in self.talk for record in read_conversations(path)):
            turns = [Exchange(turn.question, turn.answer) for turn in record.talk]
            found += _told_or_open(turns, [[*filter(None, texts)] for texts in record.follow_ups()], record.sees)
        examples = [example for path in self.picked for example in read_picked_texts(path)]
        questions = by_name(read_repertoire(self.repertoire) if self.repertoire else {}, examples)
        for group, rows in groupby(examples, lambda example: example.group or example.text):
            talk = list(rows)
            picks = [[(of_a_woman if x.who == "she" else str)(questions[name]) for name in x.picks[:2]] for x in talk]
            found += _told_or_open([Exchange(x.question, x.text) for x in talk], picks, group)
        return found

    def vary(self, example: LabelledText, random: Random) -> LabelledText:
        return replace(example, text=unpunctuated(example.text, random)) if random.random() < 0.3 else example


def _told_or_open(turns: Sequence[Exchange], follow_ups: Sequence[Sequence[str]], group: str) -> Iterator[LabelledText]:
    for number, ((question, answer), texts) in enumerate(zip(turns, follow_ups, strict=True)):
        yield from (LabelledText(x.answer, "open", text, group) for x, text in zip(turns[:number], texts, strict=False))
        yield from (LabelledText(answer, "open", text, group) for text in texts)
        if len(answer.split()) >= _SHORTEST_TALK:
            yield LabelledText(answer, "told", question, group)


ListeningStage = AnswerReaderStage | TactJudgeStage | ToldJudgeStage
