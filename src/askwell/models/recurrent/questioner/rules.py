"""The one set of rules that decoding, `generate()` and the policy gradient all apply to logits."""

from functools import cache

import torch
from torch import Tensor
from transformers import LogitsProcessor

from askwell.core.tokens import ANSWER_TOKENS, QUESTION_MARK, SPECIAL_TOKENS, START, STOP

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
        special, changes = _changes(self.max_length, logits.device)
        change = changes[position.clamp_max(self.max_length - 1), may_stop.long()]
        return logits.scatter_add_(1, special.expand_as(change), change)

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:  # type: ignore[override]
        answered = torch.isin(input_ids, input_ids.new_tensor(ANSWER_TOKENS))
        position = (answered | (input_ids == START)).flip(1).int().argmax(1)
        return self.apply(scores.float().clone(), position, answered.any(1)).log_softmax(-1)


@cache
@torch.inference_mode(False)
def _changes(max_length: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """The S special tokens, and what their logits gain [max_length, 2, S], by position and by whether it may stop."""
    changes = torch.full((max_length, 2, len(SPECIAL_TOKENS)), FORBIDDEN, dtype=torch.float32, device=device)
    changes[0, 1, STOP] = changes[1:, :, QUESTION_MARK] = 0
    changes[-1, :, QUESTION_MARK] -= FORBIDDEN
    return torch.arange(len(SPECIAL_TOKENS), device=device), changes
