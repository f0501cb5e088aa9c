"""A user's rewards, written against the members of a rollout that the first release documented."""

import os

CALLS = []


def brevity(games, cost: float = 0.01):
    """With STOP_AFTER in the environment, it interrupts the run as Ctrl-C would."""
    CALLS.append(None)
    if len(CALLS) > int(os.environ.get("STOP_AFTER", len(CALLS))):
        raise KeyboardInterrupt
    assert games.questions.shape == games.token_mask.shape == games.log_probs.shape
    return -cost * games.token_mask + games.at_question_ends(0.01 * (games.asked & (games.answers == 0)))


def decisive(games):
    assert games.beliefs.shape[:2] == games.target_beliefs.shape and games.targets.shape == games.won.shape
    disputed = (games.all_answers == 1).any(-1).sum(1)
    return games.at_last_token(games.won * games.target_beliefs[:, -1] + 0.01 * disputed)
