import numpy as np
import pytest

from askwell.metrics.statistics import (
    bootstrap_interval,
    judge_claim,
    krippendorff_alpha,
    paired_bootstrap,
    seeds_interval,
    wilson_interval,
)


@pytest.mark.parametrize(
    ("successes", "trials", "expected"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_wilson_interval(successes, trials, expected):
    assert wilson_interval(successes, trials) == pytest.approx(expected, abs=1e-4)


def test_the_bootstrap_of_a_mean_spans_two_standard_errors_each_way():
    standard_error = 0.5 / 20
    expected = (0.5 - 1.96 * standard_error, 0.5 + 1.96 * standard_error)
    assert bootstrap_interval([0, 1] * 200) == pytest.approx(expected, abs=0.006)


def test_pairing_finds_a_small_steady_gain_among_large_differences_between_examples():
    second = np.arange(50.0)
    comparison = paired_bootstrap(second + 0.1, second)
    assert comparison["difference"] == pytest.approx(0.1)
    assert comparison["interval"] == pytest.approx((0.1, 0.1))
    assert comparison["p_value"] == pytest.approx(2 / 1001)


def test_a_system_does_not_differ_from_itself():
    assert paired_bootstrap([1, 5, 2], [1, 5, 2]) == {"difference": 0, "interval": (0, 0), "p_value": 1}


def test_alpha_compares_disagreement_within_units_with_that_between_all_values():
    units = [["a", "a"], ["a", "b"], ["b", "b"], ["b"]]
    observed, expected = 2 / 6, 2 * 3 * 3 / (6 * 5)
    assert krippendorff_alpha(units, lambda a, b: a != b) == pytest.approx(1 - observed / expected)


@pytest.mark.parametrize("units", [[], [[1], [2]], [[1, 1], [1, 1]]])
def test_alpha_is_undefined_without_pairs_or_variety(units):
    assert krippendorff_alpha(units, lambda a, b: a != b) is None


def test_an_interval_over_seeds_is_students_and_widens_with_the_examples():
    seeds = np.array([1.0, 2, 3, 4, 5])[:, None]
    assert (
        seeds_interval(seeds) == seeds_interval(seeds.repeat(4, 1)) == pytest.approx((3 - 1.9632, 3 + 1.9632), abs=1e-3)
    )
    assert seeds_interval(seeds + np.array([-1, 1])) == pytest.approx((3 - 3.4004, 3 + 3.4004), abs=1e-3)


@pytest.mark.parametrize(
    ("mean", "claimed", "said"),
    [(2, 9, "holds"), (1.9, 7, "can't tell"), (1.9, 8, "doesn't hold"), (-2, 0, "doesn't hold")],
)
def test_a_claim_fails_only_if_half_of_its_gain_is_ruled_out(mean, claimed, said):
    found = judge_claim(mean + np.arange(-2.0, 3)[:, None], claimed)  # The margin is 1.96.
    assert (found["difference"], found["verdict"]) == (pytest.approx(mean), said)
