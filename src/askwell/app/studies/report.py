"""What a study's responses say about each system, and the responses as a spreadsheet."""

import csv
import operator
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from askwell.app.studies.responses import Response
from askwell.app.studies.study import GRADES, Item, Study
from askwell.core.files import AnyPath, atomic_path
from askwell.core.records import FORMAT_VERSION
from askwell.metrics.statistics import bootstrap_interval, krippendorff_alpha, wilson_interval

Judged = list[tuple[Item, list[int]]]
"""Items that have responses, each with their values."""


def summarise(study: Study, responses: Sequence[Response]) -> dict[str, Any]:
    """The figures of each system, over the items that have a response."""
    values = defaultdict(list)
    for response in responses:
        values[response.item].append(response.value)
    figures = _guessing if study.kind == "guessing" else _rating
    systems = {}
    for system in study.systems:
        judged = [(study.items[at], given) for at, given in sorted(values.items()) if system in study.items[at].systems]
        counts = {"items": len(judged), "responses": sum(len(given) for _, given in judged)}
        systems[system] = counts | figures(judged)
    participants = len({response.participant for response in responses})
    return {"format_version": FORMAT_VERSION, "kind": study.kind, "participants": participants, "systems": systems}


def _guessing(judged: Judged) -> dict[str, Any]:
    """A game is won if more than half of its participants clicked the target. Agreement is on being right."""
    right = [[value == item.target for value in given] for item, given in judged]
    won = sum(2 * sum(votes) > len(votes) for votes in right)
    return {
        "won": won,
        "success": won / len(right) if right else None,
        "interval": wilson_interval(won, len(right)) if right else None,
        "agreement": krippendorff_alpha(right, operator.ne),
    }


def _rating(judged: Judged) -> dict[str, Any]:
    """The mean is over all grades. Its interval resamples questions, since one question's grades go together."""
    grades = [given for _, given in judged]
    totals = np.array([(sum(given), len(given)) for given in grades])

    def mean(rows: np.ndarray) -> float:
        return float(rows[:, 0].sum() / rows[:, 1].sum())

    return {
        "counts": {str(grade): sum(given.count(grade) for given in grades) for grade in GRADES},
        "mean": mean(totals) if grades else None,
        "interval": bootstrap_interval(totals, mean) if len(grades) > 1 else None,
        "agreement": krippendorff_alpha(grades, lambda first, second: (first - second) ** 2),
    }


def export_responses(study: Study, responses: Sequence[Response], path: AnyPath) -> None:
    """Write a CSV file with a row for each response and system."""
    guessing = study.kind == "guessing"
    with atomic_path(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        columns = ("dialogue", "target", "clicked") if guessing else ("question", "grade")
        writer.writerow(("participant", "time", "system", "image_id", *columns))
        for participant, position, value, time in responses:
            item = study.items[position]
            dialogue = " | ".join(f"{turn['question']} {turn['answer']}" for turn in item.history)
            shown = (dialogue, item.target) if guessing else (item.question,)
            for system in item.systems:
                writer.writerow(map(_inert, (participant, time, system, item.image_id, *shown, value)))


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts with =, +, - or @ as a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
