"""What a study's responses say about each system, and about each dialogue or question."""

import operator
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from askwell.app.studies.responses import Response
from askwell.app.studies.study import GRADES, Item, Study
from askwell.core.records import FORMAT_VERSION
from askwell.metrics.statistics import bootstrap_interval, krippendorff_alpha, wilson_interval

Judged = list[tuple[Item, list[int]]]
"""Items, each with the values of its responses."""


def summarise(study: Study, responses: Sequence[Response]) -> dict[str, Any]:
    """Each system's figures over its items that have a response, and every item's votes.

    Until all items are covered, systems differ in their images. A system's `common` figures are over the images on
    which every system has a response.
    """
    everything: Judged = [(item, []) for item in study.items]
    for response in responses:
        everything[response.item][1].append(response.value)
    incomplete = {item.subject for item, given in everything if not given}
    figures, votes = (_guessing, _dialogue) if study.kind == "guessing" else (_rating, _question)
    systems = {}
    for system in study.systems:
        own = [(item, given) for item, given in everything if system in item.systems]
        judged = [(item, given) for item, given in own if given]
        common = [(item, given) for item, given in own if item.subject not in incomplete]
        shown = sum(study.shows(item) for item, _ in own)
        left_out = {"uncovered": shown - len(judged), "empty": len(own) - shown}
        systems[system] = figures(judged) | left_out | {"common": figures(common)}
    given_by = Counter(response.participant for response in responses)
    return {
        "format_version": FORMAT_VERSION,
        "kind": study.kind,
        "participants": len(given_by),
        "finished": sum(count >= len(study.screens) for count in given_by.values()),
        "systems": systems,
        "votes": [
            {"image_id": item.image_id, "systems": item.systems} | votes(item, given) for item, given in everything
        ],
    }


def _dialogue(item: Item, clicks: list[int]) -> dict[str, Any]:
    """A game is won if more than half of its participants clicked the target."""
    right = sum(map(item.is_right, clicks))
    margin = 2 * right - len(clicks)
    outcome = "uncovered" if not clicks else "won" if margin > 0 else "lost" if margin < 0 else "tie"
    return {"responses": len(clicks), "right": right, "outcome": outcome}


def _question(item: Item, grades: list[int]) -> dict[str, Any]:
    return {"responses": len(grades), "question": item.question, "grades": sorted(grades)}


def _counts(judged: Judged) -> dict[str, Any]:
    return {"items": len(judged), "responses": sum(len(given) for _, given in judged)}


def _guessing(judged: Judged) -> dict[str, Any]:
    """A tie is not a win. Agreement is on being right."""
    outcomes = Counter(_dialogue(item, clicks)["outcome"] for item, clicks in judged)
    return _counts(judged) | {
        "won": outcomes["won"],
        "ties": outcomes["tie"],
        "success": outcomes["won"] / len(judged) if judged else None,
        "interval": wilson_interval(outcomes["won"], len(judged)) if judged else None,
        "agreement": krippendorff_alpha([list(map(item.is_right, clicks)) for item, clicks in judged], operator.ne),
    }


def _rating(judged: Judged) -> dict[str, Any]:
    """The mean is over all grades. Its interval resamples questions, since one question's grades go together."""
    grades = [given for _, given in judged]
    totals = np.array([(sum(given), len(given)) for given in grades])

    def mean(rows: np.ndarray) -> float:
        return float(rows[:, 0].sum() / rows[:, 1].sum())

    return _counts(judged) | {
        "counts": {str(grade): sum(given.count(grade) for given in grades) for grade in GRADES},
        "mean": mean(totals) if grades else None,
        "interval": bootstrap_interval(totals, mean) if len(grades) > 1 else None,
        "agreement": krippendorff_alpha(grades, lambda first, second: (first - second) ** 2),
    }
