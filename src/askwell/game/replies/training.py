"""The stage that trains the reply reader."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Annotated, Any, ClassVar, Literal

from pydantic import PositiveInt, TypeAdapter
from torch import Tensor
from transformers import PreTrainedConfig
from typing_extensions import TypedDict

from askwell.core.records import Answer
from askwell.data.lines import read_records
from askwell.data.text import read_lines
from askwell.game.replies.reader import REPLY_ROLE
from askwell.game.replies.writing import ReplyWriter, Template, bare_answer, written_templates
from askwell.models.frozen.text_encoder import TEXT_ENCODER
from askwell.models.pretrained.reply_reader import ReplyReaderModel
from askwell.training.inputs import ReadBy
from askwell.training.settings import Location
from askwell.training.text_classifier import LabelledText, TextClassifierStage


class RecordedAnswer(TypedDict):
    """A person's way to give an answer."""

    text: str
    answer: Answer
    split: str


class _Request(TypedDict):
    more: str | None
    split: str


def read_answers(path: Path, split: str = "train") -> list[RecordedAnswer]:
    """The answers of one split in a JSON Lines file."""
    return [row for _, row in read_records(path, TypeAdapter(RecordedAnswer)) if row["split"] == split]


def _read_descriptions(path: Path) -> list[str]:
    rows = (row for _, row in read_records(path, TypeAdapter(_Request)))
    return [row["more"].rstrip(".") for row in rows if row["more"] and row["split"] == "train"]


class ReplyReaderStage(TextClassifierStage):
    """Train the reply reader on the written examples, and on the training split of these files.

    Args:
        answers: People's ways to answer, as lines of `{"text", "answer", "split"}`.
        requests: Requests whose `more` describes their object.
        descriptions: People's descriptions of single objects, one a line.
    """

    kind: Literal["reply_reader"]  # type: ignore[assignment]
    role: Literal["reply_reader"] = REPLY_ROLE
    answers: Annotated[Location, ReadBy(read_answers)] | None = None
    requests: Annotated[Location, ReadBy(_read_descriptions)] | None = None
    descriptions: Location | None = None
    validation_copies: PositiveInt = 3
    classifier_class: ClassVar[Any] = ReplyReaderModel

    def model_settings(self) -> dict[str, Any]:
        given = self.config.read()
        pin = {} if "encoder" in given else {"encoder_revision": TEXT_ENCODER["revision"]}
        return pin | given

    def sizes(self, wanted: Any, encoder: PreTrainedConfig) -> dict[str, Any]:
        return {"feature_size": encoder.hidden_size}

    def inputs(self, model: ReplyReaderModel, examples: Sequence[LabelledText]) -> dict[str, Tensor]:
        return model.inputs([x.question for x in examples], [x.text for x in examples], [x.spans for x in examples])

    def examples(self) -> list[LabelledText]:
        recorded = read_answers(self.answers) if self.answers else []
        people = [bare_answer(row["text"], row["answer"].replace("n/a", "unsure")) for row in recorded]
        return [*written_templates(), *people * 2, *super().examples()]

    def split(self) -> tuple[list[LabelledText], list[LabelledText]]:
        train, valid = super().split()
        needed = {each.text for each in valid if isinstance(each, Template) and not each.may_be_held_out}
        return train + [x for x in valid if x.text in needed], [x for x in valid if x.text not in needed]

    def vary(self, example: LabelledText, random: Random) -> LabelledText:
        return self._writer.write(example, random) if isinstance(example, Template) else example

    @cached_property
    def _writer(self) -> ReplyWriter:
        requested = _read_descriptions(self.requests) if self.requests else []
        described = [line.strip() for _, line in read_lines(self.descriptions)] if self.descriptions else []
        return ReplyWriter([texts for texts in (requested, described) if texts])
