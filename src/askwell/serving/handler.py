"""The class in a published checkpoint's `handler.py`, for a host that brings its own HTTP server."""

from typing import Any

from askwell.core.files import AnyPath
from askwell.core.limits import MAX_REQUEST_COST
from askwell.data.photo_sources import only_sent_photos
from askwell.models.checkpoint import locate
from askwell.models.layout import companions_in
from askwell.pipelines.guess_what import GuessWhatPipeline
from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline
from askwell.serving.bodies import parse_call


class EndpointHandler:
    """Plays the game if the checkpoint at `path` has a Guesser, and else asks natural questions."""

    def __init__(self, path: AnyPath = "") -> None:
        plays = "guesser" in companions_in(folder := locate(path))
        self.pipeline = (GuessWhatPipeline if plays else VisualQuestionGenerationPipeline).load(folder)

    def __call__(self, data: dict[str, Any]) -> Any:
        """The reply to a body as `askwell serve` takes it. `inputs` may also be a PIL image."""
        call = parse_call(data, self.pipeline, MAX_REQUEST_COST)
        with only_sent_photos():
            return call.reply(list(call.results()))
