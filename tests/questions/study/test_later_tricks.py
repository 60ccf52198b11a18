import math

import pytest

from sim import USUAL, EuchreError, player, simulate, study
from sim.cardsets import TRUMP, lowest
from sim.notebook import mean_of
from tests import referee

BASIC = {"bidder": "points", "player": "basic"}


def near(one, other):
    return one.mean == pytest.approx(other.mean, abs=4 * math.hypot(one.stderr, other.stderr))


def tricks_in(row):
    """Each trick's cards by seat, in the order played."""
    hands = {seat: getattr(row, f"seat{seat}").split() for seat in (1, 2, 3)}
    owner = {card: seat for seat, cards in hands.items() for card in cards}
    cards = row.plays.split()
    return [{owner.get(card, 4): card for card in cards[at : at + 4]} for at in range(0, 20, 4)]


@pytest.fixture(scope="module")
def picked_up():
    where = "maker.seat == 4 and round == 1 and not alone"
    return [*simulate(100_000, where=where, seed=5, **BASIC).rows().itertuples()]


@pytest.mark.parametrize(
    ("seat", "trick", "where", "holds"),
    [
        (
            4,
            2,
            "leading and card_at(1, seat) & TRUMP",
            lambda t, s: next(iter(t[1])) == 4 and referee.suit(t[0][4], s) == s,
        ),
        (1, 2, "last", lambda t, s: [*t[1]][3] == 1),
        (
            2,
            3,
            "leader(2) == 4 and cards_of(1) & RIGHT",
            lambda t, s: (
                next(iter(t[1])) == 4
                and f"J{s}" in [t[0][1], t[1][1], t[2][1] * ([*t[2]].index(1) < [*t[2]].index(2))]
            ),
        ),
    ],
)
def test_a_later_trick_is_as_in_the_rows_of_a_run(picked_up, seat, trick, where, holds):
    asked = {"bids": "pass pass pass order", "trick": trick, "deals": 20_000, "seed": 1}
    found = study(seat, where=where, **asked, **BASIC)
    kept = [holds(tricks_in(row), row.trump) for row in picked_up]
    points = [
        row.dealer_points * (-1) ** seat for row, it in zip(picked_up, kept, strict=True) if it
    ]
    assert near(found.share, mean_of(kept))
    assert near(found.best.points, mean_of(points))


@pytest.mark.parametrize("trick", [1, 3])
def test_a_branch_is_worth_what_a_player_with_that_habit_gets(trick):
    """`learned` remembers the play, and that must be put back for each option too."""

    @player
    def habit(view):
        due = view.trick == trick and view.seat == 4 and view.maker == 4
        return lowest(view.legal) if due else USUAL

    asked = {
        "bids": "pass pass pass order",
        "trick": trick,
        "deals": 3000,
        "seed": 1,
        "table": "strong",
    }
    tried = study(4, try_=["highest(legal)", "low=lowest(legal)"], **asked)
    played = study(4, player=habit, **asked)
    assert {o.option: o.points for o in tried.options}["low"] == played.best.points


def test_the_usual_card_is_named():
    @player(otherwise="basic")
    def habit(view):
        return lowest(view.legal & TRUMP) if view.legal & TRUMP else USUAL

    found = study(
        1, bids="pass order", by="trumps > 0", bidder="points", player=habit, deals=2000, seed=1
    )
    without, holding = found.by
    assert [(play.card, play.share.mean) for play in holding.usual_plays] == [("lowest trump", 1)]
    assert "a side ace" in [play.card for play in without.usual_plays]
    assert sum(play["share"] for play in found.to_dict()["usual_plays"]) == pytest.approx(1)
    assert "The usual card is lowest trump" in str(found)


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"seat": 2, "where": "leading"}, "seat 1 leads to the first trick"),
        ({"seat": 4, "where": "leading"}, "this is the discard"),
        ({"where": "trick == 2"}, "set by --trick"),
        ({"where": "card_at(1, seat) == RIGHT"}, "true: this is the first trick"),
        ({"trick": 2, "where": "our_tricks == 2"}, "our_tricks is from 0 to 1"),
        (
            {"trick": 2, "where": "trumps and leading and their_tricks"},
            "moment, 'leading' and 'their_tricks' are never true together",
        ),
        ({"where": "trumps == 0", "try_": "lowest(hand & TRUMP)"}, "never gives a legal card with"),
        ({"trick": 5}, "no choice"),
        ({"trick": 2, "bids": None}, "after a call"),
    ],
)
def test_what_cannot_hold_is_explained(asked, told):
    with pytest.raises(EuchreError, match=told):
        study(**{"seat": 1, "bids": "order", "deals": 200, **BASIC} | asked)
