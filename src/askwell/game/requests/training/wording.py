"""Draws requests, with the role of each word, from the grammar in `wording.txt` and the lines of `written.txt`."""

import re
from collections.abc import Iterator
from functools import cache
from random import Random

from askwell.game.requests.training.knowledge import text_lines, thing_kinds
from askwell.models.pretrained.requests.parser import TaggedWord

_TOKEN = re.compile(r"<\w+\??>|\(\w+|\)|[^\s<()]+")
_WORD = re.compile(r"\w+|\S")
_TYPO_RATE, _PLURAL_RATE, _UNPUNCTUATED_RATE = 0.012, 0.1, 0.3
_COMMON_KINDS = 3
"""The first name of a kind is drawn this many times as often as its others."""

Rules = dict[str, tuple[list[str], list[int]]]


def draw_request(random: Random) -> list[TaggedWord]:
    """One request, which may have typos, or lack punctuation as a speech transcript does."""
    words = list(_expand("<request>", TaggedWord(""), random))
    if random.random() < _UNPUNCTUATED_RATE:
        words = [word for word in words if word.text not in ",.?!"] or words
    return [word._replace(text=_mistyped(word.text, random)) for word in words]


def _expand(choice: str, tag: TaggedWord, random: Random) -> Iterator[TaggedWord]:
    open_tags = [tag]
    for token in _TOKEN.findall(choice):
        tag = open_tags[-1]
        if token == ")":
            open_tags.pop()
        elif token in ("(L", "(X"):
            open_tags.append(tag._replace(of_landmark=True) if token == "(L" else tag._replace(excluded=True))
        elif token.startswith("("):
            open_tags.append(tag._replace(role=token[1:]))
        elif not token.startswith("<"):
            yield from (tag._replace(text=word) for word in _WORD.findall(token))
        elif not token.endswith("?>") or random.random() < (0.25 if token == "<opener?>" else 0.45):
            [chosen] = random.choices(*_rules()[token.strip("<?>")])
            is_plural = token == "<kind>" and random.random() < _PLURAL_RATE and not chosen.endswith("s")
            yield from _expand(chosen + "s" * is_plural, tag, random)


def _mistyped(word: str, random: Random) -> str:
    if len(word) < 4 or random.random() > _TYPO_RATE:
        return word
    at = random.randrange(1, len(word) - 1)
    return word[:at] + random.choice(["", word[at] * 2, word[at + 1] + word[at]]) + word[at + 1 :]


@cache
def _rules() -> Rules:
    """Each rule's choices and their weights."""
    rules: Rules = {}
    for line in "\n".join(text_lines("wording.txt")).replace("\n  |", " |").splitlines():
        name, choices = line.split(" = ")
        weighted = [choice.strip().rpartition("*") for choice in choices.split("|")]
        rules[name] = [choice for _, _, choice in weighted], [int(weight or 1) for weight, _, _ in weighted]
    unweighted = _from_kinds() | {"written": list(text_lines("written.txt"))}
    return rules | {name: (choices, [1] * len(choices)) for name, choices in unweighted.items()}


def _from_kinds() -> dict[str, list[str]]:
    kinds = thing_kinds()
    names = {name for kind in kinds for name in (*kind.names, *kind.loose_names)} - _PRONOUNS
    uses = sorted({use for kind in kinds for use in kind.uses})
    marked = {mark: [use[1:] for use in uses if use[0] == mark] for mark in "~+!"}
    plain = [use for use in uses if use[0].isalpha()]
    return {
        "kind": sorted(names) + [kind.names[0] for kind in kinds] * _COMMON_KINDS,
        "use": plain,
        "using": [_inflected(use, "ing") for use in plain],
        "use_that": marked["~"] * 3 + [_inflected(use, "s") for use in plain],
        "use_for": marked["+"],
        "need": marked["!"],
    }


def _inflected(use: str, ending: str) -> str:
    """A use with its verb in another form, spelled well enough for a model that reads parts of words."""
    verb, _, rest = use.partition(" ")
    if ending == "ing":
        verb = re.sub(r"^([^aeiou]+[aeiou])([bgmnpt])$", r"\1\2\2", re.sub(r"(?<=[^e])e$", "", verb))
    return f"{verb}{ending} {rest.removesuffix('with')}".strip()


_PRONOUNS = {"he", "she", "him", "her", "his", "they", "them", "their", "who", "whoever", "someone", "somebody"}
