"""How each kind of Questioner plays its training games, so that one task trains them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from torch import Tensor, nn

from askwell.core.errors import InputError
from askwell.core.records import Scene
from askwell.core.rollout import Scorer
from askwell.game.dialogue import Referee
from askwell.game.evaluation.cases import GameSetup
from askwell.game.player import Player
from askwell.game.protocols import Answerer, Guesser, Histories
from askwell.game.recurrent.games import play
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.rollout import GameRollout, beliefs_along, roll_out
from askwell.game.state import GameState, Strategy

_TEACHERS_CANDIDATES = 8


class Games(NamedTuple):
    """A batch of games to play.

    Attributes:
        has_habits: Whether simulated people give the answerer's answers, each with their own doubts and slips.
    """

    setups: Sequence[GameSetup]
    strategy: Strategy
    answerer: Answerer
    guesser: Guesser
    error_rate: float = 0.0
    has_habits: bool = False

    @property
    def referee(self) -> Referee:
        """It puts the questions to the answerer."""
        return Referee(self.answerer, [each.scene for each in self.setups], [each.target for each in self.setups])


class Learner(Protocol):
    """A Questioner in training."""

    @property
    def model(self) -> nn.Module:
        """Holds the weights."""

    @property
    def scorer(self) -> Scorer:
        """The same weights, as the policy-gradient step takes them."""

    def roll_out(self, games: Games) -> GameRollout:
        """Play the games."""

    def imitation_loss(self, games: Games, temperature: float) -> Tensor:
        """The cross-entropy of the planner's questions, in the planner's own games."""


@dataclass(frozen=True)
class RecurrentLearner:
    """The LSTM, which plays in token ids. `player` holds the `models`."""

    models: RecurrentModels
    player: Player

    @property
    def model(self) -> Any:
        return self.models.questioner

    scorer = model

    def roll_out(self, games: Games) -> GameRollout:
        referee = games.referee
        batch = self.models.processor.encode_scenes(referee.scenes).to(self.models.oracle.device)
        outside, targets = (
            None if games.answerer is self.player else referee,
            batch.categories.new_tensor(referee.targets),
        )
        played = play(self.models, batch, targets, games.strategy, outside, games.error_rate)
        if games.guesser is not self.player:
            judged = beliefs_along(games.guesser, referee.scenes, played.histories, games.strategy.max_questions)
            played.own_beliefs, played.beliefs = played.beliefs, judged.to(played.beliefs)
        return played

    def imitation_loss(self, games: Games, temperature: float) -> Tensor:
        planning = replace(games.strategy, num_candidates=self.player.strategy.num_candidates or _TEACHERS_CANDIDATES)
        return _cross_entropy(self.scorer, self.roll_out(games._replace(strategy=planning)))


@dataclass(frozen=True)
class PolicyLearner:
    """Any `Policy`, which plays in text. The checkpoint's own `player` is its teacher."""

    policy: Any
    player: Player

    @property
    def model(self) -> Any:
        return self.policy

    scorer = model

    def roll_out(self, games: Games) -> GameRollout:
        return roll_out(self.policy, games.referee, games.guesser, games.strategy, games.error_rate)

    def imitation_loss(self, games: Games, temperature: float) -> Tensor:
        if not hasattr(self.policy, "encode"):
            raise InputError(f"{type(self.policy).__name__}: to imitate, a policy needs encode(questions)")
        teacher = self.player.with_strategy(num_candidates=self.player.strategy.num_candidates or _TEACHERS_CANDIDATES)
        taught: Any = _Dictated(self.policy, teacher, next(self.policy.parameters()).device)
        return _cross_entropy(self.scorer, replace(self, policy=taught).roll_out(games))


@dataclass(frozen=True)
class _Dictated:
    """Writes the teacher's questions in a policy's tokens, and ends a game where the teacher would."""

    policy: Any
    teacher: Player
    device: Any

    def roll_out(self, scenes: Sequence[Scene], histories: Histories) -> Tensor:
        moves = self.teacher.moves(
            [GameState.after(*x, self.teacher.strategy) for x in zip(scenes, histories, strict=True)]
        )
        return self.policy.encode([move.asked.question if move.asked else "" for move in moves]).to(self.device)

    def decode(self, questions: Tensor) -> list[str]:
        return self.policy.decode(questions)


def _cross_entropy(scorer: Scorer, games: GameRollout) -> Tensor:
    return -scorer.score(games).log_probs.sum() / games.token_mask.sum().clamp_min(1)
