"""Improve the adapter by policy gradient, against its judges (Fan et al.)."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal

import torch
from pydantic import Field, NonNegativeFloat, PositiveInt
from torch import Tensor

from askwell.core.records import Box, Scene, SceneObject
from askwell.core.rollout import Rollout
from askwell.core.tokens import NO_ANSWER
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.pretrained.natural.questioner import AdapterOff, AdapterQuestionerModel, prompt_of
from askwell.natural.vlm.roles import DYNAMIC
from askwell.natural.vlm.selection import judges_of
from askwell.natural.vlm.training.lessons import Lesson
from askwell.natural.vlm.training.likelihood import token_losses
from askwell.natural.vlm.training.stage import LessonStage
from askwell.natural.vlm.training.written import Written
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
from askwell.training.task import Logs, outcomes_of


class VlmReinforceStage(LessonStage, PolicyGradientStage):
    """REINFORCE on first questions. While D1 is a reward, it learns from each step's questions too.

    Args:
        rewards: Any of the roles of the checkpoint's judges, `kl` (toward the base, with the adapter off), or your own.
        samples: The questions drawn about each of a batch's photos.
        likelihood_weight: The weight of the lessons' own loss for each token, which is added to each step.
        kept: Model-written lessons, two of which join that loss at each step, so that follow-ups aren't forgotten.
    """

    kind: Literal["vlm_reinforce"]
    rewards: dict[str, RewardSettings] = Field(min_length=1)
    samples: PositiveInt = 4
    likelihood_weight: NonNegativeFloat = 0
    kept: Written = Written()

    def check(self, plan: Plan) -> None:
        plan.needs(ROOT_MODEL)
        for name, reward in self.rewards.items():
            if plan.knows_roles or ":" in (reward.use or name):
                known = [*sorted(plan.checkpoint() - {ROOT_MODEL}), "kl"]
                resolve_reward(name, reward, dict.fromkeys(known, lambda rollout: rollout.token_mask))
        self.optimizer.check_parts([ROOT_MODEL, "baseline", DYNAMIC])
        super().check(plan)

    def perform(self, run: Run) -> dict[str, Any]:
        return fit(_Reinforce(self, run), self, run)


def verdict(judge: TextJudgeModel, rollout: Rollout) -> Tensor:
    """The judge's probability less a half, at each question's last token.

    The half changes no expected gradient. It spares a short run the time that the baseline takes to learn it.
    """
    return rollout.at_last_token(_verdicts(judge, rollout) - 0.5)


def _verdicts(judge: TextJudgeModel, rollout: Rollout) -> Tensor:
    return judge.judge([text for [text] in rollout.texts], [prompt_of(scene) for scene in rollout.scenes])


class _Reinforce(PolicyGradient):
    questioner: AdapterQuestionerModel
    criterion = "reward"

    def __init__(self, stage: VlmReinforceStage, run: Run) -> None:
        questioner = run.model(ROOT_MODEL, AdapterQuestionerModel, None)
        judges = {role: x.eval() for role, x in judges_of(run.checkpoint).items()}
        built_in: dict[str, Callable[..., Tensor]] = {role: partial(verdict, judge) for role, judge in judges.items()}
        built_in["kl"] = divergence_from(AdapterOff(questioner))
        rewards = {name: resolve_reward(name, settings, built_in) for name, settings in stage.rewards.items()}
        super().__init__(questioner, rewards, stage)
        for values in self.baseline[-1].parameters():  # A language model's states are large, and so would a guess be.
            torch.nn.init.zeros_(values)
        self.weights = {settings.use or name: settings.weight for name, settings in stage.rewards.items()}
        self.dynamic_discriminator = judges[DYNAMIC] if DYNAMIC in self.weights else None
        self.stage, self.judges = stage, judges
        self.lessons, self.held_out = (
            [lesson for lesson in lessons if not (lesson.prompt.about or lesson.prompt.history)]
            for lessons in stage.lessons(run, questioner.config.sees_images)
        )
        self.others = list(stage.kept.lessons(stage.teaching, run.seed_for("kept")))
        self.train_size, self.validation_size = len(self.lessons), len(self.held_out)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        self.eval()
        lessons = [self.lessons[row] for row in rows]
        rollout = self._roll_out(lessons, self.stage.samples)
        loss, logs = self.reinforce(rollout)
        if self.stage.likelihood_weight:
            kept = [self.others[(2 * step + place) % len(self.others)] for place in range(2)] if self.others else []
            logs["loss/likelihood"] = token_losses(self.questioner, [*lessons[::2], *kept]).mean()
            loss = loss + self.stage.likelihood_weight * logs["loss/likelihood"]
        if (dynamic := self.dynamic_discriminator) is not None:
            theirs = [text for lesson in lessons for text in lesson.questions][: len(rollout.texts)]
            ours = [text for [text] in rollout.texts][:: max(len(rollout.texts) // len(theirs), 1)]
            labels = torch.tensor([1] * len(theirs) + [0] * len(ours), device=dynamic.device)
            logs[f"loss/{DYNAMIC}"] = dynamic(**dynamic.inputs(theirs + ours), labels=labels).loss
            loss = loss + logs[f"loss/{DYNAMIC}"]
        return loss, logs

    def evaluate(self, rows: list[int]) -> Sequence[Mapping[str, float]]:
        """Each judge's verdict on one drawn question a photo, and the weighted sum of those that are rewards."""
        rollout = self._roll_out([self.held_out[row] for row in rows], 1)
        verdicts = {role: _verdicts(judge, rollout) for role, judge in self.judges.items()}
        total = sum((self.weights.get(role, 0) * values for role, values in verdicts.items()), torch.zeros(len(rows)))
        return outcomes_of(reward=total, **verdicts)

    def _roll_out(self, lessons: Sequence[Lesson], samples: int) -> Rollout:
        scenes = [scene for lesson in lessons for scene in [_scene_of(lesson)] * samples]
        questions = self.questioner.roll_out(scenes, [()] * len(scenes))[:, None]
        answers = torch.full_like(questions[..., 0], NO_ANSWER)
        return Rollout(scenes=scenes, questions=questions, answers=answers, decode=self.questioner.decode)


def _scene_of(lesson: Lesson) -> Scene:
    """Each word as an object that fills the photo."""
    objects = tuple(SceneObject(word, Box(0, 0, 1, 1)) for word in lesson.prompt.words)
    return Scene(1, 1, objects, image=lesson.prompt.image)
