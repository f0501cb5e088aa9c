"""What a client may send, and the call of a pipeline that it makes. A client names no path, URL or model."""

import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from askwell.core.errors import InputError
from askwell.data.fields import validate
from askwell.pipelines.base import AskwellPipeline
from askwell.serving.cost import check_cost

_HOSTING_OPTIONS = ("wait_for_model", "use_cache", "use_gpu", "dont_load_model")
"""What Hugging Face's clients send under `options`. Nothing here depends on them."""


@dataclass(frozen=True)
class Call:
    """A checked request to a pipeline."""

    pipeline: AskwellPipeline
    inputs: Any
    options: Mapping[str, Any]

    @property
    def size(self) -> int:
        """The number of inputs."""
        return len(self.inputs) if isinstance(self.inputs, list) else 1

    def results(self) -> Iterator[Any]:
        """The result for each input, computed when it is asked for. Read it within `only_sent_photos`."""
        if isinstance(self.inputs, list):
            yield from self.pipeline(iter(self.inputs), batch_size=1, **self.options)
        else:
            yield self.pipeline(self.inputs, **self.options)

    def reply(self, results: list[Any]) -> Any:
        """A list for a list of inputs, and else the one result."""
        return results if isinstance(self.inputs, list) else results[0]


def parse_call(body: Any, pipeline: AskwellPipeline, max_cost: int) -> Call:
    """Check `{"inputs": ..., "parameters": {...}}`, and what it would cost."""
    if not isinstance(body, Mapping):
        raise InputError('the body should be {"inputs": ..., "parameters": {...}}')
    _known(body, "the body", ["inputs", "parameters", "options"])
    if "inputs" not in body:
        raise InputError("the body: inputs is missing")
    _known(body.get("options"), "options", list(_HOSTING_OPTIONS))
    parameters = _known(body.get("parameters"), "parameters", list(pipeline.call_options.__annotations__))
    options = validate(_adapter(pipeline.call_options), parameters, "parameters")
    inputs = body["inputs"]
    check_cost(inputs if isinstance(inputs, list) else [inputs], options, max_cost)
    return Call(pipeline, inputs, options)


def options_schema(pipeline: AskwellPipeline) -> dict[str, Any]:
    """The JSON schema of a body's `parameters`."""
    return _adapter(pipeline.call_options).json_schema()


@cache
def _adapter(options: type) -> TypeAdapter[dict[str, Any]]:
    return TypeAdapter(options)


def _known(given: Any, place: str, keys: list[str]) -> Mapping[str, Any]:
    """`given` as a dict that has no other than these keys."""
    if not isinstance(given := {} if given is None else given, Mapping):
        raise InputError(f"{place}: should be a dict, not {reprlib.repr(given)}")
    for key in given:
        if key not in keys:
            raise InputError(f"{place}: has no key {reprlib.repr(key)}; it takes {', '.join(keys)}")
    return given
