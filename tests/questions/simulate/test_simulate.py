import pandas as pd
import pytest

from sim import EuchreError, simulate
from sim.questions.simulate.keys import KEYS
from tests import referee


@pytest.fixture(scope="module")
def run():
    return simulate(6000, bidder="cautious,random,cautious,cautious", rules="canadian", seed=1)


@pytest.fixture(scope="module")
def calls(run):
    """Each key and rate, worked out from the rows."""

    def described(row):
        hand = getattr(row, f"seat{row.maker}").split()
        if row.maker == 4 and row.round == 1:
            hand = set(hand) ^ {row.upcard} ^ {row.discard}
        bowers = 2 * ("J" + row.trump in hand) + ("J" + referee.SAME_COLOUR[row.trump] in hand)
        up = row.upcard[1]
        return {
            "seat": row.maker,
            "round": row.round,
            "turn": 4 * (row.round - 1) + row.maker,
            "upcard": row.upcard[0],
            "trumps": sum(referee.suit(card, row.trump) == row.trump for card in hand),
            "bowers": ("none", "left", "right", "both")[bowers],
            "suit": {up: "ordered", referee.SAME_COLOUR[up]: "next"}.get(row.trump, "green"),
            "alone": row.alone,
            "euchre": row.tricks < 3,
            "march": row.tricks == 5,
            "loner": row.alone,
        }

    return pd.DataFrame(map(described, referee.played_rows(run)))


def test_rates_are_counted_out_of_what_they_should_be(run, calls):
    loners = calls[calls.loner]
    expected = {
        "redeal": (1 - len(calls) / 6000, 6000),
        "stuck": (0, 6000),
        **{rate: (calls[rate].mean(), len(calls)) for rate in ("euchre", "march", "loner")},
        **{f"loner_{rate}": (loners[rate].mean(), len(loners)) for rate in ("euchre", "march")},
    }
    for name, rate in run.rates.items():
        assert (rate.mean, rate.n) == pytest.approx(expected[name])
    assert sum(count["hands"] for count in run.counts) + run.redeals == run.hands


@pytest.mark.parametrize(
    "keys", [*([key] for key in KEYS), ["seat", "round"], ["trumps", "bowers", "suit"]]
)
def test_breakdowns_from_tallies_agree_with_the_rows(run, calls, keys):
    frame = run.by(*keys)
    for rate in ("euchre", "march", "loner"):
        ours = frame[frame.measure == rate].set_index(keys)
        assert ours["mean"].to_dict() == pytest.approx(calls.groupby(keys)[rate].mean().to_dict())
        assert ours.n.to_dict() == calls.groupby(keys).size().to_dict()


def test_throw_ins_belong_to_an_upcard_but_to_no_seat(run):
    redeals = run.by("upcard").query("measure == 'redeal'")
    assert round((redeals["mean"] * redeals.n).sum()) == run.redeals > 0
    assert "redeal" not in set(run.by("seat").measure)


def test_an_unknown_key_gets_the_nearest(run):
    with pytest.raises(EuchreError, match="Did you mean 'bowers'"):
        run.by("bowres")
