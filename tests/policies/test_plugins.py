import random

import numpy as np
import pytest

from sim import ALONE, CALL, PASS, PolicyError, advise, bidder, player, simulate
from sim.cardsets import ACES, TRUMP, count, highest, lowest
from sim.policies.lineup import Lineup
from tests import referee

NEEDED = 3
BY_SEAT = [3, 3, 3, 3]
MARKS = np.array([3, 3])


def enough(trumps, seat):
    return trumps >= max(NEEDED, BY_SEAT[seat - 1])


@bidder
def by_globals(view):
    return CALL if enough(view.trumps, view.seat) else PASS


def test_a_changed_global_takes_effect_and_an_unchanged_one_does_not_recompile(monkeypatch):
    assert by_globals.bid() is by_globals.bid()
    before = simulate(5000, bidder=by_globals, seed=1)
    monkeypatch.setitem(globals(), "NEEDED", 4)
    assert set(simulate(5000, bidder=by_globals, player="basic", seed=1).by("trumps").trumps) == {
        4,
        5,
    }
    assert (
        before.rows().maker.isna().sum() == before.redeals
    )  # a result keeps the values it ran with


def test_closures_of_one_name_stay_apart_and_sit_where_they_are_put():
    def calling_on(trumps):
        return lambda view: CALL if view.round == 2 and view.trumps == trumps else PASS

    groups = simulate(20_000, bidder=[calling_on(3), calling_on(4)], seed=1).by("seat", "trumps")
    assert set(zip(groups.seat, groups.trumps, strict=True)) == {(1, 3), (2, 4), (3, 3), (4, 4)}


def test_a_bidders_own_preference_picks_the_suit():
    @bidder
    def shortest(view):
        return PASS, -view.trumps

    for row in simulate(500, bidder=shortest, rules="stick", seed=1).rows().itertuples():
        lengths = {
            trump: sum(referee.suit(card, trump) == trump for card in row.seat4.split())
            for trump in set("cdhs") - {row.upcard[1]}
        }
        assert lengths[row.trump] == min(lengths.values())


def test_a_bidder_sees_the_score_from_its_own_side():
    @bidder
    def when_behind(view):
        return ALONE if view.us < view.them else CALL if view.trumps >= 3 else PASS

    for row in referee.played_rows(simulate(games=50, bidder=when_behind, seed=1)):
        team_one = (row.dealer + row.maker) % 2 == 1
        assert row.alone == ((row.team1_score - row.team2_score) * (1 if team_one else -1) < 0)


def test_a_player_chooses_its_cards_and_its_discard():
    @player(discard=lambda view: highest(view.hand))
    def meek(view):
        return lowest(view.legal)

    run = simulate(500, bidder="points", player=meek, seed=1)
    for row in referee.played_rows(run):

        def power(card, row=row):
            return referee.power(card, row.trump, card[1])

        for move in referee.replay(row, run.rules):
            assert power(move.card) == min(map(power, move.legal))
        if isinstance(row.discard, str):
            assert power(row.discard) == max(map(power, [*row.seat4.split(), row.upcard]))


def test_the_example_bidder_runs_in_vector_lanes():
    @bidder
    def three_trump(view):
        if view.right and view.left and view.trumps >= 4:
            return ALONE
        return CALL if view.trumps >= 3 else PASS

    with Lineup.read(None, three_trump, "basic").block(0):
        (code,) = three_trump.bid().kernel.inspect_llvm().values()
    assert " x i32>" in code


def raises(view):
    if view.trumps == 4:
        raise ValueError("too good")
    return PASS


def divides(view):
    return CALL if 6 / view.side_aces < 3 else PASS


def mark(seat):
    return MARKS[seat]


def overruns(view):
    return CALL if view.trumps >= mark(view.seat) else PASS


def forgets(view):
    if view.trumps >= 3:
        return CALL


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (
            raises,
            r"'raises' raised ValueError \(too good\) at line \d+ of .*plugins.py, holding .. ",
        ),
        (divides, "'divides' raised ZeroDivisionError.* in seat 1"),
        (overruns, "'overruns' raised IndexError.* in seat 2"),
        (forgets, "'forgets' returns nothing on some path"),
        (lambda view: "pass", "returns text"),
        (lambda view: view.trumps >= 3, "returns bool"),
        (lambda view: 7, r"illegal bid \(7\), holding"),
        (lambda view: 2**32 + 1, "illegal bid"),
        (lambda view: view.trump, r"does not compile at line \d+.*Did you mean 'trumps'"),
        (lambda view: open("file"), r"does not compile at line \d+.*'open'"),  # noqa: SIM115, PTH123
        (lambda view: random.randint(0, 1), "view.luck"),
        (lambda: PASS, "one argument"),
    ],
)
def test_a_faulty_bidder_is_named_with_the_hand_or_line(function, message):
    with pytest.raises(PolicyError, match=message):
        simulate(5000, bidder=function, player="basic", seed=1)


def test_a_bidder_that_fails_on_a_hand_it_might_have_held_is_named_too():
    with pytest.raises(PolicyError, match="'raises' raised ValueError"):
        advise("9c Tc 9d Td 9s", up="9h", seat=3, bidder=raises, player="basic")


@pytest.mark.parametrize(
    "function",
    [
        lambda view: highest(view.hand),
        lambda view: view.legal,
        lambda view: count(ACES & TRUMP) - 1,
    ],
)
def test_an_illegal_card_is_caught(function):
    with pytest.raises(PolicyError, match="player '<lambda>' made an illegal move.*holding.*trick"):
        simulate(1000, bidder="points", player=function, seed=1)


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("def mine(view):\n    return (", "mine", "does not load at line 2: SyntaxError"),
        ("x = 1\nimport nothing_here", "mine", "line 2: ModuleNotFoundError"),
        ("def mine(view): return 0", "mien", "Did you mean 'mine'"),
        ("from sim import player\n@player\ndef mine(view): return 0", "mine", "is a player"),
    ],
)
def test_faulty_files(tmp_path, source, name, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(PolicyError, match=message):
        simulate(10, bidder=f"{tmp_path / 'mine.py'}:{name}")


@player
def tops(view):
    return highest(view.legal)


@pytest.mark.parametrize(
    "rules", ["stick,joker=spades,partners-best", "stick,no-trump,partners-best"]
)
def test_a_policy_that_knows_only_the_plain_game_plays_on(rules):
    @bidder
    def on_three(view):
        return ALONE if view.trumps >= 3 else PASS

    run = simulate(3000, bidder=on_three, player=tops, rules=rules, seed=1)
    for row in referee.played_rows(run):
        assert row.trump != "n"
        for move in referee.replay(row, run.rules):
            assert move.card == "B" or "B" not in move.legal
        if row.alone:
            partners = getattr(row, f"seat{referee.sitter_of(row.maker, True)}").split()
            power = [referee.power(card, row.trump, card[-1]) for card in (row.given, *partners)]
            assert power[0] == max(power) or max(power) < 20
        if row.alone and row.maker != 4:
            held = getattr(row, f"seat{row.maker}").split()
            assert sum(referee.suit(card, row.trump) == row.trump for card in held) >= 3
