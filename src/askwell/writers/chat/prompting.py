"""Send a prompt to a chat model, and read what it says."""

import base64
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from PIL import Image, ImageOps
from pydantic import BaseModel, ValidationError

from askwell.core.errors import BadReplyError, InputError
from askwell.writers.chat.endpoint import ChatModel, Message

Chat = Callable[[list[Message]], str]
"""A `ChatModel`, or any function from chat messages to text."""
T = TypeVar("T")
Form = TypeVar("Form", bound=BaseModel)

PHOTO_SIDE = 896
_REASONING = re.compile(r".*(?:</think>|</thinking>|</reasoning>|\[/THINK\]|final<\|message\|>)", re.DOTALL)
_UNFINISHED_REASONING = re.compile(r"\s*(?:<think>|<thinking>|<reasoning>|\[THINK\])")
_MAX_REPLY_CHARACTERS = 20_000


def name_of(chat: Chat) -> str:
    """What messages and result files call it. It holds no key."""
    return repr(chat) if isinstance(chat, ChatModel) else getattr(chat, "__name__", type(chat).__name__)


def jpeg_base64(image: Image.Image) -> str:
    """The photo as it is sent: at most `PHOTO_SIDE` pixels long, and without metadata such as where it was taken."""
    small = ImageOps.contain(image, (PHOTO_SIDE, PHOTO_SIDE)) if max(image.size) > PHOTO_SIDE else image
    Image.frombytes("RGB", small.size, small.convert("RGB").tobytes()).save(file := io.BytesIO(), "JPEG", quality=85)
    return base64.b64encode(file.getvalue()).decode()


def user_message(text: str, jpeg: str | None = None) -> Message:
    """A message with text, and perhaps a photo from `jpeg_base64` before it."""
    if jpeg is None:
        return {"role": "user", "content": text}
    photo = {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{jpeg}"}}
    return {"role": "user", "content": [photo, {"type": "text", "text": text}]}


def quoted(text: str) -> str:
    """A person's words in a prompt, in a form that can't pass for another part of it."""
    return json.dumps(text, ensure_ascii=False)


def reply_to(chat: Chat, messages: Sequence[Message], schema: dict[str, Any] | None = None) -> str:
    """One reply, without any reasoning that is marked as such."""
    text = chat(messages, schema) if isinstance(chat, ChatModel) else chat(list(messages))
    if not isinstance(text, str):
        raise InputError(f"{name_of(chat)}: a writer function should return text, not a {type(text).__name__}")
    if reasoning := _REASONING.match(text):
        text = text[reasoning.end() :]
    if _UNFINISHED_REASONING.match(text):
        raise BadReplyError(f"{name_of(chat)}: the reply was cut off while it was reasoning")
    return text[-_MAX_REPLY_CHARACTERS:].strip()


def ask(chat: Chat, message: Message, read: Callable[[str], T], schema: dict[str, Any] | None = None) -> T:
    """What `read` makes of the reply. If that raises a ValueError, the model is told why, and may try once more."""
    messages = [message]
    for _ in range(2):
        text = reply_to(chat, messages, schema)
        try:
            return read(text)
        except ValueError as error:
            fault = _described(error)
        again = f"That reply can't be used: {fault}. Reply again, in just the form that I asked for."
        messages = [message, {"role": "assistant", "content": text or "..."}, user_message(again)]
    raise BadReplyError(
        f"{name_of(chat)}: its reply is malformed or a refusal, twice ({fault}). It said: {text[:200]!r}"
    )


def read_json(text: str, form: type[Form]) -> Form:
    """The last JSON object of `text` that has this form. Reasoning, a draft or a code fence may stand round it."""
    fault = ValueError("it holds no whole JSON object")
    for number, value in enumerate(reversed([each for each in json_values(text) if isinstance(each, dict)])):
        try:
            return form.model_validate(value)
        except ValidationError as error:
            fault = fault if number else error
    raise fault


def has_letters(text: str) -> str:
    """A validator of text. A weak model may copy the "..." of the form that it was shown."""
    if not any(map(str.isalpha, text)):
        raise ValueError("should hold words")
    return text


def json_values(text: str) -> Iterator[Any]:
    """The JSON objects and lists in `text`, apart from those that lie inside another."""
    decoder, end = json.JSONDecoder(strict=False), 0
    for opening in re.finditer(r"[{\[]", text):
        if opening.start() >= end:
            with suppress(ValueError, RecursionError):
                value, end = decoder.raw_decode(text, opening.start())
                yield value


def _described(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
