"""An adapter on a pretrained model, with dialogues as text."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from askwell.core.errors import InputError
from askwell.core.tokens import NO_ANSWER
from askwell.metrics.scoring import TextScorer
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel, base_fields
from askwell.models.processor import AskwellProcessor
from askwell.natural.judge_ranker import text_judges
from askwell.natural.judges import DYNAMIC
from askwell.natural.rewards import NaturalRollout, Score
from askwell.natural.training.dialogues import Dialogue, DialogueReader, Step
from askwell.natural.training.generator import GeneratorStage, validation_figures
from askwell.natural.training.judge import text_judge
from askwell.training.run import Run
from askwell.training.settings import ModelSettings

_VALIDATED_AT_ONCE = 8


class AdapterLearner:
    """A `Learner`. With a `config`, its adapter is new. A rollout is drawn at the last step of each dialogue."""

    def __init__(self, stage: GeneratorStage, run: Run, config: ModelSettings | None = None) -> None:
        run.held = run.held or Checkpoint(AskwellProcessor())
        derived = base_fields(AdapterQuestionerModel, config.read()) if config else {}
        self.questioner = run.model(ROOT_MODEL, AdapterQuestionerModel, config, **derived)
        reader, self._run = DialogueReader(stage, run), run
        self._train, self._valid = _taught(reader.training(stage.train)), _taught(reader.validation(stage.valid))
        self.train_size, self.validation_size = len(self._train), len(self._valid)
        self.references: Sequence[Sequence[str]] = [dialogue[-1].questions for dialogue in self._train]
        self.decode: Callable[[Tensor], list[str]] = self.questioner.decode

    def losses(self, rows: list[int], rollout: NaturalRollout | None = None) -> tuple[Tensor, int]:
        """-log p [n] of all good questions of the dialogues, and their number of tokens."""
        losses = self.questioner.token_losses([self._pairs(self._train[row]) for row in rows])
        return torch.stack([each.sum() for each in losses]), sum(map(len, losses))

    def roll_out(
        self, rows: list[int], samples: int, forced: Callable[[Tensor], Tensor] | None = None
    ) -> NaturalRollout:
        """The samples of one row share their prompt, which is read once."""
        if forced is not None:
            raise InputError(f"stage {self._run.stage}: only the recurrent Questioner has a `curriculum`")
        steps = [self._train[row][-1] for row in rows]
        questions = self.questioner.draw(prompts := list(map(self._prompt, steps)), samples)[:, None]
        groups = torch.arange(len(rows), device=questions.device).repeat_interleave(samples)
        return NaturalRollout(
            scenes=[steps[group].state.scene for group in groups.tolist()],
            prompts=[prompts[group] for group in groups.tolist()],
            questions=questions,
            answers=torch.full_like(questions[..., 0], NO_ANSWER),
            groups=groups,
            images=groups.new_tensor(rows)[groups],
            decode=self.decode,
        )

    def complete(self, rollout: NaturalRollout, count: int) -> Tensor:
        """Completing every prefix would cost too much on a large model."""
        raise InputError(f"stage {self._run.stage}: only the recurrent Questioner has `rollouts`; use `samples`")

    def judges(self) -> dict[str, Score]:
        """Its text judges."""

        def verdicts(judge: TextJudgeModel, questions: Tensor, images: Tensor) -> Tensor:
            states = [self._train[row][-1].state for row in images.tolist()]
            return judge.eval().judge(self.decode(questions), states).to(questions.device)

        return {role: partial(verdicts, judge) for role, judge in text_judges(self._run.checkpoint).items()}

    def dynamic_discriminator(self, config: ModelSettings | None) -> nn.Module:
        """D1, as a text judge."""
        return text_judge(DYNAMIC, config, self._run)

    def discriminate(self, dynamic: Any, rows: list[int], rollout: NaturalRollout) -> tuple[Any, Tensor]:
        """Both classes are judged in the same states."""
        theirs = [(text, row) for row in rows for text in self.references[row]]
        pairs = [*theirs, *zip(self.decode(rollout.questions[:, 0]), rollout.images.tolist(), strict=True)]
        labels = (torch.arange(len(pairs), device=dynamic.device) < len(theirs)).long()
        inputs = dynamic.inputs([text for text, _ in pairs], [self._train[row][-1].state for _, row in pairs])
        return dynamic(**inputs, labels=labels), labels

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        """For each dialogue: the adapter's last question, and the loss and the tokens of the good ones."""
        dialogues, totals = [self._valid[row] for row in rows], []
        for start in range(0, len(rows), _VALIDATED_AT_ONCE):
            groups = [self._pairs(dialogue) for dialogue in dialogues[start : start + _VALIDATED_AT_ONCE]]
            losses = iter(self.questioner.token_losses(groups))
            totals += [torch.cat([next(losses) for _ in group]) for group in groups]
        written = self.decode(self.questioner.draw([self._prompt(each[-1]) for each in dialogues], greedy=True))
        return [(text, float(losses.sum()), len(losses)) for text, losses in zip(written, totals, strict=True)]

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        """The figures of all outcomes."""
        return validation_figures(outcomes, TextScorer(each[-1].questions for each in self._valid[: len(outcomes)]))

    def _prompt(self, step: Step) -> Prompt:
        return step.state.prompt(self.questioner.config.remembered_turns)

    def _pairs(self, dialogue: Dialogue) -> list[tuple[Prompt, str]]:
        return [(self._prompt(step), question) for step in dialogue for question in step.questions]


def _taught(dialogues: Sequence[Dialogue]) -> list[Dialogue]:
    """Without the steps that hold only graded candidates."""
    return list(filter(None, ([step for step in dialogue if step.questions] for dialogue in dialogues)))
