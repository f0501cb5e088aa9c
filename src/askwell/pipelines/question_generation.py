"""The `visual-question-generation` pipeline: what a person would ask about a photo."""

from collections.abc import Sequence
from typing import Any

from askwell.core.errors import InputError
from askwell.core.records import Scene
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.selection import choose_questions
from askwell.natural.spelling import as_typed
from askwell.natural.vlm.requests import Steering, parse_about, parse_exchanges, prompt_for
from askwell.natural.vlm.selection import ask
from askwell.pipelines.base import AskwellPipeline
from askwell.pipelines.options import QuestionOptions

MAX_QUESTIONS = 20
Ranking = Sequence[tuple[str, float]]


class VisualQuestionGenerationPipeline(AskwellPipeline):
    """Asks natural questions about a path, URL, PIL image or scene dict, or about each of a list of them.

    It returns at most `num_questions` dicts of `question` and `score`, best first. They differ in meaning.
    A checkpoint with a language model, such as `natural-vlm`, also takes `about`, which is words or a box, and
    `history`, a list of dicts of `question` and `answer`.
    """

    task_name = "visual-question-generation"
    call_options = QuestionOptions
    root_models = (QuestionerModel, AdapterQuestionerModel)

    @property
    def converses(self) -> bool:
        """Whether it takes `about` and `history`."""
        return isinstance(self.model, AdapterQuestionerModel)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        options = self._known(options)
        if not isinstance(count := options.get("num_questions", 1), int) or not 1 <= count <= MAX_QUESTIONS:
            raise InputError(f"num_questions must be a whole number from 1 to {MAX_QUESTIONS}, not {count!r}")
        parsers = {"about": parse_about, "history": parse_exchanges}
        steering = {name: parse(options.pop(name)) for name, parse in parsers.items() if name in options}
        if not self.converses and (used := [name for name in steering if steering[name]]):
            raise InputError(f"{used[0]} needs a checkpoint with a language model, such as natural-vlm; this has none")
        return steering, options, {}

    def preprocess(self, given: Any, **steering: Any) -> Scene | Prompt:  # type: ignore[override]
        """Read the scene. The detector runs only for models that look at objects."""
        if self.converses:
            return prompt_for(given, Steering(**steering), self.checkpoint, self.reader)
        return self.reader.read(given, objects=self.reader.views != {"backbone"})

    def _forward(self, records: list[Any], num_questions: int = 1) -> Sequence[Ranking]:  # type: ignore[override]
        if self.converses:
            return [ask(self.checkpoint, prompt, num_questions) for prompt in records]
        rankings = choose_questions(self.checkpoint, records, num_questions)
        return [[(as_typed(question), score) for question, score in ranking] for ranking in rankings]

    def postprocess(self, ranking: Ranking) -> list[dict[str, Any]]:  # type: ignore[override]
        """Plain dicts, as JSON can hold them."""
        return [{"question": question, "score": float(score)} for question, score in ranking]
