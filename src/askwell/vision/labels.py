"""The words among which objects are named: a caller's labels, or the built-in nouns."""

from importlib.resources import files
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from askwell.core.limits import MAX_LABELS
from askwell.data.fields import Label, validate

_LABELS: TypeAdapter[list[str]] = TypeAdapter(Annotated[list[Label], Field(min_length=1, max_length=MAX_LABELS)])


def everyday_nouns() -> list[str]:
    """The built-in list."""
    lines = files(__package__).joinpath("nouns.txt").read_text(encoding="utf-8").splitlines()
    return [noun for line in lines if line and not line.startswith("#") for noun in line.split(", ")]


def parse_labels(labels: Any) -> tuple[str, ...] | None:
    """Check `labels=`: a list of names, or one text with commas between them. The first spelling of a name stays."""
    if labels is None:
        return None
    if isinstance(labels, str):
        labels = [part for part in labels.split(",") if part.strip()]
    distinct: dict[str, str] = {}
    for label in validate(_LABELS, labels, "labels"):
        distinct.setdefault(plain(label), label)
    return tuple(distinct.values())


def plain(label: str) -> str:
    """A label as models read it: `Teddy_Bear` is `teddy bear`."""
    return " ".join(label.lower().replace("_", " ").split())
