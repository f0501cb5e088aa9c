"""Improve the Questioner by playing against the Oracle and the Guesser (Algorithm 1 of Zhang et al.)."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Self

import torch
from pydantic import Field, model_validator
from torch import Tensor

from askwell.core.errors import InputError
from askwell.core.records import ANSWERS
from askwell.core.tokens import pad_to
from askwell.data.games import read_games
from askwell.game import rewards
from askwell.game.dialogue import Referee
from askwell.game.rollout import GameRollout
from askwell.game.training.data import GameData
from askwell.game.training.games import GamesStage, TrainingGames
from askwell.game.training.learners import Games
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel
from askwell.training.inputs import GamesFile
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.policy_gradient import (
    PolicyGradient,
    PolicyGradientStage,
    RewardSettings,
    divergence_from,
    frozen_copy,
    resolve_reward,
)
from askwell.training.run import Run
from askwell.training.settings import ModelSettings, Settings
from askwell.training.task import Logs

DISCRIMINATOR = "dynamic_discriminator"
GAME_REWARDS: dict[str, Callable[..., Tensor]] = {
    "success": rewards.success,
    "goal": rewards.goal,
    "progressive": rewards.progressive,
    "informativeness": rewards.informativeness,
}


class DiscriminatorSettings(Settings):
    """The dynamic discriminator, which learns to tell the questions of the recorded `games` from the Questioner's."""

    games: GamesFile
    config: ModelSettings | None = None


class SelfPlayStage(GamesStage, PolicyGradientStage):
    """REINFORCE on whole games.

    Args:
        rewards: Any of `success`, `goal`, `progressive`, `informativeness`, `kl` (toward the Questioner that the stage
            began with), `humanlike` (which needs a `discriminator`), or your own.
        together: Recurrent models that go on learning from these games. The Guesser learns the targets, and the Oracle
            the scripted answerer's answers, since its own would teach it nothing.
    """

    kind: Literal["self_play"]
    rewards: dict[str, RewardSettings] = Field(min_length=1)
    together: list[Literal["guesser", "oracle"]] = Field(default_factory=list)
    discriminator: DiscriminatorSettings | None = None

    @model_validator(mode="after")
    def _knows_its_parts(self) -> Self:
        """Find a misspelt reward now, not when the stages before this one have run."""
        with_models = dict.fromkeys(["kl", "humanlike"] if self.discriminator else ["kl"], rewards.success)
        for name, settings in self.rewards.items():
            resolve_reward(name, settings, GAME_REWARDS | with_models)
        if self.policy and (self.together or self.discriminator):
            raise ValueError("together and discriminator read the Questioner's tokens, so they don't go with policy")
        if self.baseline == "leave_one_out" and self.games_per_scene < 2:
            raise ValueError("baseline: leave_one_out needs games_per_scene of at least 2")
        return self

    def check(self, plan: Plan) -> None:
        super().check(plan)
        if self.discriminator:
            plan.model(DISCRIMINATOR, DynamicDiscriminatorModel, self.discriminator.config)
        parts = [
            "questioner",
            *["baseline"] * (self.baseline == "learned"),
            *[DISCRIMINATOR] * bool(self.discriminator),
        ]
        self.optimizer.check_parts([*parts, *self.together])

    def perform(self, run: Run) -> dict[str, Any]:
        return fit(SelfPlay(self, run), self, run)


class SelfPlay(PolicyGradient):
    """Policy gradient on games, for any Questioner."""

    criterion = "success"

    def __init__(self, stage: SelfPlayStage, run: Run) -> None:
        games = TrainingGames(stage, run)
        if (stage.together or stage.discriminator) and not games.player.recurrent:
            raise InputError(f"stage {run.stage}: together and discriminator need the recurrent models")
        built_in, judges = dict(GAME_REWARDS), {}
        if any((settings.use or name) == "kl" for name, settings in stage.rewards.items()):
            built_in["kl"] = divergence_from(frozen_copy(games.learner.scorer))
        if stage.discriminator:
            judges[DISCRIMINATOR] = run.model(DISCRIMINATOR, DynamicDiscriminatorModel, stage.discriminator.config)
            built_in["humanlike"] = rewards.judged_by(judges[DISCRIMINATOR])
        resolved = {name: resolve_reward(name, settings, built_in) for name, settings in stage.rewards.items()}
        super().__init__(games.learner.scorer, resolved, stage)
        for role, model in (judges | {role: run.checkpoint.models[role] for role in stage.together}).items():
            self.add_module(role, model)
        self.stage, self.games, self.processor = stage, games, run.checkpoint.processor
        self.train_size, self.validation_size = games.train_size, len(games.valid.data)
        self.recorded = GameData([read_games(stage.discriminator.games)] if stage.discriminator else [], None, run)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        self.eval()
        dealt = self.games.training_games(rows)
        games = self.games.learner.roll_out(dealt)
        games.groups = torch.arange(len(dealt.setups), device=games.targets.device) // self.stage.games_per_scene
        loss, logs = self.reinforce(games)
        companions = self._companion_losses(dealt, games)
        logs |= {"success": games.won.float().mean(), "questions": games.asked.sum(1).float().mean(), **companions}
        return loss + sum(companions.values()), logs

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        return self.games.validate(rows)

    def _companion_losses(self, dealt: Games, games: GameRollout) -> dict[str, Tensor]:
        losses, seen = {}, vars(games.scenes) if self.stage.together else {}
        if "guesser" in self.stage.together:
            guesser = self.get_submodule("guesser")
            losses["loss/guesser"] = guesser(games.questions, games.answers, **seen, labels=games.targets).loss
        if "oracle" in self.stage.together:
            scenes, texts = dealt.referee.scenes, [text for row in games.texts for text in row if text]
            referee = Referee(self.games.answerers["scripted"], scenes, games.targets.tolist(), every_object=False)
            truth = [ANSWERS.index(answer) for answer, _ in referee.reply(games.asked.nonzero()[:, 0].tolist(), texts)]
            labels = games.answers.masked_scatter(games.asked, games.answers.new_tensor(truth))
            oracle = self.get_submodule("oracle")
            losses["loss/oracle"] = oracle(games.questions, **seen, targets=games.targets, labels=labels).loss
        if self.stage.discriminator:
            losses[f"loss/{DISCRIMINATOR}"] = self._discriminator_loss(games.questions[games.asked])
        return losses

    def _discriminator_loss(self, generated: Tensor) -> Tensor:
        """Against as many recorded questions, so that one half means that it can't tell."""
        rows = self.recorded.rows(torch.randint(len(self.recorded), (len(generated) // 3 + 1,)).tolist())
        texts = [question for row in rows for question in row["questions"]][: len(generated)]
        length = generated.shape[1]
        recorded = pad_to(self.processor.encode_questions(texts, length), length).to(generated.device)
        labels = torch.arange(len(recorded) + len(generated), device=generated.device) < len(recorded)
        return self.get_submodule(DISCRIMINATOR)(torch.cat([recorded, generated]), labels.long()).loss
