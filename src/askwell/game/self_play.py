"""Play whole games, a batch at a time."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from askwell.core.batches import SceneBatch
from askwell.core.rollout import Rollout
from askwell.core.tokens import NO, NO_ANSWER, NOT_APPLICABLE, PAD, STOP, YES
from askwell.game.match import Match
from askwell.game.players import Players, Strategy
from askwell.models._kernels.prepared_weights import frozen_weights

Answerer = Callable[[Tensor, Tensor], Tensor]
"""Stands in for the Oracle: from the indices [b] of games and their questions [b, L] to answers [b]."""


@dataclass(kw_only=True)
class GameRollout(Rollout):
    """Finished games. J is the most questions allowed, and a game's last belief repeats to the end."""

    beliefs: Tensor  # [B, J + 1, N]
    targets: Tensor  # [B]
    all_answers: Tensor  # [B, J, N]: the Oracle's about every object; -1 for padding, and when another answered

    @property
    def guesses(self) -> Tensor:
        """[B]: the likeliest object at the end."""
        return self.beliefs[:, -1].argmax(-1)

    @property
    def won(self) -> Tensor:
        """[B]: whether the guess is the target."""
        return self.guesses == self.targets

    @property
    def target_beliefs(self) -> Tensor:
        """[B, J + 1]: the belief in the target before each turn, and at the end."""
        return self.beliefs.take_along_dim(self.targets[:, None, None], dim=2)[..., 0]

    @property
    def informative(self) -> Tensor:
        """[B, J]: whether the Oracle's answer differs between two real objects."""
        given = [(self.all_answers == answer).any(-1) for answer in (YES, NO, NOT_APPLICABLE)]
        return torch.stack(given).sum(0) > 1


def play(
    players: Players,
    scenes: SceneBatch,
    targets: Tensor,
    strategy: Strategy,
    answerer: Answerer | None = None,
    error_rate: float = 0.0,
) -> GameRollout:
    """Play one game about each of `targets` [B]. A game leaves the batch as soon as it ends.

    The Oracle answers, unless there is an `answerer`. `error_rate` is the chance that a yes or a no is flipped.
    Wrap many calls in `frozen_weights` to let them share prepared weights.
    """
    turns = (len(scenes), strategy.max_questions)
    needs_belief = bool(strategy.confidence or strategy.num_candidates or players.questioner.reads_belief)
    with frozen_weights():
        match = Match(players, scenes, tracks_belief=needs_belief)
        games = GameRollout(
            scenes=scenes,
            targets=targets,
            questions=targets.new_full((*turns, players.questioner.config.max_question_length), PAD),
            answers=targets.new_full(turns, NO_ANSWER),
            all_answers=targets.new_full((*turns, scenes.object_mask.shape[1]), NO_ANSWER),
            beliefs=match.belief[:, None].repeat(1, strategy.max_questions + 1, 1),
        )
        rows = torch.arange(len(scenes), device=targets.device)
        for turn in range(strategy.max_questions):
            games.questions[rows, turn] = match.ask(strategy)
            if not len(rows := _keep(match, rows, games.questions[rows, turn, 0] != STOP)):
                break
            questions = games.questions[rows, turn]
            if answerer is None:
                every = match.oracle_logits(questions[:, None])[:, 0].argmax(-1)
                games.all_answers[rows, turn] = every.masked_fill(~match.scenes.object_mask, NO_ANSWER)
                answers = games.all_answers[rows, turn, targets[rows]]
            else:
                answers = answerer(rows, questions)
            games.answers[rows, turn] = answers = _with_errors(answers, error_rate)
            match.hear(answers)
            games.beliefs[rows, turn + 1 :] = match.belief[:, None]
            if strategy.confidence and not len(rows := _keep(match, rows, match.belief.amax(-1) < strategy.confidence)):
                break
        if not needs_belief:  # One pass over whole dialogues has fewer steps with only a few rows left.
            games.beliefs = players.guesser(games.questions, games.answers, **vars(scenes)).beliefs
    return games


def _keep(match: Match, rows: Tensor, going: Tensor) -> Tensor:
    kept = going.nonzero()[:, 0]
    match.keep(kept)
    return rows[kept]


def _with_errors(answers: Tensor, error_rate: float) -> Tensor:
    if not error_rate:
        return answers
    flipped = (torch.rand(answers.shape, device=answers.device) < error_rate) & (answers != NOT_APPLICABLE)
    return torch.where(flipped, YES + NO - answers, answers)
