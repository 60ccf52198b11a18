import dataclasses
import itertools
import json
import threading

import numpy as np
import pytest

from sim import ALONE, CALL, EuchreError, Rules, advise, compare, match, simulate
from sim.model.cards import SUITS
from sim.model.parse.cards import read_cards
from sim.policies.bidding import table
from sim.policies.bidding.solved import SOLVED_RULES, solved_entries
from sim.policies.builtin import BIDDERS, named_player
from sim.policies.policy import PRESETS


def shipped(rule):
    return table.read_bid_table(PRESETS / f"solved-{rule}.npz")


def test_hands_are_numbered_in_the_order_of_their_bits():
    hands = sorted(sum(1 << bit for bit in five) for five in itertools.combinations(range(24), 5))
    assert table.every_hand().tolist() == hands
    assert [table.hand_number(hand) for hand in hands[::7]] == list(range(0, len(hands), 7))


@pytest.mark.parametrize("rule", SOLVED_RULES)
def test_the_engine_bids_what_the_table_says(rule):
    entries, hands = shipped(rule)[0], table.every_hand().tolist()
    for row in (
        simulate(400, rules=rule, player="basic", seed=4).rows().dropna(subset="trump").itertuples()
    ):
        (up,) = read_cards(row.upcard)
        for turn in range(4 * row.round + row.maker - 4):
            held = read_cards(getattr(row, f"seat{turn % 4 + 1}"))
            number = hands.index(sum(1 << 4 * card.rank + (card.suit ^ up.suit) for card in held))
            candidate, bid = divmod(int(entries[turn, up.rank, number]), 4)
            assert bool(bid) == (turn == 4 * row.round + row.maker - 5)
        assert (SUITS[up.suit ^ candidate], bid) == (row.trump, ALONE if row.alone else CALL)


@pytest.mark.parametrize("rule", SOLVED_RULES)
def test_a_shipped_table_was_solved_for_its_rules_and_the_shipped_player(rule):
    _, rules, settings = shipped(rule)
    assert str(rules) == rule
    assert settings["player_sha256"] == named_player("learned").play().digest()
    assert settings["seed"] >= 0


def test_all_shipped_tables_are_under_twenty_megabytes():
    assert 0 < sum(file.stat().st_size for file in PRESETS.glob("*.npz")) < 20_000_000


@pytest.mark.parametrize("rule", SOLVED_RULES)
def test_solved_beats_every_other_bidder(rule):
    for rival in BIDDERS.keys() - {"solved"}:
        lead = match("solved", rival, deals=100_000, rules=rule, seed=77).points
        assert lead.low > (0.05 if rival == "points" else 0)


def test_it_is_the_default_and_each_rule_gets_its_own_table():
    both = compare("stick", "redeal", 20_000, player="basic", seed=1)
    for rule, variant in zip(SOLVED_RULES, both.variants, strict=True):
        forced = {
            r: simulate(20_000, bidder=f"solved:{r}", player="basic", rules=rule, seed=1)
            for r in SOLVED_RULES
        }
        assert variant.bidders == ("solved",) * 4
        assert [r for r in forced if forced[r].counts == variant.counts] == [rule]
    assert both.caveats == []


@pytest.mark.parametrize(
    ("rules", "bidder", "told"),
    [
        ("stick,canadian", "solved:stick", "solved for stick and not"),
        ("stick,canadian,lone-euchre=4,super-euchre", "solved", "only near an equilibrium"),
        ("lone-euchre=4", "solved", None),
        ("stick,redeal-by=same,target=7,farmer", "solved:stick", None),
    ],
)
def test_a_table_that_is_only_near_the_rules_says_so(rules, bidder, told, command):
    for words in (
        ["simulate", "--bidder", bidder],
        ["match", "points", "guide", bidder],
        ["compare", "target=5", "target=6", "--bidder", bidder],
    ):
        run = [*words, "-n", 100, "--rules", rules, "--player", "basic"]
        caveats = json.loads(command(*run, "--json").stdout)["caveats"]
        assert [told in caveat for caveat in caveats[:1]] == [True] * bool(told)
        assert all(caveat in " ".join(command(*run).stdout.split()) for caveat in caveats)


def test_a_stuck_dealer_who_bids_the_redeal_way_still_names_a_sensible_suit():
    seating = ["never", "never", "never", "solved:redeal"]
    forced, own = (
        simulate(20_000, bidder=[*seating[:3], dealer], rules="stick", seed=1)
        for dealer in ("solved:redeal", "never")
    )
    assert forced.redeals == 0
    assert forced.dealer_points.low > own.dealer_points.high


@pytest.mark.parametrize(("seat", "round"), [*itertools.product((1, 2, 3, 4), (1, 2))])
def test_the_advisor_has_layouts_for_every_turn(seat, round):
    advice = advise("Ac Kc 9s Qd Td", "9h", seat, round=round, deals=200, seed=1)
    assert (advice.deals, advice.softened) == (200, [])


@pytest.mark.parametrize(
    ("entry", "rules"), [(3, "stick"), (16, "stick"), (0, "sticky"), (0, 5), (0, "x.toml")]
)
def test_a_table_that_makes_no_sense_is_refused(entry, rules, tmp_path):
    entries = np.full(table.BID_TABLE.arrays["entries"][1], entry, np.uint8)
    table.write_bid_table(tmp_path / "odd.npz", entries, {"rules": rules})
    with pytest.raises(EuchreError, match="odd.npz is damaged"):
        simulate(10, bidder=tmp_path / "odd.npz")


def test_weights_are_not_a_bidder_nor_a_table_a_player():
    with pytest.raises(EuchreError, match="a bidding table file is wanted"):
        simulate(10, bidder=PRESETS / "learned.npz")
    with pytest.raises(EuchreError, match="a weights file is wanted"):
        simulate(10, player=PRESETS / "solved-stick.npz")


def test_a_file_is_named_with_the_rules_that_it_was_solved_for():
    run = simulate(10, bidder=PRESETS / "solved-stick.npz", seed=1)
    assert run.caveats == ["solved-stick.npz bids by a table, solved for stick and not for redeal."]
    rules = dataclasses.replace(run.rules, stick_the_dealer=True)
    assert simulate(10, bidder=PRESETS / "solved-stick.npz", rules=rules).caveats == []


def test_a_table_for_house_rules_starts_no_threads_of_its_own(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    assert solved_entries(Rules(canadian_loner=True)).any()


def test_a_table_for_the_plain_deck_takes_the_joker_for_its_best_trump():
    asked = {"deals": 20_000, "rules": "stick,joker", "player": "basic", "seed": 1}
    assert match("solved:stick", "guide", **asked).points.low > 0.05
    assert match("solved", "solved:stick", **asked).points.low > 0
