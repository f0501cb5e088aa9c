"""Any `Policy` as a writer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log

import torch

from askwell.core.rollout import Policy
from askwell.core.writer import DialogueState, Proposal
from askwell.writers.proposals import yes_no_turns

_LEAST_DRAWS = 8


@dataclass(frozen=True)
class PolicyWriter:
    """Proposes the questions that a policy draws most often. The draws are seeded, so a state has one result."""

    policy: Policy

    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[Proposal]]:
        """At most `count` distinct questions for each state. There are none where most draws end the game.

        If just one is wanted, a policy that can write greedily does.
        """
        if count == 1 and (likeliest := getattr(self.policy, "likeliest", None)):
            games = [replace(state, history=tuple(yes_no_turns(state))) for state in states]
            return [[Proposal(text)] if text else [] for text in likeliest(games)]
        return [self._propose(state, count) for state in states]

    @torch.no_grad()
    def _propose(self, state: DialogueState, count: int) -> list[Proposal]:
        draws = max(count, _LEAST_DRAWS)
        with torch.random.fork_rng():
            torch.manual_seed(len(state.history))
            tokens = self.policy.roll_out([state.scene] * draws, [yes_no_turns(state)] * draws)
        texts = Counter(self.policy.decode(tokens))
        if texts.pop("", 0) > draws / 2:
            return []
        return [Proposal(text, log(times / draws)) for text, times in texts.most_common(count)]
