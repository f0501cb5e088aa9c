"""The special tokens, which have the same ids in every vocabulary, and the padded form of dialogues.

A batch of dialogues is `questions` [B, J, L] and `answers` [B, J]. Each question is padded on the right and ends
with `?`; a turn in which the Questioner stops holds only the stop token. An answer is an index into `ANSWERS`.
"""

import torch
from torch import Tensor

SPECIAL_TOKENS = ("<pad>", "<unk>", "<start>", "<stop>", "?", "<yes>", "<no>", "<n/a>")
PAD, UNKNOWN, START, STOP, QUESTION_MARK, *ANSWER_TOKENS = range(len(SPECIAL_TOKENS))
NEVER_ASKED = (PAD, UNKNOWN, START, *ANSWER_TOKENS)

YES, NO, NOT_APPLICABLE = range(3)
NO_ANSWER = -1


def with_answers(questions: Tensor, answers: Tensor) -> Tensor:
    """Put each answer's token after its question: [B, J, L] and [B, J] to [B, J, L + 1]."""
    answer_tokens = torch.where(answers == NO_ANSWER, PAD, answers + ANSWER_TOKENS[0])
    return torch.cat([questions, answer_tokens[..., None]], dim=-1)


def pad_to(tokens: Tensor, length: int) -> Tensor:
    """Pad or cut the last dimension to `length`."""
    return torch.nn.functional.pad(tokens, (0, length - tokens.shape[-1]), value=PAD)
