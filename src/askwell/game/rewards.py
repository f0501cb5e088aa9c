"""The game's rewards; equations are those of Zhang et al. Each gives every token a number, [B, J, L]."""

from collections.abc import Callable

from torch import Tensor

from askwell.game.rollout import GameRollout
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel


def success(games: GameRollout) -> Tensor:
    """The 0/1 reward ("Sole-r"): 1 at the end if the guess is right."""
    return games.at_last_token(games.won.float())


def goal(games: GameRollout, round_weight: float = 0.1) -> Tensor:
    """r_g = 1 + lambda J_max / J at the end if the guess is right, else 0 (eq. 2).

    It lies on the last token, so the stop token shares in it. On the last `?`, stopping would be trained away.
    A policy that stops before its first question earns nothing.
    """
    rounds, most = games.rounds, games.answers.shape[1]
    return games.at_last_token((games.won & (rounds > 0)) * (1 + round_weight * most / rounds.clamp_min(1)))


def progressive(games: GameRollout) -> Tensor:
    """r_p = p_j(target) - p_(j-1)(target) at the end of each question from the second on (eq. 3)."""
    gains = games.target_beliefs.diff(dim=1)
    gains[:, 0] = 0
    return games.at_question_ends(gains)


def informativeness(games: GameRollout, bonus: float = 0.1) -> Tensor:
    """r_i = eta at the end of each question that isn't answered alike for all objects (eq. 4)."""
    return games.at_question_ends(bonus * games.informative)


def judged_by(discriminator: DynamicDiscriminatorModel) -> Callable[[GameRollout], Tensor]:
    """The reward D1(q) - 1/2 at the end of each question. Centred so, it favours neither long games nor short ones."""

    def humanlike(games: GameRollout) -> Tensor:
        scores = discriminator(games.questions.flatten(0, 1)).logits.sigmoid()
        return games.at_question_ends(scores.view_as(games.answers) - 0.5)

    return humanlike
