import pytest

from sim import compare, simulate


def test_compare_plays_the_same_deals_as_simulate():
    comparison = compare("stick", "redeal", 20_000, rules="canadian", bidder="points", seed=1)
    stick, redeal = comparison.variants
    assert redeal.to_dict() == simulate(20_000, rules="canadian", bidder="points", seed=1).to_dict()
    gap = comparison.difference.dealer_points
    differences = stick.rows().dealer_points - redeal.rows().dealer_points
    assert (gap.mean, gap.stderr) == pytest.approx((differences.mean(), differences.sem()))
    assert gap.stderr < stick.dealer_points.stderr / 3
