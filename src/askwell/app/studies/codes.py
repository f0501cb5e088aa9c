"""A participant's name or code: how it is kept, and when two spellings are one person."""

import unicodedata

from askwell.core.errors import InputError

MAX_CODE_CHARACTERS = 60
_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling in Persian, in Indic scripts and in emoji."""


def clean_code(typed: str) -> str:
    """The code as it was typed, without extra spaces and without the direction marks that come along in a paste."""
    kept = "".join(mark for mark in typed if mark in _JOINERS or unicodedata.category(mark) != "Cf")
    code = unicodedata.normalize("NFC", " ".join(kept.split()))
    if not code_key(code) or len(code) > MAX_CODE_CHARACTERS:
        raise InputError(f"Enter a name or code of 1 to {MAX_CODE_CHARACTERS} characters.")
    if any(unicodedata.category(mark) in ("Cc", "Cs") for mark in code):
        raise InputError("The name or code holds a control character. Type it in again.")
    return code


def code_key(code: str) -> str:
    """Equal for codes that differ only in case, spacing, invisible marks or their Unicode spelling."""
    visible = "".join(mark for mark in code if unicodedata.category(mark) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", visible).casefold()).split())
