"""The stages that train the three classifiers for listening on the packaged examples, and on any files in `train`."""

from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Literal

from askwell.natural.listening.examples import is_test, labelled_lines, told_pairs
from askwell.natural.listening.variation import amid, reworded, unpunctuated, with_other_people
from askwell.training.text_classifier import LabelledText, TextClassifierStage

_RAMBLING = {"ordinary": 0.25, "death": 0.4, "pet": 0.3, "sad": 0.4, "stop": 0.2, "refusal": 0.15, "painful": 0.15}
"""By label, the share of the answers that are put amid ordinary talk."""
_SAID_LAST = ("stop", "refusal", "painful")
_SHORTEST_TALK = 5


class AnswerReaderStage(TextClassifierStage):
    """Train the classifier of answers."""

    kind: Literal["answer_reader"]  # type: ignore[assignment]
    role: str = "answer_reader"

    def examples(self) -> list[LabelledText]:
        return [each for each in labelled_lines("answers") if not is_test(each)] + super().examples()

    @cached_property
    def talk(self) -> list[str]:
        """The ordinary answers of the training split, of which rambling is made."""
        ordinary = (each.text for each in self.split()[0] if each.label == "ordinary")
        return [text for text in ordinary if len(text.split()) >= _SHORTEST_TALK]

    def vary(self, example: LabelledText, random: Random) -> LabelledText:
        text = example.text if example.label == "other_language" else reworded(example.text, random)
        if random.random() < _RAMBLING.get(example.label, 0):
            text = amid(text, self.talk, random, at_end=example.label in _SAID_LAST)
        return replace(example, text=unpunctuated(text, random) if random.random() < 0.4 else text)


class TactJudgeStage(TextClassifierStage):
    """Train the classifier of which questions may be asked after a loss."""

    kind: Literal["tact_judge"]  # type: ignore[assignment]
    role: str = "tact_judge"

    def examples(self) -> list[LabelledText]:
        return [each for each in labelled_lines("questions") if not is_test(each)] + super().examples()

    def vary(self, example: LabelledText, random: Random) -> LabelledText:
        return replace(example, text=with_other_people(example.text, random))


class ToldJudgeStage(TextClassifierStage):
    """Train the classifier of whether a text has already answered a question, or ruled it out."""

    kind: Literal["told_judge"]  # type: ignore[assignment]
    role: str = "told_judge"

    def examples(self) -> list[LabelledText]:
        return [each for each in told_pairs() if not is_test(each)] + super().examples()

    def vary(self, example: LabelledText, random: Random) -> LabelledText:
        return replace(example, text=unpunctuated(example.text, random)) if random.random() < 0.3 else example


ListeningStage = AnswerReaderStage | TactJudgeStage | ToldJudgeStage
