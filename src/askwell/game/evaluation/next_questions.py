"""Score the question that the Questioner would ask at each turn of a recorded game against the one that was asked."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import torch

from askwell.core.batches import by_size
from askwell.core.files import progress
from askwell.core.records import Game
from askwell.core.rollout import Rollout
from askwell.metrics.scoring import DEFAULT_METRICS
from askwell.metrics.text_evaluation import TextEvaluation
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models.checkpoint import Checkpoint
from askwell.models.recurrent.decoding import greedy
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel

BATCH_SIZE = 128


def score_next_questions(
    checkpoint: Checkpoint,
    games: Iterable[Game],
    metrics: Sequence[str] = DEFAULT_METRICS,
    keep_question_mark: bool = False,
) -> dict[str, Any]:
    """The text metrics, with an example for each recorded turn and the recorded question as its one reference."""
    games = list(games)
    references = [[turn.question] for game in games for turn in game.turns]
    evaluation = TextEvaluation(references, metrics, keep_question_mark)
    openings = (replace(game, turns=game.turns[:turn]) for game in games for turn in range(len(game.turns)))
    remaining, questions = iter(progress(openings, "Asking", len(references))), []
    with frozen_weights():
        while batch := list(islice(remaining, BATCH_SIZE)):
            questions += by_size(lambda _, some: _ask_next(checkpoint, some), [game.scene for game in batch], batch)
    return evaluation.figures(questions)


@torch.no_grad()
def _ask_next(checkpoint: Checkpoint, games: Sequence[Game]) -> list[str]:
    """Each game's next question, decoded greedily. The recorded game went on, so the Questioner may not stop."""
    processor, questioner = checkpoint.processor, checkpoint.get("questioner", QuestionerModel)
    scenes = processor.encode_scenes([game.scene for game in games]).to(questioner.device)
    questions, answers = (ids.to(questioner.device) for ids in processor.encode_dialogues([g.turns for g in games]))
    history = Rollout(scenes=scenes, questions=questions, answers=answers)
    if questioner.reads_belief:
        history.beliefs = checkpoint.get("guesser", GuesserModel)(questions, answers, **vars(scenes)).beliefs
    state = questioner.start(scenes, history)
    return processor.decode_questions(greedy(questioner, replace(state, may_stop=torch.zeros_like(state.may_stop)))[0])
