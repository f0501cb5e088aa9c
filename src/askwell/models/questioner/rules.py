"""The one set of rules that decoding, `generate()` and the policy gradient all apply to logits."""

import torch
from torch import Tensor
from transformers import LogitsProcessor

from askwell.models.tokens import ANSWER_TOKENS, QUESTION_MARK, SPECIAL_TOKENS, START, STOP

FORBIDDEN = -1e4
"""Added to the logit of a forbidden token. It is finite, so that entropies and gradients stay numbers."""


class QuestionRules(LogitsProcessor):
    """A question holds no answer, padding or unknown word, isn't empty, and ends within `max_length` tokens.

    The stop token can only open a turn, and not the first.
    """

    def __init__(self, max_length: int) -> None:
        self.max_length = max_length

    def apply(self, logits: Tensor, position: Tensor, may_stop: Tensor) -> Tensor:
        """Change `logits` [n, V] in place, for tokens at `position` [n] of their questions."""
        special = len(SPECIAL_TOKENS)
        allowed = torch.zeros_like(logits[:, :special], dtype=torch.bool)
        allowed[:, STOP], allowed[:, QUESTION_MARK] = may_stop & (position == 0), position > 0
        change = FORBIDDEN * ~allowed
        change[:, QUESTION_MARK] -= FORBIDDEN * (position >= self.max_length - 1)
        return logits.scatter_add_(1, torch.arange(special, device=logits.device).expand_as(change), change)

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:  # type: ignore[override]
        answered = torch.isin(input_ids, input_ids.new_tensor(ANSWER_TOKENS))
        position = (answered | (input_ids == START)).flip(1).int().argmax(1)
        return self.apply(scores.float().clone(), position, answered.any(1)).log_softmax(-1)
