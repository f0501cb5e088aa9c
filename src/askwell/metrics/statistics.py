"""How sure a figure is: 95% intervals, paired comparisons and agreement between raters."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike

CONFIDENCE = 0.95
RESAMPLES = 1000

Statistic = Callable[[np.ndarray], Any]
"""Turns rows [n, ...] into one number."""


class Interval(NamedTuple):
    """A 95% confidence interval. JSON holds it as `[low, high]`."""

    low: float
    high: float


class Comparison(TypedDict):
    """The first system's figure minus the second's, with its interval and a two-sided p-value."""

    difference: float
    interval: Interval
    p_value: float


def wilson_interval(successes: int, trials: int) -> Interval:
    """Wilson's score interval of a share."""
    from scipy.stats import binomtest  # Takes half a second, and playing needs none of it.

    if not trials:
        return Interval(0.0, 1.0)
    return Interval(*map(float, binomtest(int(successes), int(trials)).proportion_ci(CONFIDENCE, method="wilson")))


def tally(outcomes: Iterable[bool]) -> dict[str, Any]:
    """The `count` of true outcomes, `of` how many, and the `interval` of that share."""
    found = list(outcomes)
    return {"count": sum(found), "of": len(found), "interval": wilson_interval(sum(found), len(found))}


def bootstrap_interval(
    rows: ArrayLike, statistic: Statistic = np.mean, resamples: int = RESAMPLES, seed: int = 0
) -> Interval:
    """The percentile interval of `statistic` over `rows` [n, ...] drawn with replacement."""
    return _percentiles(_resample(np.asarray(rows), statistic, resamples, seed))


def paired_bootstrap(
    first: ArrayLike, second: ArrayLike, statistic: Statistic = np.mean, resamples: int = RESAMPLES, seed: int = 0
) -> Comparison:
    """Compare two systems on the same examples, drawing the same rows [n, ...] of both each time."""
    first, second = np.asarray(first), np.asarray(second)
    if len(first) != len(second):
        raise ValueError(f"A paired comparison needs the same rows on both sides, not {len(first)} and {len(second)}.")
    differences = _resample(first, statistic, resamples, seed) - _resample(second, statistic, resamples, seed)
    against = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return {
        "difference": float(statistic(first) - statistic(second)),
        "interval": _percentiles(differences),
        "p_value": min(1.0, 2 * (against + 1) / (resamples + 1)),
    }


def seeds_interval(differences: ArrayLike) -> Interval:
    """The interval of the mean of paired `differences` [seeds, examples], for new seeds on new examples.

    The variance of the seeds' means and that of the examples' means add, which errs a little on the wide side.
    Student's t has a degree of freedom fewer than there are seeds.
    """
    from scipy.stats import t

    rows = np.asarray(differences, dtype=float)
    variance = sum(means.var(ddof=1) / len(means) for means in (rows.mean(0), rows.mean(1)) if len(means) > 1)
    margin = t.ppf((1 + CONFIDENCE) / 2, len(rows) - 1) * math.sqrt(variance)
    return Interval(float(rows.mean() - margin), float(rows.mean() + margin))


def judge_claim(differences: ArrayLike, claimed: float) -> dict[str, Any]:
    """The mean of `differences` [seeds, examples], its interval, and a verdict on a `claimed` gain.

    The claim holds if the interval is above zero. Otherwise it doesn't if the interval ends below half of that gain.
    """
    low, high = interval = seeds_interval(differences)
    verdict = "holds" if low > 0 else "doesn't hold" if high < claimed / 2 else "can't tell"
    return {"difference": float(np.mean(np.asarray(differences))), "interval": interval, "verdict": verdict}


def krippendorff_alpha(units: Iterable[Sequence[Hashable]], distance: Callable[[Any, Any], float]) -> float | None:
    """Agreement beyond chance, 1 - observed / expected disagreement, from the values that raters gave each unit.

    None where it is undefined: no unit has two raters, or all values are the same.
    """

    def disagreement(values: Sequence[Hashable]) -> float:
        counts = Counter(values).items()
        return sum(m * n * distance(a, b) for a, m in counts for b, n in counts) / (len(values) - 1)

    paired = [values for values in units if len(values) > 1]
    expected = disagreement([value for values in paired for value in values])
    return 1 - sum(map(disagreement, paired)) / expected if expected else None


def _resample(rows: np.ndarray, statistic: Statistic, resamples: int, seed: int) -> np.ndarray:
    generator = np.random.default_rng(seed)
    return np.array([statistic(rows[generator.integers(len(rows), size=len(rows))]) for _ in range(resamples)], float)


def _percentiles(values: np.ndarray) -> Interval:
    return Interval(*np.quantile(values, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]).tolist())
