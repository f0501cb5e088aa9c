"""Stages that come before training: held-out targets, simulated dialogues and the vocabulary."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, PositiveInt

from askwell.data.files import progress
from askwell.data.formats import detect_format
from askwell.data.games import read_games
from askwell.data.questions import read_questions
from askwell.data.records import Game, Scene
from askwell.data.scenes import categories_of, read_scenes
from askwell.game.scripted.settings import SimulatorSettings
from askwell.game.scripted.simulate import simulate_to_file
from askwell.game.targets import choose_targets, write_targets
from askwell.hub.checkpoint import Checkpoint
from askwell.models.processor import AskwellProcessor
from askwell.trainers.run import Run
from askwell.trainers.settings import Location, Stage


class HoldOutStage(Stage):
    """Store the NewObject targets in `file`: one object in each of `count` random scenes.

    `unplayed_in` is a file of recorded games. Their targets aren't chosen, since supervised training sees them.
    """

    kind: Literal["hold_out"]
    scenes: Location
    file: Location
    count: PositiveInt | None = None
    unplayed_in: Location | None = None

    def perform(self, run: Run) -> dict[str, Any]:
        games = map(Game.from_row, read_games(self.unplayed_in) if self.unplayed_in else ())
        played = {(game.scene.image_id, game.scene.objects[game.target].id) for game in games}
        scenes = map(Scene.from_row, read_scenes(self.scenes))
        targets = choose_targets(scenes, self.count, run.seed, played)
        if run.accelerator.is_main_process:
            write_targets(targets, self.file, scenes=str(self.scenes), seed=run.seed)
        return {"targets": len(targets)}


class SimulateStage(Stage):
    """Write the scripted players' dialogues about `scenes` to `file`, as `askwell simulate` does."""

    kind: Literal["simulate"]
    scenes: Location
    file: Location
    simulator: SimulatorSettings = SimulatorSettings()

    def perform(self, run: Run) -> dict[str, Any]:
        if not run.accelerator.is_main_process:
            return {}
        return asdict(simulate_to_file(self.scenes, self.file, self.simulator))


class VocabularyStage(Stage):
    """Begin a checkpoint: learn words from files of games or questions, and categories from files of scenes."""

    kind: Literal["vocabulary"]
    questions: list[Location] = Field(min_length=1)
    scenes: list[Location] = Field(default_factory=list)
    min_count: PositiveInt = 3
    max_words: PositiveInt | None = None
    detector: dict[str, Any] | None = None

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
    dataset = read_games(path) if detect_format(path) == "guesswhat" else read_questions(path)
    for batch in progress(dataset.select_columns("questions").iter(10_000), "Counting words"):
        yield from chain.from_iterable(batch["questions"])
