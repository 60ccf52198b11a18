import functools

import numpy as np
import pytest

from sim import Rules, equity
from sim.policies.lineup import Lineup
from sim.results import scorebook
from sim.results.chain import Chain
from sim.results.estimate import difference
from sim.results.prospects import Prospects
from sim.run.chunks import Runner


@pytest.fixture
def books(tmp_path, monkeypatch):
    monkeypatch.setattr(scorebook, "folder", lambda: tmp_path)
    return lambda: sorted(tmp_path.glob("scores-*"))


def chance(hands=20_000, threads=1, bidder="points,solved"):
    prospects = Prospects(Lineup.read("target=4", bidder, "basic"), Runner(threads))
    return prospects.chances((1, 0), 0, hands).estimate((1, 0), [0])


def test_what_is_kept_changes_no_answer_and_is_not_played_again(books, monkeypatch):
    first, (book,) = chance(), books()
    assert chance(200_000, 2) != first
    assert chance(bidder="guide,solved") != first
    with monkeypatch.context() as patched:
        patched.setattr(scorebook, "scores_in", lambda *_: pytest.fail("played again"))
        assert chance() == first
    for damaged in (book.read_bytes()[:-200], b"", b"not a book"):
        book.write_bytes(damaged)
        assert chance(threads=2) == first


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "left"), [("stick,target=5", 0), ("hands=3,misdeal=farmer", 3)])
def test_the_chances_are_those_of_equity_and_their_errors_are_true(rules, left, monkeypatch):
    monkeypatch.setattr(scorebook, "folder", lambda: None)
    seated = {"bidder": "solved,casual,casual,casual", "player": "basic"}
    truth = equity("4M", rules=rules, seed=1, **seated).chance(
        1, 0, dealing=True, hands_left=left or None
    )
    errors = []
    for seed in range(30):
        monkeypatch.setattr(scorebook, "_SEED", seed)
        prospects = Prospects(Lineup.read(rules, **seated), Runner(2))
        gap = difference(
            prospects.chances((1, 0), left, 100_000).estimate((1, 0), [0, 2], left), truth
        )
        errors.append(gap.mean / gap.stderr)
    assert 0.4 < np.mean(np.square(errors)) < 2


def test_a_game_of_many_hands_is_summed_as_by_plain_recursion():
    nets, shares = (-4, -2, -1, 1, 2, 4), np.array([0.05, 0.12, 0.17, 0.45, 0.16, 0.05])

    @functools.cache
    def dealers_chance(lead, left):
        if not left:
            return (1 + np.sign(lead)) / 2
        return shares @ [1 - dealers_chance(-lead - net, left - 1) for net in nets]

    chain = Chain(lambda *_: np.tile(np.insert(shares, 3, 0), (4, 1)), Rules(hands=40))
    assert chain.at(7, 2, 40)[0] == pytest.approx(dealers_chance(5, 40))
