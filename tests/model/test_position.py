import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import EuchreError, Rules, advise, simulate
from sim.model.parse.position import read_position
from sim.records.replay import positions_in
from tests import referee
from tests.strategies import ANY_RULES

HAND = {"hand": "Jh Jd Ah 9c Ts", "up": "9h"}


@settings(max_examples=25)
@given(st.integers(0, 2**32), ANY_RULES, st.sampled_from(["random", "cautious"]))
@pytest.mark.slow
def test_every_position_of_a_simulated_hand_is_answered_with_exactly_its_legal_moves(
    seed, rules, bidder
):
    lineup = {"rules": rules, "bidder": bidder, "player": "random", "seed": seed, "threads": 1}
    (row,) = simulate(1, **lineup).rows().itertuples()
    moves = iter(referee.replay(row, rules) if isinstance(row.trump, str) else [])
    for position, made in positions_in(row, rules):
        advice, turn = advise(**position.keywords(), deals=8, **lineup), len(position.bids)
        if advice.question == "bid":
            suits = [suit for suit in "cdhs" if (suit == row.upcard[1]) == (turn < 4)]
            legal = [f"{suit} alone" for suit in suits] + suits * (
                not (rules.canadian_loner and turn == 1)
            )
            legal += ["pass"] * (not (rules.stick_the_dealer and turn == 7))
        else:
            legal = (
                next(moves).legal if advice.question == "card" else [*row.seat4.split(), row.upcard]
            )
        assert sorted(option.option for option in advice.options) == sorted(legal)
        assert str(made) in legal
        assert not advice.softened


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (
            {"seat": 2, "bids": "h", "played": "Ac Ts"},
            r"Card 2 \(Ts by seat 2, trick 1\).*revoke.*hold 9c",
        ),
        (
            {"seat": 1, "bids": "h", "played": "Jh Qc Th Kh Jd Qh"},
            r"Card 6 \(Qh by seat 2.*showed out of hearts",
        ),
        ({"seat": 3, "bids": "h", "played": "Ac Ac"}, "Ac twice"),
        ({"seat": 2, "bids": "h", "played": "Ac Kc"}, "Kc by seat 2.*not dealt"),
        ({"seat": 2, "bids": "h", "played": "Ts"}, "Ts by seat 1.*in your hand"),
        ({"seat": 2, "bids": "h", "played": "9h"}, "upcard, which the dealer took"),
        ({"seat": 2, "bids": "p p p p s", "played": "9h"}, "upcard, which is out"),
        ({"seat": 4, "bids": "h", "discard": "9c", "played": "Ac Kc Qc 9c"}, "discarded"),
        ({"seat": 4, "bids": "h", "played": "Ac Kc Qc"}, "--discard"),
        ({"seat": 4, "bids": "h", "discard": "As"}, "not one of the dealer's six"),
        ({"seat": 1, "bids": "h", "discard": "Ts"}, "Only a dealer"),
        ({"seat": 3, "bids": "order pass"}, "Bid 2 .*out of turn"),
        ({"seat": 1, "bids": "p p p p p p p p"}, "thrown in"),
        ({"seat": 1, "bids": "p p p p hearts"}, "Bid 5 .*hearts were turned down"),
        ({"seat": 1, "bids": "spades"}, "Bid 1 .*only hearts"),
        ({"seat": 1, "bids": "pass alone"}, "must follow a call"),
        ({"seat": 1, "bids": "pas"}, "Did you mean 'pass'"),
        ({"seat": 1, "bids": "p p p p p p p p", "rules": "stick"}, "Bid 8 .*stuck"),
        ({"seat": 1, "bids": "pass order", "rules": "canadian"}, "Bid 2 .*Canadian"),
        ({"seat": 3, "bids": "h alone"}, "Seat 3 is sitting out"),
        ({"seat": 3, "bids": "h", "played": "Ac"}, "Seat 3 is not on turn: seat 2 plays next"),
        ({"seat": 2, "played": "Ac"}, "after a call"),
        ({"seat": 1, "score": "10-3"}, "game is over"),
        ({"seat": 1, "score": "3-5", "rules": "target=5"}, "game is over"),
        ({"seat": 1, "score": "9-Jun"}, "made it a date"),
        (
            {"seat": 1, "hand": "Ah 9c Tc 9s 9d", "bids": "h", "played": "Ah Ac As Ad"},
            r"Card 4 \(Ad.*too few cards",
        ),
    ],
)
def test_an_impossible_position_is_refused_with_the_move_at_fault(position, message):
    with pytest.raises(EuchreError, match=message):
        advise(**HAND | position)


@pytest.mark.parametrize(
    ("position", "groups"),
    [
        ({"seat": 1, "bids": "h"}, ["Jh Jd Ah", "Ts", "9c"]),
        (
            {"seat": 1, "hand": "Ad Qd Td Kc Qc", "up": "Kd", "bids": "p p p p h"},
            ["Ad Qd Td", "Kc Qc"],
        ),
        ({"seat": 2, "hand": "Ac Qc 9d 9s Ts", "bids": "h", "played": "Kc"}, ["Ac", "Qc"]),
        ({"seat": 4, "hand": "Th Qh Ac Kc 9s", "bids": "h"}, ["Qh Th", "9h", "Ac Kc", "9s"]),
    ],
)
def test_cards_that_are_the_same_in_effect(position, groups):
    equals = read_position(Rules(), **HAND | position).equals()
    assert sorted(" ".join(map(str, group)) for group in equals) == sorted(groups)


def test_a_dealer_who_shows_out_of_trump_has_discarded_the_upcard():
    advice = advise("Jh Jd Ah Kh 9d", "9h", 1, bids="h", played="Jh Ac As Ad", deals=200, seed=1)
    assert advice.best.outcomes["-2"] == 0
    assert advice.holdings["9h"]["kitty"] == 1
