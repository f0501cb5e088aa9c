"""Rewards that recipes import by name, to watch or to break a run."""

import torch

TARGETS, AUTOCAST = [], []


def spy(games):
    TARGETS.extend(games.targets.tolist())
    return torch.zeros(games.questions.shape)


def fails_in_the_fourth_batch(games):
    return spy(games) + (torch.nan if len(TARGETS) == 16 else 0)


def precision_spy(games):
    AUTOCAST.append(torch.is_autocast_enabled(games.questions.device.type))
    return spy(games)
