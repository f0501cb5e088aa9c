"""Result files: what was measured, how, and by which version."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypedDict, cast

from askwell.data.errors import InputError
from askwell.data.files import atomic_path, check_format_version
from askwell.data.records import FORMAT_VERSION


class Result(TypedDict):
    """A result file. `kind` names the evaluation, `protocol` its inputs and settings, and `metrics` its figures."""

    format_version: int
    askwell_version: str
    kind: str
    protocol: dict[str, Any]
    metrics: dict[str, Any]


def write_result(path: str | Path, kind: str, protocol: Mapping[str, Any], metrics: Mapping[str, Any]) -> Result:
    """Write a result file, whole or not at all, and return what it holds. Paths in `protocol` become text."""
    result = Result(
        format_version=FORMAT_VERSION,
        askwell_version=version("askwell"),
        kind=kind,
        protocol=dict(protocol),
        metrics=dict(metrics),
    )
    text = json.dumps(result, indent=2, allow_nan=False, default=Path.as_posix)
    with atomic_path(Path(path)) as temporary:
        temporary.write_text(text + "\n", encoding="utf-8")
    return result


def read_result(path: str | Path, kind: str | None = None) -> Result:
    """Read a result file. With `kind`, refuse the result of any other evaluation."""
    try:
        result = json.loads(Path(path).read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: can't be read as a result file: {error}") from error
    if not isinstance(result, dict) or "format_version" not in result:
        raise InputError(f"{path}: not a result file of `askwell evaluate`: it has no `format_version`.")
    check_format_version(result["format_version"], str(path))
    for key, expected in (("kind", str), ("protocol", dict), ("metrics", dict)):
        if not isinstance(result.get(key), expected):
            raise InputError(f"{path}: not a result file of `askwell evaluate`: `{key}` is missing or malformed.")
    if kind is not None and result["kind"] != kind:
        raise InputError(f"{path}: a {result['kind']!r} result, but a {kind!r} result is needed.")
    return cast(Result, result)
