"""Improve the Questioner by playing against the Oracle and the Guesser (Algorithm 1 of Zhang et al.)."""

import copy
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, Self

import torch
from pydantic import Field, PositiveInt, model_validator
from torch import Tensor

from askwell.core import plugins
from askwell.core.errors import InputError
from askwell.core.records import ANSWERS, Scene
from askwell.core.rollout import Policy
from askwell.core.tokens import pad_to
from askwell.data.games import read_games
from askwell.data.scenes import scenes_for, validation_scenes
from askwell.game import rewards
from askwell.game.dialogue import Referee
from askwell.game.players import Strategy
from askwell.game.protocols import Answerer, Guesser
from askwell.game.rollout import GameRollout, beliefs_along, roll_out
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.self_play import play
from askwell.game.targets import Target, allowed_targets, read_targets
from askwell.game.text_player import TextPlayer
from askwell.game.training.data import GameData, load_features
from askwell.models.base import AskwellModel
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel
from askwell.training.inputs import (
    FeaturesFile,
    GamesFile,
    ReadBy,
    ScenesFile,
)
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.policy_gradient import (
    PolicyGradient,
    PolicyGradientStage,
    RewardSettings,
    divergence_from,
    resolve_reward,
)
from askwell.training.run import Run
from askwell.training.settings import Location, ModelSettings, Settings, Share
from askwell.training.task import Logs, outcomes_of

DISCRIMINATOR, POLICY = "dynamic_discriminator", "policy"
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


class SelfPlayStage(PolicyGradientStage):
    """REINFORCE on games about random targets. An epoch visits each training scene once.

    Args:
        rewards: Any of `success`, `goal`, `progressive`, `informativeness`, `kl` (toward the Questioner that the stage
            began with), `humanlike` (which needs a `discriminator`), or your own.
        held_out: A stored list of targets that are never played.
        policy: `module:name` of a `Policy` that learns in the Questioner's place, and is saved as `policy`.
        answerer: `oracle`, `scripted`, or `module:name` of an `Answerer`.
        guesser: `module:name` of a `Guesser`, whose beliefs the rewards then read.
        error_rate: The share of the answers that are flipped.
        together: Models that go on learning from these games. The Guesser learns the targets, and the Oracle the
            scripted answerer's answers, since its own would teach it nothing.
        validate_with: Who answers in the validation games.
        decoder: How their questions are written.
    """

    kind: Literal["self_play"]
    train: ScenesFile
    valid: ScenesFile | None = None
    rewards: dict[str, RewardSettings] = Field(min_length=1)
    features: FeaturesFile | None = None
    held_out: Annotated[Location, ReadBy(read_targets)] | None = None
    max_questions: PositiveInt = 5
    policy: str | None = None
    answerer: str = "oracle"
    guesser: str | None = None
    error_rate: Share = 0
    together: list[Literal["guesser", "oracle"]] = Field(default_factory=list)
    discriminator: DiscriminatorSettings | None = None
    validate_with: str = "oracle"
    decoder: Literal["greedy", "sampling"] = "greedy"

    @model_validator(mode="after")
    def _knows_its_parts(self) -> Self:
        """Find a misspelt reward or player now, not when the stages before this one have run."""
        with_models = dict.fromkeys(["kl", "humanlike"] if self.discriminator else ["kl"], rewards.success)
        for name, settings in self.rewards.items():
            resolve_reward(name, settings, GAME_REWARDS | with_models)
        for player in {self.policy, self.answerer, self.guesser, self.validate_with} - {None, "oracle", "scripted"}:
            plugins.find(str(player))
        if self.policy and (self.together or self.discriminator):
            raise ValueError("together and discriminator read the Questioner's tokens, so they don't go with policy")
        return self

    def check(self, plan: Plan) -> None:
        plan.needs(*self.together, *[] if self.policy else ["questioner"], *[] if self.guesser else ["guesser"])
        if self.answerer == "oracle":
            plan.needs("oracle")
        if self.policy:
            plan.checkpoint().add(POLICY)
        if self.discriminator:
            plan.model(DISCRIMINATOR, DynamicDiscriminatorModel, self.discriminator.config)
        judges = [DISCRIMINATOR] if self.discriminator else []
        self.optimizer.check_parts(["questioner", "baseline", *judges, *self.together])

    def perform(self, run: Run) -> dict[str, Any]:
        return fit(SelfPlay(self, run), self, run)


class SelfPlay(PolicyGradient):
    """Policy gradient on games."""

    criterion = "success"

    def __init__(self, stage: SelfPlayStage, run: Run) -> None:
        own = TextPlayer(run.checkpoint.to(run.accelerator.device))
        players, learner = own.players, _own_policy(stage.policy, run) if stage.policy else own.players.questioner
        built_in = GAME_REWARDS | {"kl": divergence_from(copy.deepcopy(learner).eval())}
        judges = {}
        if stage.discriminator:
            judges[DISCRIMINATOR] = run.model(DISCRIMINATOR, DynamicDiscriminatorModel, stage.discriminator.config)
            built_in["humanlike"] = rewards.judged_by(judges[DISCRIMINATOR])
        resolved = {name: resolve_reward(name, settings, built_in) for name, settings in stage.rewards.items()}
        super().__init__(learner, resolved, stage)
        for role, model in (judges | {role: getattr(players, role) for role in stage.together}).items():
            self.add_module(role, model)
        self.stage, self.own, self.players, self.processor = stage, own, players, run.checkpoint.processor
        categories = dict(zip(self.processor.categories, self.processor.supercategories, strict=True))
        answerers: dict[str, Answerer] = {"oracle": own, "scripted": ScriptedAnswerer(categories)}
        self.answerers = answerers | {
            n: plugins.make(n, Answerer) for n in {stage.answerer, stage.validate_with} - set(answerers)
        }
        self.believers = [
            plugins.make(stage.guesser, Guesser) if stage.guesser else own
        ]  # In a list, a module is not trained.
        features = load_features(stage.features, run)
        self.train_data = GameData([scenes_for(stage.train, "training")], features, run)
        valid = validation_scenes(stage.train, stage.valid)
        self.valid_data = GameData([valid] if valid else [], features, run)
        self.train_size, self.validation_size = len(self.train_data), len(self.valid_data)
        self.recorded = GameData([read_games(stage.discriminator.games)] if stage.discriminator else [], None, run)
        self.held_out = read_targets(stage.held_out) if stage.held_out else set()

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        self.eval()
        scenes, targets = _deal(self.train_data, rows, self.held_out)
        games = self._play(scenes, targets, "sampling", self.stage.answerer, self.stage.error_rate)
        loss, logs = self.reinforce(games)
        companions = self._companion_losses(scenes, games)
        logs |= {"success": games.won.float().mean(), "questions": games.asked.sum(1).float().mean(), **companions}
        return loss + sum(companions.values()), logs

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        scenes, targets = _deal(self.valid_data, rows, set())
        games = self._play(scenes, targets, self.stage.decoder, self.stage.validate_with)
        return outcomes_of(success=games.won, questions=games.asked.sum(1))

    def _play(
        self, scenes: list[Scene], targets: list[int], decoder: str, answerer: str, error_rate: float = 0
    ) -> GameRollout:
        strategy, (guesser,) = Strategy(decoder, self.stage.max_questions), self.believers
        referee = Referee(self.answerers[answerer], scenes, targets)
        if isinstance(self.questioner, Policy):
            return roll_out(self.questioner, referee, guesser, strategy, error_rate)
        batch, outside = self.own.encode(scenes), None if answerer == "oracle" else referee
        games = play(self.players, batch, batch.categories.new_tensor(targets), strategy, outside, error_rate)
        if guesser is not self.own:
            judged = beliefs_along(guesser, scenes, games.histories, strategy.max_questions)
            games.own_beliefs, games.beliefs = games.beliefs, judged.to(games.beliefs)
        return games

    def _companion_losses(self, scenes: Sequence[Scene], games: GameRollout) -> dict[str, Tensor]:
        losses, seen = {}, {} if self.stage.policy else vars(games.scenes)
        if "guesser" in self.stage.together:
            losses["loss/guesser"] = self.players.guesser(
                games.questions, games.answers, **seen, labels=games.targets
            ).loss
        if "oracle" in self.stage.together:
            referee = Referee(self.answerers["scripted"], scenes, games.targets.tolist(), every_object=False)
            truth = referee.reply(
                games.asked.nonzero()[:, 0].tolist(), [text for row in games.texts for text in row if text]
            )
            labels = games.answers.masked_scatter(
                games.asked, games.answers.new_tensor([ANSWERS.index(x) for x, _ in truth])
            )
            losses["loss/oracle"] = self.players.oracle(
                games.questions, **seen, targets=games.targets, labels=labels
            ).loss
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


def _own_policy(name: str, run: Run) -> Any:
    """The checkpoint's policy if an earlier stage left one, else a new one."""
    if POLICY not in run.checkpoint.models:
        if not isinstance(policy := plugins.make(name, Policy), AskwellModel):
            raise InputError(f"{name}: a policy must be an AskwellModel, so that the checkpoint can hold it")
        run.checkpoint.add(POLICY, policy)
    return run.checkpoint.to(run.accelerator.device).models[POLICY]


def _deal(data: GameData, rows: list[int], held_out: set[Target]) -> tuple[list[Scene], list[int]]:
    """The scenes at `rows`, and a random target in each that isn't held out."""
    scenes, targets = [Scene.from_row(row) for row in data.rows(rows)], []
    for scene, chance in zip(scenes, torch.rand(len(rows)).tolist(), strict=True):
        if not (allowed := allowed_targets(scene, held_out)):
            raise InputError(f"every object of image {scene.image_id} is held out, so it can't be trained on")
        targets.append(allowed[int(chance * len(allowed))])
    return data.with_features(scenes), targets
