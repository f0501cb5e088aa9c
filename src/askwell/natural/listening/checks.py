"""The checks that a candidate question must pass: tact, closed subjects, and what was already told."""

import textwrap
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from torch import Tensor

from askwell.models.frozen.text_encoder import TextEncoder
from askwell.models.pretrained.text_classifier import TextClassifierModel
from askwell.natural.listening.classifiers import TACT_JUDGE, TOLD_JUDGE, classify
from askwell.natural.listening.conversation import Conversation

TACTFUL_AFTER_LOSS = 0.9
"""The probability of being fine that a question needs when there may have been a loss."""
INTRUSIVE = 0.5
"""The probability of asking about a death from which a question follows no answer, in case a loss was missed."""
TOLD = 0.4
"""The probability from which a question counts as answered."""
_SAME_SUBJECT = 0.45
"""The cosine from which a question is on the subject of a passage."""
_PASSAGE_CHARACTERS, _MOST_PASSAGES, _NEAREST_PASSAGES = 200, 64, 3


class QuestionChecks:
    """Checks candidates with a checkpoint's tact judge and told judge."""

    def __init__(self, classifiers: Mapping[str, TextClassifierModel]) -> None:
        self._classifiers = classifiers

    def may_ask(self, questions: Sequence[str], conversation: Conversation, picked: Collection[str] = ()) -> list[bool]:
        """Whether each question is tactful, and keeps off closed subjects. Before anything is said, all are.

        Those `picked` from the repertoire are tactful unless there may have been a loss. The judge reads a question
        alone, and takes one in seven of them, such as "What happened next?", to ask about a death.
        """
        if not (questions and conversation.has_begun):
            return [True] * len(questions)
        tactful = self.are_tactful(questions, conversation.may_hold_loss)
        if not conversation.may_hold_loss:
            tactful = [verdict or question in picked for question, verdict in zip(questions, tactful, strict=True)]
        return list(map(all, zip(tactful, self.keep_off(questions, conversation.closed_subjects), strict=True)))

    def keep_off(self, questions: Sequence[str], subjects: Sequence[str]) -> list[bool]:
        """Whether each question is on none of the `subjects`."""
        if not (questions and (closed := _passages(subjects))):
            return [True] * len(questions)
        return (self._likeness(questions, closed).amax(1) < _SAME_SUBJECT).tolist()

    def are_tactful(self, questions: Sequence[str], after_loss: bool) -> list[bool]:
        """None may ask about a death, or whether someone is still there. After a loss, none takes them for living."""
        judge = self._classifiers[TACT_JUDGE]
        verdicts = classify(judge, [judge.windows("", question)[0] for question in questions])
        return [each["fine"] >= TACTFUL_AFTER_LOSS if after_loss else each["death"] < INTRUSIVE for each in verdicts]

    def is_told(self, question: str, texts: Sequence[str]) -> bool:
        """Whether `texts` answer `question` or rule it out. Only the passages most like it are read."""
        if not (passages := _passages(texts)):
            return False
        if len(passages) > _NEAREST_PASSAGES:
            rows = self._likeness([question], passages)[0].topk(_NEAREST_PASSAGES).indices
            passages = [passages[row] for row in rows]
        judge = self._classifiers[TOLD_JUDGE]
        verdicts = classify(judge, [judge.windows(question, passage)[0] for passage in passages])
        return any(verdict["told"] >= TOLD for verdict in verdicts)

    def _likeness(self, questions: Sequence[str], passages: Sequence[str]) -> Tensor:
        """Cosines [questions, passages]."""
        judge = self._classifiers[TACT_JUDGE]
        encoder = TextEncoder.shared(
            judge.config.encoder, judge.config.encoder_revision, device=judge.device, **judge.hub_options
        )
        return encoder.meanings(questions) @ encoder.meanings(passages).T


def _passages(texts: Sequence[str]) -> list[str]:
    """Short passages of the first texts, up to a number that bounds the cost."""
    passages = (passage for text in texts for passage in textwrap.wrap(text, _PASSAGE_CHARACTERS))
    return list(islice(passages, _MOST_PASSAGES))
