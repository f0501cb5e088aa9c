"""The recurrent Oracle and Guesser as the parts of a player."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from askwell.core.batches import SceneBatch, by_size
from askwell.core.records import ANSWERS, Answer, Scene, Turn
from askwell.core.tokens import NO, YES
from askwell.core.writer import DialogueState
from askwell.game.english.nouns import words_of
from askwell.game.planning import information_gain
from askwell.game.recurrent.hints import hint_turns
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.state import Belief, GameState, Strategy, ending_of
from askwell.models.processor import AskwellProcessor
from askwell.models.recurrent.guesser.trackers import chance_of_yes
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.writers.proposals import GameProposal

_MISSING, _ERROR_RATE = 0.05, 0.03
_LEAST_CHANCE = 0.2
"""Of either answer about an object that the scene lacks. It is taken to be like the others, but not quite."""


@dataclass(frozen=True)
class RecurrentOracle:
    """An `Answerer`."""

    model: OracleModel
    processor: AskwellProcessor

    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        """The answer to each question about the object of its scene at the index `target`."""
        return by_size(self._answer, scenes, questions, targets)

    def _answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        keys, device = list(zip(map(id, scenes), questions, strict=True)), self.model.device
        distinct = dict(zip(keys, scenes, strict=True))
        tokens = self.processor.encode_questions([question for _, question in distinct]).to(device)
        seen = self.processor.encode_scenes(list(distinct.values())).to(device)
        logits = self.model(tokens[:, None], **vars(seen)).logits
        every = dict(zip(distinct, logits[:, 0].argmax(-1).tolist(), strict=True))
        return [ANSWERS[every[key][target]] for key, target in zip(keys, targets, strict=True)]


@dataclass(frozen=True)
class RecurrentGuesser:
    """A `BeliefTracker`. The probability that the object is missing has no say in what is asked, or when to stop."""

    models: RecurrentModels

    def beliefs(self, states: Sequence[GameState]) -> list[Belief]:
        """The belief in each game."""
        return by_size(self._beliefs, [state.scene for state in states], states)

    def values(self, states: Sequence[GameState], proposals: Sequence[Sequence[GameProposal]]) -> list[list[float]]:
        """Each proposal's information gain under the Oracle. A question is never asked twice."""
        return by_size(self._values, [state.scene for state in states], states, proposals)

    def finder_prompt(self, hint: str) -> str | None:
        """The whole request."""
        return hint or None

    def turns_of(self, given: DialogueState) -> list[Turn]:
        """What the models read: the request and each description as questions that got a yes, then the turns."""
        state = GameState.of(given, Strategy())
        hints = filter(None, (state.hint, *(turn.chosen or turn.description for turn in state.turns)))
        described = [turn for hint in hints for turn in hint_turns(hint, state.scene, self.models.processor)]
        asked = (turn for turn in state.turns if turn.asked.kind == "yes_no" and turn.asked.yes is None)
        return [*described, *(Turn(turn.asked.question, turn.answer) for turn in asked)]

    def _beliefs(self, seen: Sequence[Scene], states: Sequence[GameState]) -> Iterator[Belief]:
        scenes, questions, answers = self._encode(seen, states)
        beliefs = self._follow(scenes, questions, answers, states).tolist()
        for state, row, missing in zip(states, beliefs, self._missing(scenes, questions, answers), strict=True):
            weights, strategy = row[: len(state.scene.objects)], state.strategy
            total = sum(weights)
            belief = [weight / total for weight in weights]
            is_final = len(belief) == 1 or strategy.ends(len(state.turns), max(weights))
            yield Belief(belief, missing, is_final, ending_of(max(belief), missing, strategy.confidence))

    def _values(
        self, seen: Sequence[Scene], states: Sequence[GameState], proposals: Sequence[Sequence[GameProposal]]
    ) -> Iterator[list[float]]:
        scenes, questions, answers = self._encode(seen, states)
        turns = [[Turn(each.question, "n/a") for each in row] or [Turn("", "n/a")] for row in proposals]
        candidates = self.models.processor.encode_dialogues(turns)[0].to(questions.device)
        logits = self.models.oracle(candidates, **vars(scenes)).logits
        yes = chance_of_yes(logits, self.models.guesser.config.error_rate).float()  # [B, K, N]
        for game, row in enumerate(proposals):
            for place, own in ((place, each.yes) for place, each in enumerate(row) if each.yes is not None):
                yes[game, place, : len(own)] = _with_errors(yes.new_tensor(own))
        gains = information_gain(self._follow(scenes, questions, answers, states), yes).tolist()
        for state, row, values in zip(states, proposals, gains, strict=True):
            asked = {words_of(turn.question) for turn in (*self.turns_of(state), *state.history)}
            yield [-math.inf if words_of(each.question) in asked else x for each, x in zip(row, values, strict=False)]

    def _encode(self, seen: Sequence[Scene], states: Sequence[GameState]) -> tuple[SceneBatch, Tensor, Tensor]:
        processor, device = self.models.processor, self.models.oracle.device
        questions, answers = processor.encode_dialogues(list(map(self.turns_of, states)))
        return processor.encode_scenes(seen).to(device), questions.to(device), answers.to(device)

    def _follow(self, scenes: SceneBatch, questions: Tensor, answers: Tensor, states: Sequence[GameState]) -> Tensor:
        """[B, N]: the Guesser's belief, times the likelihoods of the turns that came with their own."""
        beliefs = self.models.guesser(questions, answers, **vars(scenes)).beliefs[:, -1].clone()
        for belief, state in zip(beliefs, states, strict=True):
            count = len(state.scene.objects)
            for turn in (turn for turn in state.turns if turn.answer != "n/a"):
                points_at = turn.asked.points_at
                if own := turn.asked.yes if points_at is None else [float(n == points_at) for n in range(count)]:
                    yes = _with_errors(belief.new_tensor(own))
                    belief[:count] *= yes if turn.answer == "yes" else 1 - yes
                    belief /= belief.sum()
        return beliefs

    def _missing(self, scenes: SceneBatch, questions: Tensor, answers: Tensor) -> list[float]:
        """Bayes' rule between "one of these" and "none of these", with the Oracle's likelihood of each answer."""
        if not (answers >= 0).any():
            return [_MISSING] * len(scenes)
        logits = self.models.oracle(questions, **vars(scenes)).logits.float()  # [B, J, N, 3]
        yes = _with_errors((logits[..., YES] - logits[..., NO]).sigmoid())
        shares = scenes.object_mask / scenes.object_mask.sum(-1, keepdim=True)
        usual = (yes * shares[:, None]).sum(-1, keepdim=True).clamp(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
        yes, given = torch.cat([yes, usual], dim=-1), answers[..., None]
        likelihoods = torch.where(given == YES, yes, torch.where(given == NO, 1 - yes, 1)).log().sum(1)
        prior = torch.nn.functional.pad((1 - _MISSING) * shares, (0, 1), value=_MISSING)
        return (prior.log() + likelihoods).softmax(-1)[:, -1].tolist()


def _with_errors(yes: Tensor) -> Tensor:
    return _ERROR_RATE + (1 - 2 * _ERROR_RATE) * yes
