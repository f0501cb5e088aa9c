"""Two games, worked out on paper. The first is won in two questions and stops; the second is lost in three."""

import pytest
import torch

from askwell.core.rollout import returns_of
from askwell.core.tokens import QUESTION_MARK as MARK
from askwell.core.tokens import STOP
from askwell.game import rewards
from askwell.game.rollout import GameRollout


@pytest.fixture
def games():
    return GameRollout(
        scenes=None,
        targets=torch.tensor([0, 1]),
        questions=torch.tensor(
            [[[9, MARK, 0], [9, 8, MARK], [STOP, 0, 0]], [[8, MARK, 0], [9, MARK, 0], [8, 8, MARK]]]
        ),
        answers=torch.tensor([[0, 1, -1], [1, 1, 2]]),
        all_answers=torch.tensor([[[0, 1, 0], [1, 1, 1], [-1, -1, -1]], [[1, 1, -1], [0, 1, -1], [1, 2, -1]]]),
        beliefs=torch.tensor(
            [
                [[1 / 3, 1 / 3, 1 / 3], [0.5, 0.1, 0.4], [0.8, 0.1, 0.1], [0.8, 0.1, 0.1]],
                [[0.5, 0.5, 0], [0.4, 0.6, 0], [0.3, 0.7, 0], [0.8, 0.2, 0]],
            ]
        ),
    )


def check(values, expected):
    torch.testing.assert_close(values, torch.tensor(expected, dtype=torch.float32))


NOTHING = [[0, 0, 0]] * 3


def test_success_lies_on_the_stop_token(games):
    check(rewards.success(games), [[[0, 0, 0], [0, 0, 0], [1, 0, 0]], NOTHING])


def test_goal_adds_a_bonus_for_few_questions(games):
    check(rewards.goal(games), [[[0, 0, 0], [0, 0, 0], [1 + 0.1 * 3 / 2, 0, 0]], NOTHING])


def test_goal_lies_on_the_last_question_mark_when_the_questions_run_out(games):
    games.targets = torch.tensor([1, 0])
    check(rewards.goal(games, round_weight=0.5), [NOTHING, [[0, 0, 0], [0, 0, 0], [0, 0, 1.5]]])


def test_a_right_guess_without_a_question_earns_nothing(games):
    games.questions[0], games.answers[0] = torch.tensor([[STOP, 0, 0], [0, 0, 0], [0, 0, 0]]), -1
    check(rewards.goal(games), [NOTHING, NOTHING])


def test_progressive_begins_in_round_two_and_can_be_negative(games):
    check(rewards.progressive(games), [[[0, 0, 0], [0, 0, 0.3], [0, 0, 0]], [[0, 0, 0], [0, 0.1, 0], [0, 0, -0.5]]])


def test_informativeness_ignores_padded_objects(games):
    check(rewards.informativeness(games), [[[0, 0.1, 0], [0, 0, 0], [0, 0, 0]], [[0, 0, 0], [0, 0.1, 0], [0, 0, 0.1]]])


def test_returns_are_undiscounted_sums_to_the_end(games):
    total = rewards.goal(games) + rewards.progressive(games) + rewards.informativeness(games)
    check(
        returns_of(total) * games.token_mask,
        [[[1.55, 1.55, 0], [1.45, 1.45, 1.45], [1.15, 0, 0]], [[-0.2, -0.2, 0], [-0.2, -0.2, 0], [-0.4, -0.4, -0.4]]],
    )
