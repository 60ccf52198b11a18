import pytest

from sim import EuchreError, match, simulate
from sim.policies.parse import read_player


def test_a_duplicate_match_is_the_mean_of_both_seatings():
    result = match("bold+basic", "guide+random", deals=3000, seed=1)
    first, second = (
        simulate(3000, bidder=bidders, player=players, seed=1).rows().dealer_points
        for bidders, players in (("bold,guide", "basic,random"), ("guide,bold", "random,basic"))
    )
    pairs = (second - first) / 2
    assert (result.points.mean, result.points.stderr, result.points.n) == pytest.approx(
        (pairs.mean(), pairs.sem(), 3000)
    )


def test_whole_games_are_played_both_ways():
    result = match("points", "cautious", games=2000, seed=1)
    first, second = (
        simulate(games=2000, bidder=b, seed=1) for b in ("points,cautious", "cautious,points")
    )
    assert result.win.mean == pytest.approx((first.team_wins.mean + 1 - second.team_wins.mean) / 2)
    assert result.win.stderr < first.team_wins.stderr / 2**0.5
    assert result.win.low > 0.5
    assert result.points.low > 0


def test_a_side_ties_with_itself_exactly():
    result = match("random+random", "random+random", games=200, seed=1)
    assert (result.points.low, result.points.high, result.win.mean) == (0, 0, 0.5)


def test_a_round_robin_plays_every_pair_on_the_same_deals():
    robin = match("never", "points", "guide", deals=20_000, seed=1)
    assert len(robin.frame) == 3
    assert robin.pairings[2].points == match("points", "guide", deals=20_000, seed=1).points
    assert "from the strongest: points, guide, never" in str(robin)


def test_ways_to_name_a_side():
    sides = ("guide", "basic", "bold + random", ("never", "basic"), read_player("basic"))
    named = match(*sides, deals=10, bidder="cautious", player="random").sides
    assert named == [
        "guide+random",
        "cautious+basic",
        "bold+random",
        "never+basic",
        "cautious+basic",
    ]


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        (["points"], "two sides"),
        (["a+b+c", "bold"], "BIDDER.PLAYER"),
        (["bold+sampler:0", "bold"], "layouts"),
    ],
)
def test_refusals(sides, message):
    with pytest.raises(EuchreError, match=message):
        match(*sides)
