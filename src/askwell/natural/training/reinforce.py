"""Improve natural questions by policy gradient: on discriminators (Fan et al.), or on a metric (MIXER)."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, StringConstraints
from torch import Tensor

from askwell.core.tokens import NO_ANSWER, PAD, UNKNOWN, pad_to
from askwell.models.recurrent.decoding import sample
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel, StaticDiscriminatorModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.judges import DYNAMIC, discriminators_of, judge
from askwell.natural.likelihood import negative_log_likelihood
from askwell.natural.rewards import NaturalRollout, Score, bleu_score, cider_score, complete, credit, mixer_prefix
from askwell.natural.training.attribute import LabelledTraining
from askwell.natural.training.data import QuestionData, examples_of
from askwell.natural.training.likelihood import GeneratorStage, Validation
from askwell.training.inputs import (
    LabelledFile,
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
from askwell.training.settings import ModelSettings, Settings
from askwell.training.task import Logs


class NaturalRewardSettings(RewardSettings):
    """With `labelled`, a CSV file of `question` and `label`, the reward is a discriminator trained on that file."""

    labelled: LabelledFile | None = None


class Turns(Settings):
    """D1 learns alone for `warmup` steps. From then on, the generator and D1 take turns of so many steps each."""

    warmup: NonNegativeInt = 100
    generator: PositiveInt = 4
    discriminator: NonNegativeInt = 1

    def is_discriminators(self, step: int) -> bool:
        """Whether D1 learns at `step`."""
        return step < self.warmup or (step - self.warmup) % (self.generator + self.discriminator) >= self.generator


class Curriculum(Settings):
    """MIXER: a person's question is followed up to its last `tokens`, and so many more are drawn `every` steps."""

    tokens: PositiveInt = 2
    every: PositiveInt = 50


class ReinforceStage(GeneratorStage, PolicyGradientStage):
    """REINFORCE on single questions.

    Args:
        rewards: Any of `dynamic_discriminator`, the role of a static discriminator, `bleu`, `cider`, `kl` (toward the
            Questioner that the stage began with), a labelled file, or your own.
        rollouts: Monte Carlo completions for each token's credit. With 0, all tokens share the question's score.
        likelihood_weight: The weight of -log p of people's questions, which is added to each of the generator's steps.
        dynamic_config: A new D1's config. Without one, the checkpoint's D1 goes on, if it has one.
        turns: When D1 learns, if it is a reward. Its steps count toward `steps`.
        attributes: How the discriminators of labelled files are trained.
    """

    kind: Literal["reinforce"]
    rewards: dict[Annotated[str, StringConstraints(pattern=r"^[\w-]+$")], NaturalRewardSettings] = Field(min_length=1)
    rollouts: NonNegativeInt = 0
    likelihood_weight: NonNegativeFloat = 0
    curriculum: Curriculum | None = None
    dynamic_config: ModelSettings | None = None
    turns: Turns = Turns()
    attributes: LabelledTraining = LabelledTraining()

    def check(self, plan: Plan) -> None:
        plan.needs("questioner")
        parts = ["questioner", "baseline"]
        for name, reward in self.rewards.items():
            if reward.labelled is not None:
                plan.model(f"{name}_discriminator", StaticDiscriminatorModel, self.attributes.config)
            elif (reward.use or name) == DYNAMIC:
                plan.model(DYNAMIC, DynamicDiscriminatorModel, self.dynamic_config or ModelSettings())
                parts.append(DYNAMIC)
        self.optimizer.check_parts(parts)
        judges = sorted(role for role in plan.checkpoint() if role.endswith("_discriminator"))
        for name, reward in self.rewards.items():
            wanted = reward.use or name
            if reward.labelled is None and (plan.knows_roles or ":" in wanted):
                others = plan.checkpoint() & {wanted}
                resolve_reward(name, reward, dict.fromkeys([*judges, *others, "bleu", "cider", "kl"], _any_reward))

    def perform(self, run: Run) -> dict[str, Any]:
        rewards, learned = dict(self.rewards), {}
        for name, reward in self.rewards.items():
            if reward.labelled is not None:
                role, inner = (
                    f"{name}_discriminator",
                    replace(run, stage=f"{run.stage}/{name}", folder=run.folder / name),
                )
                inner.folder.mkdir(exist_ok=True)
                learned[role] = self.attributes.learn(reward.labelled, role, inner)
                rewards[name] = reward.model_copy(update={"use": role})
        torch.manual_seed(run.seed_for("weights"))  # A resumed attribute has drawn fewer random numbers.
        return fit(_Reinforce(self, rewards, run), self, run) | learned


def _any_reward(rollout: NaturalRollout) -> Tensor:
    """Stands for a built-in reward where only its name is needed. None has options."""
    return rollout.token_mask


class _Reinforce(PolicyGradient):
    questioner: QuestionerModel

    def __init__(self, stage: ReinforceStage, rewards: Mapping[str, RewardSettings], run: Run) -> None:
        questioner = run.model("questioner", QuestionerModel, None)
        data = QuestionData(examples_of(stage.train, run), run, questioner.config.max_question_length)
        used = {settings.use or name for name, settings in rewards.items()}
        dynamic = None
        if DYNAMIC in used:
            fresh = None if DYNAMIC in run.checkpoint.models else ModelSettings()
            dynamic = run.model(DYNAMIC, DynamicDiscriminatorModel, stage.dynamic_config or fresh)
        built_in = _built_in_rewards(questioner, data, used, run)
        super().__init__(questioner, {name: resolve_reward(name, x, built_in) for name, x in rewards.items()}, stage)
        self.dynamic_discriminator, self.stage, self.data = dynamic, stage, data
        self.criterion, self.validation = stage.criterion, Validation(questioner, stage, run)
        self.train_size, self.validation_size = len(data), self.validation.size

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        self.eval()
        stage, theirs = self.stage, self.data.questions[rows].to(self.data.device)
        if self.dynamic_discriminator is not None and stage.turns.is_discriminators(step):
            return self._discriminate(self.dynamic_discriminator, theirs, self._roll_out(rows).questions[:, 0])
        prefix = mixer_prefix(theirs, step, **stage.curriculum.model_dump()) if stage.curriculum else None
        rollout = self._roll_out(rows, prefix)
        if stage.rollouts:
            rollout.completions = complete(self.questioner, rollout, stage.rollouts)
        loss, logs = self.reinforce(rollout)
        if stage.likelihood_weight:
            logs["loss/likelihood"] = negative_log_likelihood(self.questioner.train(), theirs, rollout.scenes).mean()
            loss = loss + stage.likelihood_weight * logs["loss/likelihood"]
        return loss, logs

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        return self.validation.evaluate(rows)

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        return self.validation.summarise(outcomes)

    @torch.no_grad()
    def _roll_out(self, rows: list[int], prefix: Tensor | None = None) -> NaturalRollout:
        scenes = self.stage.augment.scenes(self.data, torch.tensor(rows), self.questioner.concepts_view)
        questions = sample(self.questioner, self.questioner.start(scenes), prefix).questions[:, None]
        return NaturalRollout(
            scenes=scenes,
            questions=questions,
            answers=torch.full_like(questions[..., 0], NO_ANSWER),
            forced=None if prefix is None else pad_to(prefix, questions.shape[-1])[:, None] != PAD,
            images=self.data.images[rows].to(questions.device),
            decode=self.data.processor.decode_questions,
        )

    def _discriminate(self, dynamic: DynamicDiscriminatorModel, theirs: Tensor, ours: Tensor) -> tuple[Tensor, Logs]:
        """The generator can't write an unknown word, so a person's question that has one is left out."""
        theirs = pad_to(theirs[(theirs != UNKNOWN).all(1)], ours.shape[1])
        labels = (torch.arange(len(theirs) + len(ours), device=ours.device) < len(theirs)).long()
        judged = dynamic.train()(torch.cat([theirs, ours]), labels=labels)
        right = (judged.logits > 0) == labels
        return judged.loss, {f"loss/{DYNAMIC}": judged.loss, f"accuracy/{DYNAMIC}": right.float().mean()}


def _built_in_rewards(
    questioner: QuestionerModel, data: QuestionData, used: set[str], run: Run
) -> dict[str, Callable[..., Tensor]]:
    def judged_by(model: torch.nn.Module) -> Score:
        return lambda questions, images: judge(model, questions, data.seen(images))

    scores = {role: judged_by(model.eval()) for role, model in discriminators_of(run.checkpoint).items()}
    references = [example.questions for example in data.examples]
    for name, metric in {"bleu": bleu_score, "cider": cider_score}.items():
        if name in used:
            scores[name] = metric(data.processor, references)
    rewards: dict[str, Callable[..., Tensor]] = {name: partial(credit, score) for name, score in scores.items()}
    return (
        dict.fromkeys(["bleu", "cider"], _any_reward)
        | rewards
        | {"kl": divergence_from(copy.deepcopy(questioner).eval())}
    )
