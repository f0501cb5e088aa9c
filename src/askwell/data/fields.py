"""The kinds of value that the JSON formats share, as pydantic types, and plain messages for their errors."""

import reprlib
from collections.abc import Mapping, Sized
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.limits import MAX_COORDINATE, MAX_NAME_CHARACTERS, MAX_QUESTION_CHARACTERS, MIN_SIDE

T = TypeVar("T")


def _not_tiny(side: float) -> float:
    if side < MIN_SIDE:
        raise ValueError(f"should be at least {MIN_SIDE}, not {side}")
    return side


Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME_CHARACTERS)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_CHARACTERS)]
Question = Annotated[str, StringConstraints(max_length=MAX_QUESTION_CHARACTERS)]
Id = int | Label
"""Readers take `str` of it, so 7, 7.0 and "7" are one id, and "007" keeps its zeros."""
Side = Annotated[float, Field(gt=0, le=MAX_COORDINATE, allow_inf_nan=False), AfterValidator(_not_tiny)]
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE, allow_inf_nan=False)]
Bbox = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class _Corners(TypedDict):
    xmin: Coordinate
    ymin: Coordinate
    xmax: Coordinate
    ymax: Coordinate


def _named_corners(box: Any) -> Any:
    if not isinstance(box, Mapping):
        raise ValueError(
            f'should be {{"xmin": ..., "ymin": ..., "xmax": ..., "ymax": ...}} in pixels, not {reprlib.repr(box)}; '
            "four bare numbers could be two corners, or a corner and a size"
        )
    return box


Corners = Annotated[_Corners, BeforeValidator(_named_corners)]
"""A box as callers give it, and as the stock `object-detection` pipeline returns it."""


def at_most(limit: int) -> BeforeValidator:
    """Marks a list or a dict whose length is checked before any of its items."""

    def check(items: Any) -> Any:
        if isinstance(items, Sized) and not isinstance(items, str) and len(items) > limit:
            raise ValueError(f"should have at most {limit} items, not {len(items)}")
        return items

    return BeforeValidator(check)


def validate(adapter: TypeAdapter[T], value: Any, source: object) -> T:
    """`value` as the adapter's type, or an `InputError` that names `source`, the field and the cause."""
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        raise InputError(f"{source}: {explain(error)}") from None


def explain(error: ValidationError) -> str:
    """One problem in words, such as "objects[2].bbox is missing".

    pydantic reports on every alternative of a union. Those that the value was never meant to be are passed over.
    """
    problems = error.errors(include_url=False)
    problem = next((each for each in problems if not _is_wrong_alternative(each)), problems[0])
    steps = (step for step in problem["loc"] if not _is_alternative(step))
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    if problem["type"] == "missing":
        return f"{field} is missing"
    cause = problem["msg"].removeprefix("Value error, ").replace(" after validation", "")
    shown = "" if problem["type"] in ("too_long", "value_error") else f", not {reprlib.repr(problem['input'])}"
    return f"{field}{': ' * bool(field)}{cause[0].lower()}{cause[1:]}{shown}"


def _is_wrong_alternative(problem: ErrorDetails) -> bool:
    return any(map(_is_alternative, problem["loc"][-1:])) and problem["type"].endswith(("_type", "int_parsing"))


def _is_alternative(step: int | str) -> bool:
    return isinstance(step, str) and (step in ("int", "constrained-str") or "[" in step)
