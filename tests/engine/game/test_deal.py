import itertools

import numpy as np
import pytest
from scipy import stats

from sim.engine.game.hands import RECORD_WIDTH
from sim.policies.lineup import Lineup
from sim.results.tally import hand_cells

DEALS = 400_000
SIZES = np.array([5, 5, 5, 5, 1, 3])  # the four hands, the upcard and the buried cards


def deals(count, seed=1, first=0, rules=None, policy="random"):
    records = np.zeros((count, RECORD_WIDTH), np.int32)
    hand_cells(Lineup.read(rules, policy, "basic"), seed, first, count, records)
    return records[:, :5]


@pytest.fixture(scope="module")
def places():
    """Where each card lies, by card and deal."""
    dealt = deals(DEALS)
    held = np.stack([dealt >> card & 1 for card in range(24)]).astype(np.int8)
    assert (held.sum(axis=0) == SIZES[:5]).all()
    assert held.sum(axis=2).max() == 1
    return np.where(held.any(axis=2), held.argmax(axis=2), 5)


def test_each_card_is_as_likely_in_each_place(places):
    counts = np.stack([np.bincount(card, minlength=6) for card in places])
    expected = DEALS * SIZES / 24
    statistic = ((counts - expected) ** 2 / expected).sum() * 23 / 24  # margins are fixed
    assert 1e-4 < stats.chi2.sf(statistic, 23 * 5) < 1 - 1e-4


def test_pairs_of_cards_fall_as_in_a_fair_shuffle(places):
    expected = (DEALS * (np.outer(SIZES, SIZES) - np.diag(SIZES)) / (24 * 23)).ravel()
    chances = []
    for a, b in itertools.combinations(range(24), 2):
        counts = np.bincount(places[a] * 6 + places[b], minlength=36)
        chances.append(stats.chisquare(counts[expected > 0], expected[expected > 0]).pvalue)
    assert min(chances) > 1e-3 / len(chances)
    assert 0.35 < np.mean(chances) < 0.65


def test_one_deal_says_nothing_of_the_next(places):
    for card in (0, 11, 23):
        lineup = np.bincount(places[card, :-1] * 6 + places[card, 1:]).reshape(6, 6)
        assert stats.chi2_contingency(lineup).pvalue > 1e-4


def test_a_hand_number_is_one_deal_under_any_rules_policies_and_chunks():
    assert (deals(300)[77:] == deals(223, first=77, rules="stick,canadian", policy="never")).all()


@pytest.mark.parametrize(
    "other", [{"seed": 2}, {"seed": 1 + 2**32}, {"first": 2**32}, {"first": 2**49}]
)
def test_other_seeds_and_far_hand_numbers_give_new_deals(other):
    assert not {*map(tuple, deals(1000))} & {*map(tuple, deals(1000, **other))}
