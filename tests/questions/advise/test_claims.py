"""Claims as questions, and as evidence. The reference is the hands that the engine really deals."""

import io
import pickle

import numpy as np
import pytest

from sim import EuchreError, Rules, advise, review, simulate, solve
from sim.engine.game.block import LANES
from sim.engine.game.claims import take_opening_turn
from sim.model.cards import PACK, bits
from sim.model.parse.cards import read_cards
from sim.model.parse.position import read_position
from sim.policies.lineup import Lineup
from sim.policies.table import Table
from sim.questions.advise.reading import layouts_for
from sim.records.replay import story_in
from sim.results.estimate import mean_of
from sim.run.pickling import packed
from tests import lanes

pytestmark = pytest.mark.slow

HOUSE = "stick,defend-alone=any,go-under,misdeal=ace-no-face,super-euchre,must-hold-trump"
FARMER = {"hand": "9c Tc 9d Td 9s", "up": "Jh", "seat": 2}


def asked(rules=HOUSE, **position):
    return advise(**position, rules=rules, table="strong", deals=3000, seed=1)


def test_each_claim_is_a_question_in_its_turn():
    first, second, third = (asked(**FARMER, bids=bids) for bids in (None, "keep", "keep keep"))
    assert [advice.question for advice in (first, second, third)] == ["misdeal", "swap", "bid"]
    assert len(second.options) == 11
    assert second.best.option.startswith("under")
    (misdeal,) = (option for option in first.options if option.option == "misdeal")
    edge = simulate(200_000, rules=HOUSE, seed=2)
    fresh = edge.dealer_points.mean / (1 - edge.rates["misdeal"].mean)
    assert misdeal.points.mean == pytest.approx(fresh, abs=0.04)
    assert 0 < misdeal.points.margin < 0.04


def test_a_certain_euchre_is_worth_four_alone_and_two_with_partner():
    advice = asked("defend-alone", hand="Jh Jd Ah Kh Qh", up="9h", seat=3, bids="pass order alone")
    assert [(option.option, option.points.mean) for option in advice.options] == [
        ("defend alone", 4),
        ("pass", 2),
    ]
    assert (advice.question, advice.usual) == ("defence", "defend alone")


def test_a_seat_that_went_under_knows_the_kitty_and_the_others_know_it_is_low():
    own = asked(**FARMER, bids="under 9c Tc 9d for Ah Kh Qs pass")
    assert own.to_dict()["position"]["bids"] == "under Tc 9c 9d for Qs Ah Kh pass"
    assert len(own.holdings) == 15
    assert all(places["kitty"] == 0 for places in own.holdings.values())
    other = asked(hand="Ac Kc Ad Kd 9s", up="Jh", seat=1, bids="seat 2 goes under").holdings
    assert {card[0] for card, places in other.items() if places["kitty"]} == {"9", "T"}


@pytest.mark.parametrize(
    ("rules", "position", "cause"),
    [
        (None, FARMER | {"bids": "1 under pass"}, "--rules go-under"),
        (None, FARMER | {"bids": "order alone defend alone"}, "--rules defend-alone"),
        (HOUSE, FARMER | {"bids": "under 9c Tc 9d"}, "both sets"),
        (HOUSE, FARMER | {"bids": "under 9c Tc Ah for Kh Qh Qs"}, "may not put"),
        (HOUSE, FARMER | {"bids": "pass 1 under"}, "out of place"),
        (HOUSE, FARMER | {"bids": "pass order"}, "must-hold-trump"),
        (HOUSE, FARMER | {"bids": "order 4 defends alone"}, "sitting out"),
        ("defend-alone", FARMER | {"bids": "order defend alone"}, "after a loner"),
        ("farmer", FARMER | {"bids": "1 under pass"}, "No deal fits"),
        ("hands=8", FARMER | {"score": "3-2"}, "--hands-left"),
    ],
)
def test_refusals(rules, position, cause):
    with pytest.raises(EuchreError, match=cause):
        asked(rules, **position)


def test_on_the_last_hand_only_the_lead_counts():
    sure = {"hand": "Jd Jh Ad Kd Qd", "up": "9d", "seat": 1, "score": "3-5", "hands_left": 1}
    wins = {option.option: option.win.mean for option in asked("hands=8", **sure).options}
    assert (wins["d alone"], wins["d"]) == (1, 0.5)


@pytest.mark.parametrize("seated", [{"bidder": "solved"}, {"bidder": "club", "player": "club"}])
def test_values_and_holdings_are_true_on_average_after_claims(seated):
    run, misses, guesses = simulate(400, rules=HOUSE, seed=3, **seated), [], []
    for row in run.rows().dropna(subset="went_under").itertuples():
        turns = list(story_in(row, run.rules).turns())
        turn = turns[row.hand % (len(turns) - 9)]
        position = turn.position
        assert read_position(run.rules, **position.keywords()) == position
        if position.question == "misdeal" or position.opening.turns < 4:
            continue
        advice = advise(
            **position.keywords(), rules=HOUSE, reading="exact", deals=128, seed=1, **seated
        )
        assert not advice.softened
        (made,) = (option for option in advice.options if option.option == str(turn.move))
        misses += [made.points.mean - row.dealer_points * (-1) ** turn.seat] * bool(
            position.opening.under
        )
        now = {str(c): str(s) for s in (1, 2, 3, 4) for c in turn.before.position(s).held}
        guesses += [
            (chance, now.get(card, "kitty") == place)
            for card, places in advice.holdings.items()
            for place, chance in places.items()
        ]
    assert abs(mean_of(misses).mean) < 3.5 * mean_of(misses).stderr
    said, so = np.array(guesses).T
    assert so[said == 0].mean() < 0.004
    for among in (said < 0.2, (said >= 0.2) & (said < 0.45), said >= 0.45):
        assert so[among].mean() == pytest.approx(said[among].mean(), abs=0.03)


def test_a_swap_is_drawn_as_often_as_the_engine_makes_it():
    """Seat 1's hand is fixed, and the deals are kept in which seat 3 goes under."""
    rules, hand, up = Rules(go_under="same"), "Ac Kc Ad Kd Ts", read_cards("Jh")[0]
    lineup, luck, kept = Lineup.read(rules, "points", "basic"), np.random.default_rng(1), []
    pool = np.tile([c.bit for c in PACK if c != up and str(c) not in hand], (LANES, 1))
    with lineup.block(1) as block:
        for _ in range(1500):
            lanes.deal_block(block)
            block.dealt[0], block.up[:] = bits(read_cards(hand)), up.bit
            block.dealt[1:] = luck.permuted(pool, axis=1)[:, :15].reshape(-1, 3, 5).sum(axis=2).T
            block.under[:] = block.given[:] = block.taken[:] = 0
            for turn in range(4, 8):
                take_opening_turn(block, turn)
            kept.append(block.dealt[:, block.under == 3])
    dealt = np.hstack(kept)
    seated = {"bidder": "points", "player": "basic", "deals": 20_000, "seed": 1}
    for card, places in advise(
        hand, "Jh", 1, bids="3 under", rules=rules, **seated
    ).holdings.items():
        shares = (dealt & read_cards(card)[0].bit > 0).mean(axis=1)
        assert [places[seat] for seat in "1234"] == pytest.approx(shares, abs=0.03)


def test_the_solver_plays_two_handed():
    hands = "Jh Ah As Ks Qs", "Jd Kh Qh Th Ac", "9c Tc Jc Qc Kc", "9d Td Qd Kd Ad"
    (deal,) = solve(*hands, trump="h", maker=1, alone=True, defender=2).deals
    assert (deal.tricks, deal.to_dict()["defender"]) == (2, 2)


def test_a_hand_from_memory_has_its_claims_graded():
    told = FARMER | {"bids": "under 9c Tc 9d for Ah Kh Qs order defend alone", "played": "Ac Kh"}
    (game,) = review(**told, rules=HOUSE, deals=300, seed=1).games
    questions = [decision.grade.position.question for decision in game.decisions]
    assert questions == ["misdeal", "swap", "defence", "card"]


@pytest.mark.parametrize("table", ["club", "casual"])
def test_a_hidden_swap_is_read_alike_after_a_journey_to_a_worker(table):
    moves = {"bids": "4 under p p p p p p h", "played": "9h Ah Qh Jd 9d Qs Kd Td"}
    position = read_position(
        Rules(go_under="three"), hand="Ac Js 9s Kd Ah", up="Qd", seat=2, **moves
    )
    here = Table.read(table).lineup(position.rules, 2)
    parcel, arrays = packed(here)
    unpacker = pickle.Unpickler(io.BytesIO(parcel))
    unpacker.persistent_load = arrays.__getitem__
    drawn = [layouts_for(position, each).draw(1, 0, 200) for each in (here, unpacker.load())]
    assert np.array_equal(*drawn)
