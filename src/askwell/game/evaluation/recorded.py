"""Evaluate each model alone, on recorded games."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import torch
from torch import Tensor

from askwell.core.batches import SceneBatch, alike_in_size
from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress
from askwell.core.records import ANSWERS, Game, Status
from askwell.core.rollout import Rollout
from askwell.core.tokens import NO, NO_ANSWER, UNKNOWN, YES
from askwell.data.games import read_games
from askwell.game.evaluation.cases import with_entries
from askwell.game.loading import has_vision_models, questioner_player
from askwell.game.protocols import Answerer
from askwell.metrics.statistics import bootstrap_interval, wilson_interval
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models.checkpoint import Checkpoint
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.vision.features import FeatureCache

BATCH_SIZE = 128


def recorded_games(
    path: AnyPath,
    status: tuple[Status, ...] | None = ("success",),
    limit: int | None = None,
    features: FeatureCache | None = None,
) -> Iterator[Game]:
    """The first `limit` games of a file that have a question and, if `features` are given, are among those."""
    games: Iterator[Game] = (game for game in map(Game.from_row, read_games(path, status)) if game.turns)
    if features is not None:
        pairs = with_entries(games, features)
        games = (replace(game, scene=replace(game.scene, features=vector)) for game, vector in pairs)
    if (first := next(games, None)) is None:
        wanted = f" and the status {' or '.join(status)}" if status else ""
        raise InputError(f"{path}: no game has a question{wanted}{'' if features is None else ', and features'}")
    yield first
    yield from islice(games, limit and limit - 1)


@frozen_weights()
def evaluate_oracle(checkpoint: Checkpoint, games: Iterable[Game]) -> dict[str, Any]:
    """How often the Oracle gives the recorded answer. `confusion[recorded][predicted]` counts questions."""
    if has_vision_models(checkpoint):
        return _evaluate_answerer(questioner_player(checkpoint), list(games))
    oracle = checkpoint.get("oracle", OracleModel)
    pairs, count = [], 0
    for scenes, questions, answers, targets in _batches(checkpoint, games, oracle.device):
        predicted = oracle(questions, **vars(scenes), targets=targets).logits.argmax(-1)
        pairs.append((answers * len(ANSWERS) + predicted)[answers != NO_ANSWER].cpu())
        count += len(scenes)
    return {"games": count} | measure_answers(torch.cat(pairs).numpy().astype(np.uint8))


def _evaluate_answerer(answerer: Answerer, games: Sequence[Game]) -> dict[str, Any]:
    turns = [(game.scene, turn.question, game.target, turn.answer) for game in games for turn in game.turns]
    *asked, recorded = zip(*turns, strict=True)
    pairs = zip(recorded, answerer.answer(*asked), strict=True)
    codes = [len(ANSWERS) * ANSWERS.index(truth) + ANSWERS.index(said) for truth, said in pairs]  # type: ignore[arg-type]
    return {"games": len(games)} | measure_answers(np.array(codes, dtype=np.uint8))


def measure_answers(pairs: np.ndarray) -> dict[str, Any]:
    """The Oracle's figures, from 3 * recorded + predicted for each question."""
    confusion = _confusion(pairs)
    right, said_no = int(confusion.trace()), int(confusion[NO].sum())
    return {
        "questions": len(pairs),
        "accuracy": right / len(pairs),
        "accuracy_interval": wilson_interval(right, len(pairs)),
        "balanced_accuracy": _balanced_accuracy(pairs),
        "balanced_accuracy_interval": bootstrap_interval(pairs, _balanced_accuracy),
        "always_no": said_no / len(pairs),
        "always_no_interval": wilson_interval(said_no, len(pairs)),
        "confusion": {
            recorded: dict(zip(ANSWERS, row, strict=True))
            for recorded, row in zip(ANSWERS, confusion.tolist(), strict=True)
        },
    }


@frozen_weights()
def evaluate_guesser(checkpoint: Checkpoint, games: Iterable[Game]) -> dict[str, Any]:
    """How often the Guesser finds the target after the whole recorded dialogue."""
    won, count, chance = 0, 0, 0.0
    for guesses, targets, sizes in _guesses(checkpoint, games):
        won += int((guesses == targets).sum())
        chance += float((1 / sizes).sum())
        count += len(targets)
    return {
        "games": count,
        "success": won / count,
        "success_interval": wilson_interval(won, count),
        "chance": chance / count,
    }


def _guesses(checkpoint: Checkpoint, games: Iterable[Game]) -> Iterator[tuple[Tensor, ...]]:
    """For each batch of games: the guesses, the targets, and the numbers of objects."""
    if has_vision_models(checkpoint):
        player = questioner_player(checkpoint)
        for game in progress(games, "Guessing"):
            beliefs = torch.tensor(player.believe([game.scene], [game.turns]))
            yield beliefs.argmax(-1), torch.tensor([game.target]), torch.tensor([beliefs.shape[1]])
        return
    guesser = checkpoint.get("guesser", GuesserModel)
    for scenes, questions, answers, targets in _batches(checkpoint, games, guesser.device):
        yield guesser(questions, answers, **vars(scenes)).logits.argmax(-1), targets, scenes.object_mask.sum(1)


@frozen_weights()
def evaluate_questioner(checkpoint: Checkpoint, games: Iterable[Game]) -> dict[str, Any]:
    """Perplexity = exp(-mean log-probability) over the recorded questions' tokens and each game's stop token."""
    questioner = checkpoint.get("questioner", QuestionerModel)
    loss, tokens, unknown, count = 0.0, 0, 0, 0
    for scenes, questions, answers, _ in _batches(checkpoint, games, questioner.device, stop=True):
        rollout = Rollout(scenes=scenes, questions=questions, answers=answers)
        if questioner.reads_belief:
            rollout.beliefs = checkpoint.get("guesser", GuesserModel)(questions, answers, **vars(scenes)).beliefs
        loss -= float(questioner.score(rollout, rules=False).log_probs.sum())
        tokens += int(rollout.token_mask.sum())
        unknown += int((questions == UNKNOWN).sum())
        count += len(scenes)
    return {"games": count, "tokens": tokens, "perplexity": math.exp(loss / tokens), "unknown_words": unknown / tokens}


def _batches(
    checkpoint: Checkpoint, games: Iterable[Game], device: torch.device, stop: bool = False
) -> Iterator[tuple[SceneBatch, Tensor, Tensor, Tensor]]:
    """Scenes, questions [B, J, L], answers [B, J] and targets [B]."""
    remaining = iter(progress(games, "Reading games"))
    while read := list(islice(remaining, BATCH_SIZE)):
        for places in alike_in_size([game.scene for game in read]):
            batch = [read[place] for place in places]
            scenes = checkpoint.processor.encode_scenes([game.scene for game in batch])
            questions, answers = checkpoint.processor.encode_dialogues([game.turns for game in batch], stop)
            targets = torch.tensor([game.target for game in batch])
            yield scenes.to(device), questions.to(device), answers.to(device), targets.to(device)


def _confusion(pairs: np.ndarray) -> np.ndarray:
    return np.bincount(pairs, minlength=len(ANSWERS) ** 2).reshape(len(ANSWERS), -1)


def _balanced_accuracy(pairs: np.ndarray) -> float:
    """The mean of the accuracies on recorded "yes" and on recorded "no", so that always "no" scores one half."""
    confusion = _confusion(pairs)
    recalls = [confusion[answer, answer] / total for answer in (YES, NO) if (total := confusion[answer].sum())]
    return float(np.mean(recalls)) if recalls else 0.0
