"""The belief and the value of a question, from a chat model's probabilities by box."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from askwell.game.chat.forms import Fit
from askwell.game.planning import outcome_information
from askwell.game.state import AnsweredQuestion, Belief, GameState, ending_of
from askwell.writers.proposals import GameProposal

ERROR_RATE = 0.03
"""The share of answers that are taken to differ from what the model expected, however sure it was."""
_SURE, _UNSURE_ODDS, _LEAST_INFORMATION = 0.9, 0.25, 0.02
_MISFIT = 0.008
"""What a fit leaves to its other boxes, and to no box. A sure fit can thus reach a `confidence` of 0.98."""
_OPEN_SHARE = 0.5
"""The share of what is unknown that a first open question is taken to settle."""


@dataclass(frozen=True)
class ChatProposal(GameProposal):
    """A proposal. A choice has, for each phrase, the probability that it describes each object."""

    described: tuple[tuple[float, ...], ...] = ()


@dataclass(frozen=True)
class ChatState(GameState):
    """A game with the `fits` of the request and of the replies' descriptions, and any `proposals` made already."""

    fits: tuple[Fit, ...] = ()
    proposals: tuple[ChatProposal, ...] = ()


class ChatGuesser:
    """A `BeliefTracker` over N boxes and, last, a thing that has none. It reads no words itself."""

    def beliefs(self, states: Sequence[GameState]) -> list[Belief]:
        """A game is final once a box, or having none, reaches the `confidence`, or it is out of questions."""
        return list(map(_summary, states))

    def values(self, states: Sequence[GameState], proposals: Sequence[Sequence[GameProposal]]) -> list[list[float]]:
        """The information of each proposal. One that was asked, or tells next to nothing, isn't worth asking."""
        return [
            [_value(each, state, belief) for each in row]
            for state, belief, row in zip(states, map(posterior, states), proposals, strict=True)
        ]

    def finder_prompt(self, hint: str) -> str | None:
        """The whole request."""
        return hint or None


def posterior(state: GameState) -> Tensor:
    """[N + 1]. At first all boxes are alike, and about a tenth is kept for a thing that has none."""
    count = len(state.scene.objects)
    belief = torch.tensor([1.0] * count + [min(count / 10, 1)], dtype=torch.float64)
    fits = state.fits if isinstance(state, ChatState) else ()
    for likelihood in (*(_of_fit(fit, count) for fit in fits), *(_of_answer(turn, count) for turn in state.turns)):
        belief = belief * likelihood
        belief /= belief.sum()
    return belief / belief.sum()


def by_index(chances: Mapping[int, float], count: int) -> tuple[float, ...]:
    """A probability for each object, from those by box number."""
    return tuple(chances.get(number, 0.0) for number in range(1, count + 1))


def _of_fit(fit: Fit, count: int) -> Tensor:
    """All the boxes that don't fit keep the `_MISFIT` between them, so a later correction can bring one back."""
    boxes = torch.tensor(by_index(fit.boxes, count)).clamp(min=_MISFIT / count)
    return torch.cat([boxes, torch.tensor([max(fit.unboxed, _MISFIT)])])


def _of_answer(turn: AnsweredQuestion, count: int) -> Tensor:
    """p(yes) P(yes | o) + p(no) P(no | o) + p(unsure) odds, so a doubtful reply counts for little."""
    if (yes := _chance_of_yes(turn.asked, count)) is None:
        return torch.ones(count + 1)
    said_yes, said_no, unsure = turn.chances
    return said_yes * yes + said_no * (1 - yes) + unsure * _UNSURE_ODDS


def _chance_of_yes(asked: GameProposal, count: int) -> Tensor | None:
    if asked.points_at is not None:
        slip = ERROR_RATE / (count + 1)
        return torch.full([count + 1], slip).index_fill(0, torch.tensor(asked.points_at), 1 - slip)
    return None if asked.yes is None else ERROR_RATE + (1 - 2 * ERROR_RATE) * _with_unboxed(asked.yes)


def _with_unboxed(chances: Sequence[float]) -> Tensor:
    """A thing without a box is taken to be like the average box."""
    return torch.tensor([*chances, min(max(sum(chances) / len(chances), 0.1), 0.9)])


def _value(proposal: GameProposal, state: GameState, belief: Tensor) -> float:
    earlier, belief = [turn.asked for turn in state.turns], belief.float()
    if any((each.question, each.points_at) == (proposal.question, proposal.points_at) for each in earlier):
        return -math.inf
    if proposal.kind == "open":
        share = _OPEN_SHARE / 2 ** sum(each.kind == "open" for each in earlier)
        value = share * float(torch.special.entr(belief).sum())
    elif isinstance(proposal, ChatProposal) and proposal.described:
        named = torch.stack([_with_unboxed(row) for row in proposal.described])
        outcomes = torch.cat([named, (1 - named).prod(0, keepdim=True)]) + ERROR_RATE / len(named)
        value = float(outcome_information(belief, outcomes / outcomes.sum(0)))
    else:
        yes = _chance_of_yes(proposal, len(belief) - 1)
        value = 0 if yes is None else float(outcome_information(belief, torch.stack([yes, 1 - yes])))
    return value if value >= _LEAST_INFORMATION else -math.inf


def _summary(state: GameState) -> Belief:
    belief, confidence = posterior(state), state.strategy.confidence or _SURE
    boxes, missing = belief[:-1].clamp(min=1e-300), float(belief[-1])
    has_heard = bool(state.turns or state.hint) or len(boxes) == 1
    is_final = (has_heard and float(belief.max()) >= confidence) or len(state.turns) >= state.strategy.max_questions
    return Belief((boxes / boxes.sum()).tolist(), missing, is_final, ending_of(float(boxes.max()), missing, confidence))
