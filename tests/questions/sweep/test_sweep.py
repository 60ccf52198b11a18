import pytest

from sim import EuchreError, match, sweep
from sim.policies.bidding.counting import bid_by_count

QUICK = {"player": "basic", "seed": 1}


def test_a_sweep_is_a_match_at_each_value_and_scores_its_best_on_other_deals():
    result = sweep("points", "call.round_one", "9:21:6", against="guide", deals=20_000, **QUICK)
    assert (list(result.points), result.best) == ([9, 15, 21], 15)
    assert (
        result.points[15] == match("points", "guide", deals=20_000, **QUICK).points != result.fresh
    )
    assert len(bid_by_count.signatures) == 1


def test_sweeping_a_general_key_overrides_the_particular_ones():
    result = sweep("points", "call.round_two", [5, 30], deals=5000, **QUICK)
    assert result.points[5] != result.points[30]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("points", "call.nxet", "1:2"), "'call.next'"),
        (("guide", "call.next", "1:2"), "point count"),
        (("points", "call.next", "5:1"), "upward"),
        (("points", "call.next", "a,b"), "as a number"),
    ],
)
def test_sweep_refusals(arguments, message):
    with pytest.raises(EuchreError, match=message):
        sweep(*arguments)
