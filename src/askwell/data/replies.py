"""Read what a person says to a yes/no question: an answer, and perhaps a hint after it.

It goes by words, because the small checkpoints download no text encoder. `benchmarks/replies.py` measures it.
"""

import re
import unicodedata
from typing import NamedTuple

from askwell.core.records import Answer

_IT = r"(?:it|that|this|he|she|they)"
_IS = rf"{_IT}(?: is| are| does| do| has| was|'?s|'re)"
_SEEMS = rf"(?:{_IT} )?(?:(?:does|do) )?(?:looks?|seems?|appears?)"
_END = r"(?=\s*(?:$|[^\w\s']|but\b|and\b))"
"""These phrases are an answer only where they end a clause: "it is", but not "it is red"."""

_OPENINGS: dict[Answer, list[str]] = {
    "n/a": [
        r"n ?/ ?a|n\.a|na|not applicable|idk|dunno|unsure|unclear|unknown|uncertain|maybe|perhaps|possibly|yes and no",
        r"(?:i (?:have |really )*)?no (?:idea|clue)|who knows|(?:it )?depends|(?:doesn't|does not) apply",
        r"(?:i'm |i am )?not (?:\w+ )?(?:sure|certain)|(?:it's |it is )?(?:hard|difficult|unable) to (?:tell|say|see)",
        r"(?:i |you )?(?:\w+ly )?(?:can't|can ?not|don't|do not) (?:\w+ly |quite )?(?:tell|say|know|remember)",
        rf"(?:i |you )?(?:can't|can ?not) (?:\w+ly )?see|(?:{_IT} )?(?:could|might|may) be",
        rf"(?:skip|pass|kind of|kinda|sort of|partly|partially|somewhat|a (?:little|bit)|a little bit){_END}",
    ],
    "no": [
        r"no+|nope|nah|naw|negative|false|wrong|incorrect|neither|never|uh[- ]uh",
        r"(?:\w+ly |of course |i (?:think|guess|believe|would say) |(?:i'm )?afraid )?not(?: really| at all| quite)?",
        rf"(?:i )?(?:don't|do not) (?:think|believe)(?: so)?|i doubt it|(?:{_IT} )?(?:isn't|aren't|doesn't|does not)",
        rf"{_IS} (?:not|wrong|incorrect)|i(?:'d| would) say no|n{_END}",
    ],
    "yes": [
        r"ye+s+|yea+h*|yep|yup|aye|affirmative|true|correct|indeed|of course|uh[- ]huh|mm?[- ]?hm+|bingo",
        rf"(?:i )?(?:think|believe|guess|suppose) so|i(?:'d| would) say (?:so|yes)|{_IS} (?:right|correct|it){_END}",
        rf"(?:y|ya|ye|sure|ok|okay|very(?: much so)?|pretty much|mostly|probably|definitely|absolutely|exactly){_END}",
        rf"(?:certainly|{_IS}|{_IT} sure is|{_SEEMS} (?:so|it|like it(?: is)?|to be|that way)|you got it){_END}",
    ],
}
_PATTERNS = {answer: re.compile(rf"(?:{'|'.join(phrases)})(?![\w'])") for answer, phrases in _OPENINGS.items()}
_HESITATION = re.compile(r"(?:[\W_]|(?:u+m+|u+h+(?![- ]h?uh)|h+m+|e+r+m*|oh|ah|well|actually|sorry)\b)*")
_CLAUSE_BREAK = re.compile(r"[,;.!]|\s-\s|\bbut\b")
_NEGATION = re.compile(r"\b(?:not|cannot)\b|n't\b")
_DESCRIPTION = re.compile(rf"(?:the|an?|on|in|at|next|near|behind|under|left|right|top|bottom|i mean|{_IS}|{_SEEMS})\b")
_FILLER_WORDS = "it its that this he she they s re is are the other another different one and i think try again sorry"
_FILLERS = frozenset(_FILLER_WORDS.split())


class Reply(NamedTuple):
    """The `answer` in a reply, and the rest of it if that may describe the object."""

    answer: Answer
    hint: str = ""


def read_reply(text: str) -> Reply:
    """The reply "No, the red one" is no, with the hint "the red one". What can't be read is n/a."""
    words = unicodedata.normalize("NFKC", text).lower().replace("\u2019", "'")
    words = words.replace("\N{THUMBS UP SIGN}", " yes ").replace("\N{THUMBS DOWN SIGN}", " no ")
    words = re.sub(r"\b(can|don|doesn|isn|aren)t\b", r"\1't", " ".join(words.split()))
    words = _HESITATION.sub("", words, count=1)
    for answer, pattern in _PATTERNS.items():
        if opening := pattern.match(words):
            denies = _NEGATION.search(opening[0])  # Then the clause that it opens says what the object isn't.
            return Reply(answer, _hint_in(_CLAUSE_BREAK.split(words[opening.end() :])[bool(denies) :]))
    return Reply("n/a", _hint_in(_CLAUSE_BREAK.split(words)) if _DESCRIPTION.match(words) else "")


def _hint_in(clauses: list[str]) -> str:
    """Without denials, which mostly repeat the question, and without "the other one" and further answers."""
    stripped = (clause.strip(" -:?\"'") for clause in clauses if not _NEGATION.search(clause))
    telling = (clause for clause in stripped if not _FILLERS.issuperset(re.findall(r"\w+", clause)))
    return ", ".join(clause for clause in telling if not any(p.fullmatch(clause) for p in _PATTERNS.values()))
