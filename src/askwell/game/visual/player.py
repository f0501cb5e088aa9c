"""`game-vision` as an asker, an answerer and a guesser of texts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from askwell.core.errors import InputError
from askwell.core.records import ANSWERS, Answer, Scene
from askwell.game.moves import Move, Position, ending_of
from askwell.game.players import Strategy
from askwell.game.protocols import Histories
from askwell.game.visual.grounder import TextGrounder
from askwell.game.visual.search import Outlook, Search
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.game.guesser import VisionGuesserModel
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.models.pretrained.game.precision import in_float32
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.writers.forms import FORMS

_TINY = 1e-30
_LOST = 0.95
"""With this chance that the object is none of the scene's, more questions would be wasted."""
_WORTH_ASKING = 0.015
"""Nats of information. Below this, it would only go on about doubtful boxes."""
_FLUENCY = 0.004
"""Nats of information that a nat of the Questioner's log-probability is worth to the planner."""


class VisualPlayer:
    """The three models of `game-vision`. `changes` are to the `Strategy` in the Questioner's config."""

    def __init__(self, checkpoint: Checkpoint, **changes: Any) -> None:
        self.questioner = in_float32(checkpoint.get("questioner", VisionQuestionerModel)).eval()
        self.guesser = in_float32(checkpoint.get("guesser", VisionGuesserModel)).eval()
        self.grounder = TextGrounder(checkpoint.get("oracle", VisionOracleModel).eval(), checkpoint.frozen_dtype)
        config = self.questioner.config
        known = config.forms or []
        if unknown := [form.text for form in FORMS if form.text not in known]:
            raise InputError(f"{checkpoint.source}: its Questioner hasn't learned to ask {unknown[0]!r}")
        self._form_ids = torch.tensor([known.index(form.text) for form in FORMS])
        self.strategy = Strategy("greedy", config.max_questions, config.num_candidates, config.confidence)
        self.strategy = self.strategy_with(**changes)

    def strategy_with(self, **changes: Any) -> Strategy:
        """Its strategy, with those of `changes` that aren't None."""
        return replace(self.strategy, **{name: value for name, value in changes.items() if value is not None})

    @torch.no_grad()
    def search(self, position: Position) -> Search:
        """The belief after the hint, the answers, and the descriptions that came with them."""
        search = Search(self.grounder, self.guesser, position.scene)
        if position.hint:
            search.take_hint(position.hint)
        for aside in dict.fromkeys(filter(None, position.asides)):
            if aside != position.hint.lower():  # Saying it again is no new evidence.
                search.take_hint(aside, is_first=False)
        for turn in position.history:
            search.hear(turn.question, turn.answer)
        return search

    @torch.no_grad()
    def move(self, search: Search, strategy: Strategy) -> Move:
        """It asks until one object, or none of them, reaches the `confidence`, or no question is worth asking."""
        *weights, missing = search.belief.clamp(max=1).tolist()
        best, belief = max(weights), _given_one(weights)
        is_sure = strategy.confidence is not None and (best >= strategy.confidence or missing >= _LOST)
        if not is_sure and len(search.asked) < strategy.max_questions:
            outlook = search.outlook(strategy.max_questions)
            if (search.worth(outlook)[outlook.allowed] > _WORTH_ASKING).any():
                return Move(search.options.texts[self.choose(search, outlook, strategy)], belief, missing, "asking")
        config = self.questioner.config
        is_own = strategy.confidence == config.confidence
        enough = min(config.last_confidence, config.confidence or 1) if is_own else strategy.confidence
        return Move(None, belief, missing, ending_of(best, missing, enough))

    def choose(self, search: Search, outlook: Outlook, strategy: Strategy) -> int:
        """The index of a question: the Questioner's own choice, or the worthiest of its likeliest."""
        inputs = (self.form_ids(search), outlook.options, outlook.game, outlook.allowed)
        log_probs = self.questioner(*(tensor[None] for tensor in inputs))[0][0].log_softmax(-1)
        if not strategy.num_candidates:
            return int(log_probs.exp().multinomial(1) if strategy.decoder == "sampling" else log_probs.argmax())
        likeliest, rows = log_probs.topk(min(strategy.num_candidates, int(outlook.allowed.sum())))
        return int(rows[(search.worth(outlook)[rows] + _FLUENCY * likeliest.clamp(min=-8)).argmax()])

    def form_ids(self, search: Search) -> Tensor:
        """[K]: the Questioner's id of each option's form."""
        return self._form_ids.to(search.options.forms.device)[search.options.forms]

    def ask(self, scenes: Sequence[Scene], histories: Histories) -> list[str | None]:
        """The next question of each game, or None where it is over."""
        return [self.move(search, self.strategy).question for search in self._searches(scenes, histories)]

    def believe(self, scenes: Sequence[Scene], histories: Histories) -> list[list[float]]:
        """For each game, the probability of each object, given that one of them is meant."""
        return [_given_one(search.belief[:-1].tolist()) for search in self._searches(scenes, histories)]

    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        """The Oracle's answer to each question about its target."""
        cases = zip(scenes, questions, targets, strict=True)
        return [ANSWERS[int(self.answer_chances(*case).argmax())] for case in cases]

    def answer_chances(self, scene: Scene, question: str, target: int) -> Tensor:
        """[3]: the probabilities of yes, no and n/a."""
        view = self.grounder.encode(scene)
        return self.grounder.judge([question], view)[1].answers(view.objects.names)[0, target]

    def _searches(self, scenes: Sequence[Scene], histories: Histories) -> Iterator[Search]:
        return (self.search(Position(scene, tuple(turns))) for scene, turns in zip(scenes, histories, strict=True))


def _given_one(weights: Sequence[float]) -> list[float]:
    """The belief, given that one of the objects is meant."""
    total = sum(weights) + _TINY * len(weights)
    return [(weight + _TINY) / total for weight in weights]
