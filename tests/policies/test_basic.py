"""The habits of `basic`, over many real hands."""

import collections

import pytest

from sim import Rules, simulate
from tests import referee


@pytest.fixture(scope="module")
def hands():
    rows = referee.played_rows(simulate(4000, bidder="points", player="basic", seed=1))
    return [(row, referee.replay(row, Rules())) for row in rows]


def last_to_play(hands):
    for row, moves in hands:
        for move in moves:
            if len(move.trick) == 3:
                winners = [c for c in move.legal if referee.taker([*move.trick, c], row.trump) == 3]
                yield row, move, winners


def test_it_leaves_partners_trick_alone(hands):
    cases = [
        move.card in winners
        for row, move, winners in last_to_play(hands)
        if referee.taker(move.trick, row.trump) == 1
        and any(referee.suit(card, row.trump) != row.trump for card in move.legal)
        and 0 < len(winners) < len(move.legal)
    ]
    assert len(cases) > 500
    assert not any(cases)


def test_it_wins_as_cheaply_as_it_can(hands):
    cases = [
        move.card == min(winners, key=lambda card: referee.power(card, row.trump, card[1]))
        for row, move, winners in last_to_play(hands)
        if referee.taker(move.trick, row.trump) != 1 and len(winners) > 1
    ]
    assert len(cases) > 500
    assert all(cases)


def test_a_maker_on_lead_with_the_right_bower_draws_trump(hands):
    leads = [
        referee.suit(moves[0].card, row.trump) == row.trump
        for row, moves in hands
        if row.maker == 1 and "J" + row.trump in moves[0].legal
    ]
    assert len(leads) > 200
    assert all(leads)


def test_it_discards_to_make_a_void(hands):
    cases = []
    for row, _ in hands:
        if isinstance(row.discard, str):
            side = [
                card for card in row.seat4.split() if referee.suit(card, row.trump) != row.trump
            ]
            lengths = collections.Counter(card[1] for card in side)
            if singletons := [card for card in side if lengths[card[1]] == 1 and card[0] != "A"]:
                cases.append(row.discard in singletons)
    assert len(cases) > 500
    assert all(cases)


def test_it_keeps_a_lone_ace_against_a_loner(hands):
    cases = []
    for row, (lead, *_) in hands:
        side = [card for card in lead.legal if referee.suit(card, row.trump) != row.trump]
        aces = [card for card in side if card[0] == "A"]
        defending = row.alone and row.round == 1 and row.maker != lead.seat
        if (
            defending
            and len(aces) == 1
            and len({card[1] for card in side}) > 1
            and "K" + aces[0][1] not in side
        ):
            cases.append(lead.card == aces[0])
    assert len(cases) > 20
    assert not any(cases)
