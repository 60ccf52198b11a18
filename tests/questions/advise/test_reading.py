"""Every move is evidence, held against rejection sampling that shares no code with it."""

import re

import numpy as np
import pytest

from benchmarks.rejection import errors_against, fitting_deals, points_after
from sim import EuchreError, Rules, advise, simulate
from sim.model.cards import SUITS
from sim.model.parse.cards import read_cards
from sim.model.parse.position import read_position
from sim.policies.lineup import Lineup
from sim.policies.table import Table
from sim.questions.advise.facts import Fact
from sim.questions.advise.why import facts_that_tell
from sim.records.replay import positions_in, story_in

EXAMPLE = {"hand": "Js Kd Jd Th 9h", "up": "Td", "seat": 3, "bids": "pass pass pass d"}
PLAYED = "Ah Jh 9h Qh Kc"


def choices(count, **seated):
    rows = simulate(3 * count, seed=11, **seated).rows().itertuples()
    hands = (
        [p for p, _ in positions_in(row, Rules()) if len(p.played) > 3 and len(p.equals()) > 1]
        for row in rows
    )
    return [hand[number % len(hand)] for number, hand in enumerate(hands) if hand][:count]


def errors(position, reading="exact", **seated):
    lineup = Table.read(None, seated.get("bidder"), seated.get("player"), "exact").lineup(
        Rules(), position.seat
    )
    deals = fitting_deals(position, lineup, 1500, 200_000)
    if len(deals) < 100:
        return []
    advice = advise(**position.keywords(), reading=reading, deals=3000, seed=1, **seated)
    assert not advice.softened
    return errors_against(advice, position, deals, lineup)


TABLES = [
    {},
    {"bidder": "club", "player": "club"},
    {"bidder": "casual,points", "player": "random,basic,casual,learned"},
]


@pytest.mark.slow
@pytest.mark.parametrize("seated", TABLES, ids=["bots", "club", "mixed"])
def test_exact_values_are_those_of_rejection_sampling(seated):
    found = np.array([e for position in choices(24, **seated) for e in errors(position, **seated)])
    assert len(found) > 10
    assert np.abs(found).max() < 4
    assert np.mean(found**2) < 2


def test_the_same_check_catches_another_table():
    assert max(np.abs(errors(read_position(Rules(), **EXAMPLE, played=PLAYED), "people"))) > 6


def forgetting(position):
    """The first and third of the others' losing cards are forgotten, one with its suit."""
    play, cards = position.play, list(position.played)
    whole = len(play.takers) * play.contract.trick_size
    losers = [
        place
        for place, (seat, card) in enumerate(play.moves[:whole])
        if seat != position.seat and play.contract.bits([card]) not in play.winning_cards
    ]
    for place in losers[:1]:
        cards[place] = "X" + SUITS[cards[place].suit_under(play.contract.trump)]
    for place in losers[2:3]:
        cards[place] = "Xx" if place % play.contract.trick_size else cards[place]
    return read_position(Rules(), **position.keywords() | {"played": " ".join(map(str, cards))})


@pytest.mark.parametrize("seated", TABLES[:2], ids=["bots", "club"])
@pytest.mark.slow
def test_forgotten_cards_are_averaged_over_as_rejection_sampling_does(seated):
    positions = [forgetting(p) for p in choices(24, **seated) if not p.play.trick or p.play.takers]
    assert sum(len(position.forgotten) > 1 for position in positions) > 3
    found = np.array([e for position in positions[:14] for e in errors(position, **seated)])
    assert len(found) > 10
    assert np.abs(found).max() < 4


def test_a_forgotten_card_gives_the_same_answer_on_any_number_of_threads():
    asked = EXAMPLE | {"played": "Ah Jh 9h Xh Xc", "deals": 3000, "seed": 1}
    assert advise(**asked, threads=1).to_dict() == advise(**asked, threads=2).to_dict()


@pytest.mark.parametrize(
    ("played", "cause"),
    [
        ("Ah Xd 9h Qh Kc", "not to have won trick 1"),
        ("Ah Jh Xx Qh Kc", "your own cards"),
        ("Ah Jh 9h Qh Xx", "give its suit"),
    ],
)
def test_a_forgotten_card_that_leaves_the_hand_in_doubt_is_refused(played, cause):
    with pytest.raises(EuchreError, match=cause):
        advise(**EXAMPLE, played=played)


@pytest.mark.parametrize(
    "played", ["Xx Kh 9h Ah Kc", "x Kh 9h Ah Kc", "X♥ K♥ 9♥ A♥ K♣", "xhkh9hahkc"]
)
def test_a_forgotten_lead_that_lost_was_of_the_winners_suit(played):
    asked = {"hand": "Js Kd Jd Th 9h", "up": "Td", "seat": 3, "bids": "p p p d"}
    position = read_position(Rules(), **asked, played=played + " 9c Tc")
    assert str(position.played[0]) == "Xh"
    assert position.play.contract.among(position.unseen, position.forgotten[0]) == [
        *read_cards("Qh")
    ]


def test_the_cards_chosen_are_read():
    asked = EXAMPLE | {"played": PLAYED, "seed": 1}
    exact = advise(**asked, reading="exact")
    by_all = {option.option: option.points for option in exact.options}
    assert by_all["Kd"].low > by_all["Th"].high + 0.1
    assert exact.to_dict()["reading"] == "exact"


def test_people_can_make_any_move_but_a_named_policy_is_taken_at_its_word():
    odd = {"hand": "Jh Jd Ah Kh 9d", "up": "9h", "seat": 1, "bids": "h", "played": "Jh Ac As Ad"}
    assert advise(**odd, deals=200, seed=1).softened == []
    assert advise(**odd, deals=200, seed=1, player="basic").softened == [2, 3, 4]
    named = EXAMPLE | {"played": PLAYED, "bidder": "solved", "player": "learned", "seed": 1}
    assert advise(**named, deals=500).options == advise(**named, deals=500, reading="exact").options


@pytest.mark.slow
def test_holdings_are_as_often_true_as_they_say():
    guesses = []
    for row in simulate(150, seed=4).rows().itertuples():
        story = story_in(row, Rules())
        for turn in list(story.turns())[-13::20]:
            position = turn.position
            now = {str(c): str(s) for s in (1, 2, 3, 4) for c in turn.before.position(s).held}
            found = advise(**position.keywords(), reading="exact", deals=256, seed=1).holdings
            assert {*found} >= {*map(str, position.unseen)}
            for card, places in found.items():
                assert sum(places.values()) == pytest.approx(1)
                guesses += [(p, now.get(card, "kitty") == place) for place, p in places.items()]
    said, so = np.array(guesses).T
    assert so[said == 0].mean() < 0.002
    for low in (0, 0.25, 0.5):
        among = (said > low) & (said <= 2 * low + 0.25 * (low == 0))
        assert so[among].mean() == pytest.approx(said[among].mean(), abs=0.035)


@pytest.mark.slow
@pytest.mark.parametrize("seated", [{}, {"bidder": "points", "player": "basic"}])
def test_usual_is_the_move_that_the_seated_policy_makes(seated):
    for row in simulate(5, seed=2, **seated).rows().itertuples():
        for position, move in positions_in(row, Rules()):
            assert advise(**position.keywords(), deals=1, seed=1, **seated).usual == str(move)


def test_a_reason_is_a_true_fact_on_which_the_lead_turns():
    position = read_position(Rules(), **EXAMPLE, played=PLAYED)
    advice = advise(**position.keywords(), reading="exact", seed=1)
    reason, lineup = advice.why[0], Lineup.read(None, None, None)
    assert reason.fact == "partner has the ace of clubs"
    deals = fitting_deals(position, lineup, 6000, 10**6)
    best, second = (points_after(position, *read_cards(c), deals, lineup) for c in ("Js", "Kd"))
    holds = deals[:, 0] & read_cards("Ac")[0].bit > 0
    assert reason.chance == pytest.approx(holds.mean(), abs=0.03)
    assert abs(reason.gain.mean - (best - second)[holds].mean()) < 5 * reason.gain.stderr


def test_no_reason_is_found_in_noise():
    luck = np.random.default_rng(1)
    facts = [Fact("so", "not so", luck.random(6000) < 0.3) for _ in range(60)]
    assert not any(facts_that_tell(facts, luck.normal(size=6000)) for _ in range(20))


def test_the_row_for_a_pass_shows_the_other_sides_euchres():
    advice = advise("9c Tc Ad As 9s", "Kh", 1, deals=3000, seed=1)
    euchred = advice.best.fates["they_euchred"]
    assert re.search(rf"they call, \d+% +{euchred:.0%} ", str(advice))
