"""Read a dialogue's history in the forms that callers keep it in: dicts, pairs or chat messages."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, FailFast, TypeAdapter, with_config
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.limits import MAX_TURNS
from askwell.core.records import Turn
from askwell.data.answers import parse_answer
from askwell.data.fields import Question, validate

_FORMS = (
    'give a list of {"question": ..., "answer": ...}, of (question, answer) pairs, '
    'or of chat messages in which the "assistant" asks and the "user" answers'
)
_MAX_MESSAGES = 2 * MAX_TURNS + 1
_MAX_PARTS = 16


@with_config(ConfigDict(str_strip_whitespace=True, str_min_length=1))
class _YesNoTurn(TypedDict):
    question: Question
    answer: Annotated[Any, AfterValidator(parse_answer)]


_YES_NO_TURNS: TypeAdapter[list[_YesNoTurn]] = TypeAdapter(Annotated[list[_YesNoTurn], FailFast()])


def as_turns(history: Any) -> list[Mapping[str, Any]]:
    """At most `MAX_TURNS` dicts that each have a `question` and an `answer`, whose values the caller checks.

    A turn that is given as a dict keeps its other keys.
    """
    if history is None:
        return []
    if not isinstance(history, Sequence) or isinstance(history, str | bytes):
        raise InputError(f"history: is a {type(history).__name__}; {_FORMS}")
    is_chat = bool(history) and _is_message(history[0])
    turns = _message_pairs(history) if is_chat and len(history) <= _MAX_MESSAGES else history
    if len(turns) > MAX_TURNS:
        raise InputError(f"history: should have at most {MAX_TURNS} turns")
    return [_as_turn(turn, index) for index, turn in enumerate(turns)]


def parse_history(history: Any) -> tuple[Turn, ...]:
    """A history whose answers are yes, no or n/a, in any spelling that `parse_answer` takes."""
    turns = validate(_YES_NO_TURNS, as_turns(history), "history")
    return tuple(Turn(turn["question"], turn["answer"]) for turn in turns)


def _as_turn(turn: Any, index: int) -> Mapping[str, Any]:
    if isinstance(turn, list | tuple) and len(turn) == 2:
        return {"question": turn[0], "answer": turn[1]}
    if not isinstance(turn, Mapping):
        raise InputError(f"history: [{index}] is {reprlib.repr(turn)}; {_FORMS}")
    if missing := [key for key in ("question", "answer") if key not in turn]:
        raise InputError(f"history: [{index}].{missing[0]} is missing; {_FORMS}")
    return turn


def _is_message(item: Any) -> bool:
    return isinstance(item, Mapping) and "role" in item and "question" not in item


def _message_pairs(messages: Sequence[Any]) -> list[tuple[Any, Any]]:
    """After an optional system message, the two roles must alternate, so that nothing a person said is dropped."""
    start, texts = int(messages[0]["role"] == "system"), list[Any]()
    for index, message in enumerate(messages[start:], start):
        role = "user" if len(texts) % 2 else "assistant"
        if not _is_message(message) or message["role"] != role or "content" not in message:
            raise InputError(f'history: [{index}] should have the role "{role}" and a content; {_FORMS}')
        texts.append(_text_of(message["content"], index))
    if len(texts) % 2:
        raise InputError(f"history: the last question has no answer; {_FORMS}")
    return list(zip(texts[::2], texts[1::2], strict=True))


def _text_of(content: Any, index: int) -> Any:
    """A message's content is a text, or a list of parts such as `{"type": "text", "text": ...}`."""
    if not isinstance(content, list):
        return content
    texts: list[Any] = [part.get("text") if isinstance(part, Mapping) else part for part in content[:_MAX_PARTS]]
    if len(content) > _MAX_PARTS or not all(isinstance(text, str) for text in texts):
        raise InputError(f"history: [{index}].content should be a text, or at most {_MAX_PARTS} parts of text")
    return " ".join(texts)
