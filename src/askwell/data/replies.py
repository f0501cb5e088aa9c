"""Read what a person says to a yes/no question by rules: an answer, and perhaps a hint beside it.

The small checkpoints use these rules because they download no text encoder. `benchmarks/replies.py` measures them.
"""

import re
import unicodedata
from typing import NamedTuple

from askwell.core.records import Answer

_IT = r"(?:it|that|this|he|she|they|you)"
_IS = rf"{_IT}(?: is| are| does| do| has| was|'?s|'re)"
_SEEMS = rf"(?:{_IT} )?(?:(?:does|do) )?(?:looks?|seems?|appears?|sounds?)"
_VERY = r"(?:(?:\w+ly|very|quite|so|just|too|of course|for sure|sure) )*"
_I_SAY = r"(?:i (?:think|believe|guess|say|would say) |i'd say )?"
_THAT_IS = rf"{_I_SAY}(?:(?:{_IS}|{_IT} would be|(?:the|my) answer (?:to that )?is|{_SEEMS}) )?"
_TRUE, _FALSE = "true|correct|right|accurate|the case|the one|it", "false|wrong|incorrect|untrue|inaccurate|mistaken"
_COURTESY = (
    r"thanks(?: a lot| anyway)?|thank you(?: (?:very|so) much)?|thx|please|cheers|sorry|sir|ma'am|mate|lol|(?:ha){2,}|"
    r"well done|good (?:job|guess|question)|nice (?:one|try)|try again|keep going|of course|i think|i guess|though"
)
_END = rf"(?=\s*(?:$|[^\w\s']|(?:but|and|yes|yeah|no|nope|{_COURTESY}|{_IS})\b))"
"""These phrases are an answer only where they end a clause: "it is", but not "it is red"."""

_PHRASES: list[tuple[Answer, str]] = [  # The first that matches counts, so "no idea" comes before "no".
    ("n/a", r"n ?/ ?a|n\.a|na|not applicable|idk|(?:i )?dunno|unclear|unknown|maybe(?: not)?|perhaps|possibly"),
    ("n/a", r"yes (?:and|or) no|who knows|beats me|(?:it )?depends|(?:doesn't|does not) (?:apply|matter)"),
    ("n/a", rf"(?:i (?:have|haven't|don't have) )?{_VERY}(?:no|not a|a|any) (?:\w+ )?(?:idea|clue)"),
    ("n/a", rf"(?:i'm |i am )?{_VERY}(?:not (?:\S+ )?(?:sure|certain)|unsure|uncertain)|no way (?:to|of) \w+"),
    ("n/a", r"(?:it's |it is )?(?:hard|difficult|unable|impossible) to (?:tell|say|see|know)"),
    ("n/a", rf"(?:i |you )?{_VERY}(?:can't|can ?not|couldn't|don't|do not) {_VERY}(?:tell|say|know|remember|recall)"),
    ("n/a", rf"(?:i |you )?(?:can't|can ?not) {_VERY}(?:see|decide|answer)|(?:{_IT} )?(?:could|might|may) be"),
    ("n/a", rf"(?:skip|pass|either|both|kind of|kinda|sort of|partly|partially|somewhat|a (?:little )?bit){_END}"),
    ("n/a", rf"(?:a little|no (?:problem|worries|comment)){_END}"),
    ("yes", r"(?:there's |i have )?(?:no|without(?: a)?) (?:doubt|question)(?: about (?:it|that)| at all)?"),
    ("yes", rf"{_THAT_IS}{_VERY}not (?:not|{_FALSE})|why not{_END}|(?:i'm )?afraid so"),
    ("no", rf"{_THAT_IS}{_VERY}(?:an? (?:\w+ )?(?:no|negative)(?: from me)?{_END}|{_FALSE}|anything but)"),
    ("no", rf"{_THAT_IS}{_VERY}(?:no+(?: way| chance)?|nope|nah|naw|nay|negative|neither|none|never|n?uh[- ]uh)"),
    ("no", rf"{_THAT_IS}(?:(?:i'm )?afraid )?{_VERY}not(?: really| at all| quite| exactly| even close)?"),
    ("no", rf"(?:i )?(?:don't|do not) (?:think|believe)(?: so)?|(?:i )?doubt it|i disagree|unlikely|n{_END}"),
    ("no", rf"(?:{_IT} )?{_VERY}(?:isn't|aren't|ain't|doesn't|does not)|(?:the other|a different|another) one{_END}"),
    ("yes", rf"{_THAT_IS}{_VERY}(?:(?:an? (?:\w+ )?)?(?:ye+s+|affirmative)|true|correct|accurate)"),
    ("yes", r"yea+h*|yeh|yah|yep+|yup|yas+|aye|indeed|of course|uh[- ]huh|mm?[- ]?hm+|bingo|you bet(?:cha)?|spot on"),
    ("yes", rf"(?:i )?(?:think|believe|guess|suppose|reckon) so|i(?:'d| would) say so|{_IS} {_VERY}(?:{_TRUE}){_END}"),
    ("yes", rf"(?:y|ya|ye|(?:for )?sure(?: thing| is)?|ok|okay|all ?right|very(?: much so)?|pretty much|100 ?%){_END}"),
    ("yes", rf"(?:mostly|probably|definitely|absolutely|exactly|totally|certainly|obviously|precisely){_END}"),
    ("yes", rf"(?:{_IS}|{_IT} {_VERY}is|{_SEEMS} (?:so|it|right|like it(?: is)?|to be|that way)|you got it){_END}"),
    ("yes", rf"(?:i agree|agreed|(?:exactly|quite|absolutely) right){_END}"),
]
_FOREIGN: dict[Answer, str] = {
    "n/a": "no (?:lo )?se|ni idea|quizas?|tal vez|non (?:lo )?so|nao sei|(?:je (?:ne )?)?sais pas|peut-etre|nie wiem|"
    "(?:ich )?weiss (?:es )?nicht|keine ahnung|vielleicht|не знаю",
    "no": r"(?:ja\W+)?(?:nein|nee|nej|nei)|non|nao|nie|nyet|hayir|нет|(?:claro|bien sur) que non?|pas du tout",
    "yes": "si|sim|ja|da|claro(?: que si)?|oui|ouais|jawohl|evet|да",
}
"""These count only as a whole first clause, since "non ne ho idea" is no "non"."""
_FOREIGN_NO = re.compile(r"no (?:se|lo|la|le|te|estoy|tengo|entiendo|puedo|sabria|hay|cabe|importa|tak|jo)\b")
"""A "no" that opens a sentence of another language, which may even be a yes."""
_PATTERNS = [(answer, re.compile(rf"(?:{phrases})(?![\w'])")) for answer, phrases in _PHRASES]
_EMOJI = {"👍✅✔✓☑👌💯🆗": " yes, ", "👎❌✖✗✘❎🚫⛔🙅": " no, ", "🤷🤔": " maybe, "}
_SPELLED_OUT = {ord(mark): word for marks, word in _EMOJI.items() for mark in marks} | {0x2019: "'", 0x131: "i"}
_CORRECTION = r"wait|i mean|actually|sorry|hang on|scratch that"
_PAUSE = re.compile(rf"(?:[\W_]|(?:u+m+|u+h+(?![- ]h?uh)|h+m+|e+r+m*|oh|ah|well|lol|(?:ha)+|{_CORRECTION})\b)*")
_CASUAL = re.compile(r"yea+h*|yeh|ya|yep|ok|okay|sure|all ?right|no|nah")
"""Words that often only open a sentence, so that the next answer overrules them: "yeah, no" and "no, yeah"."""
_CLAUSE_BREAK = re.compile(
    rf"[,;.!]|\s-\s|\bbut\b|(?<=\w) (?=(?:it's|its|it is|i mean)\b|(?:yes|yeah|yep)\W*$)|\b(?:{_COURTESY})\W*$"
)
_NEGATION = re.compile(r"\b(?:not|cannot|nothing|anything but)\b|n't\b")
_DENIAL = re.compile(r"(?:it'?s |it is )?not (?:the|an?|on|in|at) (?!all\b)")
_DESCRIPTION = re.compile(
    r"(?!(?:is|are|do|does|did|which|your)\b)"
    rf"(?:(?:the|an?|on|in|at|next|near|behind|under|with|wearing|{_IS}|{_SEEMS})\b|.*\b(?:left|right|top|bottom|"
    r"middle|red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|big|large|small|little)\b)"
)
_FUNCTION_WORDS = (
    "it its that this he she they s t re is are isn a an the other another different one and i mean think on in at of "
    "to not no or either them those these"
)
_EMPTY = frozenset(_FUNCTION_WORDS.split())
_TALK_WORDS = (
    "answer response reply question statement information fact truth true false wrong correct valid confirmed possible "
    "possibility maybe me my you him her am d do would could might be what how which want meant say said like go going "
    "ahead got good great nice perfect silly all alright really certainly completely whatsoever so too from for about"
)
_TALK = frozenset(_TALK_WORDS.split())
"""Words that are about the conversation. A clause of only these describes nothing."""


class Reply(NamedTuple):
    """The `answer` in a reply, the rest of it if that may describe the object, and whether either was found."""

    answer: Answer
    hint: str = ""
    understood: bool = True


def content_words(text: str) -> set[str]:
    """The words of a text that say something of an object."""
    return set(re.findall(r"[^\W_]+", text.lower())) - _EMPTY


def has_negation(text: str) -> bool:
    """Whether a text has "not" in some form."""
    return _NEGATION.search(_normalised(text)) is not None


def read_reply(text: str, question: str = "", expects_description: bool = False) -> Reply:
    """The reply "No, the red one" is no, with the hint "the red one". What can't be read is n/a.

    With the `question`, a reply that repeats it is a yes, and one that denies something else is not a no.
    With `expects_description`, any words that are no answer are a hint, and so is "not the red one".
    """
    words, asked = _normalised(text), content_words(question)
    for meant, phrases in _FOREIGN.items():
        if re.match(rf"\W*(?:{phrases})\s*(?:$|[,.!?])", words):
            return Reply(meant)
    if _FOREIGN_NO.match(words):
        return Reply("n/a", understood=False)
    if expects_description and _DENIAL.match(words):
        return Reply("n/a", words.strip(" .!"))
    answer, rest = _opening(words, asked)
    clauses = [clause.strip(" -:?\"'") for clause in _CLAUSE_BREAK.split(rest)]
    if answer is None:  # It may come last: "fairly far right, yes".
        answer = next(filter(None, map(_whole_answer, reversed(clauses))), None)
    hint = ", ".join(clause for clause in clauses if _is_telling(clause, asked if answer else set()))
    if answer is not None:
        return Reply(answer, hint)
    if hint and not expects_description and content_words(hint) == asked and not has_negation(rest):
        return Reply("yes")
    is_description = bool(hint) and bool(expects_description or _DESCRIPTION.match(hint))
    return Reply("n/a", hint) if is_description else Reply("n/a", understood=False)


def _normalised(text: str) -> str:
    """In lower case, with emoji as words, and without the accents of Latin letters."""
    words = unicodedata.normalize("NFKD", text.casefold()).translate(_SPELLED_OUT)
    words = unicodedata.normalize("NFC", re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", words))
    words = re.sub(r"\b(can|don|doesn|isn|aren|ain|couldn|haven)t\b", r"\1't", " ".join(words.split()))
    return re.sub(r"\bim\b", "i'm", words)


def _phrase(words: str) -> tuple[Answer, str] | None:
    return next(((answer, found[0]) for answer, pattern in _PATTERNS if (found := pattern.match(words))), None)


def _whole_answer(clause: str) -> Answer | None:
    found = _phrase(clause)
    return found[0] if found and found[1] == clause else None


def _opening(words: str, asked: set[str]) -> tuple[Answer | None, str]:
    """The answer of the phrases that open a reply, and the words after them."""
    answer: Answer | None = None
    previous = ""
    while found := _phrase(rest := _PAUSE.sub("", words, count=1)):
        said, phrase = found
        is_corrected = re.search(_CORRECTION, words.removesuffix(rest)) or _CASUAL.fullmatch(previous)
        words = rest.removeprefix(phrase)
        if _NEGATION.search(phrase):  # The clause that it opens says what the object isn't, or what isn't known.
            clause = _CLAUSE_BREAK.split(words, maxsplit=1)[0]
            denied = content_words(re.sub(rf"\b(?:{_TRUE}|so|much|like|look|seem|what|want|meant?)\b", "", clause))
            words = words.removeprefix(clause)
            if said == "no" and denied and (asked or answer) and not denied & asked:
                return answer or "n/a", words
        if answer == "no" and said == "yes" and not (_CASUAL.fullmatch(phrase) or re.search("yes|right", phrase)):
            continue  # "No, definitely" only stresses the no.
        answer, previous = said if answer in (None, said) or is_corrected else "n/a", phrase
    return answer, rest


def _is_telling(clause: str, repeated: set[str]) -> bool:
    """Whether it describes the object. A denial, an echo of the question, "thanks" and a further answer don't."""
    is_empty = _PAUSE.fullmatch(clause) or re.fullmatch(_COURTESY, clause) or content_words(clause) <= repeated | _TALK
    return not (is_empty or _NEGATION.search(clause) or _whole_answer(clause))
