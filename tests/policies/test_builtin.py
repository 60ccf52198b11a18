import collections

import pytest

from sim import EuchreError, Rules, simulate
from sim.model.bids import legal_bids
from sim.model.parse.cards import read_card
from sim.policies.builtin import preset_text
from tests import referee


def test_guide_is_the_beginners_rule():
    for row in simulate(3000, bidder="guide", seed=1).rows().itertuples():
        made = None
        for turn in range(8):
            hand = getattr(row, f"seat{turn % 4 + 1}").split() + [row.upcard] * (turn == 3)
            suits = [suit for suit in "cdhs" if (suit == row.upcard[1]) == (turn < 4)]
            if strongest := max(referee.guide(hand, suit) for suit in suits):
                made = (turn // 4 + 1, turn % 4 + 1, strongest == 2)
                assert referee.guide(hand, row.trump) == strongest
                break
        assert (row.round, row.maker, row.alone) == made if made else row.dealer_points == 0


@pytest.mark.parametrize("rules", [Rules(), Rules(stick_the_dealer=True, canadian_loner=True)])
@pytest.mark.parametrize("seat", [2, 4])
def test_the_random_bidder_is_uniform_over_the_legal_answers(rules, seat):
    bidders = ["random" if person == seat else "never" for person in (1, 2, 3, 4)]
    rows = simulate(40_000, bidder=bidders, rules=rules, seed=1).rows()
    rows = rows[rows.upcard.str[1] == "h"]
    for turn in (seat - 1, seat + 3):
        here = ((rows.maker == seat) & (rows["round"] == turn // 4 + 1)).fillna(False)
        said = collections.Counter(
            r.trump + " alone" * bool(r.alone) for r in rows[here].itertuples()
        )
        said["pass"] = (~here).sum()
        legal = [str(bid) for bid in legal_bids(turn, read_card("9h", "upcard"), rules)]
        assert {bid: n / len(rows) for bid, n in said.items() if n} == pytest.approx(
            dict.fromkeys(legal, 1 / len(legal)), abs=0.025
        )
        rows = rows[~here]


def test_cautious_points_and_bold_call_ever_more_often():
    runs = [
        simulate(50_000, bidder=name, player="basic", seed=1)
        for name in ("cautious", "points", "bold")
    ]
    assert runs[0].redeals > runs[1].redeals > runs[2].redeals
    assert runs[0].rates["euchre"].high < runs[1].rates["euchre"].low < runs[2].rates["euchre"].low


@pytest.mark.parametrize(
    ("kind", "name", "file"),
    [
        ("bidder", "points", "mine.toml"),
        ("bidder", "guide", "mine.py"),
        ("bidder", "never", "mine.py"),
        ("bidder", "random", "mine.py"),
        ("player", "random", "mine.py"),
        ("player", "basic", "mine.py"),
    ],
)
def test_a_printed_policy_plays_as_the_built_in(tmp_path, kind, name, file):
    (tmp_path / file).write_text(preset_text(name, kind == "player"))
    printed, built_in = (
        simulate(5000, rules="stick", seed=1, **{kind: policy})
        for policy in (str(tmp_path / file), name)
    )
    assert printed.counts == built_in.counts


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"bidder": "pionts"}, "Did you mean 'points'"),
        ({"player": "basik"}, "Did you mean 'basic'"),
        ({"bidder": "bold,bold,bold"}, "one for the table, two for the teams, or four"),
        ({"bidder": 3}, "must be a Python function"),
        ({"bidder": "never", "games": 1}, "never end.*stick"),
    ],
)
def test_refusals(settings, message):
    with pytest.raises(EuchreError, match=message):
        simulate(**settings)
