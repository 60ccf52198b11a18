import numpy as np
import pytest

from sim import ALONE, CALL, PASS, EuchreError, Rules, advise, equity, simulate
from sim.results.chain import Chain

# Fred Benjamin's shares, as given in Natty Bumppo's euchre column, for nets of -4 up to 4.
PUBLISHED = np.tile([0.05, 0.12, 0.17, 0, 0.45, 0.16, 0.05], (4, 1))


@pytest.mark.parametrize(
    ("us", "them", "dealing", "percent"),
    [
        (0, 0, True, 51.2),
        (5, 5, True, 51.8),
        (8, 8, True, 54.5),
        (9, 9, True, 66.0),
        (9, 6, False, 81.9),
        (9, 8, True, 71.8),
    ],
)
def test_the_chain_gives_the_published_table_from_its_shares(us, them, dealing, percent):
    chain = Chain(lambda *_: PUBLISHED, Rules())
    assert round(100 * chain.at(us, them)[0 if dealing else 1], 1) == percent


def desperate(view):
    if view.them - view.us >= 3 and view.trumps >= 2:
        return ALONE
    return CALL if view.trumps >= 4 else PASS


@pytest.mark.parametrize(
    ("rules", "bidder"),
    [
        ("redeal", None),
        ("redeal-by=same,target=3", "cautious,never"),
        ("target=5,lone-euchre=4", "random,cautious,never,guide"),
        ("target=6", [desperate, "cautious"]),
    ],
)
@pytest.mark.slow
def test_the_chain_agrees_with_whole_games(rules, bidder):
    lineup = {"rules": rules, "bidder": bidder, "player": "basic", "seed": 1}
    chances, games = equity("4M", **lineup), simulate(games=400_000, **lineup)
    dealing, not_dealing = (chances.chance(0, 0, dealing=ours) for ours in (True, False))
    room = 4 * np.hypot(dealing.stderr, games.team_wins.stderr)
    assert (dealing.mean + not_dealing.mean) / 2 == pytest.approx(games.team_wins.mean, abs=room)
    assert (dealing.mean + 1 - not_dealing.mean) / 2 == pytest.approx(
        games.first_dealer_wins.mean, abs=room
    )


@pytest.mark.slow
def test_the_intervals_of_the_chances_and_of_advice_by_score_cover():
    lineup = {"bidder": "bold,guide", "player": "basic", "rules": "target=4", "threads": 1}

    def estimates(seed, hands):
        advice = advise("Jh Qh Ac 9c Ts", "9h", 1, score="1-2", deals=hands, seed=seed, **lineup)
        wins = [option.win for option in sorted(advice.options, key=lambda option: option.option)]
        return [equity(hands, seed=seed, **lineup).chance(1, 2, dealing=True), *wins]

    truth = estimates(0, 1_000_000)
    hits = [
        [e.low <= true.mean <= e.high for e, true in zip(estimates(seed, 2000), truth, strict=True)]
        for seed in range(1, 201)
    ]
    assert np.mean(hits, axis=0) == pytest.approx([0.95] * 4, abs=0.045)


def test_a_seed_gives_one_table_on_any_threads():
    one, five = (
        equity(50_001, bidder=[desperate, "bold"], seed=1, threads=n).to_dict() for n in (1, 5)
    )
    assert one == five


def test_games_that_never_end_are_refused():
    with pytest.raises(EuchreError, match="never end"):
        equity(1000, bidder="never")
