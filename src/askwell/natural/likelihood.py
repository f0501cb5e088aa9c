"""How likely the Questioner finds a single question."""

import torch
from torch import Tensor

from askwell.models.batches import SceneBatch
from askwell.models.questioner.modeling import QuestionerModel
from askwell.models.rollout import Rollout
from askwell.models.tokens import NO_ANSWER


def surprise(questioner: QuestionerModel, questions: Tensor, scenes: SceneBatch) -> Tensor:
    """-log p(Q | I) [B] of `questions` [B, L]."""
    questions = questions.to(questioner.device)
    rollout = Rollout(scenes=scenes, questions=questions[:, None], answers=torch.full_like(questions[:, :1], NO_ANSWER))
    return -questioner.score(rollout, rules=False).log_probs.sum((1, 2))
