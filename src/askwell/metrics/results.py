"""Result files: what was measured, how, and by which version."""

import json
import os
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path, check_format_version
from askwell.core.records import FORMAT_VERSION
from askwell.data.fields import validate
from askwell.data.text import read_json


class Result(TypedDict):
    """A result file. `kind` names the evaluation, `protocol` its inputs and settings, and `metrics` its figures."""

    format_version: int
    askwell_version: str
    kind: str
    protocol: dict[str, Any]
    metrics: dict[str, Any]


_RESULT = TypeAdapter(Result)


def write_result(path: AnyPath, kind: str, protocol: Mapping[str, Any], metrics: Mapping[str, Any]) -> Result:
    """Write a result file, whole or not at all, and return what it holds. Paths in `protocol` become text."""
    header = {"format_version": FORMAT_VERSION, "askwell_version": version("askwell"), "kind": kind}
    result = header | {"protocol": dict(protocol), "metrics": dict(metrics)}
    text = json.dumps(result, indent=2, allow_nan=False, default=os.fspath)
    with atomic_path(path) as draft:
        draft.write_text(text + "\n", encoding="utf-8")
    return json.loads(text)


def read_result(path: AnyPath, kind: str | None = None) -> Result:
    """Read a result file. With `kind`, refuse the result of any other evaluation."""
    document = read_json(path)
    if not isinstance(document, dict) or "format_version" not in document:
        raise InputError(f"{path}: not a result file of `askwell evaluate`: format_version is missing")
    check_format_version(document["format_version"], path)
    result = validate(_RESULT, document, path)
    if kind is not None and result["kind"] != kind:
        raise InputError(f"{path}: holds a result of kind {result['kind']!r}, where {kind!r} is needed")
    return result
