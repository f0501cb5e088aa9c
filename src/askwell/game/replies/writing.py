"""Write training examples for the reply reader, from the model-written templates and phrases in `examples/`."""

import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from random import Random
from typing import Any

import yaml

from askwell.training.text_classifier import LabelledText

_START, _END = "\x02", "\x03"
"""Enclose a description while a reply is put together."""
_RUNS_ON = re.compile(r"(?:\b(?:not|is|no|but|very|so|be|that)|n't|'s)$")
"""After such an answer only a comma keeps a description apart: "it's not, the red one"."""
_ALPHABETS = (
    string.ascii_lowercase + "  ",
    "asdfghjkl",
    "бвгдежзиклмнопрстуя ",
    "αβγδεκλμνοπρστυςάέό ",
    "的一有大人上中来否错左右のはですか",
)
_COMMON_COPIES, _LANGUAGE_COPIES, _TEMPLATE_COPIES = 3, 2, 6
_UNREADABLE_COPIES = {"{noise}": 80, "{foreign}": 120}


@dataclass(frozen=True)
class Template(LabelledText):
    """A reply with slots, from which `ReplyWriter` writes a new example each time.

    Args:
        kind: The kind of question that it answers. Without one it is a bare answer, which may get a description.
        is_english: Whether English words may be put round it.
        may_be_held_out: False for what can't be inferred from other examples, such as "nein".
    """

    kind: str | None = None
    is_english: bool = True
    may_be_held_out: bool = True


@dataclass(frozen=True)
class Attribute:
    """The ways to say one thing of an object: "on the left", "left", "the left one", "the left cup by the door"."""

    predicate: str
    word: str
    one: str
    full: str

    def __str__(self) -> str:
        return self.predicate


@dataclass(frozen=True)
class Family:
    """Values that exclude each other, such as colours."""

    values: str
    predicate: Sequence[str] = ("{}",)
    weight: int = 1
    is_noun: bool = False
    is_place: bool = False

    @cached_property
    def groups(self) -> list[list[str]]:
        """Each value's words. The first is implied by the rest."""
        return [value.split(", ") for value in _listed(self.values)]

    @cached_property
    def words(self) -> set[str]:
        """The words that name its values."""
        return set(re.findall(r"[a-z]+", self.values)) - {"very", "quite", "pretty", "fairly", "of", "all", "t"}


@cache
def _read(name: str) -> Any:
    return yaml.safe_load(files(__package__).joinpath("examples", f"{name}.yaml").read_bytes())


def _listed(text: str) -> list[str]:
    return [entry.strip() for entry in re.split(r"[|\n]", text) if entry.strip()]


def bare_answer(text: str, label: str, **options: Any) -> Template:
    """The template of an answer that has no slots."""
    return Template(text.replace("{", "{{").replace("}", "}}"), label, **options)


def written_templates() -> Iterator[Template]:
    """Every written reply, as many times as an epoch should draw it."""
    for label, texts in _read("answers")["common"].items():
        yield from [bare_answer(text, label, may_be_held_out=False) for text in _listed(texts)] * _COMMON_COPIES
    for label, texts in _read("answers")["varied"].items():
        yield from (bare_answer(text, label) for text in _listed(texts))
    for label, texts in _read("languages").items():
        foreign = [bare_answer(text, label, is_english=False, may_be_held_out=False) for text in _listed(texts)]
        yield from foreign * _LANGUAGE_COPIES
    for text, copies in _UNREADABLE_COPIES.items():
        yield from [Template(text, "unreadable", is_english=False, may_be_held_out=False)] * copies
    for kind, by_label in _read("templates").items():
        for label, texts in by_label.items():
            for text in _listed(texts.replace("[", _START).replace("]", _END)):
                is_basic = re.fullmatch(rf"{_START}?{{[\w.]+}}{_END}?", text) is not None  # Such as "blue" alone.
                copies = _TEMPLATE_COPIES * (4 if is_basic and kind != "choice" else 1) if "{" in text else 2
                yield from [Template(text, label, kind=kind, may_be_held_out=not is_basic)] * copies


class ReplyWriter:
    """Fills templates, and roughens the result as speech and quick typing do.

    Args:
        descriptions: Lists of descriptions, each drawn from as often as the written ones.
    """

    def __init__(self, descriptions: Sequence[Sequence[str]] = ()) -> None:
        phrases = _read("phrases")
        self.families = [Family(**fields) for fields in phrases["families"].values()]
        self.colours, self.nouns = (Family(**phrases["families"][name]).groups for name in ("colour", "name"))
        self.questions, self.joiners = phrases["questions"], phrases["joiners"]
        self.phrases = {name: _listed(text) for name, text in phrases.items() if isinstance(text, str)}
        self.descriptions = [self.phrases["descriptions"], *descriptions]

    def write(self, template: Template, random: Random) -> LabelledText:
        """A question, and a reply to it with the template's label."""
        kinds = ["yes_no"] * 6 + ["point"] + ["choice", "open"] * (template.label in ("unsure", "unreadable"))
        kind = template.kind or random.choice(kinds)
        family = random.choices(self.families, [each.weight for each in self.families])[0]
        slots = self._slots(family, random)
        text = template.text.format_map(slots)
        if template.is_english:
            text = self._padded(text if template.kind else self._extended(text, template.label, slots, random), random)
            text = _roughened(text, random)
        else:
            text += random.choice(
                ["", "", "", ".", "!", f", {slots['foreign']}", f" {slots['foreign']}", f", {slots['noise']}"]
            )
        fits_any = kind == "yes_no" and not template.kind and random.random() < 0.25
        question = random.choice(self.phrases["other_questions"] if fits_any else self.questions[kind]).format_map(
            slots
        )
        return _with_spans(question, text, "unsure" if kind == "contrast" and family.is_noun else template.label)

    def _slots(self, family: Family, random: Random) -> dict[str, Any]:
        apart = [each for each in self.families if each is not family and not (each.is_noun and family.is_noun)]
        apart = [each for each in apart if not each.words & family.words]
        second = random.choices(apart, [each.weight for each in apart])[0]
        asked = random.choice(family.groups)
        rivals = [group for group in family.groups if not {*group} & {*asked}]
        other, third = random.sample(rivals, 2) if len(rivals) > 1 else rivals * 2
        noun = "one" if family.is_noun else random.choice(self.nouns)[0]
        unrelated = noun if second.is_noun else random.choice(random.choice(second.groups))
        words = {
            "asked": asked[0],
            "similar": random.choice(asked[1:] or asked),
            "other": random.choice([other[0], random.choice(other)]),
            "third": third[0],
        }
        slots: dict[str, Any] = {name: self._attribute(word, family, noun, random) for name, word in words.items()}
        slots["unrelated"] = self._attribute(unrelated, second, noun, random, is_plain=True)
        if third is other:
            slots["third"] = slots["unrelated"]
        drawn = (random.choice(random.choice(self.descriptions)) for _ in range(20))
        slots["description"] = next((x for x in drawn if family.words.isdisjoint(x.lower().split())), "the odd one")
        slots["right"] = "correct" if family.is_place or "right" in family.words else "right"
        slots["noun"] = "thing" if family.is_noun else noun
        slots["noise"] = "".join(random.choices(random.choice(_ALPHABETS), k=random.randint(4, 12)))
        return {name: random.choice(texts) for name, texts in self.phrases.items()} | slots

    def _attribute(self, word: str, family: Family, noun: str, random: Random, is_plain: bool = False) -> Attribute:
        """An attribute that `is_plain` brings in no colour, which the question might be about."""
        landmark, article = random.choice(self.phrases["landmarks"]), random.choice(["the ", "the ", ""])
        if family.is_noun:
            colour = random.choice(self.colours)[0]
            full = f"{word} {landmark}" if is_plain or random.random() < 0.4 else f"{colour} {word}"
            return Attribute(f"{'an' if word[0] in 'aeiou' else 'a'} {word}", word, f"the {word}", article + full)
        predicate, head = random.choice(family.predicate).format(word, noun=noun), random.choice(["one", "one", noun])
        if predicate.startswith("the "):
            return Attribute(predicate, word, predicate, f"{predicate} {landmark}")
        if predicate != word and (not family.is_place or random.random() < 0.6):
            return Attribute(predicate, word, f"the {head} {predicate}", f"{predicate}, {landmark}")
        full = random.choice([f"{word} {noun}", f"{word} {head} {landmark}"])
        return Attribute(predicate, word, f"the {word} {head}", article + full)

    def _extended(self, answer: str, label: str, slots: dict[str, Any], random: Random) -> str:
        """A bare answer, at times with a description before or after it, or with a second answer."""
        chance = random.random()
        if chance < 0.06 and label in ("yes", "no", "unsure") and not _RUNS_ON.search(answer) and len(answer) > 2:
            return f"{answer}, {slots[label]}" if label != "unsure" else f"{slots[label]}, {answer}"
        if chance < 0.68:
            return answer
        fitting = slots["other" if label.endswith("no") else "similar" if label.endswith("yes") else "unrelated"]
        described = random.choice([slots["description"]] * 3 + [slots["unrelated"].one, fitting.full, str(fitting)])
        if chance > 0.94:
            return f"{_START}{described}{_END}, {answer}"
        joiner = "; " if _RUNS_ON.search(answer) and answer != "no" else random.choice(self.joiners)
        return f"{answer}{joiner}{_START}{described}{_END}"

    def _padded(self, text: str, random: Random) -> str:
        if random.random() < 0.15:
            text = f"{random.choice(self.phrases['openers'])}, {text}"
        if random.random() < 0.3:
            closer = random.choice(self.phrases[random.choice(["closers", "closers", "remarks"])])
            text += f", {closer}" if closer[0].isalpha() else f" {closer}"
        return text


def _roughened(text: str, random: Random) -> str:
    """As a transcript without punctuation, or typed in haste. Capitals don't matter, since the encoder is uncased."""
    if random.random() < 0.35:
        text = re.sub(r"(?<=[\w\x03])[,.!?]+(?= )", "", text)
    elif random.random() < 0.25 and text[-1] not in ".!?":
        text += random.choice("..!")
    if random.random() < 0.2:
        text = text.replace("'", "")
    if random.random() < 0.03:
        text = re.sub(r"\w\b", lambda last: last[0] * random.randint(2, 5), text, count=1)
    if random.random() < 0.12 and (words := list(re.finditer(r"[a-z]{4,}", text))):
        word = random.choice(words)
        at = random.randrange(word.start() + 1, word.end() - 1)
        slip = random.choice([text[at + 1], text[at + 1] + text[at], text[at] * 2 + text[at + 1]])
        text = text[:at] + slip + text[at + 2 :]
    return text


def _with_spans(question: str, marked: str, label: str) -> LabelledText:
    text, spans = "", []
    for place, part in enumerate(re.split(f"[{_START}{_END}]", marked)):
        if place % 2:
            spans.append((len(text), len(text) + len(part)))
        text += part
    return LabelledText(text, label, question, spans=tuple(spans))
