"""Turn the result files of rows.py into the game's tables of docs/results.md, and its plot of success against steps."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from rows import LAMBDAS, LONGER_ROWS, LONGER_SEED, RESULTS, ROWS, SEEDS, SWEPT_SEEDS, TABLES, TRIALS, result_of

from askwell.cli.tables import print_table, with_deviation, with_interval
from askwell.metrics.results import read_result, write_result
from askwell.metrics.statistics import judge_claim
from askwell.plots.saving import save_figure

SUPERVISED, SOLE, GOAL, PROGRESSIVE, INFORMATIVE, ALL = ROWS
CLAIMS = [
    ("All three rewards beat supervised training", "success", [ALL], [SUPERVISED], 0.206),
    ("Goal beats 0/1", "success", [GOAL], [SOLE], 0.017),
    ("Progressive adds", "success", [PROGRESSIVE, ALL], [GOAL, INFORMATIVE], 0.012),
    ("Informativeness adds", "success", [INFORMATIVE, ALL], [GOAL, PROGRESSIVE], 0.004),
    ("All three beat 0/1", "success", [ALL], [SOLE], 0.033),
    ("All three are best: they beat goal + progressive", "success", [ALL], [PROGRESSIVE], 0.005),
    ("Games get shorter than with 0/1, in questions", "mean_questions", [SOLE], [ALL], 0.2),
    ("More games are won by the third question", "success_after_3", [ALL], [SOLE], 0.02),
    ("Beliefs rise more often", "rising", [ALL], [SOLE], 0.034),
    ("Questions are more informative", "informative", [ALL], [SOLE], 0.014),
    ("All three learn sooner than 0/1", "early", [ALL], [SOLE], 0.02),
]
"""A claim, its figure, the rows that should be higher, the others, and the paper's gain, or ours where it has none."""
SHAPE = ("mean_questions", "rising", "informative", "repeated", "readable")


@cache
def figures(table: str, row: str, seeds: tuple[int, ...] = SEEDS) -> list[dict[str, Any]]:
    return [read_result(result_of(table, seed, row))["metrics"] for seed in seeds]


def thirds(table: str, row: str) -> np.ndarray:
    """[seeds, 3]: the mean validation success in each third of the steps."""
    return np.array([each["curve"] for each in figures(table, row)])[..., 1].reshape(len(SEEDS), 3, -1).mean(2)


def by_block(table: str, trial: str, key: str, rows: Sequence[str]) -> np.ndarray:
    """[seeds, blocks]: the mean of the rows. A validation curve is one block."""
    if key == "early":
        return np.mean([thirds(table, row)[:, :1] for row in rows], axis=0)
    return np.mean([[each[trial]["blocks"][key] for each in figures(table, row)] for row in rows], axis=0)


def shown(key: str, value: float, interval: Sequence[float] = (), signed: bool = False) -> str:
    return with_interval(value, interval, *((1, 2) if key == "mean_questions" else ()), signed=signed)


def verdicts(trial: str) -> dict[str, Any]:
    """Print and return each claim's estimates. The other trials judge success alone."""
    judged, lines = {}, []
    for claim, key, higher, lower, gain in (each for each in CLAIMS if trial == "sampling" or each[1] == "success"):
        gaps = {table: by_block(table, trial, key, higher) - by_block(table, trial, key, lower) for table in TABLES}
        judged[claim] = found = {table: judge_claim(gap, gain) for table, gap in gaps.items()}
        cells = {
            name: f"{shown(key, x['difference'], x['interval'], True)}: {x['verdict']}" for name, x in found.items()
        }
        lines.append({f"claim, {trial}": claim, "claimed": shown(key, gain, signed=True)} | cells)
    print_table(lines, markdown=True)
    return judged


def row_line(table: str, row: str) -> dict[str, str]:
    """Success in each trial, the shape of the sampled games, and the validation gain of the last third."""
    runs, late = figures(table, row), np.diff(thirds(table, row))[:, 1].mean() if ROWS[row] else None
    line = {table: row} | {trial: with_deviation([each[trial]["success"] for each in runs]) for trial in TRIALS}
    line |= {key: shown(key, np.mean([each["sampling"][key] for each in runs])) for key in SHAPE}
    return line | {"late gain": with_interval(late, None, signed=True)}


def sweep_line(weight: float) -> dict[str, object]:
    """The goal reward with another lambda, by seed."""
    runs = [
        each["sampling"] for each in figures("belief", f"lambda {weight}" if weight in LAMBDAS else GOAL, SWEPT_SEEDS)
    ]
    return {"lambda": weight} | {
        key: ", ".join(shown(key, x[key]) for x in runs) for key in ("success", "mean_questions")
    }


def longer_line(table: str, row: str) -> dict[str, str]:
    """One seed's success as in the table, and when trained longer."""
    runs = {"usual": figures(table, row, (LONGER_SEED,)), "longer": figures(table, f"{row} longer", (LONGER_SEED,))}
    return {"row": f"{table}, {row}"} | {name: shown("success", x["sampling"]["success"]) for name, [x] in runs.items()}


def check_starts() -> None:
    """Rows are compared in pairs, so those of one seed must come from the same supervised models."""
    for table, seed in product(TABLES, SEEDS):
        if len({read_result(result_of(table, seed, row))["protocol"].get("start") for row in ROWS}) > 1:
            raise SystemExit(f"Some rows are out of date: finish rows.py --tables {table} --seeds {seed}")


def plot() -> Figure:
    """Each row's mean, with its standard error once each seed's own level is taken out."""
    figure, rows = Figure(figsize=(10, 3.6)), list(ROWS)[1:]
    for axes, table in zip(figure.subplots(1, 2), TABLES, strict=True):
        curves = np.array([[each["curve"] for each in figures(table, row)] for row in rows])
        steps, successes = curves[0, 0, :, 0], 100 * curves[..., 1]
        levels = successes.mean((0, 2))[:, None]
        for row, success in zip(rows, successes, strict=True):
            middle, error = success.mean(0), (success - levels).std(0, ddof=1) / len(SEEDS) ** 0.5
            axes.plot(steps, middle, label=row)
            axes.fill_between(steps, middle - error, middle + error, alpha=0.15)
        axes.set(title=f"{table} Guesser", xlabel="steps", ylabel="validation success, %")
        axes.grid()
    axes.legend()
    return figure


def main() -> None:
    check_starts()
    write_result(RESULTS / "verdicts.json", "claims", {"seeds": SEEDS}, {trial: verdicts(trial) for trial in TRIALS})
    for table in TABLES:
        print_table([row_line(table, row) for row in ROWS], markdown=True)
    print_table([sweep_line(weight) for weight in (0.1, *LAMBDAS)], markdown=True)
    print_table([longer_line(table, row) for table in TABLES for row in LONGER_ROWS], markdown=True)
    save_figure(plot, "docs/images/claims.png")


if __name__ == "__main__":
    main()
