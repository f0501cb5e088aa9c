"""The options of a call to each pipeline. A pipeline refuses any other, and checks the values itself.

`askwell serve` lets its clients set every one of these. So whatever names a model, a writer, an endpoint or a path is
an argument of the pipeline's constructor, and is never listed here.
"""

from typing import Any

from typing_extensions import TypedDict


class GameOptions(TypedDict, total=False):
    """The options of `guess-what`."""

    history: list[Any] | None
    hint: str | None
    labels: list[Any] | str | None
    max_questions: int | None
    confidence: float | None
    num_candidates: int | None
    kinds: list[Any] | None
    language: str | None


class QuestionOptions(TypedDict, total=False):
    """The options of `visual-question-generation`."""

    num_questions: int | None
    about: str | dict[str, Any] | list[Any] | None
    history: list[Any] | None
    context: str | None
    audience: str | None
    language: str | None
