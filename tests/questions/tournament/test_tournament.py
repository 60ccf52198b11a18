import itertools
import json

import numpy as np
import pytest
from scipy import stats

from sim import EuchreError, Rules, simulate, tournament
from sim.engine.game.nights import WHOLE_PRIZE, draw_seats, prizes_for, twice_the_ranks
from sim.questions.tournament.field import round_rules

GOOD, POOR = "points+basic", "guide+random"
BIDDERS = ("points", "guide", "bold", "tuned", "cautious", "random")
TWELVE = [*map("+".join, itertools.product(BIDDERS, ("basic", "random")))]


def test_everyone_plays_each_round_and_has_each_partner_once():
    draw_seats(1, 0, seats := np.empty((50, 11, 3, 4), np.int64))
    assert (np.sort(seats.reshape(50, 11, 12)) == np.arange(12)).all()
    for night in seats:
        pairs = {frozenset(t[team::2]) for t in night.reshape(-1, 4).tolist() for team in (0, 1)}
        assert len(pairs) == 66
    chairs = np.bincount(np.nonzero(seats == 0)[3])
    assert stats.chisquare(chairs).pvalue > 0.001


def test_ties_are_shared():
    totals = np.random.default_rng(1).integers(-2, 3, (200, 8))
    best = totals == totals.max(axis=1, keepdims=True)
    assert (prizes_for(totals) == best * WHOLE_PRIZE // best.sum(axis=1, keepdims=True)).all()
    assert (twice_the_ranks(totals) == 2 * stats.rankdata(-totals, axis=1)).all()


@pytest.mark.parametrize("duplicate", [False, True])
def test_equals_are_each_first_as_often(duplicate):
    found = tournament(*["points+random"] * 8, nights=3000, duplicate=duplicate, seed=1)
    assert found.best is None and sum(each.first.mean for each in found.entrants) == pytest.approx(
        1
    )
    for each in found.entrants:
        assert abs(each.first.mean - 1 / 8) < 3.5 * each.first.stderr
        assert abs(each.rank.mean - 4.5) < 3.5 * each.rank.stderr


def team_points(table):
    rows = simulate(games=4000, table=table, rules="stick,hands=8", seed=2).rows()
    ours = (rows.dealer_points * (2 * (rows.dealer % 2) - 1)).clip(lower=0)
    return ours.sum() / 4000


def test_points_are_those_of_the_games_that_each_sits_in():
    good, poor = tournament(GOOD, (POOR, 3), rounds=3, nights=4000, rules="stick", seed=1).entrants
    with_good, against = (
        team_points(t) for t in ([GOOD, POOR, POOR, POOR], [POOR, GOOD, POOR, POOR])
    )
    assert good.points.mean == pytest.approx(3 * with_good, abs=0.5)
    assert poor.points.mean == pytest.approx(with_good + 2 * against, abs=0.5)


def test_a_longer_event_is_what_so_many_rounds_give():
    field, asked = (GOOD, f"{POOR}*7"), {"nights": 6000, "seed": 1}
    short, long = (tournament(*field, rounds=rounds, **asked) for rounds in (7, 28))
    assert short.by_rounds[28].mean == pytest.approx(long.best.first.mean, abs=0.05)
    assert short.by_rounds[2].mean < 0.5 < short.by_rounds[7].mean
    assert 2 < short.rounds_needed[0.5] <= 7


def test_duplicate_helps_the_best_player():
    field, asked = (GOOD, "guide+basic*15"), {"nights": 8000, "seed": 1}
    best = tournament(*field, duplicate=True, **asked).best
    assert best.first.low > best.ordinary.high
    assert best.ordinary == tournament(*field, **asked).best.first


def test_duplicate_shares_the_cards_but_not_the_players_luck():
    def spread(side):
        return (
            tournament(*[side] * 8, nights=50, rounds=1, duplicate=True, seed=1)
            .entrants[0]
            .rank.stderr
        )

    assert spread(GOOD) == 0 < spread("points+random")


def test_many_sides_get_enough_draws_for_their_intervals():
    few, more = (tournament(*TWELVE, nights=n, rounds=1, seed=n) for n in (100, 1000))
    assert "drawn afresh" in str(few) and "serves for 7 nights" in str(more)
    for one, other in zip(few.entrants, more.entrants, strict=True):
        error = np.hypot(one.points.stderr, other.points.stderr)
        assert abs(one.points.mean - other.points.mean) < 4 * error < 2


@pytest.mark.parametrize("field", [(GOOD, f"{POOR}*3"), TWELVE])
def test_threads_change_nothing(field):
    one, other = (tournament(*field, nights=300, rounds=2, seed=1, threads=n) for n in (1, 3))
    assert one.to_dict() == other.to_dict()


@pytest.mark.slow
def test_a_cluster_changes_nothing():
    pytest.importorskip("distributed")
    one, other = (
        tournament("strong", "club*7", nights=300, seed=1, duplicate=True, threads=2, client=c)
        for c in (None, "local")
    )
    assert one.to_dict() == other.to_dict()


def test_a_round_is_eight_hands_unless_the_rules_say():
    given = (None, "stick", Rules(stick_the_dealer=True), "hands=4", "target=10", Rules(target=5))
    lengths = [(rules.hands, rules.target) for rules in map(round_rules, given)]
    assert lengths == [(8, 0)] * 3 + [(4, 0), (0, 10), (0, 5)]


@pytest.mark.parametrize(
    ("field", "more", "cause"),
    [
        ((), {}, "has 0 people"),
        (("club*7",), {}, "has 7 people"),
        (("club*x",), {}, "count of an entrant"),
        (("club*4",), {"duplicate": True}, "eight people or more"),
        (("never+basic*4",), {"nights": 1}, "never end"),
    ],
)
def test_a_field_that_cannot_play_is_refused(field, more, cause):
    with pytest.raises(EuchreError, match=cause):
        tournament(*field, **more)


def test_the_command(command):
    run = command(
        "tournament",
        GOOD,
        f"{POOR} * 7",
        "-n",
        500,
        "--json",
        "--plot",
        "night.png",
        "--out",
        "night.csv",
    )
    told = json.loads(run.stdout)
    assert [(each["side"], each["count"]) for each in told["entrants"]] == [(GOOD, 1), (POOR, 7)]
    assert (told["best"], told["entrants"][1]["first"]["n"]) == (GOOD, 500)
