"""The stage that begins a checkpoint."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

from datasets import Dataset
from pydantic import Field, PositiveInt

from askwell.core.files import progress
from askwell.data.formats import detect_format
from askwell.data.games import read_games
from askwell.data.questions import read_questions
from askwell.data.scenes import categories_of, read_scenes
from askwell.models.checkpoint import Checkpoint
from askwell.models.processor import AskwellProcessor
from askwell.training.inputs import (
    ReadBy,
    ScenesFile,
)
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import Location
from askwell.training.stage import Stage


def _read(path: Path) -> Dataset:
    return read_games(path) if detect_format(path) == "guesswhat" else read_questions(path)


class VocabularyStage(Stage):
    """Begin a checkpoint: learn words from files of games or questions, and categories from files of scenes."""

    kind: Literal["vocabulary"]
    questions: list[Annotated[Location, ReadBy(_read)]] = Field(min_length=1)
    scenes: list[ScenesFile] = Field(default_factory=list)
    min_count: PositiveInt = 3
    max_words: PositiveInt | None = None
    detector: dict[str, Any] | None = None

    def check(self, plan: Plan) -> None:
        plan.roles, plan.knows_roles = set(), True

    def perform(self, run: Run) -> dict[str, Any]:
        categories: dict[str, str] = {}
        for path in self.scenes:
            categories |= categories_of(read_scenes(path))
        questions = chain.from_iterable(map(_questions_in, self.questions))
        processor = AskwellProcessor.build(
            questions, categories, self.min_count, self.max_words, detector=self.detector
        )
        run.held = Checkpoint(processor)
        return {"words": len(processor.words), "categories": len(categories)}


def _questions_in(path: Path) -> Iterator[str]:
    for batch in progress(_read(path).select_columns("questions").iter(10_000), "Counting words"):
        yield from chain.from_iterable(batch["questions"])
