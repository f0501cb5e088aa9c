"""What the reader learns from: people's wording as the scripted reader takes it, and the same with other names."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from math import nan

from askwell.game.english import lexicon
from askwell.game.english.nouns import COCO_CATEGORIES, noun_table, words_of
from askwell.game.english.reading import Reader, Reading, longest_question
from askwell.game.visual.training import knowledge
from askwell.models.pretrained.game.reader import COLOURS
from askwell.writers.forms import FORMS, PLAIN_NOUN, with_article

_SPELLINGS = {colour: colour for colour in COLOURS} | {"gray": "grey", "silver": "grey", "violet": "purple"}
_COLOUR = "|".join(_SPELLINGS)
_COLOUR_PHRASE = re.compile(
    rf"\b(?:(?:wearing|dressed in|in|with) (?:an? |the )?)?(?:light |dark )?(?:{_COLOUR})(?: and (?:{_COLOUR}))?"
    r"(?: (?:in )?colou?r(?:ed)?| shirt| top| clothes| jacket)?\b"
)
_ELSEWHERE = re.compile(r"\b(?:of|near|next|behind|beside|by|under|above|below|holding|between)\b")
_FILLERS = lexicon.word_set("is it he she they are the a one object this that")
_OPEN = re.compile(r"(?:what|which|where|who|why|how) (?!about)")


@dataclass(frozen=True)
class Mention:
    """Whom some words speak of: COCO's `labels`, or a `name`, or with neither, a thing that isn't in COCO."""

    labels: frozenset[str] = frozenset()
    name: str = ""
    exact: bool = True


@dataclass(frozen=True)
class ReadingExample:
    """A text and its meaning. Without a `subject` it speaks of any object. `typical` indexes `knowledge.TYPICAL`."""

    text: str
    reading: Reading = field(default_factory=Reading)
    subject: Mention | None = None
    landmark: Mention | None = None
    colours: frozenset[str] = frozenset()
    needs: str | None = None
    typical: int | None = None


class Teacher:
    """Makes examples, and says which of its `labels` each speaks of. `nouns` are names of things outside COCO."""

    def __init__(self, nouns: Iterable[str], seed: int) -> None:
        self.rng, self._read = random.Random(seed), Reader().read
        self._wider: dict[str, set[str]] = defaultdict(set)
        for name, group in COCO_CATEGORIES.items():
            self._wider[name] |= {group} & knowledge.MEMBERS.keys()
        for group, names in knowledge.MEMBERS.items():
            for name in names.split(", "):
                self._wider[name] |= {group, knowledge.WIDER.get(group, group)}
        self._table = {" ".join(words): noun for words, noun in noun_table({}).items()}
        self._known = [*dict.fromkeys([*self._wider, *knowledge.MEMBERS])]
        self._is_known = frozenset(self._known)
        reserved = lexicon.RESERVED | lexicon.ADJECTIVES | lexicon.PLACEHOLDERS | {*self._table, *self._known}
        plain = [*self._known, *sorted(set(nouns) - reserved)]
        firsts, choice = knowledge.MODIFIERS.split(", "), self.rng.choice
        heads = self.rng.sample(plain, len(plain) // 3)
        compounds = [f"{choice(firsts if n < 2 else plain)} {head}" for head in heads for n in range(3)]
        self._compounds = dict.fromkeys(name for name in compounds if name not in self._table)
        self.labels = [*dict.fromkeys([*plain, *self._compounds])]
        self.index = {label: row for row, label in enumerate(self.labels)}
        self._with_word: dict[str, list[str]] = defaultdict(list)
        for label in self.labels:
            for word in label.split():
                self._with_word[word].append(label)
        self.truths = cache(self._truths)

    def question(self, text: str) -> ReadingExample | None:
        """The example of a person's question, if the scripted reader can read it."""
        plain = " ".join(words_of(text))
        if _OPEN.match(plain):
            return ReadingExample(text, needs="more than yes or no")
        reading = self._read(text)
        typical = next((n for n, (pattern, *_) in enumerate(knowledge.TYPICAL) if re.search(pattern, plain)), None)
        if typical is not None and (reading is None or reading._replace(landmark=None, unsettled=None) == Reading()):
            return replace(self._example(text, plain, Reading(unsettled="attribute")), typical=typical)
        return reading and self._example(text, plain, reading)

    def description(self, text: str) -> ReadingExample | None:
        """The example of words such as "man on the left". Of a long text, the longest start that can be read."""
        words = words_of(text)
        if not (question := longest_question(words, self._read)) or not (reading := self._read(question)):
            return None
        if words[0] == "the" and self.rng.random() < 0.3:
            text = self.rng.choice(knowledge.REQUESTS).format(text)
        example = self._example(text, question, reading)
        return example if question.endswith(" ".join(words)) else replace(example, needs="look")

    def own_questions(self, count: int) -> Iterator[ReadingExample]:
        """The player's forms: each without a label, each with each of COCO's, then `count` with other labels."""
        pointing = [form for form in FORMS if form.points]
        yield from filter(None, (self.question(form.text) for form in FORMS if not form.points))
        chosen = [(form, name) for form in pointing for name in COCO_CATEGORIES]
        chosen += [(pointing[0], name) for name in self.labels]
        chosen += [(self.rng.choice(pointing), self.rng.choice(self.labels)) for _ in range(count)]
        for form, name in chosen:
            if example := self.question(form.filled(PLAIN_NOUN)):
                yield self._renamed(example, PLAIN_NOUN, name, form.filled(name))
        for text in knowledge.OPEN_QUESTIONS * 20:
            yield ReadingExample(text.format(name=self.rng.choice(self.labels)), needs="more than yes or no")

    def renamed(self, examples: Sequence[ReadingExample], count: int) -> Iterator[ReadingExample]:
        """`count` of those examples that name one category, with another name in its place."""
        named = [
            (example, name)
            for example in examples
            for mention in (example.subject, example.landmark)
            if mention and len(mention.labels) == 1
            for name in mention.labels
            if len(re.findall(rf"\b{name}\b", example.text)) == 1 and name != "orange"
        ]
        for example, old in self.rng.choices(named, k=count) if named else ():
            new = self.rng.choice(self._known if self.rng.random() < 0.3 else self.labels)
            text = re.sub(rf"\ban? {old}\b", with_article(new), example.text)
            yield self._renamed(example, old, new, re.sub(rf"\b{old}\b", new, text) if text == example.text else text)

    def _renamed(self, example: ReadingExample, old: str, new: str, text: str) -> ReadingExample:
        subject, landmark = (
            Mention(name=new) if mention and mention.labels == {old} else mention
            for mention in (example.subject, example.landmark)
        )
        example = replace(example, text=text, subject=subject, landmark=landmark)
        if subject and subject.name in self._compounds and (first := new.split()[0]) in COLOURS:
            return replace(example, colours=example.colours | {first})
        return example

    def _example(self, text: str, plain: str, reading: Reading) -> ReadingExample:
        said = words_of(_ELSEWHERE.split(plain)[0])
        colours = {_SPELLINGS[word] for word in said if word in _SPELLINGS}
        colours -= {"orange"} if reading.labels == {"orange"} else set()
        needs = "look" if reading.unsettled not in (None, "noun") else None
        if colours and reading.unsettled == "attribute":
            rest = _COLOUR_PHRASE.sub("", plain)
            if _FILLERS.issuperset(rest.split()) or ((bare := self._read(rest)) and not bare.unsettled):
                needs = "colour"
        subject = None
        if reading.unsettled == "noun" or reading.labels is not None:
            subject = Mention(reading.labels or frozenset(), exact=reading.unsettled != "kind")
        landmark = Mention(reading.landmark) if reading.landmark else None
        return ReadingExample(text, reading, subject, landmark, frozenset(colours), needs)

    def _truths(self, mention: Mention) -> dict[str, tuple[float, float]]:
        """For a label, whether such an object can be what is mentioned, and whether it must be. NaN is unknown.

        Labels that aren't listed can't be.
        """
        name, truths = mention.name, {}
        noun = self._table.get(name)
        labels, exact = (noun.labels, noun.exact) if noun else (mention.labels, mention.exact)
        groups = {group for label in labels for group in self._wider[label]}
        is_narrow = bool(name) and name not in knowledge.MEMBERS  # A goose is no duck, though a bird may be either.
        for label in self._known:
            wider_words = () if is_narrow else self._wider[label]
            covering = (self._table[wider].labels for wider in wider_words if wider in self._table)
            if name in self._wider[label] or any(labels >= members for members in covering):
                truths[label] = (1.0, float(exact or name in self._wider[label]))
            elif label in self._wider.get(name, ()) and label in COCO_CATEGORIES:
                truths[label] = (1.0, 0.0)
            elif label in self._wider.get(name, ()) or (len(labels) > 1 and groups & {label, *self._wider[label]}):
                truths[label] = (0.0, nan) if label in COCO_CATEGORIES else (nan, nan)
            elif label in self._table and label not in COCO_CATEGORIES and self._table[label].labels <= labels:
                truths[label] = (0.0 if is_narrow and not exact else nan, nan)
        if not name and not exact:
            truths = dict.fromkeys(truths, (nan, nan))
        truths |= {label: (1.0, float(exact)) for label in labels}
        if name in self._compounds:
            truths[name.partition(" ")[2]] = (1.0, 0.0)
        truths |= {name: (1.0, 1.0)} if name else {}
        for head, truth in list(truths.items()):
            for label in self._with_word[head.rpartition(" ")[2]]:
                if label in self._compounds and label.partition(" ")[2] == head and truth[1] != 0:
                    truths.setdefault(label, truth)
        for word in name.split():  # These are listed to be drawn as hard cases.
            for label in self._with_word[word][:12]:
                truths.setdefault(label, (0.0, nan))
        return {label: truth for label, truth in truths.items() if label in self.index}

    def is_sure_of(self, example: ReadingExample, mention: Mention | None, label: str) -> bool:
        """Whether it can say that an unlisted label isn't meant. It knows nothing of most words outside COCO."""
        if mention is None or label in COCO_CATEGORIES:
            return True
        is_wide = len(mention.labels) > 1 or mention.name in knowledge.MEMBERS
        is_said = not mention.name and label.rpartition(" ")[2] in example.text
        return not is_said and (not is_wide or label in self._is_known)


def nouns_in(questions: Iterable[str]) -> list[str]:
    """The words that people have put into "is it a ...?"."""
    return list(Counter(match[1] for text in questions if (match := re.fullmatch(r"is it an? ([a-z]{3,})\?", text))))
