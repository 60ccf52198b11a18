import collections
import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.engine.game import cardsets, laws
from sim.engine.game.cardsets import SIDE, TRUMP, as_dealt, count, suit_flags, suit_of, under_trump
from sim.engine.search.subsets import BINOMIAL
from sim.model.cardplay import CardPlay, Contract
from sim.model.cards import PACK, SUITS, bits
from sim.model.parse.cards import read_cards
from sim.model.parse.rules import read_rules
from sim.model.rules import scoring_under
from tests import referee
from tests.lanes import cardset, dealt_names, names

# The eight ways to rename the suits that keep the colours paired.
RENAMINGS = [
    str.maketrans("csdh", order)
    for order in ("csdh", "scdh", "cshd", "schd", "dhcs", "hdcs", "dhsc", "hdsc")
]
HANDS = [bits(hand) for hand in itertools.combinations(PACK, 5)]


@pytest.mark.parametrize("renaming", RENAMINGS)
@pytest.mark.parametrize(
    ("trump", "led", "hand", "may"),
    [
        ("c", "Js", "As Ks 9c Ah Td", "9c"),
        ("c", "As", "Js 9h Th Ad Kd", "Js 9h Th Ad Kd"),
        ("c", "As", "Js 9s Th Ad Kd", "9s"),
        ("c", "9c", "Js 9s Th Ad Kd", "Js"),
    ],
)
def test_the_left_bower_follows_trump_and_never_its_printed_suit(trump, led, hand, may, renaming):
    trump, led, hand, may = (text.translate(renaming) for text in (trump, led, hand, may))
    assert laws.playable(cardset(hand, trump), suit_of(cardset(led, trump))) == cardset(may, trump)


@pytest.mark.parametrize("renaming", RENAMINGS)
@pytest.mark.parametrize("leader", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("trump", "trick", "place"),
    [
        ("d", "Ad Jh Kd 9d", 1),
        ("h", "Jc Qc As 9c", 1),
        ("c", "9s As Ah Ad", 1),
        ("h", "Jd Ah Jh 9h", 2),
    ],
)
def test_who_takes_a_trick_and_leads_next(trump, trick, place, leader, renaming):
    play = CardPlay(Contract(0, SUITS.index(trump.translate(renaming)), False), False)
    play.seat = leader
    for card in read_cards(trick.translate(renaming)):
        play.play(card)
    assert play.takers == [play.seat] == [(leader + place - 1) % 4 + 1]


@pytest.mark.parametrize("renaming", RENAMINGS)
def test_the_left_bower_does_not_count_toward_next(renaming):
    hand = cardset("Jh Jd 9d As Ks".translate(renaming), "d".translate(renaming))
    assert (count(hand & TRUMP), suit_flags(hand).bit_count(), hand & cardsets.NEXT) == (3, 2, 0)


@pytest.mark.parametrize(
    ("maker", "sitter", "from_dealer", "from_loner"),
    [(1, 3, 1, 2), (2, 4, 1, 3), (3, 1, 2, 4), (4, 2, 1, 1)],
)
def test_who_sits_out_and_who_leads_against_a_loner(maker, sitter, from_dealer, from_loner):
    contract = Contract(maker - 1, 0, True)
    assert contract.out == {sitter}
    assert (CardPlay(contract, False).seat, CardPlay(contract, True).seat) == (
        from_dealer,
        from_loner,
    )


@pytest.mark.parametrize(
    ("rules", "alone", "lone_defence", "points"),
    [
        ("", False, False, [-2, -2, -2, 1, 1, 2]),
        ("", True, False, [-2, -2, -2, 1, 1, 4]),
        ("lone-euchre=4,lone-march=7", False, False, [-2, -2, -2, 1, 1, 2]),
        ("lone-euchre=4,lone-march=7", True, False, [-4, -4, -4, 1, 1, 7]),
        ("super-euchre", False, False, [-4, -2, -2, 1, 1, 2]),
        ("", False, True, [-4, -4, -4, 1, 1, 2]),
        ("super-euchre,lone-euchre=4", True, True, [-4, -4, -4, 1, 1, 4]),
    ],
)
def test_the_scores(rules, alone, lone_defence, points):
    scoring = scoring_under(read_rules(rules))
    assert [laws.makers_points(t, alone, lone_defence, scoring) for t in range(6)] == points


@given(st.permutations(referee.PACK), st.sampled_from(SUITS))
def test_sets_agree_with_plain_lists(pack, trump):
    hand, rivals, number = pack[:6], pack[6:13], SUITS.index(trump)
    mine, theirs = cardset(" ".join(hand), trump), cardset(" ".join(rivals), trump)
    suit = {card: referee.suit(card, trump) for card in pack}
    power = {card: referee.power(card, trump, suit[card]) for card in pack}
    assert dealt_names(as_dealt(mine, number)) == set(hand)
    assert names(cardsets.above(mine, theirs), number) == {
        c for c in hand if all(power[c] > power[r] for r in rivals if suit[r] == suit[c])
    }
    lengths = collections.Counter(suit[card] for card in hand)
    assert names(cardsets.singletons(mine), number) == {
        card for card in hand if suit[card] != trump and lengths[suit[card]] == 1
    }
    assert power[names(cardsets.highest(mine), number).pop()] == max(power[card] for card in hand)
    assert power[names(cardsets.lowest(mine), number).pop()] == min(power[card] for card in hand)


@pytest.mark.parametrize(
    "suit", [TRUMP, cardsets.NEXT, cardsets.COLUMN << 1, cardsets.COLUMN << 2, cardsets.TURNED_DOWN]
)
def test_touching_cards_are_merged_in_every_possible_suit(suit):
    cards = [1 << place for place in range(31) if suit >> place & 1]
    for places in itertools.product(("mine", "divider", "gone"), repeat=len(cards)):
        live = [(card, place) for card, place in zip(cards, places, strict=True) if place != "gone"]
        runs = itertools.groupby(live, key=lambda pair: pair[1])
        lowest_of_runs = sum(next(run)[0] for place, run in runs if place == "mine")
        mine, dividers = (sum(c for c, p in live if p == place) for place in ("mine", "divider"))
        assert cardsets.distinct(mine, dividers) == lowest_of_runs


def test_the_number_of_hands_and_layouts():
    def greens_swapped(hand):
        return hand & ~cardsets.GREEN | (hand & 0x222222) << 1 | (hand & 0x444444) >> 1

    hands = [under_trump(hand, 0) for hand in HANDS]
    assert len(set(hands)) == 42_504
    assert len({min(hand, greens_swapped(hand)) for hand in hands}) == 22_398
    assert sum(not hand & PACK[0].bit for hand in HANDS) == 33_649
    assert math.prod(BINOMIAL[[18, 13, 8], 5].tolist()) == 617_512_896
    low = cardsets.NINES | cardsets.TENS
    assert 759 * sum(not hand & ~low for hand in hands) == len(hands)


@pytest.mark.parametrize("trump", range(4))
def test_hands_by_trump_and_by_suits(trump):
    hands = [under_trump(hand, trump) for hand in HANDS]
    trumps = collections.Counter(5 - count(hand & SIDE) for hand in hands)
    suits = collections.Counter(suit_flags(hand).bit_count() for hand in hands)
    assert [trumps[n] for n in range(6)] == [6188, 16660, 14280, 4760, 595, 21]
    assert [suits[n] for n in range(1, 5)] == [34, 4980, 24890, 12600]
