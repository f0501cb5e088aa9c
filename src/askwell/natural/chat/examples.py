"""Has a chat model write the examples from which `natural-vlm` learns."""

from typing import Any

from PIL.Image import Image
from pydantic import BaseModel, Field

from askwell.core.writer import Audience
from askwell.natural.chat.writer import AUDIENCES, RULES, Sentence
from askwell.writers.chat.prompting import Chat, ask, jpeg_base64, quoted, read_json, user_message


class _Turn(BaseModel):
    question: Sentence
    answer: Sentence
    follow_up: Sentence


class _Example(BaseModel):
    sees: Sentence
    questions: list[Sentence] = Field(min_length=1, max_length=10)
    talk: list[_Turn] = Field(default_factory=list, max_length=5)


def write_example(
    chat: Chat, photo: Image, style: str = "", language: str | None = None, audience: Audience | None = None
) -> dict[str, Any]:
    """What the model `sees`, three opening `questions`, and two turns of `talk` with answers that it made up."""
    lines = [
        "You write examples for a small model that talks with a person about a photo.",
        AUDIENCES[audience],
        RULES,
        *[f"The style that is wanted: {quoted(style)}"] * bool(style),
        "Give `sees`, one plain English sentence on the photo's main subject and action; `questions`, three different "
        "opening questions; and `talk`, two turns of one conversation. A turn has a `question`, an `answer` that you "
        "make up as a real person would say it, and a `follow_up` on that answer, which is the next turn's question.",
        *[f"Write the questions and the answers in {language}."] * bool(language),
        'Reply with JSON alone: {"sees": "...", "questions": ["...", "...", "..."], '
        '"talk": [{"question": "...", "answer": "...", "follow_up": "..."}, ...]}',
    ]
    message = user_message("\n".join(lines), jpeg_base64(photo))
    example = ask(chat, message, lambda text: read_json(text, _Example), _Example.model_json_schema())
    return example.model_dump() | ({"audience": audience} if audience else {})
