import math

import torch

from askwell.core.tokens import QUESTION_MARK as MARK
from askwell.core.tokens import STOP
from askwell.game.planning import best_candidate, information_gain


def entropy(p):
    return -p * math.log(p) - (1 - p) * math.log(1 - p)


def test_information_gain_by_hand():
    belief = torch.tensor([[0.5, 0.25, 0.25]])
    halves, quarter, same, noisy, boundary = [1, 0, 0], [0, 1, 0], [1, 1, 1], [0.9, 0.1, 0.1], [1, 0.5, 0]
    expected = [math.log(2), entropy(0.25), 0, math.log(2) - entropy(0.1), entropy(0.625) - math.log(2) / 4]
    gains = information_gain(belief, torch.tensor([[halves, quarter, same, noisy, boundary]]))
    torch.testing.assert_close(gains, torch.tensor([expected]))


def test_the_best_new_candidate_is_asked_and_none_left_means_stop():
    candidates = torch.tensor([[8, MARK], [9, MARK], [10, MARK]]).expand(3, 3, 2)
    log_probs = torch.tensor([[-1.0, -2, -3], [-1, -2, -3], [-1, -2, -torch.inf]])
    history = torch.tensor([[[0, 0, 0], [0, 0, 0]], [[9, MARK, 0], [8, 8, MARK]], [[8, MARK, 0], [9, MARK, 0]]])
    chosen = best_candidate(candidates, log_probs, torch.tensor([[0.1, 0.6, 0.3]]).expand(3, 3), history)
    assert chosen.tolist() == [[9, MARK], [10, MARK], [STOP, 0]]
