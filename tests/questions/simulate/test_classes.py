import json
import math

import pandas as pd
import pytest

from sim import EuchreError, compare, simulate
from tests import referee

BASIC = {"bidder": "points", "player": "basic", "seed": 1}


def held(row, seat):
    cards = getattr(row, f"seat{seat}").split()
    if seat == 4 and isinstance(row.discard, str) and row.discard:
        return [card for card in [*cards, row.upcard] if card != row.discard]
    return cards


def test_a_condition_counts_the_same_hands_as_the_named_key():
    kept = simulate(200_000, where="maker.right and maker.left", **BASIC)
    both = simulate(200_000, **BASIC).by("bowers").query("bowers == 'both'").set_index("measure")
    assert (kept.hands, kept.kept) == (200_000, both.n["euchre"])
    assert kept.share.mean == both["mean"]["share"]
    assert kept.rates["march"].mean == both["mean"]["march"]


def test_the_fields_are_those_of_the_cards_held_at_the_first_lead():
    rows = simulate(600, **BASIC).rows(fields=True)
    for row, fields in zip(rows.itertuples(), rows.to_dict("records"), strict=True):
        trump = row.trump if row.played else row.upcard[1]
        owners = {f"seat{seat}": seat for seat in (1, 2, 3, 4)}
        owners |= {"maker": row.maker, "partner": (row.maker + 1) % 4 + 1} if row.played else {}
        for owner, seat in owners.items():
            suits = [referee.suit(card, trump) for card in held(row, seat)]
            aces = sum(card[0] == "A" and card[1] != trump for card in held(row, seat))
            told = [fields[f"{owner}.{name}"] for name in ("trumps", "suits", "side_aces", "right")]
            assert told == [suits.count(trump), len({*suits}), aces, "J" + trump in held(row, seat)]


@pytest.mark.parametrize("rules", ["redeal", "stick,go-under,defend-alone"])
def test_what_the_engine_tallies_is_what_the_rows_give(rules):
    run = simulate(
        5000,
        where="played and seat1.side_aces > 0",
        measure={"help": "partner.trumps / 2", "set": lambda hand: hand.euchred},
        by="maker.suits",
        rules=rules,
        **BASIC,
    )
    rows = simulate(5000, rules=rules, **BASIC).rows(fields=True)
    rows = rows[rows.played & (rows["seat1.side_aces"] > 0)]
    assert [*run.rows().hand] == [*rows.hand]
    assert run.measures["help"].mean == pytest.approx(rows["partner.trumps"].mean() / 2)
    assert run.measures["help"].stderr == pytest.approx(rows["partner.trumps"].sem() / 2, rel=0.01)
    found = run.by().query("measure == 'set'").set_index("maker.suits")["mean"]
    assert dict(found) == pytest.approx(dict(rows.groupby("maker.suits").euchred.mean()))


def test_threads_do_not_change_a_measure():
    asked = {"measure": "third=maker.trumps / 3", "by": "seat4.trumps", **BASIC}
    one, five = (simulate(300_000, threads=n, **asked).to_dict() for n in (1, 5))
    assert one == five


def test_cards_that_are_given_are_dealt_and_the_rest_are_fair():
    rows = simulate(20_000, give={"dealer": "Jh Jd"}, up="J", **BASIC).rows()
    assert all("Jh" in hand and "Jd" in hand for hand in rows.seat4)
    assert {*rows.upcard} == {"Jc", "Js"}
    chances = [(rows.upcard == "Jc", 1 / 2), (rows.seat4.str.contains("Ah"), 3 / 21)]
    for found, chance in [*chances, (rows.seat2.str.contains("9c"), 5 / 21)]:
        assert found.mean() == pytest.approx(chance, abs=4 * math.sqrt(0.25 / len(rows)))


def test_compare_pairs_a_measure():
    asked = {"where": "seat4.trumps >= 2", "measure": "big=dealer_points >= 2", **BASIC}
    found = compare("stick", "redeal", 50_000, **asked)
    stick, redeal = (
        simulate(50_000, rules=r, **asked).measures["big"] for r in ("stick", "redeal")
    )
    gap = found.difference.measures["big"]
    assert gap.mean == pytest.approx(stick.mean - redeal.mean)
    assert gap.stderr < math.hypot(stick.stderr, redeal.stderr) / 2


def test_the_command_takes_them_all(command):
    flags = ["--where", "played", "--measure", "aces=maker.side_aces", "--by", "partner.trumps"]
    flags += ["--give", "1=R L", "--up", "9h", "--player", "basic", "--out", "kept.csv"]
    told = json.loads(command("simulate", "-n", 900, *flags, "--json").stdout)
    assert told["give"] == {"1": "Jd Jh"}
    assert told["measures"]["aces"]["n"] == len(pd.read_csv("kept.csv"))
    assert sum(group["share"]["mean"] for group in told["by"]) == pytest.approx(
        told["share"]["mean"]
    )


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"where": "maker.trump > 2"}, "maker.trumps"),
        ({"measure": "x=1 / partner.trumps"}, "x"),
        ({"give": ["1=Jh", "2=Jh"]}, "given twice"),
        ({"give": "1=Jh", "up": "Jh"}, "given to a seat"),
        ({"give": "1=9c Tc Jc Qc Kc Ac"}, "five at most"),
        ({"by": "seat1.hand"}, "groups"),
        ({"where": "alone", "hands": None, "games": 5}, "--games"),
    ],
)
def test_refusals(asked, told):
    with pytest.raises(EuchreError, match=told):
        simulate(**{"hands": 20_000} | asked | BASIC)


THROWING_IN = {"bidder": "cautious", "player": "basic", "seed": 1}


@pytest.mark.parametrize(
    "where",
    ["tricks < 3", "tricks != 3", "~(tricks < 3)", "round < 2", "~alone", "tricks < 3 or ~played"],
)
def test_a_throw_in_has_no_tricks_as_in_its_row(where):
    rows = simulate(3000, **THROWING_IN).rows(fields=True)
    assert rows.tricks.isna().sum() > 50
    assert simulate(3000, where=where, **THROWING_IN).kept == len(
        rows.query(where, engine="python")
    )


def test_measures_and_groups_leave_out_what_is_missing_and_keep_tiny_numbers():
    measures = ["t=tricks", "tiny=-tricks*1e-9", "a=alone", "tricks=5", "round=tricks"]
    run = simulate(3000, measure=measures, by="tricks // 3", **THROWING_IN)
    rows = run.rows()
    tricks = rows.tricks.dropna()
    expected = [tricks.mean(), -1e-9 * tricks.mean(), rows.alone.mean(), tricks.eq(5).mean()]
    assert [e.mean for e in run.measures.values()][:4] == pytest.approx(expected, rel=1e-9, abs=0)
    assert run.measures["t"].stderr == pytest.approx(tricks.sem())
    assert [*run.measures][3:] == ["tricks=5", "round"]
    assert sum(group["hands"] for group in run.to_dict()["by"]) == len(tricks)
