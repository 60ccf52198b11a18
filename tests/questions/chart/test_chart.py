import math

import pytest

from sim import EuchreError, chart, equity, simulate, study
from tests import referee


def kind_of(hand, trump):
    side = [card for card in hand if referee.suit(card, trump) != trump]
    names = {"J" + trump: "R", "J" + referee.SAME_COLOUR[trump]: "L", "A" + trump: "A"}
    held = sorted((names.get(card, "x") for card in hand if card not in side), key="RLAx".index)
    return (
        " ".join(held),
        sum(card[0] == "A" for card in side),
        len({referee.suit(c, trump) for c in hand}),
    )


@pytest.mark.parametrize(("seat", "round"), [(3, 1), (1, 2)])
@pytest.mark.slow
def test_a_cell_agrees_with_such_hands_in_plain_simulations(seat, round):
    kind, lineup = ("x x", 0, 3), {"player": "basic", "seed": 1}

    def forced(view):
        return 1 if view.round == round and view.candidate == round - 1 else 0

    bidders = ["never" if person == seat else "guide" for person in (1, 2, 3, 4)]
    frame = chart(seat, "K", round=round, bidder=bidders, deals=1_000_000, **lineup).frame
    cell = frame.set_index(["trump", "side_aces", "suits", "measure"]).sort_index().loc[kind]

    passing = simulate(400_000, bidder=bidders, **lineup).rows()
    calling = simulate(
        400_000, bidder=[forced if b == "never" else b for b in bidders], **lineup
    ).rows()
    calling = calling[(calling.upcard.str[0] == "K") & (calling.maker == seat)]
    calling = calling[
        [
            kind_of(h.split(), t) == kind
            for h, t in zip(calling[f"seat{seat}"], calling.trump, strict=True)
        ]
    ]
    for measure, points in (
        ("call", calling.dealer_points),
        ("pass", passing.dealer_points[calling.index]),
    ):
        assert len(points) > 300
        room = 4 * math.hypot(points.sem(), cell.stderr[measure])
        assert cell["mean"][measure] == pytest.approx(-points.mean(), abs=room)


def test_the_dealers_kinds_are_after_the_pick_up_and_strong_hands_go_alone():
    frame = chart("dealer", "jack", deals=100_000, seed=1).frame
    assert all(trump.startswith("R") for trump in frame.trump)
    assert set(frame.query("trump == 'R L A x x'").best) == {"alone"}


def test_by_the_score_a_chart_is_in_chances_of_winning():
    found = chart(1, "J", score="9-6", deals=100_000, seed=1)
    hopeless = next(cell for cell in found.cells if cell.kind == (0, 0, 0, 3))
    dealing_at_nine_eight = equity(400_000, seed=2).chance(9, 8, dealing=True).mean
    assert (hopeless.best, found.to_dict()["measure"]) == ("call", "win")
    assert hopeless.estimates["alone"].mean == pytest.approx(dealing_at_nine_eight, abs=0.03)
    assert "at 9-6" in str(found)
    assert found.plot().axes


def test_a_seed_gives_one_chart_on_any_threads():
    one, five = (
        chart(2, "9", round=2, suit="green", deals=5000, seed=1, threads=n).to_dict()
        for n in (1, 5)
    )
    assert one == five


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"up": "8"}, "Unknown rank"),
        ({"score": "10-3"}, "game is over"),
        ({"score": "3-2", "rules": "hands=8"}, "--hands-left"),
        ({"suit": "next"}, "--round 2"),
        ({"round": 2, "suit": "gren"}, "'green'"),
        ({"round": 2, "rules": "stick"}, "cannot both pass and call"),
        ({"bidder": lambda view: 1}, "almost never pass"),
    ],
)
def test_refusals(settings, message):
    with pytest.raises(EuchreError, match=message):
        chart(**{"seat": 4, "up": "9"} | settings)


def test_a_cell_whose_hands_disagree_names_what_splits_them():
    common = {"round": 2, "bidder": "points", "player": "basic", "seed": 1}
    found = chart(1, "9", deals=1_000_000, **common)
    cell = next(c for c in found.cells if c.split and c.split.feature.words == "a green jack")
    trumps, honours, aces, suits = cell.kind
    where = f"trumps == {trumps} and side_aces == {aces} and suits == {suits} and "
    where += f"4 * right + 2 * left + some(hand & ACES & TRUMP) == {honours}"
    groups = study(1, "9", where=where, by=cell.split.feature.when, **common | {"seed": 2}).by
    assert [group.best.option for group in groups] == [cell.split.lacking, cell.split.having]
    assert "* With a green jack" in str(found)


def test_a_handful_of_deals_gives_no_verdict():
    found = chart(1, "9", deals=16, bidder="points", player="basic", seed=1)
    assert "too few deals to tell" in str(found)
    assert all(cell.too_few and cell.too_close for cell in found.cells)
