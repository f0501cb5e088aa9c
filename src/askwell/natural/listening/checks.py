"""The checks that a candidate question must pass: tact, refused subjects, and what was already told."""

import textwrap
from collections.abc import Sequence

from torch import Tensor

from askwell.models.frozen.text_encoder import TextEncoder
from askwell.natural.listening.classifiers import TACT_JUDGE, TOLD_JUDGE, Classifiers
from askwell.natural.listening.conversation import Conversation

TACTFUL, TOLD = 0.9, 0.5
"""The probability of being fine that a question needs after a loss, and that from which it counts as answered."""
_SAME_SUBJECT = 0.45
"""The cosine from which a question is on the subject of a refused one."""
_PASSAGE_CHARACTERS, _NEAREST_PASSAGES = 200, 4


class QuestionChecks:
    """Checks candidates with a checkpoint's tact judge and told judge."""

    def __init__(self, classifiers: Classifiers) -> None:
        self._classifiers = classifiers

    def may_ask(self, question: str, conversation: Conversation) -> bool:
        """Whether `question` keeps off refused subjects, and is tactful if there may have been a loss."""
        if (refused := conversation.refused) and self._likeness(question, refused).max() >= _SAME_SUBJECT:
            return False
        return not conversation.may_hold_loss or self.is_tactful(question)

    def is_tactful(self, question: str) -> bool:
        """Whether `question` neither asks about a death nor speaks of someone as living."""
        return self._classifiers[TACT_JUDGE].predict("", question).probabilities["fine"] >= TACTFUL

    def is_told(self, question: str, texts: Sequence[str]) -> bool:
        """Whether `texts` answer `question` or rule it out. Only the passages most like it are read."""
        if not self._classifiers.are_trained:
            return False
        passages = [passage for text in texts for passage in textwrap.wrap(text, _PASSAGE_CHARACTERS)]
        if len(passages) > _NEAREST_PASSAGES:
            passages = [passages[row] for row in self._likeness(question, passages).topk(_NEAREST_PASSAGES).indices]
        verdicts = (self._classifiers[TOLD_JUDGE].predict(question, passage) for passage in passages)
        return any(verdict.probabilities["told"] >= TOLD for verdict in verdicts)

    def _likeness(self, question: str, texts: Sequence[str]) -> Tensor:
        judge = self._classifiers[TACT_JUDGE]
        encoder = TextEncoder.shared(judge.config.encoder, judge.config.encoder_revision, device=judge.device)
        return encoder.meanings(texts) @ encoder.meanings([question])[0]
