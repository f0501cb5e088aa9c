"""Turn the result files of runs.py into the game's tables of docs/results.md, and its plot of success against steps."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from askwell.metrics.results import read_result, write_result
from askwell.metrics.statistics import seeds_interval, verdict
from askwell.plots.saving import save_figure
from runs import GUESSERS, LAMBDAS, RESULTS, ROWS, SEEDS, SWEPT_SEEDS, result_of

CLAIMS = [
    ("Goal beats 0/1", "success", "goal", "0/1", 0.009),
    ("Progressive adds to goal", "success", "goal + progressive", "goal", 0.013),
    ("Informativeness adds to goal", "success", "goal + informativeness", "goal", 0.004),
    ("All three beat goal + progressive", "success", "all three", "goal + progressive", 0.001),
    ("All three beat goal + informativeness", "success", "all three", "goal + informativeness", 0.01),
    ("All three beat 0/1", "success", "all three", "0/1", 0.023),
    ("All three beat supervised", "success", "all three", "supervised", 0.199),
    ("Games get shorter than with 0/1", "mean_questions", "0/1", "all three", 0.1),
    ("Beliefs rise more often than with 0/1", "rising", "all three", "0/1", 0.034),
    ("Questions are more informative than with 0/1", "informative", "all three", "0/1", 0.014),
]
"""A claim, its figure, the row that should be higher, the other, and the paper's gain. It gives none for the length."""
COLUMNS = ("mean_questions", "rising", "informative", "repeated", "readable")


@cache
def figures(guesser: str, row: str, seeds: tuple[int, ...] = SEEDS) -> list[dict[str, Any]]:
    return [read_result(result_of(guesser, seed, row))["metrics"] for seed in seeds]


def curves(guesser: str, row: str) -> np.ndarray:
    """[seeds, points, 2]: step and validation success."""
    return np.array([each["curve"] for each in figures(guesser, row)])


def judged(guesser: str, answerer: str, key: str, higher: str, lower: str, least: float) -> dict[str, Any]:
    first, second = ([each[answerer]["blocks"][key] for each in figures(guesser, row)] for row in (higher, lower))
    interval = seeds_interval(differences := np.subtract(first, second))
    return {"difference": differences.mean(), "interval": interval, "verdict": verdict(interval, least)}


def cell(found: dict[str, Any], key: str) -> str:
    scale, digits = (1, 2) if key == "mean_questions" else (100, 1)
    middle, low, high = (f"{scale * value:+.{digits}f}" for value in (found["difference"], *found["interval"]))
    return f"{middle} ({low} to {high}): {found['verdict']}"


def spread(values: Any, scale: int = 100) -> str:
    digits = 1 if scale == 100 else 2
    return f"{scale * np.mean(values):.{digits}f} ± {scale * np.std(values, ddof=1):.{digits}f}"


def line(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |")


def plot() -> Figure:
    figure = Figure(figsize=(10, 3.6))
    for axes, guesser in zip(figure.subplots(1, 2), GUESSERS, strict=True):
        for row in list(ROWS)[1:]:
            steps, success = curves(guesser, row)[0, :, 0], 100 * curves(guesser, row)[..., 1]
            middle, error = success.mean(0), success.std(0, ddof=1) / len(success) ** 0.5
            axes.plot(steps, middle, label=row)
            axes.fill_between(steps, middle - error, middle + error, alpha=0.15)
        axes.set(title=f"{guesser} Guesser", xlabel="steps", ylabel="validation success, %")
        axes.grid()
    axes.legend()
    return figure


def main() -> None:
    summary: dict[str, Any] = {}
    for answerer in ("oracle", "scripted"):
        print(f"\n{answerer}")
        for claim, key, *rest in (each for each in CLAIMS if answerer == "oracle" or each[1] == "success"):
            found = {guesser: judged(guesser, answerer, key, *rest) for guesser in GUESSERS}
            summary.setdefault(claim, {})[answerer] = found
            line(claim, *(cell(each, key) for each in found.values()))
    for guesser in GUESSERS:
        print(f"\n{guesser}: Oracle, scripted, {', '.join(COLUMNS)}, validation success: mean of all steps, late gain")
        for row in ROWS:
            runs = figures(guesser, row)
            successes = [spread([each[name]["success"] for each in runs]) for name in ("oracle", "scripted")]
            shape = [
                f"{np.mean([each['oracle'][key] for each in runs]):.{'2f' if key == 'mean_questions' else '1%'}}"
                for key in COLUMNS
            ]
            learning = ["", ""]
            if ROWS[row]:
                success = curves(guesser, row)[..., 1]
                learning = [spread(success.mean(1)), spread(success[:, -2:].mean(1) - success[:, -4:-2].mean(1))]
            line(row, *successes, *(text.rstrip("%") for text in shape), *learning)
    print("\nlambda: success, questions")
    for weight, row in {0.1: "goal", **{weight: f"lambda {weight}" for weight in LAMBDAS}}.items():
        runs = [each["oracle"] for each in figures("belief", row, SWEPT_SEEDS)]
        line(
            weight,
            *(
                ", ".join(f"{each[key]:{form}}" for each in runs)
                for key, form in (("success", ".1%"), ("mean_questions", ".2f"))
            ),
        )
    write_result(RESULTS / "verdicts.json", "claims", {"seeds": SEEDS}, summary)
    save_figure(plot, "docs/images/claims.png")


if __name__ == "__main__":
    main()
