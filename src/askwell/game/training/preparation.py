"""Stages that come before training: held-out targets and simulated dialogues."""

from dataclasses import asdict
from typing import Any, Literal

from pydantic import PositiveInt

from askwell.core.records import Game, Scene
from askwell.data.games import read_games
from askwell.data.scenes import read_scenes
from askwell.game.scripted.settings import SimulatorSettings
from askwell.game.scripted.simulate import simulate_to_file
from askwell.game.targets import choose_targets, write_targets
from askwell.training.run import Run
from askwell.training.settings import Location
from askwell.training.stage import Stage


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
