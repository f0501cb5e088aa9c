"""What the game adds to a writer's proposal."""

from dataclasses import dataclass
from typing import Literal, Self

from askwell.core.records import Turn
from askwell.core.writer import DialogueState, Proposal

QuestionKind = Literal["yes_no", "choice", "open", "point"]
KINDS: tuple[QuestionKind, ...] = ("yes_no", "choice", "open", "point")


@dataclass(frozen=True)
class GameProposal(Proposal):
    """A candidate question of any kind. A plain `Proposal` is a yes/no question.

    Attributes:
        choices: Of a choice: 2 to 4 phrases, each of which completes "is it ...?".
        points_at: Of a pointing question: the index of the object that is shown.
        yes: Of a yes/no question: the probability of a yes about each object, in place of the Oracle's.
    """

    kind: QuestionKind = "yes_no"
    choices: tuple[str, ...] | None = None
    points_at: int | None = None
    yes: tuple[float, ...] | None = None

    @classmethod
    def of(cls, proposal: Proposal) -> Self:
        """Any proposal as one of the game's."""
        return proposal if isinstance(proposal, cls) else cls(proposal.question, proposal.log_prob)


def yes_no_turns(state: DialogueState) -> tuple[Turn, ...]:
    """The turns of a history whose answer is yes, no or n/a."""
    return tuple(turn for turn in state.history if isinstance(turn, Turn))
