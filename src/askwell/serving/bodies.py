"""What a client may send, and the pipeline's reply to it. A client names no path, URL or model."""

from collections.abc import Mapping
from typing import Annotated, Any, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.data.fields import validate
from askwell.data.photo_sources import only_sent_photos
from askwell.pipelines.base import AskwellPipeline
from askwell.pipelines.guess_what import GuessWhatPipeline
from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline

MAX_INPUTS = 64
"""In one request."""
_Inputs = Annotated[Any, Field(description="A photo in base64 or as a data URI, a scene dict, or a list of them.")]
_CLOSED = ConfigDict(extra="forbid")


@with_config(_CLOSED)
class AskParameters(TypedDict, total=False):
    """The options of `visual-question-generation`."""

    num_questions: int | None
    about: str | dict[str, Any] | None
    history: list[dict[str, Any]] | None


@with_config(_CLOSED)
class GameParameters(TypedDict, total=False):
    """The options of `guess-what`."""

    history: list[dict[str, Any]] | None
    hint: str | None
    labels: list[str] | str | None
    max_questions: int | None
    confidence: float | None
    num_candidates: int | None


@with_config(_CLOSED)
class AskBody(TypedDict):
    """A request for natural questions."""

    inputs: _Inputs
    parameters: NotRequired[AskParameters | None]


@with_config(_CLOSED)
class GameBody(TypedDict):
    """A request for the next move of a game."""

    inputs: _Inputs
    parameters: NotRequired[GameParameters | None]


BODIES: dict[str, TypeAdapter[Any]] = {
    VisualQuestionGenerationPipeline.task_name: TypeAdapter(AskBody),
    GuessWhatPipeline.task_name: TypeAdapter(GameBody),
}


def reply_to(body: Any, pipeline: AskwellPipeline) -> Any:
    """The pipeline's result for `{"inputs": ..., "parameters": {...}}`."""
    if not isinstance(body, Mapping):
        raise InputError('the body should be {"inputs": ..., "parameters": {...}}')
    request = validate(BODIES[pipeline.task_name], body, "the body")
    if isinstance(inputs := request["inputs"], list) and len(inputs) > MAX_INPUTS:
        raise InputError(f"the body: {len(inputs):,} inputs are more than the limit of {MAX_INPUTS} a request")
    with only_sent_photos():
        return pipeline(inputs, **request.get("parameters") or {})
