import math
import random
import re

import numpy as np
import pytest

from sim import EuchreError, advise
from tests import referee

HAND = "Jh Qh Ac 9c Ts"


def by_option(advice):
    return {option.option: option for option in advice.options}


def random_play(hands, up, call, rng):
    """The makers' score."""
    turn, trump, alone = call
    hands, sitter = (
        {s: list(cards) for s, cards in hands.items()},
        referee.sitter_of(turn % 4 + 1, alone),
    )
    if turn < 4:
        hands[4] = rng.sample([*hands[4], up], 5)
    leader, tricks = 1, 0
    for _ in range(5):
        seats, trick = referee.order_from(leader, sitter), []
        for seat in seats:
            trick.append(rng.choice(referee.legal(hands[seat], trick, trump)))
            hands[seat].remove(trick[-1])
        leader = seats[referee.taker(trick, trump)]
        tricks += (leader - turn) % 2
    return referee.makers_score(tricks, alone)


def reject_and_retry(hand, up, turn, option, deals, rng):
    seat, results = turn % 4 + 1, []
    unseen = [card for card in referee.PACK if card not in (*hand, up)]
    while len(results) < deals:
        rng.shuffle(unseen)
        hidden = [other for other in (1, 2, 3, 4) if other != seat]
        hands = {seat: hand} | {other: unseen[5 * n : 5 * n + 5] for n, other in enumerate(hidden)}
        if any(
            referee.guide_bid(hands, up, earlier)
            for earlier in range(turn)
            if earlier % 4 + 1 != seat
        ):
            continue
        later = (referee.guide_bid(hands, up, later) for later in range(turn + 1, 8))
        call = (
            next(filter(None, later), None)
            if option == "pass"
            else (turn, option[0], "alone" in option)
        )
        sign = 1 if call and (call[0] - turn) % 2 == 0 else -1
        results.append(sign * random_play(hands, up, call, rng) if call else 0)
    return np.mean(results), np.std(results) / math.sqrt(deals)


@pytest.mark.parametrize(("turn", "options"), [(2, ["pass", "h", "h alone"]), (5, ["pass", "c"])])
def test_it_agrees_with_a_plain_reject_and_retry_sampler(turn, options):
    settings = {"seat": turn % 4 + 1, "round": turn // 4 + 1, "bidder": "guide", "player": "random"}
    advice = by_option(advise(HAND, up="9h", deals=50_000, seed=1, **settings))
    for option in options:
        mean, stderr = reject_and_retry(HAND.split(), "9h", turn, option, 3000, random.Random(1))
        ours = advice[option].points
        assert abs(ours.mean - mean) < 3.5 * math.hypot(stderr, ours.stderr)


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({"seat": 1}, "pass,h,h alone"),
        ({"seat": 2, "rules": "canadian"}, "pass,h alone"),
        ({"seat": 3, "round": 2}, "pass,c,c alone,d,d alone,s,s alone"),
        ({"seat": "dealer", "round": 2, "rules": "stick"}, "c,c alone,d,d alone,s,s alone"),
        ({"seat": 1, "bids": "pass pass pass pass"}, "pass,c,c alone,d,d alone,s,s alone"),
    ],
)
def test_every_legal_option_is_there_best_first(settings, options):
    advice = advise(HAND, up="9h", deals=2000, seed=1, **settings)
    assert set(by_option(advice)) == set(options.split(","))
    means = [option.points.mean for option in advice.options]
    assert means == sorted(means, reverse=True)
    for option in advice.options:
        assert option.behind_best.mean == pytest.approx(means[0] - option.points.mean)
        assert sum(option.outcomes.values()) == pytest.approx(1) == sum(option.fates.values())
        assert sum(int(n) * p for n, p in option.outcomes.items()) == pytest.approx(
            option.points.mean
        )
        assert (option.option in advice.too_close) == (
            option is not advice.best and option.behind_best.low <= 0
        )


def test_a_pass_is_played_on():
    def passing(**settings):
        return by_option(advise("9c Tc 9d Td 9s", up="Jh", deals=2000, seed=1, **settings))["pass"]

    assert passing(seat=1).points.high < -0.5
    assert passing(seat=4, round=2).outcomes["0"] == 1


@pytest.mark.parametrize("precision", [None, 0.05])
def test_it_runs_to_the_precision_and_not_far_past(precision):
    advice = advise(HAND, up="9h", seat=2, precision=precision, seed=1)
    widest = max(option.behind_best.margin for option in advice.options)
    assert 0.8 * (precision or 0.01) < widest <= (precision or 0.01)
    assert advice.to_dict() == advise(HAND, up="9h", seat=2, deals=advice.deals, seed=1).to_dict()


def test_passes_that_the_bidders_would_never_make_are_softened_and_said():
    advice = advise(HAND, up="9h", seat=2, bidder=lambda view: 1, deals=500, seed=1)
    assert advice.softened == [1]
    assert "would never have made these moves" in str(advice)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"round": 3}, "round must be from 1 to 2"),
        ({"bids": "pass"}, "Seat 1 is not on turn"),
        ({"bids": "pass pass pass pass", "round": 1}, "round 2, not 1"),
        ({"deals": 10, "precision": 0.1}, "not both"),
        ({"precision": 0}, "at least 0.0001"),
        ({"deals": 0}, "must be from 1"),
    ],
)
def test_refusals(settings, message):
    with pytest.raises(EuchreError, match=message):
        advise(HAND, up="9h", seat=1, **settings)


@pytest.mark.parametrize("player", ["basic", "learned"])
def test_ruffing_high_makes_the_loner_certain_and_the_ten_can_be_over_ruffed(player):
    advice = advise(
        "Jh Jd Ah Kh Th", "9h", 2, bids="pass h alone", played="Ac", player=player, seed=1
    )
    options = by_option(advice)
    assert [options[card].outcomes["4"] for card in ("Kh", "Ah", "Jd", "Jh")] == [1] * 4
    assert options["Th"].behind_best.low > 0
    assert options["Kh"].same_as == ("Ah", "Jd", "Jh")
    assert "Play Kh = Ah = Jd = Jh +4.00 -" in " ".join(str(advice).split())


@pytest.mark.parametrize("player", ["basic", "learned"])
def test_a_loner_never_marches_against_a_dealer_who_keeps_the_right(player):
    advice = advise("Js Ac Kc Qc Ad", "Jc", 1, deals=100_000, player=player, seed=1)
    assert by_option(advice)["c alone"].outcomes["4"] == 0


def test_five_top_trumps_are_worth_exactly_four_alone_and_two_with_partner():
    options = by_option(advise("Jd Jh Ad Kd Qd", "9d", 1, seed=1))
    assert [(options[o].points.low, options[o].points.high) for o in ("d alone", "d")] == [
        (4, 4),
        (2, 2),
    ]


def test_at_nine_six_going_alone_with_them_gains_nothing():
    advice = advise("Jd Jh Ad Kd Qd", "9d", 1, score="9-6", seed=1)
    options = by_option(advice)
    assert [(options[o].win.low, options[o].win.high) for o in ("d alone", "d")] == [(1, 1), (1, 1)]
    assert options["d alone"].behind_best.high == 0
    assert "d alone" in advice.too_close
    assert "add nothing" in str(advice)


def test_at_nine_six_a_hopeless_hand_orders_to_stop_a_loner():
    hopeless = {"hand": "9c Tc 9d Td 9s", "up": "Jh", "seat": 1, "seed": 1}
    advice = advise(**hopeless, score="9-6")
    assert (advice.best.option, "pass" in advice.too_close) == ("h", False)
    assert max(option.behind_best.margin for option in advice.options) <= 0.004
    assert advise(**hopeless, score="9-8").best.option == advise(**hopeless).best.option == "pass"


def test_the_table_is_told_the_score():
    def calls_at_nine(view):
        return 1 if view.us == 9 else 0

    def passing(score):
        advice = advise(
            HAND, "9h", 1, score=score, bidder=calls_at_nine, rules="stick", deals=200, seed=1
        )
        return sum(
            share
            for fate, share in by_option(advice)["pass"].fates.items()
            if fate.startswith("we")
        )

    assert (passing("9-0"), passing("0-9")) == (pytest.approx(1), 0)


@pytest.mark.parametrize(("hand", "changes"), [("Jd Jh Ad Kd Qd", False), ("Jd Jh Ad 9c Ts", True)])
def test_robust_asks_again_at_other_tables(hand, changes):
    settings = {"hand": hand, "up": "9d", "seat": 1, "deals": 40_000, "seed": 1}
    advice = advise(**settings, table="cautious", robust=True)
    assert [check.bidder for check in advice.robust] == [
        "cautious",
        "bold",
        "solved",
        "club",
        "casual",
    ]
    for check in advice.robust:
        there = advise(**settings, table=check.table)
        assert check.best == there.best.option
        assert check.behind_best in [option.behind_best for option in there.options]
    assert any(check.changes for check in advice.robust) == changes
    assert bool(re.search(r"Against [a-z ,]+ (players|bidders), \w", str(advice))) == changes
