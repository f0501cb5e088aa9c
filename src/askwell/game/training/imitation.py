"""Teach a Questioner or a policy to ask what the planner asks. It needs scenes, and no recorded games."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field
from torch import Tensor

from askwell.game.training.games import GamesStage, TrainingGames
from askwell.training.loop import fit
from askwell.training.run import Run
from askwell.training.task import Logs, Task


class ImitationStage(GamesStage):
    """Learn the most informative question at every turn of the planner's own games.

    Args:
        temperature: For a Questioner that ranks candidates, the teacher draws from softmax(gain / best gain / this).
    """

    kind: Literal["imitation"]
    temperature: float = Field(default=0.1, gt=0)

    def perform(self, run: Run) -> dict[str, Any]:
        return fit(Imitation(TrainingGames(self, run), self.temperature), self, run)


class Imitation(Task):
    """Cross-entropy against the teacher."""

    criterion = "success"

    def __init__(self, games: TrainingGames, temperature: float) -> None:
        super().__init__()
        self.questioner, self.games, self.temperature = games.learner.model, games, temperature
        self.train_size, self.validation_size = games.train_size, len(games.valid.data)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        self.eval()
        return self.games.learner.imitation_loss(self.games.training_games(rows), self.temperature), {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        return self.games.validate(rows)
