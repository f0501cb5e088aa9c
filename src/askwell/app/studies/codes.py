"""A participant's name or code: how it is kept, and when two spellings are one person."""

import re
import unicodedata
from collections.abc import Sequence

from askwell.core.errors import InputError

MAX_CODE_CHARACTERS = 60
_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling in Persian, in Indic scripts and in emoji."""
_APOSTROPHES = re.compile("[`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032\uff40]")
_QUOTES = re.compile("[\u201c-\u201f\u2033]")
_GAPS = re.compile("[\\s_\u2010-\u2015\u2212-]+")
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f]")


class CodeError(InputError):
    """A code that can't be used. The message is for the participant."""


def clean_code(typed: str) -> str:
    """The code as it was typed, without extra spaces and without the invisible marks that come along in a paste."""
    kept = "".join(mark for mark in typed if mark in _JOINERS or not _is_invisible(mark))
    code = unicodedata.normalize("NFC", " ".join(kept.split()))
    if not _without_keyboard(code) or len(code) > MAX_CODE_CHARACTERS:
        raise CodeError(f"Enter a name or code of 1 to {MAX_CODE_CHARACTERS} characters.")
    if any(unicodedata.category(mark) in ("Cc", "Cs") for mark in code):
        raise CodeError("The name or code holds a control character. Type it in again.")
    return code


def find_code(typed: str, known: Sequence[str]) -> str | None:
    """The one of the `known` codes that `typed` spells, if any.

    An older study may hold several spellings of a code as different participants. So the strictest comparison that
    finds any decides, and where that finds several, the participant is asked for their own spelling.
    """
    for key in (str, _without_case, _without_encoding, _without_keyboard):
        wanted = key(typed)
        if len(found := [code for code in known if key(code) == wanted]) > 1:
            raise CodeError("Several participants have a code like that. Type yours exactly as you did the first time.")
        if found:
            return found[0]
    return None


def _without_case(code: str) -> str:
    """How version 1 told participants apart."""
    return " ".join(code.split()).casefold()


def _without_encoding(code: str) -> str:
    """How version 2 told them apart: also without invisible marks, and in one Unicode spelling."""
    visible = "".join(mark for mark in code if unicodedata.category(mark) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", visible).casefold()).split())


def _without_keyboard(code: str) -> str:
    """Also with one kind of apostrophe, quote and digit, and without spaces, dashes and underscores.

    A gap between two digits stays, since `1-11` and `11-1` are different people.
    """
    code = _without_encoding(_QUOTES.sub('"', _APOSTROPHES.sub("'", _VARIATION_SELECTORS.sub("", code))))
    code = "".join(str(unicodedata.decimal(mark, mark)) for mark in code if not _is_invisible(mark))
    return re.sub(r"(?<!\d) | (?!\d)", "", _GAPS.sub(" ", code))


def _is_invisible(mark: str) -> bool:
    """A formatting mark, or one of the code points that Unicode says are no characters, such as U+FFFF."""
    return unicodedata.category(mark) == "Cf" or ord(mark) & 0xFFFE == 0xFFFE or "\ufdd0" <= mark <= "\ufdef"
