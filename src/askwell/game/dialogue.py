"""Play whole games in text, between any players, and check what each of them says."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from askwell.core.errors import InputError
from askwell.core.records import ANSWERS, Answer, Scene, Turn
from askwell.data.replies import read_reply
from askwell.game.protocols import Answerer, Asker, Guesser, Histories
from askwell.game.state import Strategy

Reply = tuple[Answer, list[Answer]]
"""The answer about the target, and those about every object."""


@dataclass
class Dialogue:
    """A game's turns, the belief before each and at the end, and each question's answer about every object."""

    turns: list[Turn] = field(default_factory=list)
    beliefs: list[list[float]] = field(default_factory=list)
    all_answers: list[list[Answer]] = field(default_factory=list)


@dataclass(frozen=True)
class Referee:
    """Knows the games' targets, and puts questions to their answerer. Its scenes may be truer than the asker's.

    With `every_object` it asks about the other objects too, which is what tells whether a question was informative.
    """

    answerer: Answerer
    scenes: Sequence[Scene]
    targets: Sequence[int]
    every_object: bool = True

    def reply(self, games: Sequence[int], questions: Sequence[str]) -> list[Reply]:
        """The replies to one question in each of the games at the indices `games`."""
        about = [range(len(self.scenes[game].objects)) if self.every_object else [self.targets[game]] for game in games]
        rows = [(self.scenes[g], q, n) for g, q, objects in zip(games, questions, about, strict=True) for n in objects]
        said = iter(_each(self.answerer, self.answerer.answer(*map(list, zip(*rows, strict=True))), len(rows)))
        pairs = zip(questions, about, strict=True)
        found = [[self._read(reply, question) for reply in islice(said, len(objects))] for question, objects in pairs]
        if not self.every_object:
            return [(answer, []) for (answer,) in found]
        return [(answers[self.targets[game]], answers) for game, answers in zip(games, found, strict=True)]

    def _read(self, reply: object, question: str) -> Answer:
        """An answerer's words are read as a person's are."""
        if not isinstance(reply, str):
            raise InputError(f"{type(self.answerer).__name__}: an answer should be text, not {reply!r}")
        return reply if reply in ANSWERS else read_reply(reply, question).answer


def converse(
    asker: Asker,
    referee: Referee,
    guesser: Guesser | None,
    scenes: Sequence[Scene],
    strategy: Strategy,
    error_rate: float = 0.0,
    rng: random.Random | None = None,
) -> list[Dialogue]:
    """Play one game on each scene, until its asker or `strategy` ends it. Without a guesser no belief is kept."""
    games, rng = [Dialogue() for _ in scenes], rng or random.Random(0)

    def positions(rows: Sequence[int]) -> tuple[list[Scene], Histories]:
        return [scenes[row] for row in rows], [tuple(games[row].turns) for row in rows]

    def unfinished(rows: Sequence[int]) -> list[int]:
        for row, belief in zip(rows, believe(guesser, *positions(rows)), strict=True) if guesser else ():
            games[row].beliefs.append(belief)
        return [r for r in rows if not strategy.ends(len(games[r].turns), max(games[r].beliefs[-1]) if guesser else 0)]

    going = unfinished(range(len(games)))
    while going:
        questions = _each(asker, asker.ask(*positions(going)), len(going))
        if wrong := [question for question in questions if not isinstance(question, str | None)]:
            raise InputError(f"{type(asker).__name__}: a question should be text or None, not {wrong[0]!r}")
        if not (asked := {row: question for row, question in zip(going, questions, strict=True) if question}):
            break
        for row, (answer, every) in zip(asked, referee.reply(list(asked), list(asked.values())), strict=True):
            games[row].turns.append(Turn(asked[row], mistake(answer, error_rate, rng)))
            games[row].all_answers.append(every)
        going = unfinished(list(asked))
    return games


def believe(guesser: Guesser, scenes: Sequence[Scene], histories: Histories) -> list[list[float]]:
    """The guesser's beliefs, each scaled to sum to 1."""
    beliefs = [list(map(float, row)) for row in _each(guesser, guesser.believe(scenes, histories), len(scenes))]
    for scene, belief in zip(scenes, beliefs, strict=True):
        if len(belief) != len(scene.objects) or min(belief) < 0 or not 0 < sum(belief) < math.inf:
            raise InputError(
                f"{type(guesser).__name__}: a belief should be {len(scene.objects)} probabilities, not {belief[:9]}"
            )
    totals = (1 if math.isclose(total, 1) else total for total in map(sum, beliefs))  # Rounding must not end a game.
    return [[chance / total for chance in belief] for belief, total in zip(beliefs, totals, strict=True)]


def mistake(answer: Answer, rate: float, rng: random.Random) -> Answer:
    """Swap "yes" and "no" with probability `rate`."""
    if answer == "n/a" or not rate or rng.random() >= rate:
        return answer
    return "no" if answer == "yes" else "yes"


def _each(player: object, results: Any, count: int) -> list[Any]:
    if isinstance(results, str) or not hasattr(results, "__len__") or len(results) != count:
        raise InputError(f"{type(player).__name__} should return a list of {count}, one for each scene it is given")
    return list(results)
