"""Finished games as tensors, which rewards read, and how any policy's games become them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from askwell.core.records import ANSWERS, Answer, Scene, Turn
from askwell.core.rollout import Policy, Rollout
from askwell.core.tokens import NO, NO_ANSWER, NOT_APPLICABLE, YES
from askwell.game.dialogue import Referee, believe, converse
from askwell.game.protocols import Guesser, Histories
from askwell.game.state import Strategy


@dataclass(kw_only=True)
class GameRollout(Rollout):
    """Finished games. J is the most questions allowed, and a game's last belief repeats to the end."""

    beliefs: Tensor  # [B, J + 1, N]
    targets: Tensor  # [B]
    all_answers: Tensor  # [B, J, N]: the answerer's about every object; -1 for padding

    @property
    def asked(self) -> Tensor:
        """[B, J]: the turns that hold a question."""
        return self.answers != NO_ANSWER

    @property
    def rounds(self) -> Tensor:
        """[B]: how many questions each game took."""
        return self.asked.sum(1)

    @property
    def histories(self) -> list[tuple[Turn, ...]]:
        """Each game's turns as text."""
        games = zip(self.texts, self.answers.tolist(), strict=True)
        return [tuple(Turn(q, ANSWERS[a]) for q, a in zip(*game, strict=True) if a != NO_ANSWER) for game in games]

    @property
    def guesses(self) -> Tensor:
        """[B]: the likeliest object at the end."""
        return self.beliefs[:, -1].argmax(-1)

    @property
    def won(self) -> Tensor:
        """[B]: whether the guess is the target."""
        return self.guesses == self.targets

    @property
    def target_beliefs(self) -> Tensor:
        """[B, J + 1]: the belief in the target before each turn, and at the end."""
        return self.beliefs.take_along_dim(self.targets[:, None, None], dim=2)[..., 0]

    @property
    def informative(self) -> Tensor:
        """[B, J]: whether the answer differs between two real objects."""
        given = [(self.all_answers == answer).any(-1) for answer in (YES, NO, NOT_APPLICABLE)]
        return torch.stack(given).sum(0) > 1


def roll_out(policy: Policy, referee: Referee, guesser: Guesser, strategy: Strategy, error_rate: float) -> GameRollout:
    """Play the referee's games in text, and keep the tokens that `policy` drew. All chance comes from torch."""
    asker, scenes, turns = _Recording(policy), referee.scenes, strategy.max_questions
    rng = random.Random(int(torch.randint(1 << 31, ())))
    games = converse(asker, referee, None, scenes, strategy, error_rate, rng)
    rows, places = zip(
        *((row, turn) for turn in range(turns) for row, game in enumerate(games) if turn <= len(game.turns)),
        strict=True,
    )
    drawn, width = pad_sequence(asker.drawn, batch_first=True), max(len(scene.objects) for scene in scenes)
    questions = drawn.new_zeros(len(games), turns, drawn.shape[1])
    questions[rows, places] = drawn
    every = [answer_ids([*game.all_answers, *[[]] * turns][:turns], width) for game in games]
    return GameRollout(
        scenes=scenes,
        questions=questions,
        answers=answer_ids([[turn.answer for turn in game.turns] for game in games], turns),
        all_answers=torch.stack(every),
        beliefs=beliefs_along(guesser, scenes, [game.turns for game in games], turns),
        targets=torch.tensor(referee.targets),
        decode=policy.decode,
    ).to(drawn.device)


def answer_ids(rows: Sequence[Sequence[Answer]], width: int) -> Tensor:
    """[rows, width]: the answers as numbers, padded with -1."""
    return torch.tensor(
        [[*map(ANSWERS.index, row), *[NO_ANSWER] * (width - len(row))] for row in rows], dtype=torch.long
    )


def beliefs_along(guesser: Guesser, scenes: Sequence[Scene], histories: Histories, turns: int) -> Tensor:
    """[B, turns + 1, N]: the guesser's beliefs before each turn, and at the end."""
    beliefs = torch.zeros(len(scenes), turns + 1, max(len(scene.objects) for scene in scenes))
    for turn in range(max(map(len, histories)) + 1):
        rows = [row for row, history in enumerate(histories) if turn <= len(history)]
        found = believe(guesser, [scenes[row] for row in rows], [tuple(histories[row][:turn]) for row in rows])
        for row, belief in zip(rows, found, strict=True):
            beliefs[row, turn:, : len(belief)] = torch.tensor(belief)
    return beliefs


@dataclass
class _Recording:
    """A policy as an `Asker`, which notes the tokens of every question in the order of asking."""

    policy: Policy
    drawn: list[Tensor] = field(default_factory=list)

    @torch.no_grad()
    def ask(self, scenes: Sequence[Scene], histories: Histories) -> list[str]:
        questions = self.policy.roll_out(scenes, histories)
        self.drawn.extend(questions)
        return self.policy.decode(questions)
