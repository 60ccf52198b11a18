import json

import pytest

from sim import PASS, USUAL, EuchreError, advise, bidder, match, player
from sim.cardsets import TRUMP, highest
from sim.model.parse.rules import read_rules
from sim.records.replay import story_in

BASIC = {"player": "basic", "seed": 1}


@bidder(otherwise="points")
def timid(view):
    return PASS if view.seat == 2 and view.round == 1 and view.trumps == 3 else USUAL


def test_a_planted_bid_is_the_costliest_group():
    found = match(timid, "points", deals=50_000, **BASIC)
    flaw = found.differences[0]
    assert flaw.kind == "Round one, seat 2: passes where the other orders it up"
    assert flaw.worth.mean == 2 * flaw.points.mean < 0
    assert {*found.by("trumps").trumps} == {3}
    assert "What costs timid most: round one, seat 2, it passes" in " ".join(str(found).split())
    for position, moves in zip(flaw.examples, flaw.moves, strict=True):
        usual = advise(**position, bidder="points", deals=10, **BASIC).usual
        assert moves == ["pass", usual]


def test_a_planted_lead_is_found_from_either_side():
    @player(otherwise="basic")
    def rash(view):
        due = view.trick == 2 and view.leading and not view.making and view.hand & TRUMP != 0
        return highest(view.hand) if due else USUAL

    found = match("basic", rash, bidder="points", deals=50_000, seed=1, by="won=our_tricks")
    kind = "Leading to trick 2, in defence: leads a side card where the other leads trump"
    assert (found.differences[0].kind, found.differences[0].keys) == (kind, {"won": 1})


@pytest.mark.parametrize("rules", ["redeal", "stick,go-under,misdeal=ace-no-face,defend-alone=any"])
def test_each_deal_is_credited_to_the_first_move_that_differs(rules, command):
    sides = "random+random" if rules != "redeal" else "points+random", "bold+basic"
    flags = ["-n", 1500, "--rules", rules, "--seed", 1, "--by", "seat,next", "--json"]
    found = json.loads(command("match", *sides, *flags).stdout)
    parts = (group["share"]["mean"] * group["points"]["mean"] for group in found["differences"])
    assert sum(parts) == pytest.approx(found["points"]["mean"])
    for group in found["differences"]:
        assert {example["seat"] for example in group["examples"]} == {group["seat"]}
        assert (group["next"] is None) == group["kind"].startswith(
            ("Lead", "Follow", "The discard")
        )
        for first, second in group["moves"]:
            assert (first == "pass") == any(
                f": {w} where" in group["kind"] for w in ("passes", "does not")
            )
            assert first != second

    rows = match(*sides, deals=300, rules=rules, seed=1).rows()
    assert (rows.points == (rows.dealer_points_2 - rows.dealer_points_1) / 2).all()
    plays = [
        rows.rename(columns=lambda name, end=end: name.removesuffix(end)) for end in ("_1", "_2")
    ]
    for one, other in zip(*(play.itertuples() for play in plays), strict=True):
        same = story_in(one, read_rules(rules)) == story_in(other, read_rules(rules))
        assert same == (not isinstance(one.kind, str))


def test_the_groups_are_the_same_on_any_threads():
    one, three = (match("guide", "bold", deals=200_000, threads=n, **BASIC) for n in (1, 3))
    assert one.to_dict() == three.to_dict()


def test_only_two_sides_by_deals_have_them():
    assert match("guide", "bold", games=10, **BASIC).differences == []
    with pytest.raises(EuchreError, match="Only two sides"):
        match("guide", "bold", "never", by="trumps")
    with pytest.raises(EuchreError, match="unknown name"):
        match("guide", "bold", by="trumph")
