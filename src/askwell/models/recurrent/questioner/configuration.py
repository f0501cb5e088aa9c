"""The Questioner's config."""

from dataclasses import field
from typing import Any

from huggingface_hub.dataclasses import strict

from askwell.core.errors import InputError
from askwell.models.recurrent.configuration import RecurrentConfig

VIEWS = ("backbone", "tags", "objects", "areas")


@strict
class QuestionerConfig(RecurrentConfig):
    """The defaults are the sizes of Zhang et al.

    Args:
        views: What it sees of a scene: any of `backbone`, `tags`, `objects` and `areas`.
        feature_size: Width of the backbone's features.
        concepts: Words that the `backbone` view matches the features with; with 0 it maps them linearly.
        context_size: Width of the summed views, which are joined to every step.
        output_size: Width of a bottleneck before the vocabulary, or None for none.
        copy_labels: Let it favour the names of the categories, and the concepts, that it sees.
        coverage: Let it shun, or favour, the words that the dialogue already has.
        relations: Let the `objects` view see each object's rank by position and size.
        max_question_length: Most tokens in a question, with its `?`.
        max_questions: Most questions in a game, unless the caller says otherwise.
        num_candidates: Questions that the planner chooses from in a game; 0 plays without planning.
        confidence: A game ends once an object's belief reaches this; with None, the Questioner decides.
        selection: How natural questions are picked among candidates.
    """

    model_type = "askwell_questioner"
    keys_to_ignore_at_inference = ["cache"]  # noqa: RUF012

    views: list[str] = field(default_factory=lambda: ["backbone"])
    feature_size: int = 1000
    concepts: int = 0
    embedding_size: int = 512
    context_size: int = 512
    hidden_size: int = 1024
    output_size: int | None = None
    copy_labels: bool = False
    coverage: bool = False
    relations: bool = False
    dropout: float | int = 0.0
    max_question_length: int = 12
    max_questions: int = 5
    num_candidates: int = 0
    confidence: float | int | None = None
    selection: dict[str, Any] | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        if not self.views or not set(self.views) <= set(VIEWS):
            raise InputError(f"views must be one or more of {', '.join(VIEWS)}, not {self.views}")
        if self.copy_labels and self.views == ["backbone"]:
            raise InputError("copy_labels needs the tags or the objects view")
        if self.concepts and "backbone" not in self.views:
            raise InputError("concepts needs the backbone view")
        super().__post_init__(**kwargs)
