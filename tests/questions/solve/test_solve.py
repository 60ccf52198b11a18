import json
import os
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import EuchreError, simulate, solve
from sim.model.parse.rules import read_rules
from tests import referee

CASES = Path(__file__).parents[2] / "cases" / "open_hand.jsonl"
DECKS = ("redeal", "joker", "no-trump")
HANDS = ["Qh Th As Ts Jh", "Kh Js Kd Ad Qc", "9s Jc 9c 9d 9h", "Ac Qd Qs Kc Tc"]


def plain_search(hands, trump, maker, sitter, leader, trick=(), known=None):
    """The makers' tricks after each legal card, with no pruning."""
    known, key = {} if known is None else known, (leader, *map(tuple, hands.values()))
    if not trick and key in known:
        return known[key]
    seats = referee.order_from(leader, sitter)
    seat, results = seats[len(trick)], {}
    for card in referee.legal(hands[seat], trick, trump):
        rest, cards = hands | {seat: [c for c in hands[seat] if c != card]}, (*trick, card)
        if len(cards) < len(seats):
            taken, mover, state = 0, seats[len(cards)], (leader, cards)
        else:
            mover = seats[referee.taker(cards, trump)]
            taken, state = (mover - maker) % 2 == 0, (mover, ())
        later = plain_search(rest, trump, maker, sitter, *state, known).values() or [0]
        results[card] = taken + (min(later) if (mover - maker) % 2 else max(later))
    if not trick:
        known[key] = results
    return results


def test_the_solved_deals():
    expected = [json.loads(line)["tricks"] for line in CASES.read_text().splitlines()]
    assert [deal.tricks for deal in solve(file=CASES).deals] == expected
    assert len(expected) == 40


def check_against_plain_search(rng, size, alone, begun, rules):
    pack = referee.pack(read_rules(rules))
    rng.shuffle(pack)
    trump, maker = "n" if rules == "no-trump" else rng.choice("cdhs"), rng.randint(1, 4)
    hands = {seat: pack[5 * seat - 5 :][:size] for seat in (1, 2, 3, 4)}
    sitter, trick = referee.sitter_of(maker, alone), []
    seats = referee.order_from(rng.randint(1, 4), sitter)
    left = dict(hands)
    for seat in seats[:begun]:
        trick.append(rng.choice(referee.legal(hands[seat], trick, trump)))
        left[seat] = [card for card in hands[seat] if card != trick[-1]]
    (deal,) = solve(
        *hands.values(),
        trump=trump,
        maker=maker,
        alone=alone,
        leader=seats[0],
        played=trick,
        rules=rules,
    ).deals
    assert deal.leads == plain_search(left, trump, maker, sitter, seats[0], tuple(trick))


@settings(max_examples=180)
@given(
    st.randoms(use_true_random=True),
    st.integers(1, 4),
    st.booleans(),
    st.integers(0, 2),
    st.sampled_from(DECKS),
)
def test_it_agrees_with_a_plain_search_on_endings(rng, size, alone, begun, rules):
    check_against_plain_search(rng, size, alone, begun, rules)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*DECKS[1:], "partners-best", "lone-must-march"])
def test_it_agrees_with_a_plain_search_on_whole_deals(rules):
    """$SOLVER_DEALS sets how many."""
    rng = random.Random(1)
    for _ in range(int(os.environ.get("SOLVER_DEALS", "8"))):
        check_against_plain_search(rng, 5, rules not in DECKS or rng.random() < 0.3, 0, rules)


def test_open_players_score_what_the_solver_says():
    for row in referee.played_rows(simulate(300, bidder="bold", player="open", seed=1)):
        hands = [getattr(row, f"seat{seat}").split() for seat in (1, 2, 3, 4)]
        if isinstance(row.discard, str):
            hands[3] = [card for card in (*hands[3], row.upcard) if card != row.discard]
        (deal,) = solve(hands, trump=row.trump, maker=row.maker, alone=row.alone).deals
        assert referee.makers_score(deal.tricks, row.alone) == referee.makers_score(
            row.tricks, row.alone
        )


def test_the_loner_lead_rule_reaches_the_solver():
    (deal,) = solve(*HANDS, trump="c", maker=2, alone=True, rules="loner-lead=loner").deals
    assert set(deal.leads) == set(HANDS[2].split())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": [*HANDS[:3], "Ac Qd Qs Kc Qh"]}, "Qh is repeated, in seats 1 and 4"),
        ({"hands": [*HANDS[:3], "Ac Qd Qs Kc"]}, "uneven, with 5, 5, 5 and 4"),
        ({"hands": HANDS[:3]}, "four hands"),
        ({"hands": [1, 2, 3, 4]}, "card"),
        ({"trump": "x"}, "Unknown suit"),
        ({"maker": 0}, "Unknown seat"),
        ({"alone": "maybe"}, "true or false"),
        ({"alnoe": True}, "Did you mean 'alone'"),
        ({"played": "Qh Js"}, "Card 2 .Js. cannot be played: seat 2 is on turn, and may play Kh"),
    ],
)
def test_a_bad_deal_in_a_file_is_named_by_its_line(tmp_path, change, message):
    good = {"hands": HANDS, "trump": "c", "maker": 2}
    (tmp_path / "deals.jsonl").write_text(f"{json.dumps(good)}\n\n{json.dumps(good | change)}\n")
    with pytest.raises(EuchreError, match=f"deals.jsonl, line 3: .*{message}"):
        solve(file=tmp_path / "deals.jsonl")
