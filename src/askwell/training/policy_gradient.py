"""REINFORCE with a learned or a leave-one-out baseline, for any policy, rollout and rewards."""

import copy
import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple

import torch
from pydantic import Field, PositiveInt, TypeAdapter, ValidationError
from torch import Tensor, nn

from askwell.core import plugins
from askwell.core.errors import InputError
from askwell.core.rollout import Reward, Rollout, Scorer, returns_of
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models._kernels.rows import round_rows
from askwell.training.settings import Settings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task


class RewardSettings(Settings):
    """A reward's weight and keyword `options`. `use` is a built-in's name or `module:function`; by default, the key."""

    weight: float = 1
    use: str | None = None
    options: dict[str, Any] = Field(default_factory=dict)


class PolicyGradientStage(TrainingStage):
    """What every policy-gradient stage can set.

    Args:
        baseline: `learned` is a small network on the policy's state, `baseline_size` wide. `leave_one_out` is the mean
            return of the other episodes that were drawn from the same prompt.
        kl_weight: The weight of the reward `kl`, which anchors the policy to what it was when the stage began.
    """

    baseline: Literal["learned", "leave_one_out"] = "learned"
    baseline_size: PositiveInt = 100
    kl_weight: float = Field(default=0, ge=0)
    entropy_weight: float = Field(default=0, ge=0)


class WeightedReward(NamedTuple):
    """A reward, and its weight in the sum."""

    reward: Reward
    weight: float = 1


class PolicyGradient(Task):
    """Improves a policy, the part `questioner`, on its own rollouts. A subclass makes those, and validates."""

    def __init__(
        self, questioner: Scorer, rewards: Mapping[str, WeightedReward], settings: PolicyGradientStage
    ) -> None:
        super().__init__()
        self.questioner, self.rewards, self.entropy_weight = questioner, dict(rewards), settings.entropy_weight
        if settings.kl_weight:
            if "kl" in rewards:
                raise InputError("give kl_weight or the reward kl, not both")
            self.rewards["kl"] = WeightedReward(divergence_from(frozen_copy(questioner)), settings.kl_weight)
        self.baseline: nn.Module | None = None
        if settings.baseline == "learned":  # Its output is linear, because returns can be negative.
            size = settings.baseline_size
            self.baseline = nn.Sequential(nn.Linear(questioner.state_size, size), nn.ReLU(), nn.Linear(size, 1))

    def reinforce(self, rollout: Rollout) -> tuple[Tensor, Logs]:
        """A loss whose gradient is minus eq. 9 of Zhang et al. for the policy, and that of eq. 10 for the baseline.

        Roll out and call this with the policy in eval mode, so that both see one distribution. Forced tokens get an
        advantage of 1, which makes their term the likelihood.
        """
        scores = self.questioner.score(rollout)
        rollout.log_probs = scores.log_probs.detach()
        with frozen_weights():
            rewards = {name: weight * reward(rollout) for name, (reward, weight) in self.rewards.items()}
        mask = rollout.token_mask
        if wrong := [name for name, values in rewards.items() if getattr(values, "ndim", 0) != mask.ndim]:
            raise InputError(f"rewards.{wrong[0]}: should give each token a number; see `at_question_ends`")
        returns = returns_of(torch.stack(list(rewards.values())).sum(0) * mask)
        advantages = returns[mask] - self._expected_returns(returns, rollout, scores.hidden)
        baseline_loss = advantages.square().mean()
        advantages = advantages.detach()
        if rollout.forced is not None and rollout.imitated is not None:
            advantages = torch.where(rollout.forced[mask], rollout.imitated[mask].float(), advantages)
        loss = -(advantages * scores.log_probs[mask]).sum() / len(mask) + baseline_loss

        logs: Logs = {f"reward/{name}": (values * mask).sum() / len(mask) for name, values in rewards.items()}
        logs |= {"entropy": scores.entropy, "baseline_error": baseline_loss, "tokens": len(advantages) / len(mask)}
        return loss - self.entropy_weight * scores.entropy * len(advantages) / len(mask), logs

    def _expected_returns(self, returns: Tensor, rollout: Rollout, hidden: Tensor) -> Tensor:
        """The baseline of each emitted token."""
        mask = rollout.token_mask
        if self.baseline is not None:
            return self.baseline(round_rows(hidden.detach()))[: int(mask.sum()), 0]
        if rollout.groups is None or len(rollout.groups.unique()) == len(rollout.groups):
            raise InputError("baseline: leave_one_out needs several episodes from each prompt")
        return leave_one_out(returns[..., 0], mask[..., 0], rollout.groups)[..., None].expand_as(mask)[mask]


def leave_one_out(returns: Tensor, played: Tensor, groups: Tensor) -> Tensor:
    """b_ij = the mean of `returns` [B, J] at turn j over the other episodes of i's group that `played` that turn.

    It is 0 where there is no other.
    """
    others = (groups[:, None] == groups).fill_diagonal_(False).to(returns.dtype)
    return (others @ (returns * played)) / (others @ played.to(returns.dtype)).clamp_min(1)


def resolve_reward(
    name: str, settings: RewardSettings, built_in: Mapping[str, Callable[..., Tensor]]
) -> WeightedReward:
    """The reward that a recipe lists under `name`, with its options checked against the function's signature."""
    wanted = settings.use or name
    if ":" not in wanted and wanted not in built_in:
        raise InputError(f"rewards.{name}: can't find {wanted!r}; use one of {', '.join(built_in)}, or module:function")
    function = built_in.get(wanted) or plugins.find(wanted)
    parameters = dict(list(inspect.signature(function).parameters.items())[1:])
    options = {}
    for key, value in settings.options.items():
        if key not in parameters:
            raise InputError(
                f"rewards.{name}.options: unknown key {key!r}; it takes: {', '.join(parameters) or 'none'}"
            )
        try:
            is_number = parameters[key].annotation in (int, float)
            options[key] = TypeAdapter(parameters[key].annotation).validate_python(value) if is_number else value
        except ValidationError as error:
            raise InputError(f"rewards.{name}.options.{key}: {error.errors()[0]['msg']}") from error
    return WeightedReward(partial(function, **options), settings.weight)


def divergence_from(reference: Scorer) -> Reward:
    """The reward log pi_ref(A_t | S_t) - log pi(A_t | S_t), whose expected sum is minus KL(pi || pi_ref)."""

    def kl(rollout: Rollout) -> Tensor:
        assert rollout.log_probs is not None
        return reference.score(rollout).log_probs.detach() - rollout.log_probs

    return kl


def frozen_copy(policy: Scorer) -> Scorer:
    """The policy as it is now, in eval mode. Weights that aren't trained, such as an adapter's base, are shared."""
    if not isinstance(policy, nn.Module):
        return copy.deepcopy(policy)
    shared = {id(weight): weight for weight in policy.parameters() if not weight.requires_grad}
    return copy.deepcopy(policy, shared).eval().requires_grad_(False)
