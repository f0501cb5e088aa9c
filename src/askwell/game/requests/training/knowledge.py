"""Model-written knowledge of what things are called and what they are for."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class ThingKind(NamedTuple):
    """A kind of thing.

    Attributes:
        names: Words that mean this kind.
        loose_names: Narrower, wider and nearby words that people also use for a thing with such a label.
        uses: What it is for. A first character of ~, + or ! says how a use is worded; `kinds.txt` explains them.
    """

    names: tuple[str, ...]
    loose_names: tuple[str, ...]
    uses: tuple[str, ...]


@cache
def thing_kinds() -> tuple[ThingKind, ...]:
    """The kinds in `kinds.txt`."""
    kinds, shared_names, shared_uses = [], "", ""
    for line in text_lines("kinds.txt"):
        if line.startswith("["):
            shared_names, shared_uses = line.strip("[]").split("|")
            continue
        names, loose_names, uses = line.split("|")
        parts = (_items(names, ","), _items(f"{loose_names},{shared_names}", ","), _items(f"{uses};{shared_uses}", ";"))
        kinds.append(ThingKind(*parts))
    return tuple(kinds)


@cache
def kind_named(label: str) -> ThingKind:
    """The first kind with this name, or a kind that has nothing else."""
    return next((kind for kind in thing_kinds() if label in kind.names), ThingKind((label,), (), ()))


def bare_use(use: str) -> str:
    """A use without its mark."""
    return use.lstrip("~+!")


def text_lines(name: str) -> Iterator[str]:
    """The lines of a file of this package, apart from comments and empty ones."""
    lines = files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines()
    return (line for line in lines if line and not line.startswith("#"))


def _items(text: str, separator: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, text.split(separator)))))
