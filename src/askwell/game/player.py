"""The game's one player: a writer proposes questions, a guesser keeps the belief, and the planner chooses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

from askwell.core.errors import InputError
from askwell.core.records import Answer, Scene
from askwell.core.writer import Proposal, Writer
from askwell.game.chat.writer import ChatWriter
from askwell.game.planning import FLUENCY
from askwell.game.protocols import Histories
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.state import Belief, GameState, Move, Strategy
from askwell.game.visual.grounder import TextGrounder
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.vision.focus import Prompt
from askwell.writers.forms import FormWriter
from askwell.writers.proposals import GameProposal


class Oracle(Protocol):
    """A checkpoint's own answerer."""

    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        """The answer to each question about the object of its scene at the index `target`."""


class BeliefTracker(Protocol):
    """A checkpoint's own guesser, which also knows what an answer would tell it."""

    def beliefs(self, states: Sequence[GameState]) -> list[Belief]:
        """The belief in each game."""

    def values(self, states: Sequence[GameState], proposals: Sequence[Sequence[GameProposal]]) -> list[list[float]]:
        """The nats of information that each proposal is expected to bring; -inf for one that mustn't be asked."""

    def finder_prompt(self, hint: str) -> str | Prompt | None:
        """What the finder should look for, given a person's request."""


@dataclass(frozen=True)
class Player:
    """It is an `Asker`, an `Answerer` and a `Guesser` too. `game/loading.py` builds one from a checkpoint.

    Attributes:
        recurrent: Where all three roles are the recurrent models, these, which play the same games faster in token ids.
        forms: The checkpoint's own writer, where that ranks the question forms.
        grounder: What its Oracle and Guesser read any text through, where they do.
        chat: Where a chat model is the writer, that writer, which also reads the request and the replies.
        wants_pixels: Whether its writer may look at `scene.image`.
    """

    writer: Writer
    oracle: Oracle
    guesser: BeliefTracker
    strategy: Strategy
    recurrent: RecurrentModels | None = None
    forms: FormWriter | None = None
    grounder: TextGrounder | None = None
    chat: ChatWriter | None = None
    wants_pixels: bool = False

    @property
    def sees_appearance(self) -> bool:
        """Whether it judges what objects look like, and reads any description."""
        return self.grounder is not None

    def with_strategy(self, **changes: Any) -> Self:
        """The same player, with those of `changes` to its strategy that aren't None."""
        return replace(self, strategy=self.strategy.changed(**changes))

    @frozen_weights()
    def moves(self, states: Sequence[GameState]) -> list[Move]:
        """The next move of each game."""
        states = [replace(state, strategy=self.strategy) for state in states]
        beliefs = self.guesser.beliefs(states)
        is_over = [each.is_final or (each.is_settled and self.writer is not self.forms) for each in beliefs]
        chosen = iter(self._plan([state for state, over in zip(states, is_over, strict=True) if not over]))
        return [Move(None if over else next(chosen), belief) for belief, over in zip(beliefs, is_over, strict=True)]

    @frozen_weights()
    def ask(self, scenes: Sequence[Scene], histories: Histories) -> list[str | None]:
        """The next yes/no question of each game, or None. Whoever runs the games applies the strategy's limits."""
        return [chosen.question if chosen else None for chosen in self._plan(self._states(scenes, histories))]

    @frozen_weights()
    def believe(self, scenes: Sequence[Scene], histories: Histories) -> list[list[float]]:
        """For each game, the probability of each object, given that one of them is meant."""
        return [belief.objects for belief in self.guesser.beliefs(self._states(scenes, histories))]

    @frozen_weights()
    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        """The Oracle's answer to each question about its target."""
        return self.oracle.answer(scenes, questions, targets)

    def _states(self, scenes: Sequence[Scene], histories: Histories) -> list[GameState]:
        strategy = self.strategy.changed(kinds=["yes_no"])
        return [GameState.after(scene, turns, strategy) for scene, turns in zip(scenes, histories, strict=True)]

    def _plan(self, states: Sequence[GameState]) -> list[GameProposal | None]:
        """Each game's proposal with the highest value + FLUENCY * log p; or without planning, the first."""
        if not states:
            return []
        count = self.strategy.num_candidates
        written = self.writer.propose(states, max(count, 1))
        if not isinstance(written, Sequence) or len(written) != len(states):
            raise InputError(f"{type(self.writer).__name__} should return one list of proposals for each state")
        proposals = [_usable(row, state) for row, state in zip(written, states, strict=True)]
        if not count:
            return [row[0] if row else None for row in proposals]
        return list(map(_best, proposals, self.guesser.values(states, proposals)))


def _usable(written: Sequence[Proposal], state: GameState) -> list[GameProposal]:
    """The proposals of the kinds that the caller can show."""
    count, kinds = len(state.scene.objects), state.strategy.kinds
    if wrong := [each for each in written if not (isinstance(each, Proposal) and isinstance(each.question, str))]:
        raise InputError(f"a writer should give `Proposal`s with a text each, not {wrong[0]!r}")
    proposals = [GameProposal.of(each) for each in written if each.question.strip()]
    for each in proposals:
        if each.yes is not None and not (len(each.yes) == count and all(0 <= chance <= 1 for chance in each.yes)):
            raise InputError(f"{each.question!r}: `yes` should be {count} probabilities, one for each object")
    if proposals and not any(each.kind in kinds for each in proposals):
        raise InputError(f"kinds: this writer asks {proposals[0].kind} questions, so that kind must be among them")
    return [each for each in proposals if each.kind in kinds]


def _best(proposals: Sequence[GameProposal], values: Sequence[float]) -> GameProposal | None:
    scores = [value + FLUENCY * proposal.log_prob for proposal, value in zip(proposals, values, strict=True)]
    return proposals[scores.index(best)] if (best := max(scores, default=-math.inf)) > -math.inf else None
