"""What the Questioner said in a batch of episodes, and the form of a reward for it."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from askwell.core.batches import Batch, SceneBatch
from askwell.core.tokens import PAD, QUESTION_MARK


@dataclass(kw_only=True)
class Rollout(Batch):
    """B episodes of at most J questions of at most L tokens. A natural question is an episode of one turn."""

    scenes: SceneBatch
    questions: Tensor  # [B, J, L]
    answers: Tensor  # [B, J]
    beliefs: Tensor | None = None  # [B, J + 1, N]: before each turn, and at the end
    forced: Tensor | None = None  # [B, J, L]: tokens that were given, not drawn; they are trained by likelihood
    log_probs: Tensor | None = None  # [B, J, L]: the policy's; the trainer sets them before it calls the rewards

    @property
    def token_mask(self) -> Tensor:
        """[B, J, L]: where the Questioner emitted a token, the stop token included."""
        return self.questions != PAD

    @property
    def asked(self) -> Tensor:
        """[B, J]: the turns that hold a question."""
        return (self.questions == QUESTION_MARK).any(-1)

    def at_question_ends(self, values: Tensor) -> Tensor:
        """Per-token rewards that put `values` [B, J] on each question's `?`."""
        return values[..., None] * (self.questions == QUESTION_MARK)

    def at_last_token(self, values: Tensor) -> Tensor:
        """Per-token rewards that put `values` [B] on each episode's last token, be it `?` or the stop token."""
        mask = self.token_mask.flatten(1)
        last = mask & (mask.cumsum(1) == mask.sum(1, keepdim=True))
        return (values[:, None] * last).view_as(self.questions)


@dataclass
class TokenScores:
    """How the Questioner rates the tokens of a rollout. The n tokens are in the order of `rollout.token_mask`."""

    log_probs: Tensor  # [B, J, L]; 0 at padding
    entropy: Tensor  # the mean over the tokens, in nats
    hidden: Tensor  # [n, H]: the state in which each token was chosen


Reward = Callable[[Rollout], Tensor]
"""A reward gives every token of a rollout a number, [B, J, L]."""


def returns_of(rewards: Tensor) -> Tensor:
    """Q(S_t, A_t) = sum of r(S_u, A_u) for u from t to the episode's end, undiscounted (Zhang et al., eq. 8)."""
    return torch.cumsum(rewards.flatten(1).flip(1), dim=1).flip(1).view_as(rewards)
