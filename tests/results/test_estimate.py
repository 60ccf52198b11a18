import numpy as np
import pytest
from scipy import stats

from sim import compare, simulate
from sim.results.estimate import UNIT, Moments, Term, difference, mean_of, normal, share

FAST = {"bidder": "cautious", "player": "basic", "threads": 1}
SEEDS = range(1, 301)


@pytest.mark.parametrize(("hits", "n"), [(0, 50), (3, 50), (50, 50), (400, 1000)])
def test_shares_have_wilsons_interval(hits, n):
    expected = stats.binomtest(hits, n).proportion_ci(method="wilson")
    assert (share(hits, n).low, share(hits, n).high) == pytest.approx(tuple(expected))


def test_a_paired_difference_has_the_error_of_the_differences():
    rows = np.random.default_rng(1).integers(-4, 5, (500, 3))
    rows[:, 0] = 1
    gap = Moments([UNIT, "a", "b"], rows.T @ rows).estimate([Term("a"), Term("b", UNIT, -1)])
    differences = rows[:, 1] - rows[:, 2]
    assert (gap.mean, gap.stderr) == pytest.approx((differences.mean(), stats.sem(differences)))


def coverage(runs, truth):
    return {
        name: np.mean([run[name].low <= true.mean <= run[name].high for run in runs])
        for name, true in truth.items()
    }


@pytest.mark.parametrize(
    ("small", "large"), [({"hands": 4000}, {"hands": "5M"}), ({"games": 400}, {"games": "500k"})]
)
@pytest.mark.slow
def test_intervals_cover_about_95_percent_for_rates_and_for_paired_differences(small, large):
    rules = ("stick,loner-lead=loner", "canadian")
    truth = compare(*rules, **large, seed=0, **FAST)
    runs = [compare(*rules, **small, seed=seed, **FAST) for seed in SEEDS]
    rates = coverage([run.variants[1].figures for run in runs], truth.variants[1].figures)
    gaps = coverage([run.difference.figures for run in runs], truth.difference.figures)
    assert rates.pop("stuck") == 1  # it never happens under redeal
    del gaps["loner_euchre"]  # too few at this size for a normal interval
    for covered in (rates, gaps):
        assert all(0.9 <= value <= 0.99 for value in covered.values()), covered
        assert np.mean([*covered.values()]) == pytest.approx(0.95, abs=0.02)


def test_what_was_never_counted_is_null():
    nothing = {"mean": None, "stderr": None, "low": None, "high": None, "n": 0}
    assert simulate(100, bidder="never").to_dict()["rates"]["euchre"] == nothing


def test_an_estimate_formats_with_a_margin_that_never_rounds_to_zero():
    assert f"{normal(0.12345, 0.001, 9):+.3f}" == "+0.123 ± 0.002"
    assert f"{normal(0.2, 0.00001, 9):.1%}" == "20.0% ± 0.1"
    assert f"{mean_of([]):.1%}" == "unknown"


def test_the_mean_of_values_has_the_usual_error_and_a_share_has_wilsons():
    values = np.random.default_rng(1).normal(size=50)
    assert mean_of(values).stderr == pytest.approx(stats.sem(values))
    assert mean_of(values > 9) == share(0, 50)
    assert difference(normal(1, 0.3, 5), normal(0.25, 0.4, 7)) == normal(0.75, 0.5, 5)
