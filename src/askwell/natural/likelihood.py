"""How likely the Questioner finds a single question."""

import torch
from torch import Tensor

from askwell.core.batches import SceneBatch
from askwell.core.rollout import Rollout
from askwell.core.tokens import NO_ANSWER
from askwell.models.recurrent.questioner.modeling import QuestionerModel


def negative_log_likelihood(questioner: QuestionerModel, questions: Tensor, scenes: SceneBatch) -> Tensor:
    """-log p(Q | I) [B] of `questions` [B, L]."""
    questions = questions.to(questioner.device)
    rollout = Rollout(scenes=scenes, questions=questions[:, None], answers=torch.full_like(questions[:, :1], NO_ANSWER))
    return -questioner.score(rollout, rules=False).log_probs.sum((1, 2))
