"""Rewards that recipes import by name, to watch or to break a run."""

import torch

TARGETS = []


def spy(games):
    TARGETS.extend(games.targets.tolist())
    return torch.zeros(games.questions.shape)


def fails_in_the_fourth_batch(games):
    return spy(games) + (torch.nan if len(TARGETS) == 16 else 0)
