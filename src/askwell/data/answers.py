"""Read an answer in one of its fixed spellings, as files hold it."""

import reprlib

from askwell.core.errors import InputError
from askwell.core.records import Answer

_SPELLINGS: dict[Answer, tuple[str, ...]] = {
    "yes": ("yes", "y", "yeah", "yep", "yup", "true"),
    "no": ("no", "n", "nope", "nah", "false"),
    "n/a": ("n/a", "na", "n.a", "n / a", "not applicable", "don't know", "i don't know", "not sure", "idk"),
}
_ANSWERS = {spelling: answer for answer, spellings in _SPELLINGS.items() for spelling in spellings}


def spelled_answer(text: str) -> Answer | None:
    """The answer meant by `y`, `Yes.`, `nope`, `NA` and the like, or None."""
    return _ANSWERS.get(" ".join(text.lower().replace("\u2019", "'").split()).strip(" .!,\"'"))


def parse_answer(text: str) -> Answer:
    """The `spelled_answer`. Anything else, even nothing, is an error."""
    if isinstance(text, str) and (answer := spelled_answer(text)):
        return answer
    raise InputError(f"{reprlib.repr(text)} is not an answer; use yes, no or n/a")
