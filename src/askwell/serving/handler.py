"""The class that Inference Endpoints looks for in a published checkpoint's `handler.py`."""

from typing import Any

from askwell.core.files import AnyPath
from askwell.models.checkpoint import locate
from askwell.models.layout import companions_in
from askwell.pipelines.guess_what import GuessWhatPipeline
from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline
from askwell.serving.bodies import reply_to


class EndpointHandler:
    """Plays the game if the checkpoint at `path` has a Guesser, and else asks natural questions."""

    def __init__(self, path: AnyPath = "") -> None:
        plays = "guesser" in companions_in(folder := locate(path))
        self.pipeline = (GuessWhatPipeline if plays else VisualQuestionGenerationPipeline).load(folder)

    def __call__(self, data: dict[str, Any]) -> Any:
        """The reply to a body as `askwell serve` takes it. The endpoint turns an image's bytes into `inputs`."""
        return reply_to(data, self.pipeline)
