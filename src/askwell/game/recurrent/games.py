"""Play whole games with the recurrent models, which pass each other token ids. `converse` gives the same games."""

import torch
from torch import Tensor

from askwell.core.batches import SceneBatch
from askwell.core.tokens import NO_ANSWER, PAD, STOP
from askwell.game.dialogue import Referee
from askwell.game.recurrent.fixed_games import play_fixed
from askwell.game.recurrent.match import Match, with_errors
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.rollout import GameRollout, answer_ids
from askwell.game.state import Strategy
from askwell.models._kernels.prepared_weights import frozen_weights


def play(
    models: RecurrentModels,
    scenes: SceneBatch,
    targets: Tensor,
    strategy: Strategy,
    referee: Referee | None = None,
    error_rate: float = 0.0,
) -> GameRollout:
    """Play one game about each of `targets` [B].

    The Oracle answers, unless there is a `referee`. `error_rate` is the chance that a yes or a no is flipped.
    Wrap many calls in `frozen_weights` to let them share prepared weights.
    """
    if targets.is_cuda and referee is None:  # A referee reads every question on the host.
        return play_fixed(models, scenes, targets, strategy, error_rate)
    return play_shrinking(models, scenes, targets, strategy, referee, error_rate)


def play_shrinking(
    models: RecurrentModels,
    scenes: SceneBatch,
    targets: Tensor,
    strategy: Strategy,
    referee: Referee | None = None,
    error_rate: float = 0.0,
) -> GameRollout:
    """`play` with the least arithmetic: a question or a game leaves the batch as soon as it ends."""
    turns = (len(scenes), strategy.max_questions)
    width = max(len(scene.objects) for scene in referee.scenes) if referee else scenes.object_mask.shape[1]
    needs_belief = bool(strategy.confidence or strategy.num_candidates or models.questioner.reads_belief)
    with frozen_weights():
        match = Match(models, scenes, tracks_belief=needs_belief)
        games = GameRollout(
            scenes=scenes,
            targets=targets,
            questions=targets.new_full((*turns, models.questioner.config.max_question_length), PAD),
            answers=targets.new_full(turns, NO_ANSWER),
            all_answers=targets.new_full((*turns, width), NO_ANSWER),
            beliefs=match.belief[:, None].repeat(1, strategy.max_questions + 1, 1),
            decode=models.processor.decode_questions,
        )
        rows = torch.arange(len(scenes), device=targets.device)
        for turn in range(strategy.max_questions):
            games.questions[rows, turn] = match.ask(strategy)
            if not len(rows := _keep(match, rows, games.questions[rows, turn, 0] != STOP)):
                break
            questions = games.questions[rows, turn]
            if referee is None:
                every = match.oracle_answers(questions)
                answers = every.gather(1, targets[rows, None])[:, 0]
            else:
                replies = referee.reply(rows.tolist(), models.processor.decode_questions(questions))
                said = answer_ids([[answer, *others] for answer, others in replies], 1 + width).to(rows.device)
                answers, every = said[:, 0], said[:, 1:]
            answers = with_errors(answers, error_rate)
            games.answers[rows, turn], games.all_answers[rows, turn] = answers, every
            match.hear(answers)
            games.beliefs[rows, turn + 1 :] = match.belief[:, None]
            if not len(rows := _keep(match, rows, ~strategy.ends(turn + 1, match.belief.amax(-1)))):
                break
        if not needs_belief:  # One pass over whole dialogues has fewer steps with only a few rows left.
            games.beliefs = models.guesser(games.questions, games.answers, **vars(scenes)).beliefs
    return games


def _keep(match: Match, rows: Tensor, going: Tensor) -> Tensor:
    kept = going.nonzero()[:, 0]
    match.keep(kept)
    return rows[kept]
