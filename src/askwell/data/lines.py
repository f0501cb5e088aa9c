"""Read the JSON Lines files that evaluations, studies and training runs write."""

import json
from collections.abc import Iterator
from typing import TypeVar

from pydantic import TypeAdapter

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, check_format_version
from askwell.data.fields import validate
from askwell.data.text import read_lines

T = TypeVar("T")


def read_records(path: AnyPath, adapter: TypeAdapter[T]) -> Iterator[tuple[str, T]]:
    """Yield each record after its place ("FILE, line N"). Blank lines are passed over."""
    for number, line in read_lines(path):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place}: not a line of JSON: {getattr(error, 'msg', error)}") from None
        if isinstance(record, dict) and "format_version" in record:
            check_format_version(record["format_version"], place)
        yield place, validate(adapter, record, place)
