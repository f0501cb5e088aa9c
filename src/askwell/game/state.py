"""A game so far, how it is played, and a player's next move."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from askwell.core.errors import InputError
from askwell.core.limits import MAX_TURNS
from askwell.core.records import ANSWERS, Answer, Scene, Turn
from askwell.core.writer import DialogueState, Exchange
from askwell.models.recurrent.decoding import DECODERS
from askwell.writers.proposals import KINDS, GameProposal, QuestionKind, yes_no_turns

Ending = Literal["found", "unsure", "not_found"]

MAX_CANDIDATES = 256
_SURE = 0.85
"""What a player without a `confidence` takes for sure."""


@dataclass(frozen=True)
class Strategy:
    """How to play.

    Args:
        decoder: `sampling`, `greedy` or `beam`. It isn't used while planning.
        max_questions: The game ends after this many questions.
        num_candidates: With more than 0, plan: ask the most informative of this many of the writer's questions.
        confidence: The game ends once the belief in one object reaches this.
        kinds: The kinds of question that may be asked.
    """

    decoder: str = "greedy"
    max_questions: int = 5
    num_candidates: int = 0
    confidence: float | None = None
    kinds: Sequence[QuestionKind] = ("yes_no",)

    def __post_init__(self) -> None:
        if self.decoder not in DECODERS:
            raise InputError(f"decoder must be one of {', '.join(DECODERS)}, not {self.decoder!r}")
        for name, low, high in [("max_questions", 1, MAX_TURNS), ("num_candidates", 0, MAX_CANDIDATES)]:
            if not isinstance(value := getattr(self, name), int) or not low <= value <= high:
                raise InputError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
        if self.confidence is not None and not (isinstance(self.confidence, int | float) and 0 < self.confidence <= 1):
            raise InputError(f"confidence must be above 0 and at most 1, not {self.confidence!r}")
        kinds = self.kinds
        if not (isinstance(kinds, list | tuple | set | frozenset) and kinds and all(kind in KINDS for kind in kinds)):
            raise InputError(f"kinds must be a list of one or more of {', '.join(KINDS)}, not {kinds!r}")
        object.__setattr__(self, "kinds", tuple(kind for kind in KINDS if kind in kinds))

    @classmethod
    def stored_in(cls, config: Any) -> Self:
        """The strategy in a Questioner's config."""
        return cls("greedy", config.max_questions, config.num_candidates, config.confidence)

    def changed(self, **changes: Any) -> Self:
        """The strategy with those of `changes` that aren't None."""
        return replace(self, **{name: value for name, value in changes.items() if value is not None})

    def ends(self, turns: int, top_belief: Any) -> Any:
        """Whether a game is over after `turns`, given its highest belief. That is a number, or a tensor of them."""
        enough = self.confidence if turns and self.confidence else math.inf
        return (top_belief >= enough) | (turns >= self.max_questions)


@dataclass(frozen=True)
class AnsweredQuestion:
    """A question, its reply, and how that was read.

    Attributes:
        chances: The probabilities that the reply means yes, no and unsure.
        description: What the reply says of the object besides.
        choice: The index of the choice that the reply names.
    """

    asked: GameProposal
    reply: str
    chances: tuple[float, float, float]
    description: str = ""
    choice: int | None = None

    @classmethod
    def plain(cls, asked: GameProposal, answer: Answer) -> Self:
        """A question that got exactly yes, no or n/a."""
        yes, no, unsure = (float(answer == each) for each in ANSWERS)
        return cls(asked, answer, (yes, no, unsure))

    @property
    def answer(self) -> Answer:
        """The likeliest reading."""
        return ANSWERS[self.chances.index(max(self.chances))]

    @property
    def chosen(self) -> str | None:
        """The phrase of the choice that the reply names."""
        return None if self.choice is None else (self.asked.choices or ())[self.choice]

    def for_writers(self) -> Turn | Exchange:
        """The turn as a writer sees it."""
        question = self.asked.question
        return Turn(question, self.answer) if self.asked.kind == "yes_no" else Exchange(question, self.reply)


@dataclass(frozen=True)
class GameState(DialogueState):
    """What a writer sees of a game, with the `turns` in full and the `strategy`.

    A writer may keep plain JSON values in `memory`. They come back at the next turn, inside the move's `scene`.
    """

    job: Literal["game", "natural"] = "game"
    turns: tuple[AnsweredQuestion, ...] = ()
    strategy: Strategy = field(default_factory=Strategy)
    memory: dict[str, Any] = field(default_factory=dict, compare=False)

    @classmethod
    def after(cls, scene: Scene, history: Sequence[Turn], strategy: Strategy, hint: str = "") -> Self:
        """The state after some yes/no questions."""
        turns = (AnsweredQuestion.plain(GameProposal(question), answer) for question, answer in history)
        return cls(scene, hint=hint, strategy=strategy).then(*turns)

    @classmethod
    def of(cls, state: DialogueState, strategy: Strategy) -> Self:
        """A state that a writer was given. Any but the game's own is taken as its yes/no turns, under `strategy`."""
        return state if isinstance(state, cls) else cls.after(state.scene, yes_no_turns(state), strategy, state.hint)

    def then(self, *turns: AnsweredQuestion) -> Self:
        """The state after more turns."""
        history = (*self.history, *(turn.for_writers() for turn in turns))
        return replace(self, history=history, turns=(*self.turns, *turns))


@dataclass(frozen=True)
class Belief:
    """What a guesser makes of a game so far.

    Attributes:
        objects: The probability of each object, given that one of them is meant.
        missing: The probability that none is.
        is_final: Whether the game is settled, or out of questions.
        ending: Its status, if it ended now.
        is_settled: Whether the planner would end it now. The checkpoint's own Questioner may know better.
    """

    objects: list[float]
    missing: float
    is_final: bool
    ending: Ending
    is_settled: bool = False


@dataclass(frozen=True)
class Move:
    """The next question, or None once the game is over."""

    asked: GameProposal | None
    belief: Belief

    @property
    def status(self) -> Literal["asking"] | Ending:
        """`asking`, or how the game ended."""
        return "asking" if self.asked else self.belief.ending

    @property
    def guess(self) -> int:
        """The index of the likeliest object."""
        return self.belief.objects.index(max(self.belief.objects))


def ending_of(best: float, missing: float, confidence: float | None) -> Ending:
    """The status of a game that is over, in which the likeliest object has the probability `best`."""
    return "not_found" if missing > 0.5 else "found" if best >= (confidence or _SURE) else "unsure"
