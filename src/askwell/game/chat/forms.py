"""The JSON that a chat model replies with, and what of it a move's `scene` keeps."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from askwell.core.limits import MAX_OBJECTS, MAX_TURNS
from askwell.writers.chat.prompting import has_letters

Chance = Annotated[float, Field(ge=0, le=1)]
ByBox = Annotated[dict[int, Chance], Field(max_length=MAX_OBJECTS, json_schema_extra={"title": "by box"})]
"""Probabilities by box number, from 1. A box that is left out has 0."""
Words = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300), AfterValidator(has_letters)
]


class _Form(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Fit(_Form):
    """How well each box, and a thing that has no box, agree with what a person said."""

    boxes: ByBox
    unboxed: Chance = 0


class Reply(_Form):
    """How a reply was read. `choice` counts from 1."""

    turn: int
    yes: Chance = 0
    no: Chance = 0
    choice: int | None = None
    description: Annotated[str, StringConstraints(max_length=1000)] | None = None
    fit: Fit | None = None


class YesNo(_Form):
    """A yes/no question, and the chance of a yes about each box."""

    question: Words
    yes: ByBox


class Option(_Form):
    """One phrase of a choice, and the chance that it describes each box."""

    phrase: Words
    boxes: ByBox


class Choice(_Form):
    """A question that offers a few phrases."""

    question: Words
    options: list[Option] = Field(min_length=2, max_length=4)


class Advice(_Form):
    """One call's reply. A call asks for the fields that it needs."""

    request: Fit | None = None
    replies: list[Reply] = Field(default_factory=list, max_length=MAX_TURNS)
    yes_no: list[YesNo] = Field(default_factory=list, max_length=32)
    choice: Choice | None = None
    open: Words | None = None
    point: Words | None = None

    def by_box(self) -> list[dict[int, float]]:
        """All its probabilities by box."""
        fits = [self.request, *(reply.fit for reply in self.replies)]
        options = self.choice.options if self.choice else []
        return [each.boxes for each in (*fits, *options) if each] + [each.yes for each in self.yes_no]


class Notes(_Form):
    """What the model has said in a game so far. It holds for the boxes that `objects` identifies."""

    format_version: Literal[1] = 1
    photo: str | None = None
    objects: str = ""
    requests: dict[str, Fit] = Field(default_factory=dict, max_length=MAX_TURNS)
    replies: dict[str, Reply] = Field(default_factory=dict, max_length=MAX_TURNS)


def schema_of(fields: list[str], boxes: int) -> dict[str, Any]:
    """The schema of an `Advice` with just these fields, and with the box numbers as the only keys of a `ByBox`."""
    chance = {"type": "number", "minimum": 0, "maximum": 1}
    numbers = {str(number): chance for number in range(1, boxes + 1)}
    schema = Advice.model_json_schema()
    for form in schema["$defs"].values():
        form.pop("description", None)
        for name, field in form["properties"].items():
            if field.get("title") == "by box":
                form["properties"][name] = {"type": "object", "properties": numbers, "additionalProperties": False}
    properties = {name: schema["properties"][name].get("anyOf", [schema["properties"][name]])[0] for name in fields}
    properties = {name: form | {"minItems": 1} if "items" in form else form for name, form in properties.items()}
    return {"type": "object", "properties": properties, "required": fields, "$defs": schema["$defs"]}
