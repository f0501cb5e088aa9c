"""Train the Oracle, the Guesser or the Questioner on recorded games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import torch
from pydantic import Field
from torch import Tensor

from askwell.core.errors import InputError
from askwell.core.records import Game, Status
from askwell.core.rollout import Rollout
from askwell.core.tokens import NO_ANSWER
from askwell.data.games import read_games
from askwell.game.training.data import GameData, load_features
from askwell.models.recurrent.base import RecurrentModel
from askwell.models.recurrent.guesser.modeling import GuesserModel, turn_losses
from askwell.models.recurrent.guesser.trackers import BayesTracker
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.training.inputs import (
    FeaturesFile,
    GamesFile,
)
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings, Share
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of


class SupervisedStage(TrainingStage):
    """Train one of the game's models: a new one if there is a `config`, else the checkpoint's.

    Args:
        status: Which games to use. The paper uses the successful ones.
        features: A feature cache, for the `backbone` view. Games on other images are left out.
        unknown_rate: How often a category is hidden, so that labels which the model doesn't know work too.
        from_oracle: Begin a `bayes` Guesser with the Oracle's weights.
        forget_bias: Added to a new model's forget gates, so that it begins by remembering a question until its answer.
    """

    kind: Literal["supervised"]
    model: Literal["oracle", "guesser", "questioner"]
    config: ModelSettings | None = None
    train: list[GamesFile] = Field(min_length=1)
    valid: list[GamesFile] = Field(default_factory=list)
    status: list[Status] | None = ["success"]  # noqa: RUF012
    features: FeaturesFile | None = None
    unknown_rate: Share = 0.01
    from_oracle: bool = False
    forget_bias: float = 0

    def check(self, plan: Plan) -> None:
        model_class = {"oracle": OracleModel, "guesser": GuesserModel, "questioner": QuestionerModel}[self.model]
        config = plan.model(self.model, model_class, self.config)
        if self.model == "guesser" and self.from_oracle:
            plan.needs("oracle")
        if "objects" in getattr(config, "views", ()):
            plan.needs("guesser")
        self.optimizer.check_parts(["model"])

    def perform(self, run: Run) -> dict[str, Any]:
        features = load_features(self.features, run)
        train, valid = (
            GameData([read_games(path) for path in paths], features, run, self.status)
            for paths in (self.train, self.valid)
        )
        task_class = {"oracle": _OracleTask, "guesser": _GuesserTask, "questioner": _QuestionerTask}[self.model]
        return fit(task_class(self, run, train, valid), self, run) | {"games": len(train)}


@dataclass(kw_only=True)
class _RecordedGames(Rollout):
    targets: Tensor  # [B]


class _SupervisedTask(Task):
    """Each outcome of `measure` is a game's total of each figure, and `weight` is what the totals are divided by."""

    model: RecurrentModel
    criterion = "loss"
    stops = False

    def __init__(self, stage: SupervisedStage, run: Run, train: GameData, valid: GameData) -> None:
        super().__init__()
        self.data, self.train_size, self.validation_size = {"train": train, "valid": valid}, len(train), len(valid)
        self.unknown_rate = stage.unknown_rate
        self.prepare(stage, run)
        if stage.config is not None:
            self.model.shift_forget_gates(stage.forget_bias)

    def prepare(self, stage: SupervisedStage, run: Run) -> None:
        raise NotImplementedError

    def measure(self, games: _RecordedGames) -> dict[str, Tensor]:
        raise NotImplementedError

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        games = self._batch(self.data["train"], rows)
        games.scenes = games.scenes.with_unknown(self.unknown_rate, self.model.config.num_categories)
        totals = {name: values.sum() for name, values in self.measure(games).items()}
        weight = totals.pop("weight").clamp_min(1)
        return totals.pop("loss") / weight, {name: total / weight for name, total in totals.items()}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        return outcomes_of(**self.measure(self._batch(self.data["valid"], rows)))

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        means = dict(super().summarise(outcomes))
        weight = means.pop("weight") or 1
        return {name: mean / weight for name, mean in means.items()}

    def _batch(self, data: GameData, rows: list[int]) -> _RecordedGames:
        games = [Game.from_row(row) for row in data.rows(rows)]
        questions, answers = data.processor.encode_dialogues([game.turns for game in games], stop=self.stops)
        targets = torch.tensor([game.target for game in games])
        scenes = data.processor.encode_scenes(data.with_features([game.scene for game in games]))
        return _RecordedGames(scenes=scenes, questions=questions, answers=answers, targets=targets).to(data.device)


class _OracleTask(_SupervisedTask):
    def prepare(self, stage: SupervisedStage, run: Run) -> None:
        self.model = run.model("oracle", OracleModel, stage.config)

    def measure(self, games: _RecordedGames) -> dict[str, Tensor]:
        logits = self.model(games.questions, **vars(games.scenes), targets=games.targets).logits
        losses = torch.nn.functional.cross_entropy(logits.mT, games.answers, ignore_index=NO_ANSWER, reduction="none")
        right = logits.argmax(-1) == games.answers
        return {"loss": losses.sum(1), "accuracy": right.sum(1), "weight": games.asked.sum(1)}


class _GuesserTask(_SupervisedTask):
    """Every game counts alike, and within it every prefix."""

    def prepare(self, stage: SupervisedStage, run: Run) -> None:
        self.model = guesser = run.model("guesser", GuesserModel, stage.config)
        if stage.from_oracle:
            weights = run.checkpoint.get("oracle", OracleModel).network.state_dict()
            network = guesser.tracker.network if isinstance(guesser.tracker, BayesTracker) else None
            if network is None or _shapes(network.state_dict()) != _shapes(weights):
                raise InputError(f"stage {run.stage}: from_oracle needs a bayes Guesser of the Oracle's sizes")
            network.load_state_dict(weights)

    def measure(self, games: _RecordedGames) -> dict[str, Tensor]:
        beliefs = self.model(games.questions, games.answers, **vars(games.scenes)).beliefs
        losses = turn_losses(beliefs, games.targets, games.answers)
        won = beliefs[:, -1].argmax(-1) == games.targets
        return {"loss": losses.sum(1) / games.asked.sum(1).clamp_min(1), "success": won, "weight": torch.ones_like(won)}


class _QuestionerTask(_SupervisedTask):
    """Eq. 1 of Zhang et al., for each token. The `objects` view is given the Guesser's beliefs."""

    stops = True

    def prepare(self, stage: SupervisedStage, run: Run) -> None:
        features = self.data["train"].features
        derived = {} if features is None else {"feature_size": features.size}
        self.model = questioner = run.model("questioner", QuestionerModel, stage.config, **derived)
        self.follow = run.checkpoint.get("guesser", GuesserModel).forward if questioner.reads_belief else None

    def measure(self, games: _RecordedGames) -> dict[str, Tensor]:
        assert isinstance(self.model, QuestionerModel)
        if self.follow is not None:
            with torch.no_grad():
                games.beliefs = self.follow(games.questions, games.answers, **vars(games.scenes)).beliefs
        log_probs = self.model.score(games, rules=False).log_probs
        return {"loss": -log_probs.sum((1, 2)), "weight": games.token_mask.sum((1, 2))}


def _shapes(weights: Mapping[str, Tensor]) -> dict[str, torch.Size]:
    return {name: weight.shape for name, weight in weights.items()}
