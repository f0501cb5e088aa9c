"""The Questioner of `game-vision` in training. Each of its turns is one token: a choice among the candidates."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from askwell.core.errors import InputError
from askwell.core.records import Answer
from askwell.core.rollout import Rollout, TokenScores
from askwell.game.player import Player
from askwell.game.rollout import GameRollout, answer_ids, beliefs_along
from askwell.game.state import GameState
from askwell.game.training.learners import Games
from askwell.game.training.people import Person
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.writers.forms import FormWriter, QuestionFeatures, Topic
from askwell.writers.proposals import yes_no_turns

Chooser = Callable[[Sequence[QuestionFeatures]], list[int]]
"""Gives the index of a candidate in each game."""


class _Decision(NamedTuple):
    features: QuestionFeatures
    row: int
    all_answers: list[Answer]


@dataclass
class _Episode:
    state: GameState
    person: Person
    beliefs: list[list[float]] = field(default_factory=list)
    decisions: list[_Decision] = field(default_factory=list)


@dataclass(kw_only=True)
class FormRollout(GameRollout):
    """The last column of a game's beliefs is for an object that its scene lacks.

    `inputs` are the Questioner's at each of the n decisions, and `chosen` [n] the candidates that it took.
    """

    inputs: Callable[[], dict[str, Tensor]]
    chosen: Tensor
    has_request: Tensor  # [B]

    @property
    def rounds(self) -> Tensor:
        """A request counts as a round, so that stopping right after a clear one is rewarded."""
        return self.asked.sum(1) + self.has_request


class FormScorer(nn.Module):
    """The Questioner as the policy-gradient step takes it."""

    def __init__(self, model: VisionQuestionerModel) -> None:
        super().__init__()
        self.model, self.state_size = model, model.config.hidden_size

    def score(self, rollout: Rollout) -> TokenScores:
        """log pi(A_t | S_t) of each decision, with gradients."""
        assert isinstance(rollout, FormRollout)
        inputs, mask = rollout.inputs(), rollout.token_mask
        output = self.model(**inputs)
        log_probs = output.logits.log_softmax(-1).masked_fill(~inputs["mask"], 0)
        chosen = log_probs.take_along_dim(rollout.chosen[:, None], dim=1)[:, 0]
        entropy = -(log_probs.exp() * log_probs).sum(-1).mean()
        return TokenScores(chosen.new_zeros(mask.shape).masked_scatter(mask, chosen), entropy, output.hidden)


class FormLearner:
    """`writer` is the `player`'s."""

    def __init__(self, writer: FormWriter, player: Player) -> None:
        self.writer, self.player = writer, player
        self.model, self.scorer = writer.questioner, FormScorer(writer.questioner)

    def roll_out(self, games: Games) -> GameRollout:
        """The Questioner chooses alone: the planner doesn't overrule it."""

        def choose(turns: Sequence[QuestionFeatures]) -> list[int]:
            logits = self.model(**self.writer.inputs(turns)).logits
            is_drawn = games.strategy.decoder == "sampling"
            return (logits.softmax(-1).multinomial(1)[:, 0] if is_drawn else logits.argmax(-1)).tolist()

        played = self._rollout(self._play(games, choose), games)
        if games.guesser is not self.player:
            histories = [yes_no_turns(state) for state in played.scenes]
            seen = [each.seen for each in games.setups]
            judged = beliefs_along(games.guesser, seen, histories, games.strategy.max_questions)
            played.own_beliefs, played.beliefs = played.beliefs, nn.functional.pad(judged, (0, 1)).to(played.beliefs)
        played.scenes = [each.seen for each in games.setups]
        return played

    def imitation_loss(self, games: Games, temperature: float) -> Tensor:
        """Against the teacher's whole distribution, which is softmax(gain / best gain / temperature)."""

        def teach(turns: Sequence[QuestionFeatures]) -> Tensor:
            chances = [(each.gains / each.gains.max().clamp(min=1e-6) / temperature).softmax(0) for each in turns]
            return pad_sequence(chances, batch_first=True)

        episodes = self._play(games, lambda turns: teach(turns).multinomial(1)[:, 0].tolist())
        turns = _features_of(episodes)
        inputs, wanted = self.writer.inputs(turns), teach(turns)
        log_probs = self.model(**inputs).logits.log_softmax(-1).masked_fill(~inputs["mask"], 0)
        return (-wanted * log_probs - torch.special.entr(wanted)).sum(-1).mean()

    @torch.no_grad()
    def _play(self, games: Games, choose: Chooser) -> list[_Episode]:
        rng = random.Random(int(torch.randint(1 << 31, ())))
        strategy = games.strategy.changed(confidence=self.player.strategy.confidence)
        episodes = going = [
            _Episode(
                GameState(setup.seen, hint=setup.request, strategy=strategy.changed(kinds=setup.kinds)),
                Person.drawn(games.answerer, setup, rng, games.error_rate)
                if games.has_habits
                else Person(games.answerer, setup, rng, Topic(1, games.error_rate)),
            )
            for setup in games.setups
        ]
        while going:
            states = [episode.state for episode in going]
            for episode, belief in zip(going, self.player.guesser.beliefs(states), strict=True):
                episode.beliefs.append([*(chance * (1 - belief.missing) for chance in belief.objects), belief.missing])
            offered = [(e, f) for e, f in zip(going, self.writer.features_of(states), strict=True) if f and f.questions]
            going = []
            for (episode, features), index in zip(
                offered, choose([f for _, f in offered]) if offered else (), strict=True
            ):
                every: list[Answer] = []
                if asked := features.questions[index]:
                    turn, every = episode.person.reply(asked, features.topics[index])
                    episode.state = episode.state.then(turn)
                    going.append(episode)
                episode.decisions.append(_Decision(features, index, every))
        return episodes

    def _rollout(self, episodes: Sequence[_Episode], games: Games) -> FormRollout:
        turns, decisions = games.strategy.max_questions, [each for episode in episodes for each in episode.decisions]
        proposals = [each.features.questions[each.row] for each in decisions]
        decided = torch.arange(turns) < torch.tensor([len(episode.decisions) for episode in episodes])[:, None]
        tokens = torch.zeros(decided.shape, dtype=torch.long).masked_scatter(decided, torch.arange(len(decisions)) + 1)
        every = [[*(each.all_answers for each in episode.decisions), *[[]] * turns][:turns] for episode in episodes]
        width = max(len(row) for rows in every for row in rows)
        beliefs = [torch.tensor([*each.beliefs, *each.beliefs[-1:] * turns][: turns + 1]).T for each in episodes]
        return FormRollout(
            scenes=[episode.state for episode in episodes],
            questions=tokens[..., None],
            answers=answer_ids([[turn.answer for turn in episode.state.turns] for episode in episodes], turns),
            all_answers=torch.stack([answer_ids(rows, max(width, 1)) for rows in every]),
            beliefs=pad_sequence(beliefs, batch_first=True).mT,
            targets=torch.tensor(list(map(_target_of, episodes))),
            decode=lambda ids: [getattr(proposals[token - 1], "question", "") for token in ids[:, 0].tolist()],
            inputs=lambda: self.writer.inputs(_features_of(episodes)),
            chosen=torch.tensor([each.row for each in decisions], dtype=torch.long),
            has_request=torch.tensor([bool(episode.state.hint) for episode in episodes]),
        ).to(self.model.device)


def _features_of(episodes: Sequence[_Episode]) -> list[QuestionFeatures]:
    if not (turns := [each.features for episode in episodes for each in episode.decisions]):
        raise InputError("no question can tell the objects of these scenes apart")
    return turns


def _target_of(episode: _Episode) -> int:
    """The likeliest of the boxes that count as the target. Without any, the column for a missing object."""
    last = episode.beliefs[-1]
    return max(episode.person.setup.correct, key=last.__getitem__, default=len(last) - 1)
