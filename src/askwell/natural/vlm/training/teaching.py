"""Reads the model-written files in `teaching/`, or a user's own in their place."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import Field, TypeAdapter

from askwell.core.errors import InputError
from askwell.data.fields import validate
from askwell.training.settings import Location, Settings

T = TypeVar("T")
_PACKAGED = Path(__file__).parents[1] / "teaching"
_WITH_PEOPLE = {"person", "people", "worker", "game", "pastime", "event"}
_LONGEST_NAME = 3


class Group(Settings):
    """Rival words, as the head of `words.yaml` describes them."""

    words: str
    wider: str = ""
    asks: list[str] = Field(default_factory=list)
    seen: bool = True
    counted: bool = True

    @property
    def looks(self) -> dict[str, list[str]]:
        """Each word, with the texts that describe it to the image-text model."""
        entries = (entry.strip().split("=") for entry in self.words.split(","))
        return {word: looks[0].split("|") if looks else [self._with_article(word)] for word, *looks in entries}

    def _with_article(self, word: str) -> str:
        """Without one, the model takes "daisy" for a cat's name."""
        return f"{'an' if word[:1] in 'aeiou' else 'a'} {word}" if self.counted and not is_plural(word) else word


class Dialogues(Settings):
    """The content of `dialogues.yaml`."""

    slots: dict[str, str]
    turns: dict[str, list[str]]


class ScreenExamples(Settings):
    """The content of `screen.yaml`."""

    someone: str
    stop: dict[str, str]
    passed: str = Field(alias="pass")


class Teaching(Settings):
    """Files in place of the packaged ones of the same names."""

    words: Location | None = None
    questions: Location | None = None
    dialogues: Location | None = None
    screen: Location | None = None
    meanings: Location | None = None

    def vocabulary(self) -> "Vocabulary":
        """What the namer can see."""
        return Vocabulary(self._read("words", dict[str, Group]))

    def templates(self) -> dict[str, list[str]]:
        """Lists of questions about `{}`, by name."""
        return {name: listed(text) for name, text in self._read("questions", dict[str, str]).items()}

    def small_talk(self) -> Dialogues:
        """Turns with their follow-ups."""
        return self._read("dialogues", Dialogues)

    def screen_examples(self) -> ScreenExamples:
        """Questions to stop, and similar ones to let pass."""
        return self._read("screen", ScreenExamples)

    def paraphrases(self) -> list[str]:
        """Lines of questions that mean the same."""
        return self._read("meanings", list[str])

    def _read(self, name: str, shape: type[T]) -> T:
        path = getattr(self, name) or _PACKAGED / f"{name}.yaml"
        try:
            content: Any = yaml.safe_load(path.read_bytes())
        except yaml.YAMLError as error:
            raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
        return validate(TypeAdapter(shape), content, path)


def listed(text: str) -> list[str]:
    """The questions between slashes."""
    return [part.strip() for part in text.split(" / ")]


class Vocabulary:
    """The namer's words, and where a text mentions them."""

    def __init__(self, groups: dict[str, Group]) -> None:
        self.groups = groups
        self.group_of = {group.wider: group for group in reversed(groups.values()) if group.wider}
        self.group_of |= {word: group for group in groups.values() for word in group.looks if word}
        self.seen = [word for word, group in self.group_of.items() if group.seen]

    def mentions(self, text: str, loosely: bool = False) -> list[str]:
        """The words in `text`, singular or plural. `loosely` also takes a look, such as "beagle", for its word."""
        forms = self._loose_forms if loosely else self._forms
        rest, found = re.findall(r"[a-z]+(?:-[a-z]+)*", text.lower()), []
        while rest:
            size = next((n for n in range(_LONGEST_NAME, 0, -1) if " ".join(rest[:n]) in forms), 0)
            found += [forms[" ".join(rest[:size])]] if size else []
            rest = rest[max(size, 1) :]
        return found

    def implied_by(self, words: Iterable[str]) -> set[str]:
        """What a question may mention about a photo of `words`: those, their wider words, and people at a game."""
        implied = set(words)
        for group in [self.group_of[word] for word in implied if word in self.group_of]:
            implied |= {group.wider, *(("person", "people") if _WITH_PEOPLE.intersection(group.asks) else ())}
        return implied

    @cached_property
    def _forms(self) -> dict[str, str]:
        return {form: word for word in self.group_of for form in _other_number(word)} | {w: w for w in self.group_of}

    @cached_property
    def _loose_forms(self) -> dict[str, str]:
        looks = ((word, look) for group in self.groups.values() for word, each in group.looks.items() for look in each)
        return {re.sub("^an? ", "", look): word for word, look in looks if word} | self._forms


def is_plural(word: str) -> bool:
    """Good enough for the words of the packaged list."""
    return word in ("people", "children", "dice") or (
        word.endswith("s") and not word.endswith(("ss", "us", "tis", "nnis"))
    )


def _other_number(word: str) -> list[str]:
    if is_plural(word):
        return [word[:-1], re.sub("ies$", "y", word), re.sub("(?<=[oh])es$", "", word)]
    return [f"{word}s", f"{word}es", re.sub("y$", "ies", word)]
