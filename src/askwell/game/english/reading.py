"""From an English question to what it asks about an object's category and box.

A question is an opener ("is it"), a subject ("the second dog") and linked phrases ("from the left", "with a hat").
What doesn't fit that shape has no reading.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from askwell.game.english import lexicon
from askwell.game.english.nouns import Noun, noun_table, words_of

MAX_WORDS = 30
_PERSON = frozenset({"person"})
_OPENER = re.compile(
    r"(?:(?:so|and|ok|okay|sorry|now) )?"
    r"(?:(?:is|are|does|do) (?:the|this|that) (?P<noun>#\S+) (?=\S)(?!s )"
    r"|(?:is|are|does|do) (?P<pronoun>he|she|they) (?:is )?"
    r"|(?P<leading>he|she|they) (?:is |are |s )?"
    r"|(?:is|does) (?:it is|it|(?:the|this|that) (?:object|item|thing)|(?:this|that) one|this|that) "
    r"|(?:it is|this is|that is|its|it|is|are) )?"
)

Unsettled = Literal["attribute", "kind", "noun", "whole"]
"""What boxes can't settle: "is it red?", "is it a woman?", "is it a tree?", "is it the whole bus?"."""


class Rank(NamedTuple):
    """A place in an order: `Rank("left", 1)` is the second from the left, `Rank("big", 0)` the biggest."""

    side: str
    position: int


class Reading(NamedTuple):
    """What a question asks. All of its parts must hold for a yes.

    Attributes:
        labels: The categories asked about, or None for any.
        regions: Keys of `layout.REGIONS`.
        rank: The object's place among its peers.
        peers: Whom the object is compared with: the objects with `labels` (without those, with its own label), or all
            objects. With peers, "left" means the left of that group and not of the picture.
        landmark: The categories of another object that the question names.
        relation: On which side of the landmark the object lies.
        unsettled: What remains that boxes can't settle.
    """

    labels: frozenset[str] | None = None
    regions: tuple[str, ...] = ()
    rank: Rank | None = None
    peers: Literal["alike", "all"] | None = None
    landmark: frozenset[str] | None = None
    relation: str | None = None
    unsettled: Unsettled | None = None


class Reader:
    """Reads questions about COCO's categories and about `categories` (name to supercategory), or the given `nouns`."""

    def __init__(
        self, categories: Mapping[str, str] | None = None, nouns: Mapping[tuple[str, ...], Noun] | None = None
    ) -> None:
        table = nouns or noun_table(categories or {})
        self._nouns = {"#" + "_".join(words): noun for words, noun in table.items()}
        self._phrases = lexicon.SPELLINGS | {words: ("#" + "_".join(words),) for words in table}
        self._longest = max(map(len, self._phrases))
        self.read = lru_cache(maxsize=1 << 17)(self._read)

    def _read(self, question: str) -> Reading | None:
        words = words_of(question)
        if len(words) > MAX_WORDS or re.search(r"<\w+>|\[\w+\]|\?.*\w", question):
            return None
        try:
            return _Parser(self._nouns).parse(list(self._respell(words)))
        except _UnreadableError:
            return None

    def mark_nouns(self, words: tuple[str, ...]) -> Iterator[str]:
        """The words, with `#` in place of each phrase that names a category."""
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + self._longest), start, -1)
            end = next((end for end in ends if "#" + "_".join(words[start:end]) in self._nouns), None)
            yield "#" if end else words[start]
            start = end or start + 1

    def _respell(self, words: tuple[str, ...]) -> Iterator[str]:
        """Replace the longest known phrase at each place by its one spelling. A noun becomes `#its_words`."""
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + self._longest), start, -1)
            end = next((end for end in ends if words[start:end] in self._phrases), start + 1)
            is_grammar = end == start + 1 and words[start] in lexicon.RESERVED and not _expects_noun(words[:start])
            yield from (lexicon.SPELLINGS if is_grammar else self._phrases).get(words[start:end], words[start:end])
            start = end


def longest_question(words: Sequence[str], read: Callable[[str], Reading | None]) -> str | None:
    """A description as a question, cut to the longest start that can be read."""
    opener = "is it" if words and words[0] in lexicon.DETERMINERS | lexicon.LINKS | {"an"} else "is it the"
    for end in range(len(words), 0, -1):
        if read(question := " ".join([opener, *words[:end]])):
            return question
    return None


class _UnreadableError(Exception):
    pass


class _Phrase(NamedTuple):
    """Such as "on the left": its links ("on"), determiner ("the") and remaining words."""

    links: list[str]
    determiner: str
    words: list[str]


def _require(condition: object) -> None:
    if not condition:
        raise _UnreadableError


def _expects_noun(words: tuple[str, ...]) -> bool:
    last = words[-1] if words else ""
    return last in ("a", "an", *lexicon.SUPERLATIVES, *lexicon.ORDINALS) or words[-2:] == ("of", "the")


def _is_link(word: str, previous: str) -> bool:
    participle = word.endswith("ing") and word[0] != "#" and word not in lexicon.NOT_PARTICIPLES
    follows_noun = previous.startswith("#") or previous in lexicon.PLACEHOLDERS
    starts_clause = follows_noun and word in ("that", "is", "are", "you", "we", "he", "she", "they")
    return word in lexicon.LINKS or (participle and previous not in lexicon.DETERMINERS) or starts_clause


def _split(words: list[str]) -> list[_Phrase]:
    """Cut before each run of links. The first phrase is the subject, which may be empty."""
    phrases = [_Phrase([], "", [])]
    for previous, word in pairwise(["", *words]):
        links, determiner, body = phrases[-1]
        if _is_link(word, previous) or (word == "is" and previous in ("that", "who", "which")):
            if body or not links:
                phrases.append(_Phrase([], "", []))
            phrases[-1].links.append(word)
        elif word in lexicon.DETERMINERS and not body and not determiner:
            phrases[-1] = _Phrase(links, word, body)
        else:
            body.append(word)
    return phrases


@dataclass
class _Parser:
    """Collects the parts of one question."""

    nouns: Mapping[str, Noun]
    labels: frozenset[str] | None = None
    place: list[str] = field(default_factory=list)
    head: str = ""
    landmark: frozenset[str] | None = None
    relation: str | None = None
    doubts: set[Unsettled] = field(default_factory=set)

    def parse(self, words: list[str]) -> Reading:
        _require(words and words[-1] not in ("a", "the", "is", "or", "and", "of") and "not" not in words)
        _require(all(first != second for first, second in pairwise(words)))
        rest = self._open(words)
        _require(rest and ("is", "it") not in pairwise(rest))
        is_about_doing = rest[0] in lexicon.AUXILIARIES or words[0] in ("does", "do")
        is_object = rest[-1] == "it" and rest == words[1:] and len(rest) > 2  # As in "is someone holding it?".
        if is_about_doing or is_object:
            self._describe(rest)
            return self._reading(definite=False)
        subject, *phrases = self._relate(_split(rest))
        self._subject(subject)
        for phrase in phrases:
            self._linked(phrase)
        return self._reading(definite=bool(self.head) and subject.determiner not in ("a", "some"))

    def _open(self, words: list[str]) -> list[str]:
        """Take the opener off, and note whom it speaks of."""
        text = " ".join(words) + " "
        opener = _OPENER.match(text)
        assert opener is not None  # Every part of the pattern is optional.
        if opener["noun"] and words[-1] != "it":
            self.labels = self.nouns[opener["noun"]].labels
        elif opener["pronoun"] or opener["leading"]:
            self.labels = _PERSON
        return text[opener.end() :].split()

    def _relate(self, phrases: list[_Phrase]) -> list[_Phrase]:
        """Take out what places the object against something else: "left of the dog", "on top of the shelf"."""
        kept = phrases[:1]
        for phrase in phrases[1:]:
            before = kept[-1]
            sides = [word for word in before.words if word in lexicon.SIDES]
            if phrase.links == ["of"] and phrase.words == ["picture"]:
                continue
            if phrase.links in (["above"], ["below"]):
                self._beside("top" if phrase.links == ["above"] else "bottom", phrase)
            elif phrase.links == ["of"] and sides and set(before.words) <= lexicon.PLACE_WORDS:
                if not set(phrase.words) <= lexicon.NUMBERS | {"them"}:
                    kept[-1] = _Phrase([], "", [])
                    self._beside(sides[0] if sides in (["left"], ["right"]) else None, phrase)
            else:
                kept.append(phrase)
        return kept

    def _beside(self, side: str | None, phrase: _Phrase) -> None:
        noun = self._bare_noun(phrase)
        if side and noun and not self.relation:
            self.relation, self.landmark = side, noun.labels
        else:
            self._describe(phrase.words)

    def _bare_noun(self, phrase: _Phrase) -> Noun | None:
        return self.nouns.get(phrase.words[0]) if len(phrase.words) == 1 else None

    def _subject(self, phrase: _Phrase) -> None:
        words = phrase.words
        _require(not lexicon.GRAMMAR_WORDS.intersection(words) and len(words) <= 6)
        if words == ["#orange"] and not phrase.determiner:
            words = ["orange"]
        *before, last = words or [""]
        words = [word[1:] if word == "#orange" or word[1:] in lexicon.MODIFIERS else word for word in before] + [last]
        if lexicon.BODY_PARTS.isdisjoint(words):
            self.place += [word for word in words if word in lexicon.PLACE_WORDS]
        words = [word for word in words if word and word not in lexicon.PLACE_WORDS]
        if "whole" in words:
            self.doubts.add("whole")
            words.remove("whole")
        elif not words and set(self.place) - lexicon.NUMBERS <= lexicon.EXTENTS and self.place:  # "Is it a picture?"
            self.doubts.add("noun" if phrase.determiner else "attribute")
            self.place = []
        heads = [word for word in words if word not in lexicon.ADJECTIVES and not word.endswith(("ed", "ly"))]
        named = [word for word in words if word in self.nouns]
        _require(len(named) < 2 or "s" in words or self.nouns[named[0]].labels & self.nouns[named[-1]].labels)
        if named and (not heads or heads[-1] in lexicon.PLACEHOLDERS or words[-1] in self.nouns):
            heads.append(named[-1])
        if len(words) > len(heads[-1:]):
            self.doubts.add("attribute")
        if heads:
            self._head(heads[-1], phrase.determiner)

    def _head(self, word: str, determiner: str) -> None:
        self.head = word
        if noun := self.nouns.get(word):
            self.labels = noun.labels
            if not noun.exact:
                self.doubts.add("kind")
        elif word not in lexicon.PLACEHOLDERS:
            describes = self.labels is not None or (word in lexicon.CLOTHES and determiner != "a")
            self.doubts.add("attribute" if describes else "noun")

    def _linked(self, phrase: _Phrase) -> None:
        links, words = phrase.links, phrase.words
        if not links:
            return
        place = [word for word in words if word in lexicon.PLACE_WORDS]
        placed = links[-1] in lexicon.PLACE_LINKS and not set(place) <= lexicon.EXTENTS | lexicon.NUMBERS
        if links == ["or"]:
            self._alternative(phrase)
        elif words == ["picture"] and links in (["in"], ["on"]) and (self.place or self.labels):
            return
        elif placed and set(words) <= lexicon.PLACE_WORDS | {"one"}:
            _require(len(links) == 1 or not lexicon.PLACE_LINKS.issuperset(links))
            self.place += place
            if not set(links[:-1]) <= {"that", "who", "which", "is"}:
                self._describe(links)
        else:
            if placed and links[-1] in ("on", "in") and len(words) == 2 and self._is_located(words):
                self.place.append(words[0])
            self._describe(links + words)

    def _is_located(self, words: list[str]) -> bool:
        """Whether the words place a thing, and so what is on it, as "top shelf" does and "left hand" doesn't."""
        located = words[0] in lexicon.SIDES - {"big", "small"} and words[1] not in lexicon.BODY_PARTS
        return located and not self.place

    def _alternative(self, phrase: _Phrase) -> None:
        _require(lexicon.PLACE_WORDS.isdisjoint(phrase.words))
        noun = self._bare_noun(phrase)
        if noun and self.labels is not None and self.head:
            self.labels |= noun.labels
            if not noun.exact:
                self.doubts.add("kind")
        else:
            self.labels = None if self.head else self.labels
            self.doubts.add("attribute")

    def _describe(self, words: list[str]) -> None:
        """Note words that boxes can't settle. A category among them is a landmark, never the subject."""
        _require(
            not any(first in ("a", "the") and second in lexicon.GRAMMAR_WORDS for first, second in pairwise(words))
        )
        self.doubts.add("attribute")
        if self.labels is None and not lexicon.WEARING.isdisjoint(words[:1]):
            self.labels = _PERSON
        named = (self.nouns[word].labels for word in words if word in self.nouns and word != "#orange")
        self.landmark = self.landmark or next(named, None)

    def _reading(self, definite: bool) -> Reading:
        place = self.place
        sides = [lexicon.SUPERLATIVES.get(word, word) for word in place]
        sides = [side for side in sides if side in lexicon.SIDES]
        _require(len(set(place)) == len(place) and len(sides) <= 3)
        _require(not any(pair <= set(sides) for pair in lexicon.OPPOSITES))
        is_fraction = any(first in lexicon.SIDES and second == "third" for first, second in pairwise(place))
        ordinals = [] if is_fraction else [lexicon.ORDINALS.index(word) for word in place if word in lexicon.ORDINALS]
        extremes = [lexicon.SUPERLATIVES[word] for word in place if word in lexicon.SUPERLATIVES]
        _require(len(ordinals) <= 1 and len(extremes) <= 1)
        rank = None
        if (ordinals or extremes) and (lexicon.NUMBERS.intersection(place) or self.head in ("row", "shelf")):
            self.doubts.add("attribute")
        elif ordinals or extremes:
            side = next(side for side in [*extremes, *sides, "left"] if side != "middle")
            rank = Rank(side, ordinals[0] if ordinals else 0)
            sides = [other for other in sides if other != side]
        regions = tuple(sorted({_region(side, place) for side in sides}))
        peers: Literal["alike", "all"] | None = None
        if rank or (definite and regions and lexicon.EXTENTS.isdisjoint(set(place) - {"side"}) and not is_fraction):
            peers = "all" if self.head in ("object", "thing", "item") else "alike"
        doubts: tuple[Unsettled, ...] = ("noun", "attribute", "kind", "whole")
        unsettled = next((doubt for doubt in doubts if doubt in self.doubts), None)
        reading = Reading(self.labels, regions, rank, peers, self.landmark, self.relation, unsettled)
        _require(reading != Reading())
        return reading


def _region(side: str, place: list[str]) -> str:
    """The key in `layout.REGIONS` of a side, given the other words that place the object."""
    if side not in ("left", "right", "top", "bottom"):
        return side
    in_corner = "corner" in place
    has_two_sides = len(lexicon.SIDES.intersection(place)) > 1
    if "third" in place or (in_corner and has_two_sides):
        return f"{side} third"
    if in_corner or (not {"far", "edge", "end", "quarter"}.isdisjoint(place) and not has_two_sides):
        return f"far {side}"
    return side
