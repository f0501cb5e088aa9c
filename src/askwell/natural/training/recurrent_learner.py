"""The papers' recurrent Questioner, with people's questions as tensors."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor, nn

from askwell.core.errors import InputError
from askwell.core.tokens import NO_ANSWER, PAD, UNKNOWN, pad_to
from askwell.metrics.scoring import TextScorer
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.recurrent.decoding import DECODERS, sample
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.judges import DYNAMIC, discriminators_of, judge
from askwell.natural.likelihood import negative_log_likelihood
from askwell.natural.rewards import NaturalRollout, Score, complete
from askwell.natural.training.data import QuestionData, examples_of, feature_size
from askwell.natural.training.generator import GeneratorStage, validation_figures
from askwell.training.run import Run
from askwell.training.settings import ModelSettings


class RecurrentLearner:
    """A `Learner`. With a `config`, its Questioner is new."""

    def __init__(self, stage: GeneratorStage, run: Run, config: ModelSettings | None = None) -> None:
        if stage.conversations or stage.valid_conversations or stage.alone:
            raise InputError(f"stage {run.stage}: only an adapter learns from `conversations` and `alone`")
        examples, held_out = examples_of(stage.train, run), examples_of(stage.valid, run)
        self.questioner = run.model(ROOT_MODEL, QuestionerModel, config, **feature_size(examples))
        self._data = QuestionData(examples, run, self.questioner.config.max_question_length)
        self._valid, self._stage, self._run = QuestionData(held_out, run), stage, run
        self._scorer = cache(lambda count: TextScorer(example.questions for example in held_out[:count]))
        self.train_size, self.validation_size = len(self._data), len(held_out)
        self.references: Sequence[Sequence[str]] = [example.questions for example in examples]
        self.decode: Callable[[Tensor], list[str]] = self._data.processor.decode_questions

    def losses(self, rows: list[int], rollout: NaturalRollout | None = None) -> tuple[Tensor, int]:
        """-log p [B] of people's questions, and their number of tokens."""
        questions = self._data.questions[rows]
        if rollout is None:
            scenes = self._stage.augment.scenes(self._data, torch.tensor(rows), self.questioner.concepts_view)
        else:
            scenes = rollout.scenes[torch.arange(0, len(rollout.images), len(rollout.images) // len(rows))]
        return negative_log_likelihood(self.questioner, questions, scenes), int((questions != PAD).sum())

    @torch.no_grad()
    def roll_out(
        self, rows: list[int], samples: int, forced: Callable[[Tensor], Tensor] | None = None
    ) -> NaturalRollout:
        """The samples of one row see the same changed scene."""
        data, groups = self._data, torch.arange(len(rows), device=self._data.device).repeat_interleave(samples)
        scenes = self._stage.augment.scenes(data, torch.tensor(rows), self.questioner.concepts_view)[groups]
        prefix = forced(data.questions[rows].to(data.device))[groups] if forced else None
        questions = sample(self.questioner, self.questioner.start(scenes), prefix).questions[:, None]
        return NaturalRollout(
            scenes=scenes,
            questions=questions,
            answers=torch.full_like(questions[..., 0], NO_ANSWER),
            forced=None if prefix is None else pad_to(prefix, questions.shape[-1])[:, None] != PAD,
            groups=groups,
            images=data.images[rows].to(data.device)[groups],
            decode=self.decode,
        )

    def complete(self, rollout: NaturalRollout, count: int) -> Tensor:
        """Monte Carlo completions of every prefix."""
        return complete(self.questioner, rollout, count)

    def judges(self) -> dict[str, Score]:
        """Its discriminators."""

        def verdicts(model: nn.Module, questions: Tensor, images: Tensor) -> Tensor:
            return judge(model, questions, self._data.seen(images))

        return {role: partial(verdicts, x.eval()) for role, x in discriminators_of(self._run.checkpoint).items()}

    def dynamic_discriminator(self, config: ModelSettings | None) -> nn.Module:
        """D1, on the checkpoint's vocabulary."""
        return self._run.model(DYNAMIC, DynamicDiscriminatorModel, config)

    def discriminate(self, dynamic: Any, rows: list[int], rollout: NaturalRollout) -> tuple[Any, Tensor]:
        """The generator can't write an unknown word, so a person's question that has one is left out."""
        ours, theirs = rollout.questions[:, 0], self._data.questions[rows].to(self._data.device)
        theirs = pad_to(theirs[(theirs != UNKNOWN).all(1)], ours.shape[1])
        labels = (torch.arange(len(theirs) + len(ours), device=ours.device) < len(theirs)).long()
        return dynamic(torch.cat([theirs, ours]), labels=labels), labels

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        """For each image at `rows`: the Questioner's question, and the loss and the tokens of people's."""
        data, images, decoder = self._valid, torch.tensor(rows), DECODERS[self._stage.decoder]
        written = decoder(self.questioner, self.questioner.start(data.seen(images))).questions
        theirs = torch.isin(data.images, images)
        questions, owners = data.questions[theirs], data.images[theirs]
        costs = (
            negative_log_likelihood(self.questioner, questions, data.seen(owners)).cpu()
            if len(owners)
            else owners.float()
        )
        owned = (images[:, None] == owners).double()
        totals = (owned @ values.double() for values in (costs, (questions != PAD).sum(1)))
        return list(zip(self.decode(written), *(total.tolist() for total in totals), strict=True))

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        """The figures of all outcomes."""
        return validation_figures(outcomes, self._scorer(len(outcomes)))
