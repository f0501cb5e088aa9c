"""Success by round, and training curves."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from pydantic import Field, PositiveInt, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.fields import validate
from askwell.data.lines import read_records
from askwell.metrics.results import read_result
from askwell.metrics.statistics import wilson_interval

DEFAULT_CURVES = ("reward/*", "validation/*", "loss")
MAX_PANELS = 36
_COLUMNS = 3

Curves = dict[str, list[tuple[float, float]]]
"""The (step, value) points of each logged name."""


class _Rounds(TypedDict):
    games: PositiveInt
    success_by_round: list[Annotated[float, Field(ge=0, le=1)]]


def success_by_round(results: Mapping[str, AnyPath]) -> Figure:
    """A line for each named result of `askwell evaluate game`, in a band that is its 95% interval."""
    figure = Figure(figsize=(6.4, 4.4))
    axes = figure.subplots()
    for path in results.values():
        metrics = validate(TypeAdapter(_Rounds), read_result(path, "game")["metrics"], path)
        shares, games = metrics["success_by_round"], metrics["games"]
        rounds = range(1, len(shares) + 1)
        (line,) = axes.plot(rounds, [100 * share for share in shares], marker="o")
        intervals = [wilson_interval(round(share * games), games) for share in shares]
        lows, highs = [100 * low for low, _ in intervals], [100 * high for _, high in intervals]
        axes.fill_between(rounds, lows, highs, color=line.get_color(), alpha=0.15, linewidth=0)
    axes.set(xlabel="Questions asked", ylabel="Success (%)")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid()
    axes.legend(axes.lines, list(results))
    return figure


def training_curves(logs: Mapping[str, AnyPath], patterns: Sequence[str] = DEFAULT_CURVES) -> Figure:
    """A panel for each logged name that fits one of `patterns`, with a line for each named log."""
    runs = {run: _read_log(path) for run, path in logs.items()}
    names = _matching(list(dict.fromkeys(name for curves in runs.values() for name in curves)), patterns)
    rows, columns = math.ceil(len(names) / _COLUMNS), min(len(names), _COLUMNS)
    figure, lines = Figure(figsize=(3.8 * columns + 0.6, 2.7 * rows + 0.5)), {}
    for position, name in enumerate(names, 1):
        axes = figure.add_subplot(rows, columns, position, title=name, xlabel="Step")
        axes.grid()
        for colour, (run, curves) in enumerate(runs.items()):
            if points := curves.get(name):
                marker = "o" if len(points) < 20 else ""
                (lines[run],) = axes.plot(*zip(*points, strict=True), color=f"C{colour}", marker=marker, markersize=4)
    figure.legend(lines.values(), list(lines), loc="outside lower center", ncols=columns + 1)
    return figure


def _matching(logged: Sequence[str], patterns: Sequence[str]) -> list[str]:
    names = list(dict.fromkeys(name for pattern in patterns for name in logged if fnmatchcase(name, pattern)))
    if not names:
        raise InputError(f"nothing logged fits {', '.join(patterns)}; the logs have: {', '.join(logged) or 'no line'}")
    if len(names) > MAX_PANELS:
        raise InputError(f"{len(names)} curves are more than the limit of {MAX_PANELS}; choose some with --curve")
    return names


def _read_log(path: AnyPath) -> Curves:
    """`path` is a stage's folder or its log."""
    curves: Curves = defaultdict(list)
    log = Path(path) / "log.jsonl" if Path(path).is_dir() else path
    for place, numbers in read_records(log, TypeAdapter(dict[str, float])):
        if "step" not in numbers:
            raise InputError(f"{place}: step is missing")
        step = numbers.pop("step")
        numbers.pop("validation/count", None)  # The size of the validation set is no curve.
        for name, value in numbers.items():
            curves[name].append((step, value))
    return curves
