import numpy as np
import pytest

from sim import ALONE, CALL, PASS, USUAL, PolicyError, bidder, player, simulate
from sim.cardsets import count, either, highest, lowest, when

WAYS = [{}, {"compile": False}, {"batch": True}]


def by_count(view):
    strength = 2 * view.trumps + view.right + view.side_aces + view.luck + view.us / 9
    return PASS + (strength > 7) * (CALL - PASS) + (strength > 10) * (ALONE - CALL), strength


def by_memory(view):
    shown = view.cards_of(view.maker) | view.card_at(1, view.leader(view.trick))
    return either(when(count(shown) % 2 == 1, highest(view.legal)), lowest(view.legal))


def rows(**table):
    return simulate(games=12, rules="stick,defend-alone", seed=1, **table).rows()


def test_one_rule_gives_the_same_hands_compiled_uncompiled_and_batched():
    compiled, *others = (
        rows(bidder=bidder(by_count, **way), player=player(by_memory, **way)) for way in WAYS
    )
    assert compiled.maker.nunique() == 4
    assert all(compiled.equals(other) for other in others)


@pytest.mark.parametrize("way", WAYS)
def test_usual_is_the_built_in_policy(way):
    bids = bidder(lambda view: USUAL, otherwise="club", **way)
    cards = player(lambda view: USUAL, otherwise="basic", **way)
    assert rows(bidder=bids, player=cards).equals(rows(bidder="club", player="basic"))


@pytest.mark.slow
def test_usual_is_solved_and_learned_unless_others_are_named():
    assert rows(bidder=lambda view: USUAL, player=lambda view: USUAL).equals(rows())


def test_usual_changes_just_the_one_habit():
    never = bidder(lambda v: PASS if v.seat == 3 else USUAL, otherwise="guide", compile=False)
    ours, guide = (
        simulate(2000, bidder=b, player="basic", seed=1).rows() for b in (never, "guide")
    )
    third = (guide.maker == 3).fillna(False)
    assert third.any()
    assert 3 not in {*ours.maker.dropna()}
    assert ours[~third].equals(guide[~third])


def test_a_view_has_the_history_of_the_tricks():
    views = []

    @player(compile=False)
    def noting(view):
        views.append(view)
        return lowest(view.legal)

    simulate(200, bidder="random", player=noting, seed=1, rules="loner-lead=loner")
    assert len(views) > 1000
    for view in views:
        cards = {(t, s): view.card_at(t, s) for t in range(1, 6) for s in range(1, 5)}
        assert sum(cards.values()) == sum(map(view.cards_of, range(1, 5))) == view.played
        assert count(view.cards_of(view.seat)) == view.trick - 1 == 5 - count(view.hand)
        assert not any(cards[t, s] for t, s in cards if t > view.trick)
        assert (view.leader(view.trick) == view.seat, view.leader(view.trick + 1)) == (
            view.leading,
            0,
        )
        lead = cards[view.trick, view.leader(view.trick)]
        assert view.leading or lead & view.led
        winners = [view.leader(trick) for trick in range(2, view.trick + 1)]
        assert sum(seat % 2 == view.seat % 2 for seat in winners) == view.our_tricks


def test_a_view_is_the_same_whatever_the_others_hold():
    seen = set()

    @bidder(compile=False)
    def first(view):
        seen.add(view._replace(luck=0))
        return CALL

    @player(batch=True)
    def leads(view):
        seen.update(
            zip(*(field[view.played == 0] for field in view._replace(luck=view.us)), strict=True)
        )
        return lowest(view.legal)

    simulate(500, give="1=Jh Qh Ac 9c Ts", up="9h", bidder=first, player=leads)
    assert len(seen) == 2


@pytest.mark.slow
def test_a_scikit_learn_model_bids():
    models = pytest.importorskip("sklearn.linear_model")
    model = models.LogisticRegression(C=1e6).fit(np.arange(6)[:, None], [PASS] * 3 + [CALL] * 3)
    learnt = bidder(lambda view: model.predict(view.trumps[:, None]), batch=True)
    plain = bidder(lambda view: CALL if view.trumps >= 3 else PASS, compile=False)
    assert rows(bidder=learnt, player="basic").equals(rows(bidder=plain, player="basic"))


@pytest.mark.parametrize(
    ("table", "told"),
    [
        ({"bidder": bidder(lambda view: 1 // view.trumps * 0, compile=False)}, "ZeroDivisionError"),
        ({"bidder": bidder(lambda view: "pass", compile=False)}, "'pass'"),
        ({"bidder": bidder(lambda view: view.trumps + 7, batch=True)}, "PASS"),
        ({"bidder": bidder(lambda view: view.trumps[1:], batch=True)}, "shape"),
        ({"player": player(lambda view: highest(view.hand), compile=False)}, "legal|may"),
        ({"player": player(lambda view: view.hand, batch=True)}, "legal|may"),
        ({"bidder": lambda view: np.polyfit([1], [1], view.seat)}, "compile=False"),
    ],
)
def test_every_answer_is_checked(table, told):
    with pytest.raises(PolicyError, match=told):
        simulate(500, seed=1, **{"bidder": "points", "player": "basic"} | table)
