"""The house rules, alone and together. $REFEREE_HANDS sets how many hands the referee checks."""

import itertools
import os
import random
from collections import Counter
from math import comb

import numpy as np
import pytest

from sim import Rules, equity, match, simulate
from sim.engine.game.laws import may_claim_misdeal, swappable
from sim.model.parse.rules import read_rules
from sim.policies.bidding.table import every_hand
from tests import referee

EVERY_CLAIM = "defend-alone=any,go-under,misdeal=ace-no-face"
CHOICES = {
    "stick_the_dealer": [False, True],
    "redeal_by": ["next", "same"],
    "lone_euchre": [2, 4],
    "canadian_loner": [False, True],
    "loner_lead": ["dealer", "loner"],
    "defend_alone": ["no", "loner", "any"],
    "go_under": ["no", "farmer", "same", "three"],
    "misdeal": ["no", "farmer", "ace-no-face"],
    "must_hold_trump": [False, True],
    "super_euchre": [False, True],
    "lone_march": [2, 3, 4, 4, 5, 10],
    "hands": [0, 0, 1, 8],
    "target": [10, 10, 5],
    "joker": ["no", "no", "no", "blind", "spades", "hearts"],
    "partners_best": ["no", "after", "blind"],
    "no_trump": [False, True],
    "lone_must_march": [False, False, True],
}


def mixes(count):
    luck = random.Random(1)
    for _ in range(count):
        chosen = {field: luck.choice(values) for field, values in CHOICES.items()}
        chosen["no_trump"] &= chosen["joker"] == "no"
        yield Rules(
            **{field: value for field, value in chosen.items() if value != 10 or field != "target"}
        )


def check_games(rows, rules):
    """Each game's hands, by the rules of the deal and the score. Gives team 1's share of wins."""
    wins = []
    for _, game in itertools.groupby(rows, lambda row: row.game):
        score, played, dealer, over = [0, 0], 0, None, False
        for row in game:
            assert not over
            assert [row.team1_score, row.team2_score] == score
            assert dealer in (None, row.dealer)
            score[(row.dealer + (row.dealer_points > 0)) % 2] += abs(row.dealer_points)
            played += row.dealer_points != 0
            again = (
                referee.seat_in(row, "misdeal")
                or not row.dealer_points
                and rules.redeal_by == "same"
            )
            dealer = row.dealer if again else row.dealer % 4 + 1
            over = 0 < rules.target <= max(score) or played == rules.hands != 0
        assert over
        wins.append((score[0] > score[1]) + (score[0] == score[1]) / 2)
    return np.mean(wins)


def test_a_plain_referee_agrees_under_any_mix_of_rules():
    wanted, seen = int(os.environ.get("REFEREE_HANDS", "12000")), Counter()
    tables = itertools.cycle(
        [("random", "random"), ("random,bold", "basic,learned"), ("club", "casual")]
    )
    for seed, (rules, (bidder, player)) in enumerate(zip(mixes(10**6), tables, strict=False)):
        run = simulate(
            games=max(wanted // 3000, 30), rules=rules, bidder=bidder, player=player, seed=seed
        )
        rows = list(run.rows().itertuples())
        assert check_games(rows, rules) == pytest.approx(run.team_wins.mean)
        for row in rows:
            (referee.replay if referee.seat_in(row, "maker") else referee.hands_bid_with)(
                row, rules
            )
        for rate, column in (
            ("lone_defence", "lone_defender"),
            ("went_under",) * 2,
            ("misdeal",) * 2,
        ):
            made = sum(bool(referee.seat_in(row, column)) for row in rows)
            assert made == (
                round(run.rates[rate].mean * run.rates[rate].n) if rate in run.rates else 0
            )
            seen[rate] += made
        seen["no-trump"] += sum(str(row.trump) == "n" for row in rows)
        seen["joker up"] += sum(row.upcard == referee.JOKER for row in rows)
        seen["given"] += sum(isinstance(getattr(row, "given", None), str) for row in rows)
        seen["hands"] += len(rows)
        if seen["hands"] >= wanted:
            break
    assert min(seen.values()) > 20


def test_the_joker_is_turned_up_dealt_and_hidden_as_any_card_is():
    rows = simulate(100_000, rules="joker", bidder="never", player="random", seed=1).rows()
    up = (rows.upcard == "B").mean()
    seats = [rows[f"seat{seat}"].str.contains("B").mean() for seat in (1, 2, 3, 4)]
    in_25 = 25 * np.array([up, *seats, 1 - up - sum(seats)])
    assert in_25 == pytest.approx([1, 5, 5, 5, 5, 4], abs=0.1)
    assert rows[rows.upcard == "B"].trump.value_counts(normalize=True)[[*"cdhs"]].min() > 0.22


def test_the_hands_that_qualify_are_counted_exactly():
    hands = [int(hand) for hand in every_hand()]
    assert [sum(bool(swappable(hand, rule)) for hand in hands) for rule in range(4)] == [
        0,
        comb(8, 5),
        2 * (comb(4, 3) * comb(20, 2) + 20),
        sum(comb(8, lows) * comb(16, 5 - lows) for lows in (3, 4, 5)),
    ]
    assert [sum(may_claim_misdeal(hand, rule) for hand in hands) for rule in range(3)] == [
        0,
        56,
        56 + 4 * comb(8, 4),
    ]


@pytest.mark.parametrize("rules", [*mixes(30)], ids=str)
def test_rules_are_read_back_from_their_words(rules):
    assert read_rules(str(rules)) == rules


def test_a_number_of_hands_puts_only_an_unstated_target_aside():
    assert [read_rules(words).target for words in ("hands=8", "hands=8,target=10", "")] == [
        0,
        10,
        10,
    ]
    assert (Rules(hands=8).target, Rules(hands=8, target=10).target) == (0, 10)
    assert read_rules("hands=0", Rules(hands=8)) == Rules()
    assert read_rules("farmer, Defend_Alone") == Rules(go_under="farmer", defend_alone=True)


def test_the_new_rates_are_given_only_under_their_rules():
    new = {"lone_defence", "went_under", "misdeal"}
    plain, house = (
        simulate(100, rules=r, bidder="points", seed=1).rates for r in (None, EVERY_CLAIM)
    )
    assert ({*house} - {*plain}, {*plain} & new) == (new, set())


@pytest.mark.parametrize(
    "rules", ["hands=5", "hands=6,target=6", "misdeal=ace-no-face,lone-march=7"]
)
def test_the_chance_of_winning_is_what_games_give(rules):
    seated = {"rules": rules, "bidder": "bold,cautious", "player": "basic"}
    played, chances = simulate(games=100_000, seed=1, **seated), equity("1M", seed=2, **seated)
    first, second = (chances.chance(0, 0, dealing=dealing) for dealing in (True, False))
    assert played.team_wins.mean == pytest.approx((first.mean + second.mean) / 2, abs=0.007)
    dealers = (first.mean + 1 - second.mean) / 2
    assert played.first_dealer_wins.mean == pytest.approx(dealers, abs=0.007)


def test_a_tie_is_half_a_win():
    asked = {"games": 4000, "rules": "hands=2", "player": "basic", "seed": 1}
    one, other = (
        match(*sides, **asked).win.mean for sides in (("bold", "guide"), ("guide", "bold"))
    )
    assert one + other == pytest.approx(1)
    assert match("bold", "bold", **asked).win.mean == 0.5
