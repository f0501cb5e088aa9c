"""Read a repertoire of written follow-ups, and answers with the ones that were picked for them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import TypeAdapter

from askwell.core.errors import InputError
from askwell.data.fields import validate
from askwell.data.lines import read_records
from askwell.models.pretrained.natural.answer_probe import SECTIONS
from askwell.natural.conversations import OneLine
from askwell.natural.listening.reader import Kind
from askwell.training.inputs import PackagedFile, ReadBy
from askwell.training.recipe import read_yaml


@dataclass(frozen=True)
class PickedText:
    """An answer's `text`, with any of: its `label`, `who` it is about, and the names of good follow-ups, best first."""

    text: str
    question: str = ""
    label: Kind | None = None
    who: Literal["nobody", "he", "she"] | None = None
    picks: tuple[str, ...] = ()
    group: str | None = None


def read_picked_texts(path: Path) -> list[PickedText]:
    """The examples in a JSON Lines file."""
    return [example for _, example in read_records(path, TypeAdapter(PickedText))]


def read_repertoire(path: Path) -> dict[str, dict[str, str]]:
    """The questions of a YAML file, by section and name."""
    found = validate(TypeAdapter(dict[str, dict[str, OneLine]]), read_yaml(path), str(path))
    if unknown := set(found) - set(SECTIONS):
        raise InputError(f"{path}: the sections are {', '.join(SECTIONS)}, not {min(unknown)!r}")
    names = Counter(name for questions in found.values() for name in questions)
    if repeated := [name for name in names if names[name] > 1]:
        raise InputError(f"{path}: two sections have the name {repeated[0]!r}")
    return {section: found[section] for section in SECTIONS if section in found}


PickedFile = Annotated[PackagedFile, ReadBy(read_picked_texts)]
RepertoireFile = Annotated[PackagedFile, ReadBy(read_repertoire)]


def by_name(sections: Mapping[str, Mapping[str, str]], examples: Sequence[PickedText]) -> dict[str, str]:
    """The questions of all `sections`, which must hold every pick of the `examples`."""
    questions = {name: text for section in sections.values() for name, text in section.items()}
    if unknown := {name for example in examples for name in example.picks} - set(questions):
        raise InputError(f"the pick {min(unknown)!r} is not a name in the repertoire")
    return questions
