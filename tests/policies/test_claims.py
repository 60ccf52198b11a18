"""Who makes the claims that house rules allow, and how well."""

import pytest

from sim import CALL, PASS, PolicyError, bidder, match, simulate
from sim.cardsets import count, highest
from tests import referee

pytestmark = pytest.mark.slow

RULES = {
    "defend_alone": "defend-alone=any",
    "go_under": "go-under",
    "misdeal": "misdeal=ace-no-face",
}


def three_trump(view):
    return CALL if view.trumps >= 3 else PASS


def always(view):
    return True


def never(view):
    return False


@pytest.mark.parametrize("claim", ["defend_alone", "go_under"])
def test_the_usual_choice_beats_always_and_never(claim):
    for habit in (always, never):
        rival = bidder(three_trump, **{claim: habit})
        assert match(three_trump, rival, deals=200_000, rules=RULES[claim], seed=1).points.low > 0


def test_a_plug_in_sees_the_call_and_names_its_own_three_cards():
    def top_three(view):
        first = highest(view.swappable)
        second = highest(view.swappable ^ first)
        return (
            first | second | highest(view.swappable ^ first ^ second)
            if count(view.swappable) > 3
            else 0
        )

    @bidder(
        defend_alone=lambda view: view.maker == 4 and view.seat == 3,
        go_under=top_three,
        misdeal=always,
    )
    def odd(view):
        return CALL if view.went_under == view.seat or view.trumps >= 3 else PASS

    rows = simulate(4000, bidder=odd, player="basic", rules=",".join(RULES.values()), seed=1).rows()
    assert (rows.lone_defender.eq(3).fillna(False) == rows.maker.eq(4).fillna(False)).all()
    swaps = rows.dropna(subset="went_under")
    assert len(swaps) > 100 < rows.misdeal.notna().sum()
    assert ((swaps["round"] == 1) & (swaps.maker <= swaps.went_under)).all()
    for row in swaps.itertuples():
        (kept,) = {c for c in getattr(row, f"seat{row.went_under}").split() if c[0] in "9T"} - {
            *row.swapped.split()
        }
        assert kept[1] != row.upcard[1] or all(card[1] == kept[1] for card in row.swapped.split())


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"go_under": lambda view: highest(view.hand)}, "three cards of view.swappable"),
        ({"defend_alone": lambda view: 2}, "illegal claim"),
        ({"misdeal": lambda view: "yes"}, "True or False"),
        ({"defend_alone": lambda view: 1 // (view.trumps - 1) > 0}, "ZeroDivisionError"),
    ],
)
def test_a_bad_claim_is_named(claims, cause):
    with pytest.raises(PolicyError, match=cause):
        simulate(3000, bidder=bidder(three_trump, **claims), rules=",".join(RULES.values()), seed=1)


def test_a_point_count_claims_by_its_marks(tmp_path):
    marks = "[trump]\nright = 1\n[call]\nround_one = 1\nround_two = 1\n"
    marks += "[defend_alone]\npartners = 1\n[go_under]\nbelow = 1\n"
    (path := tmp_path / "mine.toml").write_text(marks)
    rows = simulate(3000, bidder=f"{path},random", rules="defend-alone=any,go-under", seed=1).rows()
    ours = rows[rows.lone_defender.isin([1, 3]) & rows.went_under.isna()]
    assert len(ours) > 20
    for row in ours.itertuples():
        assert not row.alone
        assert "J" + row.trump in getattr(row, f"seat{row.lone_defender}")
    lows = rows.seat1.str.count("[9T]") >= 3
    assert (rows.went_under.eq(1).fillna(False) == lows & ~rows.seat1.str.contains("J")).all()


@pytest.mark.parametrize("rules", ["stick,lone-march=8", "lone-euchre=4", "must-hold-trump"])
def test_solved_fits_the_rules_in_force(rules):
    nearest = "solved:stick" if "stick" in rules else "solved:redeal"
    lead = match("solved", nearest, deals=300_000, rules=rules, seed=1)
    assert lead.points.low > {"stick,lone-march=8": 0.03, "lone-euchre=4": 0}.get(rules, -0.004)
    assert simulate(10, rules=rules).caveats == []


@pytest.mark.parametrize("loner", [False, True])
def test_learned_outplays_basic_beside_a_lone_defender(loner):
    def calls(view):
        return 1 + loner if view.trumps >= 3 else 0

    bids = bidder(calls, defend_alone=lambda view: view.trumps >= 2)
    lead = match("learned", "basic", bidder=bids, deals=50_000, rules="defend-alone=any", seed=1)
    assert lead.points.low > 0.03


@pytest.mark.parametrize("player", ["sampler:5", "expert:128", "open"])
def test_the_players_that_search_keep_every_rule(player):
    rules = ",".join([*RULES.values(), "super-euchre,must-hold-trump"])
    run = simulate(300, bidder="random,club", player=player, rules=rules, seed=1)
    for row in referee.played_rows(run):
        referee.replay(row, run.rules)
