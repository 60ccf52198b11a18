import dataclasses

import numpy as np
import pytest

from sim import Rules, equity, simulate
from sim.engine.game import play
from sim.engine.game.cardsets import as_dealt, under_trump
from sim.policies.lineup import Lineup
from sim.results.estimate import difference
from tests import lanes, referee

EVERY_RULE = "stick,canadian,lone-euchre=4,loner-lead=loner"


@pytest.mark.parametrize("rules", ["redeal", "stick", EVERY_RULE])
@pytest.mark.parametrize(
    "policies", [("random", "random"), ("bold,random", "basic,random"), (None, None)]
)
def test_a_plain_referee_agrees_with_every_hand(rules, policies):
    run = simulate(1500, rules=rules, bidder=policies[0], player=policies[1], seed=3)
    rows = referee.played_rows(run)
    assert len(rows) == run.hands - run.redeals
    for row in rows:
        assert len(referee.replay(row, run.rules)) == (15 if row.alone else 20)


def test_the_dealer_may_discard_any_of_the_six():
    rows = (
        simulate(12_000, bidder="random", player="random", seed=1).rows().dropna(subset="discard")
    )
    places = [[*row.seat4.split(), row.upcard].index(row.discard) for row in rows.itertuples()]
    assert np.bincount(places) / len(places) == pytest.approx([1 / 6] * 6, abs=0.015)


@pytest.mark.parametrize("renaming", [1, 2, 3])
@pytest.mark.parametrize("policies", [("random", "random"), ("points", "basic"), (None, None)])
def test_renaming_the_suits_changes_nothing_else(renaming, policies):
    def played(by):
        with Lineup.read("stick", *policies).block(5) as block:
            lanes.deal_block(block)
            for cards in (*block.dealt, block.up):
                cards[:] = [as_dealt(under_trump(int(held), 0), by) for held in cards]
            lanes.bid(block)
            lanes.discard(block)
            play.play_from(block, 0)
            return np.vstack([block.call, block.trump ^ by, block.bid, block.plays, block.tricks])

    assert len(set(played(0)[1])) == 4  # every suit is trump in some lane
    assert (played(0) == played(renaming)).all()


def test_a_stuck_dealer_names_its_best_suit_and_never_the_upcards():
    run = simulate(3000, rules="stick", bidder="never", seed=1)
    assert (run.redeals, run.rates["stuck"].mean) == (0, 1)
    for row in run.rows().itertuples():
        held = [referee.suit(card, trump) + trump for card in row.seat4.split() for trump in "cdhs"]
        lengths = {trump: held.count(trump * 2) for trump in "cdhs" if trump != row.upcard[1]}
        assert (row.maker, row.round, row.alone) == (4, 2, False)
        assert lengths[row.trump] == max(lengths.values())


def hands_where(run, **wanted):
    return sum(count["hands"] for count in run.counts if wanted.items() <= count.items())


def both(rules, **settings):
    settings = {"bidder": "cautious", "seed": 2} | settings
    return simulate(**settings), simulate(rules=rules, **settings)


OTHER_VALUES = {
    "stick_the_dealer": True,
    "redeal_by": "same",
    "lone_euchre": 4,
    "canadian_loner": True,
    "loner_lead": "loner",
    "target": 5,
    "defend_alone": "any",
    "go_under": "three",
    "misdeal": "ace-no-face",
    "must_hold_trump": True,
    "super_euchre": True,
    "lone_march": 5,
    "hands": 8,
    "joker": "hearts",
    "partners_best": "blind",
    "no_trump": True,
    "lone_must_march": True,
}


@pytest.mark.parametrize("field", [field.name for field in dataclasses.fields(Rules)])
def test_every_field_of_rules_reaches_the_engine(field):
    runs = both(Rules(**{field: OTHER_VALUES[field]}), games=2000, player="basic", bidder="casual")
    assert runs[0].dealer_points != runs[1].dealer_points


def test_sticking_the_dealer_turns_each_throw_in_into_a_call():
    redeal, stick = both("stick", hands=50_000)
    assert (stick.redeals, redeal.rates["stuck"].mean) == (0, 0)
    last = {"round": 2, "seat": 4}
    assert hands_where(stick, **last) == hands_where(redeal, **last) + redeal.redeals > 1000
    assert hands_where(stick, **last) == round(stick.rates["stuck"].mean * stick.hands)


def test_a_euchred_loner_can_cost_four():
    two, four = both("lone-euchre=4", hands=50_000, bidder="random")
    euchred = [c for c in two.counts if c["alone"] and c["tricks"] < 3]
    extra = sum(c["hands"] * (2 if c["seat"] % 2 else -2) for c in euchred)
    assert two.counts == four.counts
    assert four.dealer_points.mean - two.dealer_points.mean == pytest.approx(extra / 50_000)


def test_the_canadian_rule_takes_an_assist_as_a_pass():
    plain, canadian = both("canadian", hands=50_000)
    assist = {"round": 1, "seat": 2}
    assert (
        hands_where(plain, alone=False, **assist)
        > hands_where(canadian, alone=False, **assist)
        == 0
    )
    assert (
        hands_where(plain, alone=True, **assist) == hands_where(canadian, alone=True, **assist) > 0
    )


def test_the_loner_lead_changes_only_loners_by_the_first_three_seats():
    dealer, loner = (run.rows() for run in both("loner-lead=loner", hands=5000, bidder="bold"))
    changed = dealer.plays.fillna("") != loner.plays.fillna("")
    assert changed.sum() > 100
    assert (changed == (dealer.alone & (dealer.maker != 4)).fillna(False)).all()


@pytest.mark.parametrize(
    "rules", ["redeal", "redeal-by=same", "stick,target=5", "target=11,lone-euchre=4"]
)
def test_games_pass_the_deal_keep_the_score_and_end_at_the_target(rules):
    run = simulate(games=300, rules=rules, bidder="cautious", seed=4)
    rows, wins, first_dealers = run.rows(), [], []
    for _, game in rows.groupby("game"):
        score, dealer = [0, 0], game.dealer.iloc[0]
        first_dealers.append(dealer)
        for row in game.itertuples():
            assert max(score) < run.rules.target
            assert (row.dealer, [row.team1_score, row.team2_score]) == (dealer, score)
            score[(dealer + (row.dealer_points > 0)) % 2] += abs(row.dealer_points)
            dealer = (
                dealer % 4 + 1 if row.dealer_points or run.rules.redeal_by == "next" else dealer
            )
        assert max(score) >= run.rules.target
        wins.append(score[0] > score[1])
    assert np.bincount(first_dealers).tolist() == [0, 75, 75, 75, 75]
    assert run.team_wins.mean == np.mean(wins)
    assert run.first_dealer_wins.mean == np.mean(np.array(wins) == np.array(first_dealers) % 2)
    assert run.hands_per_game.mean == len(rows) / 300
    assert rows.hand.tolist() == list(range(run.hands))


def test_equal_teams_win_equally_often():
    run = simulate(games=100_000, bidder="points", player="basic", seed=1)
    assert abs(run.team_wins.mean - 0.5) < 4 * run.team_wins.stderr
    chance = equity("2M", bidder="points", player="basic", seed=2).chance(0, 0, dealing=True)
    gap = difference(run.first_dealer_wins, chance)
    assert abs(gap.mean) < 4 * gap.stderr < chance.mean - 0.5


def test_a_policy_stays_with_its_person():
    rows = (
        simulate(games=200, bidder="never,never,bold,never", seed=1).rows().dropna(subset="maker")
    )
    assert set((rows.dealer + rows.maker - 1) % 4 + 1) == {3}
    assert set(rows.maker) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("bidder", "player", "euchres", "marches"),
    [
        ("random", "random", 13223, 594),
        ("guide", "basic", 3117, 4144),
        ("points", "learned", 2647, 4616),
        ("solved", "learned", 4104, 3917),
    ],
)
def test_a_change_made_for_speed_alters_no_result(bidder, player, euchres, marches):
    """These counts change only when a deal or a policy is meant to."""
    run = simulate(20_000, bidder=bidder, player=player, rules="stick", seed=1)
    assert [round(run.rates[r].mean * run.hands) for r in ("euchre", "march")] == [euchres, marches]
