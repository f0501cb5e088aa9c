"""The `visual-question-generation` pipeline: what a person would ask about a photo."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from askwell.core.errors import InputError
from askwell.core.records import Box
from askwell.core.writer import DialogueState, Writer
from askwell.models.base import AskwellModel
from askwell.models.processor import AskwellProcessor
from askwell.natural.asker import Asker, Question
from askwell.natural.chat.translation import TranslatingAsker
from askwell.natural.chat.writer import ChatWriter
from askwell.natural.options import parse_about, parse_audience, parse_context, parse_history
from askwell.pipelines.base import AskwellPipeline
from askwell.pipelines.options import QuestionOptions
from askwell.writers.chat.options import NEEDS_CHAT, is_english, parse_language, split_writer
from askwell.writers.chat.prompting import Chat

MAX_QUESTIONS = 20
_PARSERS = {
    "about": parse_about,
    "history": parse_history,
    "context": parse_context,
    "audience": parse_audience,
    "language": lambda language: None if is_english(parse_language(language)) else parse_language(language),
}


class VisualQuestionGenerationPipeline(AskwellPipeline):
    """Asks natural questions about a path, URL, PIL image or scene dict, or about each of a list of them.

    It returns at most `num_questions` dicts of `question`, `score`, `lead_in` and `heard`, best first. They differ in
    meaning, and there are none if the person asked to stop. With a language model, as in `natural-vlm`, a call takes:

    - `about`: words or a box.
    - `history`: a list of dicts of `question` and `answer`.
    - `context`: what is already known of the photo.
    - `audience`: "child", for a child who is shown a picture that isn't theirs.
    - `language`: that of the questions and the answers. Any but English needs a chat model as the `writer`.

    Args:
        writer: A `ChatModel`, a function from chat messages to text, or a `Writer`. It proposes the candidates in place
            of the checkpoint's own model, while the checkpoint still listens and judges.
    """

    task_name = "visual-question-generation"
    call_options = QuestionOptions

    def __init__(
        self, model: AskwellModel, processor: AskwellProcessor, *, writer: Writer | Chat | None = None, **options: Any
    ) -> None:
        given, chat = split_writer(writer)
        super().__init__(model, processor, **options)
        chat_writer = None if chat is None else ChatWriter(chat)
        with self.hub_access():
            self.asker = Asker(self.checkpoint, chat_writer or given)
        self._translating = chat_writer and TranslatingAsker(self.asker, chat_writer)
        self._check_writer_takes(self._preprocess_params)

    @property
    def converses(self) -> bool:
        """Whether it takes `about`, `history`, `context` and `audience`."""
        return self.asker.converses

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        options = self._known(options)
        if not isinstance(count := options.get("num_questions", 1), int) or not 1 <= count <= MAX_QUESTIONS:
            raise InputError(f"num_questions must be a whole number from 1 to {MAX_QUESTIONS}, not {count!r}")
        known = {name: parse(options.pop(name)) for name, parse in _PARSERS.items() if name in options}
        if hasattr(self, "asker"):  # The base class calls this once before there is one.
            self._check_writer_takes(known)
        return known, options, {}

    def _check_writer_takes(self, known: dict[str, Any]) -> None:
        if known.get("language") and not self._translating:
            raise InputError(NEEDS_CHAT.format(**known))
        if not self.converses and (used := [name for name in known if known[name]]):
            raise InputError(f"{used[0]} needs a checkpoint with a language model, such as natural-vlm; this has none")

    def preprocess(self, given: Any, about: str | Box = "", **known: Any) -> DialogueState:  # type: ignore[override]
        """Read the scene. A writer of the caller's gets the pixels, whether or not the checkpoint needs them."""
        state = self.asker.own_writer.prepare(given, self.reader, about)
        if state.scene.image is None and self.asker.writer is not self.asker.own_writer:
            image = self.reader.read(given, objects=False, features=False, pixels=True).image
            known["scene"] = replace(state.scene, image=image)
        return replace(state, **known, about_box=about if isinstance(about, Box) else None)

    def _forward(self, states: list[DialogueState], num_questions: int = 1) -> list[list[Question]]:  # type: ignore[override]
        if self._translating and states[0].language:
            return [self._translating.ask(state, num_questions) for state in states]
        return self.asker.ask(states, num_questions)

    def postprocess(self, questions: Sequence[Question]) -> list[dict[str, Any]]:  # type: ignore[override]
        """Plain dicts, as JSON can hold them."""
        return [asdict(question) | {"score": float(question.score)} for question in questions]
