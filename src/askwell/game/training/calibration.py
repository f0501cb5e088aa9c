"""Calibrate the belief about detected boxes, and so `missing` and `found`, on games from pixels."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import torch
from pydantic import Field
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from askwell.core.files import progress
from askwell.game.evaluation.cases import GameSetup
from askwell.game.loading import questioner_player
from askwell.game.player import Player
from askwell.game.protocols import Answerer
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.state import GameState
from askwell.game.training.games import Kinds, new_questioner
from askwell.game.training.opening_requests import Requests
from askwell.game.training.people import Person, SeeingAnswerer
from askwell.game.visual.belief import calibrated
from askwell.game.visual.roles import VisionGuesser
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings, Share
from askwell.training.stage import Stage
from askwell.writers.forms import Topic

UNCALIBRATED = (1.0, 0.0, 0.0, 0.0, -5.0, 0.0)
_CAREFUL = Topic(ease=0.9, slips=0.01)
_RESTRAINT = 1e-3
_IMPOSSIBLE = -1e3


class CalibrationStage(Stage):
    """Play held-out `requests`, and fit the Guesser's `calibration` by likelihood at every turn.

    Args:
        kinds: Each request is played once with each of these lists of kinds of question.
        without_request: The share of those games that open without their request.
        config: Makes a new Questioner to play them.
    """

    kind: Literal["calibration"]
    requests: Requests
    kinds: list[Kinds] = Field(default=[["yes_no"]], min_length=1)
    without_request: Share = 0.15
    config: ModelSettings | None = None

    def check(self, plan: Plan) -> None:
        plan.needs("oracle", "guesser", "finder")
        plan.model("questioner", VisionQuestionerModel, self.config)

    def perform(self, run: Run) -> dict[str, Any]:
        new_questioner(self.config, run)
        config, rng = run.checkpoint.models["guesser"].config, random.Random(run.seed_for("people"))
        config.calibration = None
        player = questioner_player(run.checkpoint)
        games = self.requests.games(player, run)
        answerer, turns = SeeingAnswerer(ScriptedAnswerer(), player, games), list[tuple[Tensor, Tensor]]()
        for setup, _ in progress(games, "Playing"):
            for kinds in self.kinds:
                opened = setup._replace(request="") if rng.random() < self.without_request else setup
                turns += _turns_of(player.with_strategy(kinds=kinds), opened, answerer, rng)
        features, truths = zip(*turns, strict=True)
        config.calibration = fit_calibration(features, truths)
        before, after = (float(log_loss(each, features, truths)) for each in (UNCALIBRATED, config.calibration))
        return {"requests": len(games), "turns": len(turns), "loss_before": before, "loss": after}


def log_loss(weights: Tensor | Sequence[float], features: Sequence[Tensor], truths: Sequence[Tensor]) -> Tensor:
    """The mean of -log P(a right entry), for `features` [N + 1, 5] and the mask `truths` [N + 1] of each turn."""
    weights = torch.as_tensor(weights, dtype=features[0].dtype, device=features[0].device)
    padded, is_right, is_real = (
        pad_sequence(list(each), batch_first=True, padding_side="left")
        for each in (features, truths, map(torch.ones_like, truths))
    )
    padded[..., 0].masked_fill_(~is_real, _IMPOSSIBLE)
    return -(calibrated(padded, weights)[1] * is_right).sum(-1).clamp(min=1e-9).log().mean()


def fit_calibration(features: Sequence[Tensor], truths: Sequence[Tensor]) -> list[float]:
    """The weights with the least `log_loss`."""
    start = torch.tensor(UNCALIBRATED, device=features[0].device)
    weights = start.clone().requires_grad_()
    optimizer = torch.optim.LBFGS([weights], max_iter=40, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        (value := log_loss(weights, features, truths) + _RESTRAINT * (weights - start).square().sum()).backward()
        return value

    optimizer.step(loss)
    return [round(weight, 3) for weight in weights.tolist()]


def _turns_of(
    player: Player, setup: GameSetup, answerer: Answerer, rng: random.Random
) -> Iterator[tuple[Tensor, Tensor]]:
    """The calibration features before each question and at the end, each with the mask of the right entries."""
    guesser, person, count = player.guesser, Person(answerer, setup, rng, _CAREFUL), len(setup.seen.objects)
    assert isinstance(guesser, VisionGuesser)
    state = GameState(setup.seen, hint=setup.request)
    while True:
        [move] = player.moves([state])
        features = guesser.candidates([state])[0].belief.calibration_features
        yield (
            features,
            torch.tensor([n in (setup.correct or [count]) for n in range(count + 1)], device=features.device),
        )
        if move.asked is None:
            return
        state = state.then(person.reply(move.asked, move.asked.kind)[0])
