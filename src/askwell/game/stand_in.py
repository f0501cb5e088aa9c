"""The scripted answerer in the Oracle's place."""

from collections.abc import Sequence

from torch import Tensor

from askwell.core.records import ANSWERS, Scene
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.self_play import Answerer
from askwell.models.processor import AskwellProcessor


def scripted_answerer(
    answerer: ScriptedAnswerer, processor: AskwellProcessor, scenes: Sequence[Scene], targets: Tensor
) -> Answerer:
    """Answers, for `play`, about `targets` [B] of `scenes`. It reads the questions as text."""
    chosen = targets.tolist()

    def answer(rows: Tensor, questions: Tensor) -> Tensor:
        asked = zip(rows.tolist(), processor.decode_questions(questions), strict=True)
        return rows.new_tensor([ANSWERS.index(answerer.answer(scenes[row], text, chosen[row])) for row, text in asked])

    return answer
