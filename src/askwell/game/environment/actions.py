"""Read a model's reply as a question or a guess."""

import re
from typing import NamedTuple

from askwell.game.free_text.numbers import with_digits
from askwell.game.free_text.sentences import question_in, sentences_of

_BARE_NUMBER = re.compile(r"(?:(?:object|number|box|item|no\.) ?)*#? ?\[?(\d{1,6})\]?(?: ?\(\D*\)|[,:] \D*)?\W*")
_CUE = re.compile(
    r"\b(?:guess(?:ing)?|answer(?= is|:|>)|(?:choose|pick|select|go with|going with)(?= \w*\s?#?\d)|boxed)\b"
    r"|\b(?:it|the (?:\w+ )?(?:object|target|item)(?: you[\w' ]{0,24}?)?)(?: is|'s| must be| has to be)(?=.*\d)"
)
_PUT_AS_QUESTION = re.compile(r"(?:(?:can|may) i |my |final |i )*guess(?::| is\b| (?=#?\w* ?#?\d))")
_NOT_YET = re.compile(r"\b(?:if|whether|before|until|unless|once)\b|(?:\bnot|n't|cannot)\b[^,;:]{0,20}$")
_READY = re.compile(r"(?:i am |i'm )?(?:ready|done|stop)\W*")


class Question(NamedTuple):
    """A question, without the text round it."""

    text: str


class Guess(NamedTuple):
    """The wish to guess, with the `number` that it names, or else with its `words`. It may have neither."""

    number: int | None = None
    words: str = ""


def read_action(text: str) -> Question | Guess | None:
    """The last question or guess in `text`, since reasoning comes first. None if it holds neither."""
    sentences, wish = sentences_of(text), None
    for sentence in reversed(sentences):
        plain, question = with_digits(sentence.lower()), question_in(sentence)
        if question and not _PUT_AS_QUESTION.match(plain):
            return Question(question)
        guess = Guess() if _READY.fullmatch(plain) else _guess_in(plain)
        if guess and (guess.number is not None or guess.words.startswith("the ")):
            return guess
        wish = wish or guess
    bare = _BARE_NUMBER.fullmatch(with_digits(sentences[-1].lower())) if sentences else None
    return Guess(int(bare[1])) if bare else wish


def _guess_in(sentence: str) -> Guess | None:
    for cue in reversed(list(_CUE.finditer(sentence))):
        rest = re.split(r"\b(?:because|since|as it|given)\b", sentence[cue.end() :])[0]
        if _NOT_YET.search(sentence[: cue.start()]) or re.match(
            r"\W*(?:is )?(?:not|n't|yes|no|either)\b(?!\. ?\d)", rest
        ):
            continue
        if re.search(r"\d\W*(?:or|and|,) *\w* ?#?\d", re.sub(r"[(\[][^)\]]*[)\]]", "", rest)):
            return Guess() if cue[0].startswith("guess") else None
        if number := re.search(r"(?<![\d.-])\d{1,6}\b(?!\.\d)", rest):
            return Guess(int(number[0]))
        if cue[0].startswith("guess") and "boxed" not in sentence and not re.search(r"\d", sentence):
            return Guess(words=re.sub(r"^\W*(?:is |that )*(?:it is |it's )?", "", rest).strip(" .!"))
    return None
