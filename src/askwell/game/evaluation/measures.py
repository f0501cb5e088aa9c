"""The figures of a set of played games."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from askwell.game.english.nouns import words_of
from askwell.game.evaluation.transcripts import Transcript
from askwell.game.evaluation.wording import is_worded_well
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.metrics.statistics import wilson_interval

CALIBRATION_BINS = 10


def measure_games(games: Sequence[Transcript], max_questions: int) -> dict[str, Any]:
    """Success and the shape of the dialogues. A share of nothing is None."""
    won = [game for game in games if game.success]
    guessed = [game for game in games if game.guess is not None]
    return {
        "games": len(games),
        "success": len(won) / len(games),
        "success_interval": wilson_interval(len(won), len(games)),
        "success_by_round": [
            _mean(game.guess_after(questions) in game.correct for game in games)
            for questions in range(1, max_questions + 1)
        ],
        "mean_questions": _mean(len(game.turns) for game in games),
        "repeated": _mean(map(has_repeat, games)),
        "rising": _mean(map(is_rising, won)),
        "informative": _mean(flag for game in won for flag in game.informative),
        "ece": calibration_error([max(game.beliefs[-1]) for game in guessed], [game.success for game in guessed]),
        "target_found": _mean(game.target is not None for game in games),
    }


def measure_drift(
    games: Iterable[Transcript], answerer: ScriptedAnswerer, reference: Collection[tuple[str, ...]] | None = None
) -> dict[str, Any]:
    """How far the questions are from English. `reference` holds the words of known questions."""
    questions = [turn.question for game in games for turn in game.turns]
    readable = {text: is_readable(text, answerer) for text in set(questions)}
    drift = {
        "has_reading": _mean(map(answerer.can_read, questions)),
        "readable": _mean(readable[text] for text in questions),
        "settleable": _mean(map(answerer.can_settle, questions)),
        "distinct_questions": len(set(questions)),
    }
    if reference is not None:
        drift["in_reference"] = _mean(words_of(question) in reference for question in questions)
    return drift


def is_readable(question: str, answerer: ScriptedAnswerer) -> bool:
    """Whether the answerer finds a reading, and the wording is people's."""
    return answerer.can_read(question) and is_worded_well(question, answerer.reader.mark_nouns)


def has_repeat(game: Transcript) -> bool:
    """Whether any question was asked twice, word for word."""
    return len({turn.question for turn in game.turns}) < len(game.turns)


def is_rising(game: Transcript) -> bool:
    """Whether p_j(target) > p_{j-1}(target) at every round j from the second, as the progressive reward asks."""
    probabilities = (sum(belief[index] for index in game.correct) for belief in game.beliefs[1:])
    return all(after > before for before, after in pairwise(probabilities))


def calibration_error(confidences: Sequence[float], successes: Sequence[bool]) -> float | None:
    """ECE = sum over equally wide bins b of (n_b / n) |success rate in b - mean confidence in b|."""
    if not confidences:
        return None
    bins = np.minimum(np.multiply(confidences, CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    gaps = np.bincount(bins, weights=np.subtract(confidences, successes))
    return float(np.abs(gaps).sum() / len(confidences))


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return sum(listed) / len(listed) if listed else None
