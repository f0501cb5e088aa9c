"""The options by which a command takes a model of the user's."""

from typing import Annotated, Any

import typer

from askwell.core.errors import InputError
from askwell.writers.chat.options import find_writer

WriterName = Annotated[
    str | None,
    typer.Option(
        "--writer",
        metavar="MODEL",
        help="Your own model writes the questions: its name at --base-url, or a function as module:name. "
        "Photos are sent to it. A key is read from OPENAI_API_KEY.",
    ),
]
BaseUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="An OpenAI-compatible server, such as http://127.0.0.1:8000/v1.")
]
Language = Annotated[str | None, typer.Option(help="The language of the questions, such as Spanish. Needs --writer.")]


def writer_options(writer: str | None, base_url: str | None, language: str | None = None) -> dict[str, Any]:
    """The arguments of a pipeline that these options stand for."""
    if base_url and not writer:
        raise InputError("--base-url needs --writer, the name of a model on that server")
    return ({"writer": find_writer(writer, base_url)} if writer else {}) | ({"language": language} if language else {})
