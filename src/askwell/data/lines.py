"""Read the JSON Lines files that evaluations, studies and training runs write."""

from collections.abc import Iterator
from typing import TypeVar

from pydantic import TypeAdapter

from askwell.core.files import AnyPath, check_format_version
from askwell.data.fields import validate
from askwell.data.text import read_json_lines

T = TypeVar("T")


def read_records(path: AnyPath, adapter: TypeAdapter[T]) -> Iterator[tuple[str, T]]:
    """Yield each record after its place ("FILE, line N"). Blank lines are passed over."""
    for line, record in read_json_lines(path):
        place = f"{path}, {line}"
        if isinstance(record, dict) and "format_version" in record:
            check_format_version(record["format_version"], place)
        yield place, validate(adapter, record, place)
