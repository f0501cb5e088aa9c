"""Stages that come before training: held-out targets and simulated dialogues."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from pydantic import PositiveInt

from askwell.core import plugins
from askwell.core.files import user_path
from askwell.core.records import Game, Scene
from askwell.data.games import read_games
from askwell.data.inputs import check_not_input
from askwell.data.scenes import scenes_for
from askwell.data.splits import Purpose
from askwell.data.text import read_start
from askwell.game.scripted.settings import SimulatorSettings
from askwell.game.scripted.simulate import simulate_to_file
from askwell.game.targets import choose_targets, read_targets, write_targets
from askwell.training.inputs import (
    GamesFile,
    ScenesFile,
)
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import Destination
from askwell.training.stage import Stage


class HoldOutStage(Stage):
    """Store the NewObject targets in `file`: one object in each of `count` random scenes.

    `unplayed_in` is a file of recorded games. Their targets aren't chosen, since supervised training sees them.
    """

    kind: Literal["hold_out"]
    scenes: ScenesFile
    file: Destination
    count: PositiveInt | None = None
    unplayed_in: GamesFile | None = None

    def check(self, plan: Plan) -> None:
        """It needs no model, and makes none."""

    def perform(self, run: Run) -> dict[str, Any]:
        games = map(Game.from_row, read_games(self.unplayed_in) if self.unplayed_in else ())
        played = {(game.scene.image_id, game.scene.objects[game.target].id) for game in games}
        scenes = map(Scene.from_row, scenes_for(self.scenes, "training"))
        targets = choose_targets(scenes, self.count, run.seed, played)
        if run.accelerator.is_main_process:
            write_targets(targets, self.file, scenes=str(self.scenes), seed=run.seed)
        return {"targets": len(targets)}


class SimulateStage(Stage):
    """Write the scripted players' dialogues about `scenes` to `file`, as `askwell simulate` does.

    `purpose` chooses the split, if the scenes have splits.
    """

    kind: Literal["simulate"]
    scenes: ScenesFile
    file: Destination
    simulator: SimulatorSettings = SimulatorSettings()
    purpose: Purpose = "training"

    @property
    def other_inputs(self) -> list[Path]:
        """The files that the simulator's settings name."""
        return [user_path(path) for path in (self.simulator.held_out, self.simulator.human_questions) if path]

    def check(self, plan: Plan) -> None:
        settings = self.simulator
        for path, read in ((settings.held_out, read_targets), (settings.human_questions, read_start)):
            if path:
                plan.read(Path(path), read)
                check_not_input(self.file, [path])
        for name in {settings.asker, settings.answerer, settings.guesser} - {None, "person", "planning"}:
            plugins.find(str(name))

    def perform(self, run: Run) -> dict[str, Any]:
        if not run.accelerator.is_main_process:
            return {}
        return asdict(simulate_to_file(self.scenes, self.file, self.simulator, self.purpose))
