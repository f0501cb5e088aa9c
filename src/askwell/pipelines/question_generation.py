"""The `visual-question-generation` pipeline: what a person would ask about a photo."""

from collections.abc import Sequence
from typing import Any

from askwell.core.errors import InputError
from askwell.core.records import Scene
from askwell.natural.selection import choose_questions
from askwell.natural.spelling import as_typed
from askwell.pipelines.base import AskwellPipeline

MAX_QUESTIONS = 20
Ranking = Sequence[tuple[str, float]]


class VisualQuestionGenerationPipeline(AskwellPipeline):
    """Asks natural questions about a path, URL, PIL image or scene dict, or about each of a list of them.

    It returns `num_questions` dicts of `question` and `score`, best first. They differ in meaning.
    """

    task_name = "visual-question-generation"

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        options = self._known(options, "num_questions")
        if not isinstance(count := options.get("num_questions", 1), int) or not 1 <= count <= MAX_QUESTIONS:
            raise InputError(f"num_questions must be a whole number from 1 to {MAX_QUESTIONS}, not {count!r}")
        return {}, options, {}

    def preprocess(self, given: Any) -> Scene:  # type: ignore[override]
        """Read the scene. The detector runs only for models that look at objects."""
        return self.reader.read(given, objects=self.reader.views != {"backbone"})

    def _forward(self, scenes: list[Scene], num_questions: int = 1) -> Sequence[Ranking]:  # type: ignore[override]
        return choose_questions(self.checkpoint, scenes, num_questions)

    def postprocess(self, ranking: Ranking) -> list[dict[str, Any]]:  # type: ignore[override]
        """Spell the questions as a person would."""
        return [{"question": as_typed(question), "score": float(score)} for question, score in ranking]
