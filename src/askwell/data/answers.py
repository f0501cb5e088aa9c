"""Read an answer as people type it."""

import reprlib

from askwell.core.errors import InputError
from askwell.core.records import Answer

_SPELLINGS: dict[Answer, tuple[str, ...]] = {
    "yes": ("yes", "y", "yeah", "yep", "yup", "true"),
    "no": ("no", "n", "nope", "nah", "false"),
    "n/a": ("n/a", "na", "n.a", "n / a", "not applicable", "don't know", "i don't know", "not sure", "idk"),
}
_ANSWERS = {spelling: answer for answer, spellings in _SPELLINGS.items() for spelling in spellings}


def parse_answer(text: str) -> Answer:
    """The answer meant by `y`, `Yes.`, `nope`, `NA` and the like. Anything else, even nothing, is an error."""
    if isinstance(text, str):
        spelling = " ".join(text.lower().replace("\u2019", "'").split()).strip(" .!,\"'")
        if spelling in _ANSWERS:
            return _ANSWERS[spelling]
    raise InputError(f"{reprlib.repr(text)} is not an answer; use yes, no or n/a")
