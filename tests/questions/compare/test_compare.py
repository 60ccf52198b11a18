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


def test_two_targets_are_compared_by_games():
    found = compare("target=5", "target=10", bidder="points", player="basic", seed=1)
    assert found.difference.hands_per_game.high < -5


def test_two_decks_are_not_said_to_have_the_same_deals():
    told = (str(compare(one, "stick", hands=1000, seed=1)) for one in ("redeal", "joker"))
    assert ["on the same deals" in each for each in told] == [True, False]
