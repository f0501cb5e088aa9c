"""The words that the metrics compare: those of pycocoevalcap's Penn Treebank tokenizer, without Java."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

Tokens = Sequence[Hashable]
"""Words or token ids. The plain scorers take either, as long as both sides use the same."""
Ngram = tuple[Hashable, ...]

MAX_ORDER = 4

_CLITIC = r"(?:n't|'(?:s|re|ve|ll|d|m))\b"
_LETTERS = r"(?:(?!n't\b)[^\W_])+"
_TOKEN = re.compile(
    rf"""
      {_CLITIC}
    | (?:can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b))       # the first half of "cannot" and "gonna"
    | (?:mr|mrs|ms|dr|st|mt|jr|sr|vs|etc|inc|ave|capt)\.              # abbreviations keep their full stop
    | [a-z](?:\.[a-z])+\b\.?
    | \d+(?:[.,:]\d+)+                                           # 3.5, 1,000, 10:30
    | (?:[odl]'(?=[a-z]{{2}})(?!ll\b|re\b|ve\b))?{_LETTERS}(?:[-_/&.?!]{_LETTERS})*
    | [?!]+ | \.+ | -+ | \S
    """,
    re.VERBOSE,
)
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019", "'") | dict.fromkeys("\u201c\u201d", '"') | dict.fromkeys("\u2013\u2014\u2026", " ")
)
_BRACKETS = {"(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-", "{": "-lcb-", "}": "-rcb-"}
_PUNCTUATION = re.compile(r"""[?!,:;'"`]|\.+|-+""")


def tokenize(text: str, keep_question_mark: bool = False) -> list[str]:
    """Lower-case `text`, split off clitics and drop punctuation: "Isn't it hot?" gives is, n't, it, hot."""
    return [
        _BRACKETS.get(token, token)
        for token in _TOKEN.findall(text.lower().translate(_PLAIN_MARKS))
        if not _PUNCTUATION.fullmatch(token) or (keep_question_mark and token == "?")
    ]


def count_ngrams(tokens: Tokens) -> list[Counter[Ngram]]:
    """How often each n-gram occurs, for n from 1 to 4."""
    shifted = [tokens[start:] for start in range(MAX_ORDER)]
    return [Counter(zip(*shifted[:order], strict=False)) for order in range(1, MAX_ORDER + 1)]
