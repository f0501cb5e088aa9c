"""From a question to a `Condition`. It takes off negations, lists and numbers, and `english.Reader` reads the rest."""

import re
from collections.abc import Mapping
from functools import lru_cache

from askwell.core.limits import MAX_QUESTION_CHARACTERS
from askwell.game.english.lexicon import OPPOSITES
from askwell.game.english.reading import Rank, Reader, Reading
from askwell.game.free_text import conditions
from askwell.game.free_text.conditions import UNKNOWN, Condition, all_of, any_of, constant, negated, read_as
from askwell.game.free_text.numbers import read_numbers, with_digits
from askwell.game.free_text.openers import reworded
from askwell.game.free_text.sentences import AUXILIARY, last_question
from askwell.game.free_text.vocabulary import nouns_for, use_in, uses_for

_MOST_WORDS = 80
_ANYTHING = r"(?:something|anything|someone|(?:an?|any|some) (?:other )?(?:object|item|thing|number|one))"
_COUNT = r"(?:two|three|four|five|six|seven|eight|\d+)"
_SIDE = r"(left|right|top|bottom)"
_EXTREMES = {"left": "leftmost", "right": "rightmost", "top": "highest", "bottom": "lowest"}
_SIZES = {"tall": ("height", 1), "short": ("height", -1), "wid": ("width", 1), "narrow": ("width", -1)}
_RELATIONS = {
    "left of": ("x", -1),
    "right of": ("x", 1),
    "above": ("y", -1),
    "higher than": ("y", -1),
    "below": ("y", 1),
    "lower than": ("y", 1),
    "bigger than": ("area", 1),
    "larger than": ("area", 1),
    "smaller than": ("area", -1),
    "taller than": ("height", 1),
}
_PLAINER = [
    (r"\b(?:either|both|perhaps|maybe|possibly|actually|currently|mostly|mainly|primarily|roughly|relatively|fairly"
     r"|located|positioned|situated|placed|somewhere|considered|also|remaining|visible) ", ""),
    (r"^(?:one|any) of (?:these|the following)\b[^:]{0,20}:|^(?:one|any) of(?=:):", ""),
    (r"^(?:in |of |from |part of )?(?:the |an? )?(?:category (?:of )?(.+)|(.+) (?:category|class|group|kingdom))$",
     r"a \1\2"),
    (r"\b(?:some|any|a) (?:kind|type|sort|form) of (?!transport)(?:an? )?", "a "),
    (r" of (?:some|any) (?:kind|sort|type)\b", ""),
    (r"^(?:something|an object|an item|a thing) (?:that|which) is |^something (?=(?:not|in|on|at|near) |\w+$)", ""),
    (r"\b(?:(?:that|who|which) is )?(?:standing |sitting )?(?=(?:furthest|farthest|closest|nearest)\b)", ""),
    (r"\bwithin\b", "in"),
    (rf"^(?:closer|nearer) to the {_SIDE}(?: side| edge)?(?: than .+)?$", r"in the \1 half"),
    (r"\b(left|right|top|bottom) ?most (third|half|quarter|part|side|portion)\b", r"\1 \2"),
    (rf"\b(?:closest|nearest|furthest|farthest) (?:to |on |towards? )?the {_SIDE}(?: edge| side)?", r"\1most"),
    (rf"^(the \w+(?: \w+)?) (?:further|farther|more) (?:to |on |towards? )?(?:the )?{_SIDE}$", r"\1 \2most"),
    (rf"^the (\w+)(?: one)? (?:of|among) (?:all )?(?:the )?(?:{_COUNT} )?(?!them|all)", r"the \1 "),
    (r"^the (?:(object|thing|item)|one) (\w+most)$", r"the \2 \1"),
    (r"\s+", " "),
]  # fmt: skip


class QuestionParser:
    """Reads questions about COCO's categories and about `categories` (name to supercategory).

    Without `numbers`, whatever a question says of the boxes' numbers is unknown.
    """

    def __init__(self, categories: Mapping[str, str], numbers: bool) -> None:
        nouns = nouns_for(categories)
        self._read, self._uses, self._numbers = Reader(categories, nouns).read, uses_for(nouns), numbers
        names = sorted((" ".join(words) for words in nouns if words[0] not in ("an", "can", "does")), key=len)
        self._nouns = re.compile(rf"(?:{'|'.join(map(re.escape, reversed(names)))})\b")
        self.parse = lru_cache(maxsize=1 << 14)(self._parse)

    def _parse(self, text: str) -> Condition | None:
        """The condition of the last question in `text`, or None if that is no yes/no question."""
        question = last_question(text)
        if not question or len(question) > MAX_QUESTION_CHARACTERS or len(question.split()) > _MOST_WORDS:
            return None
        question = reworded(question)
        return None if question is None or self._is_choice(question) else self._clause(question)

    def _is_choice(self, question: str) -> bool:
        """Whether it offers two alternatives that leave nothing out, as "is it big or small?" does."""
        first, *others = re.split(r",? or (?:is it )?", question.removeprefix("is it "))
        if len(others) != 1 or "either" in question:
            return False
        if re.fullmatch(r"(?:an? )?(?:inanimate|non ?living)?(?: ?(?:object|thing))?|something else", others[0]):
            return True
        one, other = (self._read(f"is it {part}") for part in (first, others[0]))
        return bool(one and other) and frozenset(one.regions + other.regions) in OPPOSITES  # type: ignore[union-attr]

    def _clause(self, question: str) -> Condition:
        for word, combine in (("or", any_of), ("(?:and|but)", all_of)):
            if len(clauses := re.split(rf",? {word} (?={AUXILIARY} (?:it|you|the)\b)", question)) > 1:
                return combine(self._clause(reworded(clause) or "") for clause in clauses)
        if question.startswith("is it "):
            return self._phrase(question.removeprefix("is it "))
        if named := re.fullmatch(rf"is the ({self._nouns.pattern}) (.+)", question):
            rest = re.sub(r"^the one\b", lambda _: f"the {named[1]}", named[2])
            return all_of([self._simple(f"is it a {named[1]}"), self._phrase(rest)])
        if denied := re.fullmatch(r"(does|can) it not (.+)", question):
            return negated(self._simple(f"{denied[1]} it {denied[2]}"))
        if re.fullmatch(r"does it (?:take up|occupy|cover|fill) (?:most|more than half|the majority)\b.*", question):
            return conditions.above_value("area", 0.5)
        return self._simple(question)

    def _phrase(self, phrase: str) -> Condition:
        """The condition of "is it `phrase`?"."""
        for pattern, replacement in _PLAINER:
            phrase = re.sub(pattern, replacement, phrase).strip(" ,")
        if verb := re.fullmatch(r"(?:(has|have)|can) (.+)", phrase):
            return self._simple(f"does it have {verb[2]}" if verb[1] else f"can it {verb[2]}")
        having = re.fullmatch(r"(.+) (?:with|that has) (.+)", phrase)
        if having and use_in(has := f"does it have {having[2]}") in self._uses:
            return all_of([self._kind(re.sub(r"^(?:an?|the) |^some(?=thing)", "", having[1])), self._simple(has)])
        for rule in (self._numbered, self._negation, self._aside, self._ranked, self._compared, self._list):
            if condition := rule(phrase):
                return condition
        return self._simple(f"is it {phrase}")

    def _numbered(self, phrase: str) -> Condition | None:
        if holds := read_numbers(phrase, self._nouns):
            return conditions.numbered(holds) if self._numbers else constant(UNKNOWN)
        return None

    def _negation(self, phrase: str) -> Condition | None:
        if denied := re.fullmatch(r"(?:not|neither|none of|(?:an? )?non) (.+)", phrase):
            first, *rest = re.split(r",? (?:and|but) ", denied[1].replace(" nor ", " or "), maxsplit=1)
            if not rest or self._numbered(denied[1]):
                return negated(self._phrase(denied[1].replace(" nor ", " or ")))
            return all_of([negated(self._phrase(first)), self._phrase(rest[0])])
        but = r"other than|except(?: for)?|besides|apart from|excluding|different from|(?:but|and|that is|who is) not"
        if excepted := re.fullmatch(rf"(?:(.+?),? )??(?:{but}|(?<=thing )but|(?<=, )not) (.+)", phrase):
            is_general = not excepted[1] or re.fullmatch(rf"{_ANYTHING}(?: else)?", excepted[1])
            return all_of(
                [constant(1) if is_general else self._phrase(excepted[1]), negated(self._phrase(excepted[2]))]
            )
        return None

    def _aside(self, phrase: str) -> Condition | None:
        """Brackets, examples and contrasts only explain what stands before them. But numbers say it more exactly."""
        if brackets := re.fullmatch(r"([^(]+?) ?\(([^()]*)\)(.*)", phrase):
            if not brackets[3] and "(" not in brackets[1] and self._numbers and (exact := self._numbered(brackets[2])):
                return exact
            if brackets[3] or not re.match(r"such as|like", brackets[2].strip()):
                return self._phrase(brackets[1] + brackets[3])
            phrase = f"{brackets[1]} {brackets[2].strip()}"
        if contrast := re.fullmatch(r"(.+?),? (?:rather than|as opposed to|instead of) .+", phrase):
            return self._phrase(contrast[1])
        if examples := re.fullmatch(r"(.+?),? (?:such as|like) (.+)", phrase):
            kind = constant(UNKNOWN) if re.fullmatch(_ANYTHING, examples[1]) else self._phrase(examples[1])
            listed = self._phrase(examples[2])
            return lambda view: known if UNKNOWN not in (known := kind(view)) else listed(view)
        return None

    def _ranked(self, phrase: str) -> Condition | None:
        """Such as "one of the two leftmost cars", "the tallest person" and "the cup closest to the centre"."""
        if several := re.fullmatch(rf"(?:one of|among) the ({_COUNT}) (.+)", phrase):
            rest = re.sub(
                rf"(.+) (?:on|at|to) the (?:far )?{_SIDE}$", lambda m: f"{_EXTREMES[m[2]]} {m[1]}", several[2]
            )
            if (reading := self._read(f"is it the {rest}")) and reading.rank:
                ranks = (Rank(reading.rank.side, place) for place in range(min(int(with_digits(several[1])), 20)))
                return any_of(read_as(reading._replace(rank=rank), f"is it the {rest}?") for rank in ranks)
            return self._phrase(f"one of the {several[2]}")
        if size := re.fullmatch(rf"the ({'|'.join(_SIZES)})(?:er|est)(?: (\w+(?: \w+)?))?", phrase):
            return conditions.extreme(*_SIZES[size[1]], self._kind(size[2]))
        if central := re.fullmatch(r"(?:the (.+) )?(?:closest|nearest) to the (?:center|centre|middle)", phrase):
            return conditions.extreme("off centre", -1, self._kind(central[1]))
        return None

    def _compared(self, phrase: str) -> Condition | None:
        """Such as "a cup to the left of object 3" and "bigger than the leftmost dog"."""
        relation = rf"(?:(?:to|on) the |further |farther )?({'|'.join(_RELATIONS)})"
        found = re.fullmatch(rf"(?:(?:an? |the )({self._nouns.pattern}|one) (?:that is )?)?{relation} ([^,]+)", phrase)
        if not found or re.search(r" (?:or|and) ", found[3]):
            return None
        measure, sign = _RELATIONS[found[2]]
        if re.fullmatch(r"(?:the )?(?:center|centre|middle|midline)(?: line)?", found[3]) and measure in "xy":
            beyond = conditions.above_value(measure, 0.5)
            return all_of([self._kind(found[1]), beyond if sign > 0 else negated(beyond)])
        return all_of([self._kind(found[1]), conditions.beyond(measure, sign, self._phrase(found[3]))])

    def _list(self, phrase: str) -> Condition | None:
        if (whole := self._read(f"is it {phrase}")) and not whole.unsettled and "," not in phrase:
            return read_as(whole)
        if " or " in phrase and not re.search(r"\b(?:wearing|holding|with|made of|for|to \w+ or)\b", phrase):
            return any_of(map(self._phrase, re.split(r",? or |, ", phrase)))
        if len(parts := re.split(r",? (?:and|but) |, ", phrase)) == 1:
            return None
        readings = [self._read(f"is it {part}") for part in parts]
        kinds = [each.labels for each in readings if each and each.labels and each == Reading(each.labels)]
        if len(kinds) == len(parts) and not frozenset.intersection(*kinds):  # "Among the cups and bowls"
            return any_of(map(self._phrase, parts))
        return all_of(map(self._phrase, parts)) if all(readings) or "," in phrase or not whole else None

    def _kind(self, noun: str | None) -> Condition:
        return constant(1) if noun in (None, "one", "object", "thing", "item") else self._simple(f"is it a {noun}")

    def _simple(self, question: str) -> Condition:
        """A question with no negation, list or number in it."""
        if (labels := self._uses.get(use_in(question))) is not None:
            return read_as(Reading(labels))
        plain = re.sub(rf"\b({self._nouns.pattern}) (?:objects?|things?|items?)\b", r"\1", question)
        reading = self._read(question)
        if (shorter := self._read(plain)) and not shorter.unsettled and (not reading or reading.unsettled):
            reading = shorter
        return read_as(reading, f"{question}?") if reading else constant(UNKNOWN)
