"""Referring expressions: JSON Lines in which someone describes one object of an image."""

from collections.abc import Collection
from typing import Annotated, NamedTuple, NotRequired

from pydantic import StringConstraints, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.limits import MAX_QUESTION_CHARACTERS
from askwell.core.records import Box
from askwell.data.fields import Bbox, Id
from askwell.data.lines import read_records


class Expression(NamedTuple):
    """A description of the object with `object_id`, or else of the one in `box`."""

    image_id: str
    text: str
    object_id: str | None
    box: Box | None
    source: str


class _Line(TypedDict):
    image_id: Id
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUESTION_CHARACTERS)]
    object_id: NotRequired[Id | None]
    bbox: NotRequired[Bbox | None]
    source: NotRequired[str | None]
    split: NotRequired[str | None]


def read_expressions(path: AnyPath, split: str | None = None, sources: Collection[str] = ()) -> list[Expression]:
    """The expressions of a file, or those of one `split` and some `sources`."""
    expressions, kinds = [], set()
    for place, line in read_records(path, TypeAdapter(_Line)):
        object_id, box = line.get("object_id"), line.get("bbox")
        if object_id is None and box is None:
            raise InputError(f"{place}: needs an object_id or a bbox")
        kinds.add(f"{line.get('source')}/{line.get('split')}")
        if split in (None, line.get("split")) and (not sources or line.get("source") in sources):
            named = None if object_id is None else str(object_id)
            expressions.append(
                Expression(str(line["image_id"]), line["text"], named, box and Box(*box), line.get("source") or "")
            )
    if not expressions:
        detail = f" of that source and split; it has {', '.join(sorted(kinds))}" if kinds else ""
        raise InputError(f"{path}: holds no expression{detail}")
    return expressions
