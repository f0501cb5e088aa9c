"""The kinds of value that the JSON formats share, as pydantic types, and plain messages for their errors."""

import reprlib
from typing import Annotated, Any, TypeVar

from pydantic import Field, StringConstraints, TypeAdapter, ValidationError

from askwell.data.errors import InputError
from askwell.data.limits import MAX_COORDINATE, MAX_NAME_CHARACTERS, MAX_QUESTION_CHARACTERS

T = TypeVar("T")

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME_CHARACTERS)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_CHARACTERS)]
Question = Annotated[str, StringConstraints(max_length=MAX_QUESTION_CHARACTERS)]
Id = int | Label
"""Readers take `str` of it, so 7, 7.0 and "7" are one id, and "007" keeps its zeros."""
Side = Annotated[float, Field(gt=0, le=MAX_COORDINATE, allow_inf_nan=False)]
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE, allow_inf_nan=False)]
Bbox = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


def validate(adapter: TypeAdapter[T], value: Any, source: object) -> T:
    """`value` as the adapter's type, or an `InputError` that names `source`, the field and the cause."""
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        raise InputError(f"{source}: {explain(error)}") from None


def explain(error: ValidationError) -> str:
    """One problem in words, such as "objects[2].bbox is missing".

    Of a union's alternatives, which pydantic lists one by one, the one that got deepest is meant.
    """
    problems = error.errors(include_url=False)
    alternatives = [problem for problem in problems[:2] if any(map(_is_alternative, problem["loc"]))]
    problem = max(alternatives, key=lambda each: len(each["loc"])) if len(alternatives) == 2 else problems[0]
    steps = (step for step in problem["loc"] if not _is_alternative(step))
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    if problem["type"] == "missing":
        return f"{field} is missing"
    cause = problem["msg"].removeprefix("Value error, ").replace(" after validation", "")
    shown = "" if problem["type"] in ("too_long", "value_error") else f", not {reprlib.repr(problem['input'])}"
    return f"{field}{': ' * bool(field)}{cause[0].lower()}{cause[1:]}{shown}"


def _is_alternative(step: int | str) -> bool:
    return isinstance(step, str) and (step in ("int", "constrained-str") or "[" in step)
