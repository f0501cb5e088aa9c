"""Improve natural questions by policy gradient: on discriminators (Fan et al.), or on a metric (MIXER)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, StringConstraints
from torch import Tensor

from askwell.core.errors import InputError
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel, StaticDiscriminatorModel
from askwell.natural.judges import DYNAMIC
from askwell.natural.loading import has_adapter
from askwell.natural.rewards import NaturalRollout, bleu_score, cider_score, credit, mixer_prefix
from askwell.natural.training.attribute import LabelledTraining
from askwell.natural.training.generator import GeneratorStage
from askwell.natural.training.learner import Learner
from askwell.natural.training.loading import learner_of, plan_judge
from askwell.training.inputs import LabelledFile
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


class NaturalRewardSettings(RewardSettings):
    """With `labelled`, a CSV file of `question` and `label`, the reward is a discriminator trained on that file."""

    labelled: LabelledFile | None = None


class Alternation(Settings):
    """When D1 learns: the dynamic discriminator, which tells people's questions from generated ones.

    It learns alone for `warmup` steps. From then on, the generator and D1 alternate, for so many steps each.
    With no steps for the `generator`, the stage only trains D1.
    """

    warmup: NonNegativeInt = 100
    generator: NonNegativeInt = 4
    discriminator: NonNegativeInt = 1

    def is_discriminator_step(self, step: int) -> bool:
        """Whether D1 learns at `step`."""
        if step < self.warmup or not self.generator:
            return True
        return (step - self.warmup) % (self.generator + self.discriminator) >= self.generator


class Curriculum(Settings):
    """MIXER: teacher-force all but the last `tokens` tokens, and sample that many more after each `every` steps."""

    tokens: PositiveInt = 2
    every: PositiveInt = 50


class ReinforceStage(GeneratorStage, PolicyGradientStage):
    """REINFORCE on single questions.

    Args:
        rewards: Any of `dynamic_discriminator`, the role of any other judge, `bleu`, `cider`, `kl` (toward the
            Questioner that the stage began with), a labelled file, or your own.
        samples: The questions drawn for each training example. `baseline: leave_one_out` needs several.
        rollouts: Monte Carlo completions for each token's credit. With 0, all tokens share the question's score.
        likelihood_weight: The weight of -log p of people's questions, which is added to each of the generator's steps.
        dynamic_config: A new D1's config. Without one, the checkpoint's D1 goes on, if it has one.
        turns: When D1 learns, if it is a reward. Its steps count toward `steps`.
        attributes: How the discriminators of labelled files are trained.
    """

    kind: Literal["reinforce"]
    rewards: dict[Annotated[str, StringConstraints(pattern=r"^[\w-]+$")], NaturalRewardSettings] = Field(min_length=1)
    samples: PositiveInt = 1
    rollouts: NonNegativeInt = 0
    likelihood_weight: NonNegativeFloat = 0
    curriculum: Curriculum | None = None
    dynamic_config: ModelSettings | None = None
    turns: Alternation = Alternation()
    attributes: LabelledTraining = LabelledTraining()

    def check(self, plan: Plan) -> None:
        plan.needs(ROOT_MODEL)
        parts = [ROOT_MODEL, "baseline"]
        for name, reward in self.rewards.items():
            if reward.labelled is not None:
                plan.model(f"{name}_discriminator", StaticDiscriminatorModel, self.attributes.config)
            elif (reward.use or name) == DYNAMIC:
                plan_judge(
                    plan, DYNAMIC, (DynamicDiscriminatorModel, TextJudgeModel), self.dynamic_config or ModelSettings()
                )
                parts.append(DYNAMIC)
        self.optimizer.check_parts(parts)
        judges = sorted(role for role in plan.checkpoint() if role.endswith("_discriminator"))
        for name, reward in self.rewards.items():
            wanted = reward.use or name
            if reward.labelled is None and (plan.knows_roles or ":" in wanted):
                others = plan.checkpoint() & {wanted}
                resolve_reward(
                    name, reward, dict.fromkeys([*judges, *others, "bleu", "cider", "kl"], _placeholder_reward)
                )

    def perform(self, run: Run) -> dict[str, Any]:
        rewards, learned = dict(self.rewards), {}
        for name, reward in self.rewards.items():
            if reward.labelled is not None:
                if has_adapter(run.checkpoint):
                    raise InputError(f"rewards.{name}.labelled: for an adapter, train a judge in a `judge` stage")
                role, inner = (
                    f"{name}_discriminator",
                    replace(run, stage=f"{run.stage}/{name}", folder=run.folder / name),
                )
                inner.folder.mkdir(exist_ok=True)
                learned[role] = self.attributes.learn(reward.labelled, role, inner)
                rewards[name] = reward.model_copy(update={"use": role})
        # A resumed run has drawn fewer random numbers in training those discriminators.
        torch.manual_seed(run.seed_for("weights"))
        return fit(_Reinforce(self, rewards, run), self, run) | learned


def _placeholder_reward(rollout: NaturalRollout) -> Tensor:
    """Stands for a built-in reward where only its name is needed. None has options."""
    return rollout.token_mask


class _Reinforce(PolicyGradient):
    def __init__(self, stage: ReinforceStage, rewards: Mapping[str, RewardSettings], run: Run) -> None:
        learner, used = learner_of(stage, run), {settings.use or name for name, settings in rewards.items()}
        dynamic = None
        if DYNAMIC in used:
            fresh = None if DYNAMIC in run.checkpoint.models else ModelSettings()
            dynamic = learner.dynamic_discriminator(stage.dynamic_config or fresh)
        built_in = _built_in_rewards(learner, used)
        super().__init__(
            learner.questioner, {name: resolve_reward(name, x, built_in) for name, x in rewards.items()}, stage
        )
        self.dynamic_discriminator, self.stage, self.learner, self.criterion = dynamic, stage, learner, stage.criterion
        self.train_size, self.validation_size = learner.train_size, learner.validation_size

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        self.eval()
        stage, learner = self.stage, self.learner
        if self.dynamic_discriminator is not None and stage.turns.is_discriminator_step(step):
            rollout = learner.roll_out(rows, stage.samples)
            judged, labels = learner.discriminate(self.dynamic_discriminator.train(), rows, rollout)
            right = (judged.logits > 0) == labels
            return judged.loss, {f"loss/{DYNAMIC}": judged.loss, f"accuracy/{DYNAMIC}": right.float().mean()}
        forced = partial(mixer_prefix, step=step, **stage.curriculum.model_dump()) if stage.curriculum else None
        rollout = learner.roll_out(rows, stage.samples, forced)
        if stage.rollouts:
            rollout.completions = learner.complete(rollout, stage.rollouts)
        loss, logs = self.reinforce(rollout)
        if stage.likelihood_weight:
            learner.questioner.train()
            logs["loss/likelihood"] = learner.losses(rows, rollout)[0].mean()
            loss = loss + stage.likelihood_weight * logs["loss/likelihood"]
        return loss, logs

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        return self.learner.evaluate(rows)

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        return self.learner.summarise(outcomes)


def _built_in_rewards(learner: Learner, used: set[str]) -> dict[str, Callable[..., Tensor]]:
    scores = learner.judges()
    for name, metric in {"bleu": bleu_score, "cider": cider_score}.items():
        if name in used:
            scores[name] = metric(learner.decode, learner.references)
    rewards: dict[str, Callable[..., Tensor]] = {name: partial(credit, score) for name, score in scores.items()}
    if "kl" in used:
        rewards["kl"] = divergence_from(frozen_copy(learner.questioner))
    return dict.fromkeys(["bleu", "cider", "kl"], _placeholder_reward) | rewards
