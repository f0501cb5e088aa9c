"""Checks the options `writer` and `language`, which both pipelines and the commands take."""

import re
from typing import Any

from askwell.core import plugins
from askwell.core.errors import InputError
from askwell.core.writer import Writer
from askwell.writers.chat.endpoint import ChatModel
from askwell.writers.chat.prompting import Chat

NEEDS_CHAT = "language: askwell's own models know only English. For {language}, give a ChatModel as writer (--writer)"


def find_writer(name: str, base_url: str | None = None) -> Any:
    """What `--writer` and `--base-url` name: a model on a server, or a function or a writer as `module:name`."""
    if base_url or not re.fullmatch(r"[^\W\d][\w.]*:[^\W\d][\w.]*", name):
        return ChatModel(name, base_url)
    return found() if isinstance(found := plugins.find(name), type) else found


def split_writer(writer: Any) -> tuple[Writer | None, Chat | None]:
    """A caller's `writer` is a `Writer` or a chat model. The other of the two is None."""
    if writer is None or isinstance(writer, Writer):
        return writer, None
    if not callable(writer):
        raise InputError(
            "writer: should be a ChatModel, a function from chat messages to text, or have a method "
            f"propose(states, count), unlike a {type(writer).__name__}"
        )
    return None, writer


def parse_language(language: Any) -> str:
    """A language's name or code, as a prompt can hold it."""
    if not (isinstance(language, str) and language.strip() and len(language) <= 40 and language.isprintable()):
        raise InputError('language: should be a name of up to 40 characters, such as "Spanish"')
    return language.strip()


def is_english(language: str) -> bool:
    """Whether askwell's own models know it."""
    return bool(re.fullmatch(r"english|eng?([-_]\w\w)?", language, re.IGNORECASE))
