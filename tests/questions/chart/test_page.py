import json
import re
from pathlib import Path

import pytest

from sim import ALONE, CALL, PASS, EuchreError, bidder, chart, match, simulate
from sim.cardsets import ACES, GREEN, JACKS, LEFT, NEXT, RIGHT, SIDE, TRUMP, count, suit_of

SIDE_SUITS = [NEXT, suit_of(GREEN & -GREEN), GREEN & ~suit_of(GREEN & -GREEN)]


def reader_of(page):
    """One who has only the printed marks, and the words above them."""
    turns = {(turn["seat"], turn["suit"]): turn for turn in page["turns"]}

    def sight(hand):
        honours = [
            n for n, card in {"R": RIGHT, "L": LEFT, "A": ACES & TRUMP}.items() if hand & card
        ]
        row = honours + ["x"] * (count(hand & TRUMP) - len(honours))
        points = 2 * count(hand & ACES & SIDE) + sum(not hand & suit for suit in SIDE_SUITS)
        return rows.index(" ".join(row) or "none"), points

    rows = [marks["trump"] for marks in page["turns"][0]["marks"]]

    def bid(view):
        turn, hand = (
            turns[view.seat, ["ordered", "next", "green", "green"][view.candidate]],
            view.dealt,
        )
        if (view.seat, view.round) == (4, 1):
            six = hand | view.upcard
            fives = [six ^ 1 << place for place in range(31) if six >> place & 1]
            hand = max(fives, key=lambda five: (-sight(five)[0], sight(five)[1]))
        row, points = sight(hand)
        holds = {
            "jack_up": view.upcard & JACKS,
            "ace_up": view.upcard & ACES,
            "one_in_next": hand & NEXT,
            "two_in_next": count(hand & NEXT) > 1,
            "side_jack": hand & JACKS & SIDE,
        }
        shift = sum(worth for name, worth in turn["exceptions"].items() if holds[name])
        marks = {k: {"any": -99, "never": 99}.get(v, v) for k, v in turn["marks"][row].items()}
        answer = (
            ALONE if points >= marks["alone"] else CALL if points + shift >= marks["call"] else PASS
        )
        if view.round == 2 and answer != PASS:
            return answer, -row - view.candidate / 10
        return answer

    return bid


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["redeal", "stick,canadian,must-hold-trump"])
def test_the_bidder_that_is_judged_follows_the_marks(rules):
    common = {"rules": rules, "player": "basic", "seed": 1}
    page = chart(deals=240_000, **common)
    read = reader_of(page.to_dict())

    @bidder(compile=False)
    def reader(view):
        """The higher suit on the page is named, even if a lower one could go alone."""
        answer = read(view)
        return (CALL, answer[1]) if isinstance(answer, tuple) else answer

    ours, theirs = (simulate(1500, bidder=b, **common).rows() for b in (page.bidder, reader))
    assert ours[["round", "maker", "trump"]].equals(theirs[["round", "maker", "trump"]])
    first = (ours["round"] == 1).fillna(False)
    assert ours.alone[first].equals(theirs.alone[first])
    assert 0.02 < ours.alone[~first].mean() < 0.4


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["redeal", "stick"])
def test_the_page_loses_little_and_says_how_much(rules):
    page = chart(rules=rules, table="strong", seed=1)
    again = match("solved", page.bidder, rules=rules, deals=1_000_000, seed=9).points
    assert 0 < again.mean < 0.035
    assert page.loss.mean == pytest.approx(again.mean, abs=4 * (page.loss.stderr + again.stderr))


def test_the_command_prints_one_side(command):
    run = command("chart", "-n", 24_000, "--player", "basic", "--sheet", "page.pdf", "--json")
    assert len(json.loads(run.stdout)["turns"]) == 12
    assert len(re.findall(rb"/Type /Page\b", Path("page.pdf").read_bytes())) == 1


@pytest.mark.parametrize("asked", [{"up": "J"}, {"score": "9-6"}, {"round": 2}, {"seat": 1}])
def test_half_a_turn_is_refused(asked):
    with pytest.raises(EuchreError, match="--seat"):
        chart(**asked)
