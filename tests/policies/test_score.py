"""The built-in policies bid and play for the game."""

import dataclasses
import re

import numpy as np
import pytest

from sim import Rules, advise, equity, match, simulate
from sim.engine.game.endings import CELL_AXES, CELL_SHAPE
from sim.engine.game.hands import NO_RECORDS, play_hands
from sim.engine.game.stakes import HORIZON
from sim.model.cards import bits
from sim.model.parse.rules import read_rules
from sim.policies.bidding.score.stakes import stakes_at
from sim.policies.bidding.score.worths import solve_worths
from sim.policies.bidding.terms import game_network
from sim.policies.lineup import Lineup
from sim.questions.advise.packing import move_chances
from sim.records.replay import positions_in, story_in
from sim.results.estimate import mean_of

SUITS = ("cshd", "scdh", "hdcs", "dhsc")  # each keeps the colours together
POSITIONS = {
    "no loner at 9": ({"hand": "Jh Ah Ac Kc 9s", "up": "9h", "seat": 4, "score": "9-9"}, "h"),
    "a donation": ({"hand": "9c Tc 9d Td 9s", "up": "Jh", "seat": 1, "score": "9-6"}, "h"),
    "the ace before the queen": (
        {"hand": "Qc Ad 9d Kh Th", "up": "Ac", "seat": 4, "bids": "pass pass pass order"}
        | {"discard": "Th", "played": "Ah 9h Td Kh Qh Tc Js 9d Kd Ad Qd Jd"},
        "Ac",
    ),
    "the right bower": (
        {"hand": "Ac 9c Jd Td Jh", "up": "9h", "seat": 3, "bids": "pass pass pass order"}
        | {"played": "Ad Ah Td Ts Kc Ac 9h Jc Qs 9d As Jd"},
        "Jh",
    ),
}


def in_suits(text, suits):
    def moved(card):
        return card[1] + suits[SUITS[0].index(card[2])]

    return re.sub(r"\b([9TJQKA]?)([cshd])\b", moved, text) if isinstance(text, str) else text


def asked(name, suits, reading="exact", **settings):
    position, move = POSITIONS[name]
    position = {key: in_suits(value, suits) for key, value in position.items()}
    return advise(**position, seed=1, reading=reading, **settings), in_suits(move, suits)


@pytest.mark.parametrize("suits", SUITS)
@pytest.mark.parametrize("name", POSITIONS)
def test_the_bots_make_the_right_move(name, suits):
    advice, move = asked(name, suits, deals=50)
    assert advice.usual == move


@pytest.mark.slow
@pytest.mark.parametrize("name", POSITIONS)
def test_the_advisor_finds_nothing_clearly_better(name):
    # A club dealer may have called on less, and then the right bower is a little better kept.
    table = "strong" if name == "the right bower" else "club"
    advice, move = asked(name, SUITS[0], "people", table=table, deals=50_000)
    assert move in (advice.best.option, *advice.best.same_as, *advice.too_close)


def test_a_donation_is_called_one_and_set_against_the_pass():
    advice, _ = asked("a donation", SUITS[0], deals=3000)
    assert [option.option for option in advice.options if option.donation] == ["h"]
    assert re.search(r"as a donation: far better than passing\.", str(advice))
    assert advice.reason.kind == "donation"
    assert "donation" not in str(advise("9c Tc 9d Td 9s", "Jh", 1, deals=3000, seed=1))
    assert "donation" not in str(advise("Jd Ah Kh As 9c", "Jh", 1, score="9-6", deals=3000, seed=1))


def calls_in_games(bidder, rules="stick", games=2000):
    """Each call, with the makers' score and the defenders'."""
    rows = simulate(games=games, bidder=bidder, rules=rules, seed=1).rows().dropna(subset="maker")
    team_one = (rows.dealer + rows.maker) % 2 == 1
    ours = np.where(team_one, rows.team1_score, rows.team2_score)
    return rows.assign(us=ours, them=rows.team1_score + rows.team2_score - ours)


@pytest.mark.parametrize("target", [5, 10, HORIZON + 5])
def test_solved_takes_partner_along_when_two_points_win(target):
    calls = calls_in_games("solved", f"stick,target={target}")
    loners = calls.groupby(target - calls.us).alone.mean()
    assert loners[1] == loners[2] == 0
    assert loners[3] > 0.1


def test_a_table_for_points_ignores_the_score_and_solved_does_outside_a_game():
    calls = calls_in_games("solved:stick")
    assert calls[calls.us == 9].alone.mean() > 0.1
    for_points, usual = (
        simulate(20_000, bidder=name, rules="stick", seed=1) for name in ("solved:stick", "solved")
    )
    assert for_points.counts == usual.counts


@pytest.mark.parametrize("people", ["club", "casual"])
def test_people_mind_the_score_loosely(people):
    calls = calls_in_games(people, games=6000)
    assert 0 < calls[calls.us >= 8].alone.mean() < calls[calls.us < 5].alone.mean() / 2
    orders = (calls.maker == 1) & (calls["round"] == 1)
    assert (
        orders[(calls.us == 9) & calls.them.isin([6, 7])].mean() > 1.3 * orders[calls.us < 5].mean()
    )


def test_far_from_the_end_the_bidding_is_for_points():
    rules = Rules(target=100)
    assert stakes_at(rules, (0, 0)) == stakes_at(rules, (40, 41)) == stakes_at(rules, None) == 0
    assert stakes_at(rules, (99, 96)) != 0


def test_minding_the_score_wins_games():
    assert match("solved", "solved:stick", games=30_000, rules="stick", seed=1).win.low > 0.504


@pytest.mark.slow
@pytest.mark.parametrize("words", ["stick", "redeal,target=7", "stick,canadian,lone-euchre=4"])
def test_the_chances_that_solved_bids_by_are_near_those_of_its_games(words):
    rules = read_rules(words)
    assumed, played = (
        solve_worths(rules, game_network(rules))[1][0],
        equity("4M", rules=rules, seed=1),
    )
    errors = [
        abs(chance - played.chance(us, them, dealing=True).mean)
        for (them, us), chance in np.ndenumerate(assumed)
    ]
    assert np.mean(errors) < 0.01
    assert max(errors) < 0.04


def makers_tricks(score):
    """Of the first seat's team, on the same deals and calls at any score."""
    rules, cells = read_rules("stick"), np.empty(1_000_000, np.int32)
    with Lineup.read(rules, "points", None).block(1, in_game=True) as block:
        block.stakes[:] = stakes_at(rules, score)
        play_hands(block, 0, cells, NO_RECORDS)
    ending = dict(zip(CELL_AXES, np.unravel_index(cells, CELL_SHAPE), strict=True))
    return ending["tricks"][(ending["turn"] % 2 == 0) & (ending["alone"] == 1)]


def test_a_loner_at_nine_plays_safe_and_one_who_needs_a_march_does_not():
    safe, bold = makers_tricks((9, 9)), makers_tricks((6, 9))
    assert mean_of((bold == 5).astype(int) - (safe == 5)).low > 0
    assert mean_of((bold < 3).astype(int) - (safe < 3)).low > 0


def test_the_advisor_knows_what_the_bots_do_at_each_score():
    rules, asked_about = Rules(target=3), 0
    for row in simulate(games=8, rules=rules, seed=1).rows().itertuples():
        for position, move in list(positions_in(row, rules))[::3]:
            if len(position.moves()) > 1:
                score = (row.team1_score, row.team2_score)
                ours = score if (row.dealer + position.seat) % 2 else score[::-1]
                chances = move_chances(
                    dataclasses.replace(position, score=ours),
                    Lineup.read(rules, None, None),
                    1,
                    np.array([[*map(bits, story_in(row, rules).hands), 0]], np.int32),
                )
                assert chances[move] == pytest.approx(1)
                asked_about += 1
    assert asked_about > 40
