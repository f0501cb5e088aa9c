"""The simulated person of `askwell evaluate requests`, who knows the annotations and nothing of the player."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.records import ANSWERS, Answer
from askwell.data.lines import read_records
from askwell.data.scene_dicts import scene_from_dict
from askwell.game.english.nouns import words_of
from askwell.game.english.reading import Reader
from askwell.game.requests.cases import RequestCase
from askwell.game.requests.colours import BASIC_COLOUR
from askwell.game.scripted.layout import Layout
from askwell.vision.boxes import corners_of

Wordings = Mapping[Answer, Sequence[str]]
PLAIN_WORDINGS: Wordings = {"yes": ["yes"], "no": ["no"], "n/a": ["not sure"]}
UNSURE_RATE = 0.1

_NEAR = 0.05
"""Boxes are next to each other if the gap between them is less than this share of the photo."""
_COLOUR = "|".join(BASIC_COLOUR)
_WORN = re.compile(rf" (?:dressed in|wearing|in) (?:an? |the |something )?({_COLOUR})(?: (?:shirt|top|clothes))?\b")
_OWN_COLOUR = re.compile(rf"^(is it (?:the |an? )?(?:\w+ )?)({_COLOUR})\b ?")
_NEXT_TO = re.compile(r" (?:next to|near|beside|by|close to) (?:the|an?) (.+)$")
_END_OF_SUBJECT = re.compile(
    r"\b(?:not|on|in|at|by|with|without|behind|under|near|next|beside|above|below|that|who|left of|right of)\b"
)
_ORDINALS = ("first", "second", "third", "fourth")
_CHOSEN = ("{choice}", "{choice}", "{choice}", "{choice}, please", "{choice}, thanks", "it's {choice}", "the {nth} one")
_NONE_CHOSEN = ("neither", "none of those", "no, none of them")


class _Reply(TypedDict):
    text: str
    answer: Answer
    split: str


def read_wordings(path: AnyPath) -> Wordings:
    """People's ways to say yes, no and maybe. The `train` split is left out, since a player may have learned it."""
    replies = [reply for _, reply in read_records(path, TypeAdapter(_Reply)) if reply["split"] != "train"]
    wordings = {answer: [reply["text"] for reply in replies if reply["answer"] == answer] for answer in ANSWERS}
    if lacking := [answer for answer, texts in wordings.items() if not texts]:
        raise InputError(f"{path}: has no reply for {lacking[0]!r} outside its train split")
    return wordings


class SimulatedPerson:
    """Answers an open question with the case's `more`, a pointing one by overlap, and the rest from its `looks` and
    the annotated boxes. It is unsure of whatever those don't settle, and of one question in ten besides.
    """

    def __init__(self, case: RequestCase, reader: Reader, wordings: Wordings, rng: random.Random) -> None:
        self.case, self.reader, self.wordings, self.rng = case, reader, wordings, rng
        self.layout = Layout(case.scene)
        subjects = (_END_OF_SUBJECT.split(text.lower())[0] for text in (case.request, case.more))
        self._own_words = {word.removesuffix("s") for subject in subjects for word in words_of(subject)}

    def reply(self, move: Mapping[str, Any]) -> str:
        """What the person says to a move of the pipeline."""
        kind = move.get("kind") or "yes_no"
        if self.rng.random() < UNSURE_RATE:
            return self._worded("n/a")
        if kind == "open":
            return self.case.more or self.case.request
        if kind == "point":
            return self._worded("yes" if self.case.hits(scene_from_dict(move["scene"]))[move["points_at"]] else "no")
        if kind == "choice":
            return self._choose(move["choices"])
        return self._worded(self.truth(move["question"]))

    def truth(self, question: str) -> Answer:
        """The true answer to a yes/no question. A colour and "next to" are judged apart from the rest of it."""
        text, parts = " ".join(words_of(question)), []
        if near := _NEXT_TO.search(text):
            text = text[: near.start()]
            parts.append(self._is_near(near[1]))
        if worn := _WORN.search(text):
            text = _WORN.sub("", text).replace("is the person", "is it the person")
            parts += [self._has_colour(worn[1]), self._by_boxes("is it a person")]
        elif (own := _OWN_COLOUR.match(text)) and not self._is_fruit(own):
            text = own[1].replace(" an ", " a ") + text[own.end() :]
            parts.append(self._has_colour(own[2]))
        if not parts or set(text.split()) - {"is", "it", "the", "a", "one", "thing", "object"}:
            parts.append(self._by_boxes(text))
        return "no" if "no" in parts else "n/a" if "n/a" in parts else "yes"

    def _choose(self, choices: Sequence[str]) -> str:
        truths = [self.truth(f"is it {choice}?") for choice in choices]
        if truths.count("yes") == 1:
            index = truths.index("yes")
            return self.rng.choice(_CHOSEN).format(choice=choices[index], nth=_ORDINALS[index])
        return self.rng.choice(_NONE_CHOSEN) if set(truths) == {"no"} else self._worded("n/a")

    def _worded(self, answer: Answer) -> str:
        return self.rng.choice(self.wordings[answer])

    def _by_boxes(self, question: str) -> Answer:
        """A name that the annotations lack is right only if the person used it for the object."""
        reading = self.reader.read(question)
        if reading is None or (truth := self.layout.truth(reading)) is None:
            return "n/a"
        if not truth[0, self.case.target]:
            return "no"
        if reading.unsettled == "noun":
            name = _END_OF_SUBJECT.split(question)[0].split()[-1]
            return "yes" if name.removesuffix("s") in self._own_words else "no"
        return "n/a" if reading.unsettled == "attribute" else "yes"

    def _has_colour(self, word: str) -> Answer:
        if (own := BASIC_COLOUR.get(self.case.looks.lower())) is None:
            return "no" if self.case.looks == "clear" else "n/a"
        said = {BASIC_COLOUR[each] for each in self._own_words & BASIC_COLOUR.keys()}
        return "yes" if BASIC_COLOUR[word] in {own, *said} else "no"

    def _is_near(self, name: str) -> Answer:
        reading = self.reader.read(f"is it a {name}?")
        if reading is None or reading.labels is None:
            return "n/a"
        corners, target = corners_of(self.case.scene), self.case.target
        gaps = (corners[:, :2] - corners[target, 2:]).maximum(corners[target, :2] - corners[:, 2:]).amax(-1)
        others = [row for row, label in enumerate(self.layout.labels) if label in reading.labels and row != target]
        return "yes" if others and gaps[others].min() < _NEAR else "no"

    def _is_fruit(self, colour: re.Match[str]) -> bool:
        """Whether "orange" is the noun, as in "is it an orange?" and "is it the orange on the left?"."""
        after = _END_OF_SUBJECT.split(colour.string[colour.end() :])[0]
        return colour[2] == "orange" and colour[1] != "is it " and not after.strip()
