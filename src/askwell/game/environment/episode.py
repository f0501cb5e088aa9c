"""One game, move by move, with its chat messages and its rewards."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import torch
from PIL.Image import Image

from askwell.core.errors import InputError
from askwell.core.limits import MAX_QUESTION_CHARACTERS
from askwell.core.records import Answer, Scene, Turn
from askwell.game import rewards
from askwell.game.dialogue import Referee, believe
from askwell.game.environment import prompts
from askwell.game.environment.actions import Guess, Question, read_action
from askwell.game.free_text.answerer import FreeTextAnswerer
from askwell.game.protocols import Answerer, Guesser
from askwell.game.rollout import GameRollout, answer_ids
from askwell.game.state import Strategy
from askwell.vision.marks import with_numbered_boxes
from askwell.writers.chat.endpoint import Message
from askwell.writers.chat.prompting import jpeg_base64, user_message

PAPER_REWARDS = ("goal", "progressive", "informativeness")
MAX_ACTION_CHARACTERS = 20_000
_Reward = Callable[[GameRollout], torch.Tensor]
_OF_A_GUESS: dict[str, _Reward] = {"goal": rewards.goal, "success": rewards.success}
_OF_A_QUESTION: dict[str, _Reward] = {"progressive": rewards.progressive, "informativeness": rewards.informativeness}


def reward_weights(given: Iterable[str] | Mapping[str, float]) -> dict[str, float]:
    """Rewards' names, alone or with their weights, as weights."""
    known = [*_OF_A_GUESS, *_OF_A_QUESTION]
    names = [given] if isinstance(given, str) else list(given) if isinstance(given, Iterable) else []
    if not names or not all(name in known for name in names):
        raise InputError(f"rewards: should be one or more of {', '.join(known)}, not {given!r}")
    weights = {name: given[name] if isinstance(given, Mapping) else 1.0 for name in names}
    if not all(isinstance(weight, Real) and math.isfinite(weight) for weight in weights.values()):
        raise InputError(f"rewards: each weight should be a number, unlike those of {given!r}")
    return weights


@dataclass(frozen=True)
class Rules:
    """How games are played; `Environment` describes the fields. `notes` are sentences for the opening message."""

    answerer: Answerer
    guesser: Guesser | None = None
    rewards: Mapping[str, float] = field(default_factory=lambda: reward_weights(PAPER_REWARDS))
    max_questions: int = 5
    hide_boxes: bool = False
    send_image: bool = True
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        Strategy(max_questions=self.max_questions)
        if not isinstance(self.answerer, Answerer):
            raise InputError("answerer: should have a method answer(scenes, questions, targets)")
        if not isinstance(self.guesser, Guesser | None):
            raise InputError("guesser: should have a method believe(scenes, histories)")


class Step(NamedTuple):
    """What a move came to. `rewards` are weighted."""

    rewards: dict[str, float]
    question: str | None = None
    answer: Answer | None = None
    invalid: bool = False


class Episode:
    """A game about `scene.objects[target]`. An invalid move takes a turn, as a question that gets n/a does.

    Attributes:
        chat: Each message's role, its text, and whether the picture that goes with it has boxes, if one does.
        candidates: The indices of the objects that fit every answer so far.
        guessed: The number of the object that was guessed, from 1.
    """

    def __init__(self, scene: Scene, target: int, rules: Rules) -> None:
        self.scene, self.target, self.rules = scene, target, rules
        self.turns: list[Turn] = []
        self.candidates = list(range(len(scene.objects)))
        self.guessed: int | None = None
        self.invalid_turns, self.is_over, self.shows_boxes = 0, False, not rules.hide_boxes
        opening = prompts.opening(scene, rules.max_questions, rules.hide_boxes, list(rules.notes))
        self.chat: list[tuple[str, str, bool | None]] = [("user", opening, self.shows_boxes)]
        self._all_answers: list[list[Answer]] = []
        self._beliefs = [self._belief()]
        self._jpegs: dict[bool, str] = {}

    @property
    def won(self) -> bool:
        """Whether the target was guessed."""
        return self.guessed == self.target + 1

    @property
    def questions_left(self) -> int:
        """None are, once hidden boxes have been shown."""
        is_closed = self.is_over or (self.rules.hide_boxes and self.shows_boxes)
        return 0 if is_closed else self.rules.max_questions - len(self.turns)

    @property
    def information(self) -> float:
        """The bits that the answers have given: log2(objects / objects that fit them)."""
        return math.log2(len(self.scene.objects) / len(self.candidates))

    def image(self, boxes: bool | None = None) -> Image:
        """The picture, by default as the player may see it now."""
        return (self._marked if (self.shows_boxes if boxes is None else boxes) else self._unmarked).copy()

    def messages(self) -> list[Message]:
        """The game so far, in OpenAI's form."""
        return [user_message(text, self._jpeg(boxes)) | {"role": role} for role, text, boxes in self.chat]

    def step(self, reply: Any) -> Step:
        """Make the move that a model's `reply` holds."""
        if self.is_over:
            raise InputError("The game is over; call reset() to start another.")
        if not isinstance(reply, str):
            raise InputError(f'An action should be text, such as "is it a dog?" or "guess 3", not {reply!r:.80}')
        reply = reply[-MAX_ACTION_CHARACTERS:]
        action = read_action(reply)
        if isinstance(action, Question) and self.questions_left:
            return self.ask(action.text, reply)
        if isinstance(action, Guess) and not self.shows_boxes:
            self._say(reply, "")
            return Step(self._rewards({}))
        if isinstance(action, Guess) and (number := self._number_of(action)):
            return self.guess(number, reply)
        count = len(self.scene.objects)
        return self._invalid(reply, prompts.NO_OBJECT.format(count=count) if action else prompts.NO_MOVE)

    def ask(self, question: str, reply: str | None = None) -> Step:
        """Put a question to the answerer. `reply` is all that the model wrote."""
        if len(question) > MAX_QUESTION_CHARACTERS:
            return self._invalid(reply or question, prompts.NO_MOVE)
        ((answer, every),) = Referee(self.rules.answerer, [self.scene], [self.target]).reply([0], [question])
        self._take_turn(question, every)
        self._say(reply or question, answer)
        return Step(self._rewards(_OF_A_QUESTION), question, answer)

    def guess(self, number: int, reply: str | None = None) -> Step:
        """End the game with a guess. Objects count from 1."""
        self.guessed, self.is_over = number, True
        self._say(reply or f"guess {number}", "Right." if self.won else "Wrong.")
        return Step(self._rewards(_OF_A_GUESS))

    def _invalid(self, reply: str, fault: str) -> Step:
        self.invalid_turns += 1
        if self.questions_left:
            self._take_turn("", ["n/a"] * len(self.scene.objects))
        else:
            self.is_over, fault = True, "That was no guess, so the game is lost."
        self._say(reply, fault)
        return Step(self._rewards({}), answer="n/a", invalid=True)

    def _take_turn(self, question: str, every: list[Answer]) -> None:
        self.turns.append(Turn(question, every[self.target]))
        self._all_answers.append(every)
        self.candidates = [index for index in self.candidates if every[index] == every[self.target]]
        self._beliefs.append(self._belief())

    def _say(self, reply: str, response: str) -> None:
        """Note a move and its response. An empty response, like the last answer, calls for the guess."""
        self.chat.append(("assistant", reply.strip() or "...", None))
        parts, boxes = [response], None
        if not self.is_over and not (response and self.questions_left):
            if not self.shows_boxes:
                parts, boxes = [response, prompts.listing(self.scene)], True
            parts.append(prompts.GUESS_NOW)
            self.shows_boxes = True
        self.chat.append(("user", "\n\n".join(filter(None, parts)), boxes))

    def _number_of(self, guess: Guess) -> int | None:
        if guess.number is not None:
            return guess.number if 1 <= guess.number <= len(self.scene.objects) else None
        fits = FreeTextAnswerer().answer_all(self.scene, f"is it {guess.words}?")
        return fits.index("yes") + 1 if fits.count("yes") == 1 else None

    def _belief(self) -> list[float]:
        if self.rules.guesser:
            return believe(self.rules.guesser, [self.scene], [tuple(turn for turn in self.turns if turn.question)])[0]
        fitting = set(self.candidates)
        return [(index in fitting) / len(fitting) for index in range(len(self.scene.objects))]

    def _rewards(self, earned: Mapping[str, _Reward]) -> dict[str, float]:
        """The chosen rewards of the last move. Those that it can't have `earned` are 0."""
        games, place = self._rollout(), max(len(self.turns) - 1, 0)
        return {
            name: weight * round(float(earned[name](games)[0, place]), 6) if name in earned else 0.0
            for name, weight in self.rules.rewards.items()
        }

    def _rollout(self) -> GameRollout:
        """The game as `rewards.py` reads it. Each turn is one token, and a guess is a last belief that is certain."""
        most, count, taken = self.rules.max_questions, len(self.scene.objects), len(self.turns)
        beliefs = torch.tensor(self._beliefs + self._beliefs[-1:] * (most - taken))
        if self.guessed:
            beliefs[-1] = torch.arange(count) == self.guessed - 1
        return GameRollout(
            scenes=[self.scene],
            questions=(torch.arange(most) < max(taken, 1)).long().view(1, most, 1),
            answers=answer_ids([[turn.answer for turn in self.turns]], most),
            all_answers=answer_ids(self._all_answers + [[]] * (most - taken), count)[None],
            beliefs=beliefs[None],
            targets=torch.tensor([self.target]),
        )

    def _jpeg(self, boxes: bool | None) -> str | None:
        if boxes is None or not self.rules.send_image:
            return None
        if boxes not in self._jpegs:
            self._jpegs[boxes] = jpeg_base64(self.image(boxes))
        return self._jpegs[boxes]

    @cached_property
    def _marked(self) -> Image:
        return with_numbered_boxes(self.scene)

    @cached_property
    def _unmarked(self) -> Image:
        return with_numbered_boxes(replace(self.scene, objects=()))
