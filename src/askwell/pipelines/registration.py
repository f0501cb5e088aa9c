"""Makes both tasks known to `transformers.pipeline`."""

from transformers import AutoModel
from transformers.pipelines import PIPELINE_REGISTRY

from askwell.models.checkpoint import checkpoint
from askwell.pipelines.base import AskwellPipeline
from askwell.pipelines.guess_what import GuessWhatPipeline
from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline

_DEFAULT_CHECKPOINTS: dict[type[AskwellPipeline], str] = {
    GuessWhatPipeline: "game",
    VisualQuestionGenerationPipeline: "natural",
}


def register_pipelines() -> None:
    """Register each task, with a shipped checkpoint as its default model."""
    for pipeline_class, name in _DEFAULT_CHECKPOINTS.items():
        default = {"model": (checkpoint(name), "main")}
        PIPELINE_REGISTRY.register_pipeline(pipeline_class.task_name, pipeline_class, AutoModel, default)
