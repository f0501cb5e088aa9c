"""The games of `games.py` in fixed shapes, for a GPU: the host never waits for a value, and launches one graph."""

from functools import partial

import torch
from torch import Tensor

from askwell.core.batches import SceneBatch
from askwell.core.tokens import NO_ANSWER, STOP
from askwell.game.recurrent.match import Match, with_errors
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.rollout import GameRollout
from askwell.game.state import Strategy
from askwell.models._kernels.cuda_graphs import replayed
from askwell.models._kernels.fixed_shapes import fixed_shapes


@torch.no_grad()
def play_fixed(
    models: RecurrentModels, scenes: SceneBatch, targets: Tensor, strategy: Strategy, error_rate: float = 0.0
) -> GameRollout:
    """Play one game about each of `targets` [B] against the Oracle. On CUDA, a graph is kept for each shape."""
    work = partial(all_turns, models, strategy, error_rate)
    inputs = [targets, *(field for field in vars(scenes).values() if field is not None)]
    players = models.questioner, models.oracle, models.guesser
    with fixed_shapes():
        played = replayed(work, inputs, players, (strategy, error_rate)) if targets.is_cuda else work(*inputs)
    questions, answers, all_answers, beliefs = played
    return GameRollout(
        scenes=scenes,
        targets=targets,
        questions=questions,
        answers=answers,
        all_answers=all_answers,
        beliefs=beliefs,
        decode=models.processor.decode_questions,
    )


def all_turns(
    models: RecurrentModels, strategy: Strategy, error_rate: float, targets: Tensor, *scenes: Tensor
) -> list[Tensor]:
    """A `GameRollout`'s questions, answers, answers about every object and beliefs, given a `SceneBatch`'s fields.

    A game that has ended stays in the batch, and what it goes on to say is masked.
    """
    match, playing = Match(models, SceneBatch(*scenes)), torch.ones_like(targets, dtype=torch.bool)
    turns, beliefs = [], [match.belief]
    for turn in range(strategy.max_questions):
        questions = match.ask(strategy) * playing[:, None]
        playing = playing & (questions[:, 0] != STOP)
        every = match.oracle_answers(questions)
        answers = with_errors(every.gather(1, targets[:, None])[:, 0], error_rate)
        match.hear(answers)
        turns.append((questions, answers.where(playing, NO_ANSWER), every.where(playing[:, None], NO_ANSWER)))
        beliefs.append(match.belief.where(playing[:, None], beliefs[-1]))
        playing = playing & ~strategy.ends(turn + 1, match.belief.amax(-1))
    return [torch.stack(column, dim=1) for column in (*zip(*turns, strict=True), tuple(beliefs))]
