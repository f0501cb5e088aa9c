"""Lessons from the model-written teaching files: first questions, steered ones, and follow-ups."""

import re
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from pydantic import NonNegativeInt

from askwell.core.errors import InputError
from askwell.models.pretrained.natural.prompts import Exchange, Prompt
from askwell.natural.vlm.training.lessons import Lesson
from askwell.natural.vlm.training.teaching import Teaching, is_plural, listed
from askwell.training.settings import Settings

_PER_LESSON = 4
_PLURAL_VERBS = {"is": "are", "was": "were", "does": "do", "has": "have", "Is": "Are", "Was": "Were", "Does": "Do"}
_TOPICS = ("the {}", "the {}", "{}", "{}", "this {}", "my {}", "that {}", "the old {}", "the {} on the left")
_COMPANY = ("person", "people", "table", "garden", "street", "field", "tree", "kitchen", "park", "flowers", "snow")
_CIRCULAR = ("Is this a {}?", "Is that a {}?", "Is the {} a {}?", "What is the {} in the {}?", "Is there a {}?")


class Written(Settings):
    """How many lessons of each kind are made from the teaching files."""

    first: NonNegativeInt = 0
    steered: NonNegativeInt = 0
    follow_ups: NonNegativeInt = 0

    def lessons(self, teaching: Teaching, seed: int) -> Iterator[Lesson]:
        """Every word gets its turn before any gets a second, and so does every line of dialogue."""
        writer = _Writer(teaching, Random(seed))
        words = cycle(writer.shuffled(list(writer.questions_of)))
        yield from map(writer.first, islice(words, self.first))
        yield from map(writer.steered, islice(words, self.steered))
        turns = [(names, line) for names, lines in writer.dialogues.turns.items() for line in lines]
        yield from (writer.follow_up(*turn) for turn in islice(cycle(writer.shuffled(turns)), self.follow_ups))


def filled(template: str, word: str) -> str:
    """`template` about `word`, with the articles and verbs that it needs."""
    if is_plural(word):
        verbs = rf"\b({'|'.join(_PLURAL_VERBS)})\b(?= (?:the|this|that|a|your)? ?(?:your |a )?{{}}| th(?:is|at)\?)"
        template = re.sub(verbs, lambda found: _PLURAL_VERBS[found[1]], template)
        template = re.sub(r"\bthis(?= (?:your |a )?{}|\?)", "these", template).replace("are that?", "are those?")
        template = template.replace(" a {}", " {}").replace("that {}", "those {}").replace("{}'s", "{}'")
    elif word[0] in "aeiou":
        template = template.replace(" a {}", " an {}")
    return template.replace("{}", word)


class _Writer:
    def __init__(self, teaching: Teaching, random: Random) -> None:
        self.random, self.vocabulary, self.dialogues = random, teaching.vocabulary(), teaching.small_talk()
        templates = teaching.templates()
        asks = {word: group.asks for word, group in self.vocabulary.group_of.items() if group.asks}
        if unknown := sorted({name for names in asks.values() for name in names} - set(templates)):
            raise InputError(f"the words ask for a list of questions named {unknown[0]!r}, and there is none")
        self.questions_of = {
            word: list(dict.fromkeys(filled(template, word) for name in names for template in templates[name]))
            for word, names in asks.items()
        }

    def shuffled(self, items: list) -> list:
        return self.random.sample(items, len(items))

    def first(self, word: str) -> Lesson:
        circular = filled(self.random.choice(_CIRCULAR), word)
        return Lesson(Prompt(self._photo_of(word)), self._questions(word, _PER_LESSON), [circular])

    def steered(self, word: str) -> Lesson:
        """The topic is often not the photo's subject, and may be missing from its words."""
        subject = self.random.choice([word, *self.random.choices(list(self.questions_of), k=3)])
        words = self._photo_of(subject) + (word,) * (self.random.random() < 0.3)
        prompt = Prompt(tuple(dict.fromkeys(words)), about=filled(self.random.choice(_TOPICS), word))
        named = [text for text in self._questions(word, _PER_LESSON) if word in text]
        return Lesson(prompt, named[:3], self._questions(subject, 2) if subject != word else ())

    def follow_up(self, names: str, line: str) -> Lesson:
        lists = set(names.split(", "))
        suited = [word for word in self.questions_of if {"any", *self.vocabulary.group_of[word].asks} & lists]
        word = self.random.choice([word for word in suited if not is_plural(word)] or list(self.questions_of))
        for slot, values in self.dialogues.slots.items():
            line = line.replace(f"{{{slot}}}", self.random.choice(values.split(", ")))
        if len(parts := filled(line, word).split(" | ")) != 4:
            raise InputError(f"a line of dialogue needs four parts with | between them: {line!r}")
        question, answer, follow_ups, told = parts
        if self.random.random() < 0.25:  # People also answer what wasn't asked.
            question = self._questions(word, 1)[0] if len(answer.split()) > 3 else question
        prompt = Prompt(self._photo_of(word), history=(Exchange(question, answer),))
        return Lesson(prompt, listed(follow_ups), [told, question, *self._questions(word, 1)])

    def _questions(self, word: str, count: int) -> list[str]:
        return self.shuffled(self.questions_of[word])[:count]

    def _photo_of(self, word: str) -> tuple[str, ...]:
        others = [self.random.choice(self.random.choice([_COMPANY, self.vocabulary.seen])) for _ in range(2)]
        return tuple(dict.fromkeys([word, *others[: self.random.choice((0, 0, 0, 1, 1, 2))]]))
