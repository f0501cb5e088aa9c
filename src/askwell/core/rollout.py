"""What a policy said in a batch of episodes, and the forms of a policy and of a reward."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, runtime_checkable

import torch
from torch import Tensor

from askwell.core.batches import Batch
from askwell.core.records import Scene, Turn
from askwell.core.tokens import PAD, STOP


@dataclass(kw_only=True)
class Rollout(Batch):
    """B episodes of at most J questions of at most L tokens. A natural question is an episode of one turn."""

    scenes: Any  # as the policy reads them: a `SceneBatch` for the recurrent Questioner, else the `Scene`s
    questions: Tensor  # [B, J, L]: token ids, padded right with 0
    answers: Tensor  # [B, J]
    beliefs: Tensor | None = None  # [B, J + 1, N]: before each turn, and at the end
    own_beliefs: Tensor | None = None  # those that the policy saw, where `beliefs` are another guesser's
    forced: Tensor | None = None  # [B, J, L]: tokens that were given, not drawn; they are trained by likelihood
    log_probs: Tensor | None = None  # [B, J, L]: the policy's; the trainer sets them before it calls the rewards
    groups: Tensor | None = None  # [B]: episodes with the same number were drawn from the same prompt
    decode: Callable[[Tensor], list[str]] | None = None  # the policy's, from tokens [n, L] to text

    @property
    def token_mask(self) -> Tensor:
        """[B, J, L]: where the policy emitted a token, the stop token included."""
        return self.questions != PAD

    @property
    def asked(self) -> Tensor:
        """[B, J]: the turns that hold a question."""
        return self.token_mask[..., 0] & (self.questions[..., 0] != STOP)

    @cached_property
    def texts(self) -> list[list[str]]:
        """[B][J]: the questions as text. A turn that holds none has the empty string."""
        assert self.decode is not None
        written = iter(self.decode(self.questions[self.asked]))
        return [[next(written) if asked else "" for asked in turns] for turns in self.asked.tolist()]

    @property
    def imitated(self) -> Tensor | None:
        """[B, J, L]: the forced tokens whose likelihood is to rise."""
        return self.forced

    def at_question_ends(self, values: Tensor | Sequence[Sequence[float]]) -> Tensor:
        """Per-token rewards that put `values` [B, J] on each question's last token."""
        goes_on = torch.nn.functional.pad(self.token_mask[..., 1:], (0, 1))
        values = torch.as_tensor(values, device=goes_on.device)
        return (values * self.asked)[..., None] * (self.token_mask & ~goes_on)

    def at_last_token(self, values: Tensor | Sequence[float]) -> Tensor:
        """Per-token rewards that put `values` [B] on each episode's last token, be it `?` or the stop token."""
        mask = self.token_mask.flatten(1)
        last = mask & (mask.cumsum(1) == mask.sum(1, keepdim=True))
        return (torch.as_tensor(values, device=last.device)[:, None] * last).view_as(self.questions)


@dataclass
class TokenScores:
    """How a policy rates the tokens of a rollout. The n tokens are in the order of `rollout.token_mask`."""

    log_probs: Tensor  # [B, J, L]; 0 at padding
    entropy: Tensor  # the mean over the tokens, in nats
    hidden: Tensor  # [n, H]: the state in which each token was chosen


class Scorer(Protocol):
    """All that the policy-gradient step knows of a policy."""

    @property
    def state_size(self) -> int:
        """The width of the states in `TokenScores.hidden`, which the baseline reads."""

    def score(self, rollout: Rollout) -> TokenScores:
        """log pi(A_t | S_t) of each token of `rollout`, with gradients."""


@runtime_checkable
class Policy(Scorer, Protocol):
    """A model that writes questions, and that REINFORCE can improve."""

    def roll_out(self, scenes: Sequence[Scene], histories: Sequence[Sequence[Turn]]) -> Tensor:
        """The next question [B, L] of each episode, drawn from the distribution that `score` rates. 0 is padding."""

    def decode(self, questions: Tensor) -> list[str]:
        """The text of each row of `questions` [n, L]. The empty string ends an episode."""


Reward = Callable[[Rollout], Tensor]
"""A reward gives every token of a rollout a number, [B, J, L]."""


def returns_of(rewards: Tensor) -> Tensor:
    """Q(S_t, A_t) = sum of r(S_u, A_u) for u from t to the episode's end, undiscounted (Zhang et al., eq. 8)."""
    return torch.cumsum(rewards.flatten(1).flip(1), dim=1).flip(1).view_as(rewards)
