"""Read files of conversations about photos: one JSON object a line."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.fields import validate
from askwell.data.text import existing_file, is_json, mentions, read_json_lines

OneLine = Annotated[str, AfterValidator(lambda text: " ".join(text.split()))]
"""A text with plain, single spaces. An adapter would learn to write a no-break space too."""


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Talk(_Record):
    """A question, its answer, and a good `follow_up`, by default the next turn's question. `others` are as good.

    Only the answer reader learns from the answer's `kind`.
    """

    question: OneLine
    answer: str
    kind: Literal["ordinary", "correction"] = "ordinary"
    follow_up: OneLine | None = None
    others: list[OneLine] = Field(default_factory=list)


class Graded(_Record):
    """A writer's candidate, its log-probability, and a `grade` from 0 (wrong or senseless) to 1 (good).

    One that is `picked` comes from the repertoire or the situations.
    """

    question: OneLine
    grade: float = Field(ge=0, le=1)
    log_prob: float = Field(default=0, le=0)
    picked: bool = False


class ConversationRecord(_Record):
    """What is known of a photo, and what was or could be asked about it.

    Args:
        sees: The photo in one sentence.
        sureness: The base's probability of each word of that sentence, if the base wrote it.
        photo: Its file, relative to a folder that the recipe names.
        questions: Good opening questions.
        graded: Candidates for the question that comes after all of the `talk`.
        source: Who or what wrote it.
    """

    sees: str = Field(min_length=1)
    sureness: dict[str, Annotated[float, Field(ge=0, le=1)]] = Field(default_factory=dict)
    photo: str | None = None
    about: str = ""
    context: str = ""
    audience: Literal["child"] | None = None
    questions: list[OneLine] = Field(default_factory=list)
    talk: list[Talk] = Field(default_factory=list)
    graded: list[Graded] = Field(default_factory=list)
    source: str = ""

    @model_validator(mode="after")
    def _has_a_question(self) -> Self:
        if not (self.questions or self.talk or self.graded):
            raise ValueError("needs questions, talk or graded")
        return self

    def follow_ups(self) -> list[list[str]]:
        """For each turn, its `follow_up` and then the `others`. The first is empty if the talk ends without one."""
        after = [*(turn.question for turn in self.talk[1:]), ""]
        return [[turn.follow_up or question, *turn.others] for turn, question in zip(self.talk, after, strict=False)]


_RECORD = TypeAdapter(ConversationRecord)


def holds_conversations(path: AnyPath) -> bool:
    """Whether a file is of this format, and no table of questions."""
    file = existing_file(path)
    return is_json(file) and mentions(file, r'"sees"\s*:')


def read_conversations(path: AnyPath) -> list[ConversationRecord]:
    """Every line of a JSON Lines file, which may be gzipped."""
    if not (found := [validate(_RECORD, value, f"{path}, {place}") for place, value in read_json_lines(path)]):
        raise InputError(f"{path}: holds no conversation")
    return found
