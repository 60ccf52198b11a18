import itertools
import json
import math

import numpy as np
import pytest

from sim import USUAL, EuchreError, advise, player, simulate, study
from sim.cardsets import TRUMP, lowest
from tests import referee

BASIC = {"bidder": "points", "player": "basic"}
PACK = [rank + suit for rank in "9TJQKA" for suit in "csdh"]


def points(found):
    return {option.option: option.points for option in found.options}


def near(one, mean, stderr):
    return one.mean == pytest.approx(mean, abs=4 * math.hypot(one.stderr, stderr))


def test_a_class_is_worth_the_mean_of_the_advice_on_its_hands():
    """At seat 2 the hands do not come equally often: seat 1 passes more when it lacks bowers."""
    pairs = itertools.combinations(["Jh", "Jd", "Ah", "Kh", "Qh", "Th"], 2)
    hands = [" ".join([*pair, "Ac", "As", "Ad"]) for pair in pairs]
    common = {"up": "9h", "seed": 2, "bidder": "bold", "player": "basic"}
    weights = np.array(
        [
            1
            - simulate(20_000, give={2: hand}, measure="a=maker.seat == 1 and round == 1", **common)
            .measures["a"]
            .mean
            for hand in hands
        ]
    )
    weights /= weights.sum()
    each = [
        points(advise(hand, seat=2, reading="exact", deals=10_000, **common | {"seed": number}))
        for number, hand in enumerate(hands)
    ]
    found = study(2, where="trumps == 2 and side_aces == 3", deals=150_000, **common)
    for ours, theirs in {"pass": "pass", "call": "h", "alone": "h alone"}.items():
        means, errors = np.array([(one[theirs].mean, one[theirs].stderr) for one in each]).T
        assert near(points(found)[ours], weights @ means, math.hypot(*weights * errors))


def test_a_rare_class_has_its_exact_share():
    found = study(1, "9h", where="trumps == 5 and right and left", deals=5000, seed=1, **BASIC)
    assert found.share.mean == pytest.approx(math.comb(4, 3) / math.comb(23, 5))
    assert (found.best.option, found.best.points.mean) == ("alone", pytest.approx(4, abs=0.1))


def test_a_lead_is_worth_what_a_player_with_that_habit_gets():
    @player(otherwise="basic")
    def habit(view):
        opening = view.trick == 1 and view.leading and view.maker == 3 and view.hand & TRUMP != 0
        return lowest(view.hand & TRUMP) if opening else USUAL

    tried = "lowest(hand & TRUMP)"
    found = study(1, bids="pass pass order", try_=tried, deals=60_000, seed=1, **BASIC)
    ordered = "maker.seat == 3 and round == 1 and not alone"
    for option, cards in {"usual": "basic", tried: habit}.items():
        asked = {"bidder": "points", "player": cards, "seed": 2, "measure": "held=seat1.trumps > 0"}
        run = simulate(1_000_000, where=f"{ordered} and seat1.trumps", **asked)
        assert near(points(found)[option], -run.dealer_points.mean, run.dealer_points.stderr)
    held = simulate(1_000_000, where=ordered, **asked).measures["held"]
    assert near(found.share, held.mean, held.stderr)


def test_groups_are_as_common_as_the_cards_make_them_and_add_up():
    found = study(1, "Kd", by="trumps", deals=40_000, seed=1, **BASIC)
    trumps = sum(referee.suit(card, "d") == "d" for card in PACK) - 1
    for group in found.by:
        held = group.keys["trumps"]
        exact = math.comb(trumps, held) * math.comb(23 - trumps, 5 - held) / math.comb(23, 5)
        assert near(group.share, exact, 1e-4)
        assert group.too_few == (group.deals < 100)
    pooled = sum(points(group)["call"].mean * group.deals for group in found.by) / found.deals
    assert pooled == pytest.approx(points(found)["call"].mean)
    assert "too few to tell" in str(found)
    assert "changes from a pass to a call with three trump" in found.plot().get_suptitle().replace(
        "\n", " "
    )


def test_a_function_does_as_an_expression_does_on_any_threads():
    asked = {"round": 2, "suit": "green", "deals": 3000, "seed": 1, **BASIC}
    typed = study(2, where="trumps == 2", threads=1, **asked)
    written = study(2, where=lambda view: view.trumps == 2, threads=3, **asked)
    assert (points(typed), typed.share) == (points(written), written.share)


def test_tables_are_set_side_by_side(command):
    flags = ["--seat", 4, "--bids", "pass pass pass order", "--try", "highest(hand)", "-n", 500]
    flags += ["--player", "basic", "--seed", 1, "--json"]
    both = command("study", *flags, "--table", "bold", "--table", "guide", "--plot", "a.png")
    alone, tables = command("study", *flags, "--table", "guide"), json.loads(both.stdout)["tables"]
    assert tables[1]["options"] == json.loads(alone.stdout)["options"] != tables[0]["options"]
    assert [option["option"] for option in tables[0]["options"]] == ["usual", "highest(hand)"]


@pytest.mark.slow
def test_by_the_score_a_hopeless_hand_donates():
    found = study(1, "J", score="9-6", where="trumps == 0 and side_aces == 0", seed=1)
    assert (found.best.option != "pass", found.best.win.mean) == (
        True,
        pytest.approx(0.72, abs=0.04),
    )


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"where": "trumps > 5"}, "No hand meets"),
        ({"try_": "lowest(hand)"}, "needs a call"),
        ({"bids": "order", "try_": "hand"}, "several cards"),
        ({"bids": "order", "where": "stuck"}, "unknown name"),
        ({"bids": "pass pass order alone"}, "sitting out"),
        ({"bids": "pass order", "bidder": "never"}, "too few to tell"),
    ],
)
def test_refusals(asked, told):
    with pytest.raises(EuchreError, match=told):
        study(1, **{"deals": 200, **BASIC} | asked)
