"""Where two plays of one deal first part, with the sides swapped between them.

A *parting* is an index into an array of `PARTING_SHAPE`: the turn, the seat's part in the contract,
and what the first side and the second chose. It is 0 where the plays are the same.
"""

import numpy as np

from ...compiling.bits import low_bit, select, shift_down, shift_up, some, top_place, when, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.block import LANES, OPTIONS, Block
from ..game.cardsets import TRUMP, Cards, suit_of
from ..game.deal import number_lanes
from ..game.endings import points_for
from ..game.hands import play_block
from ..game.laws import ALONE, same_team
from ..game.odds import call_place
from ..game.order import DEALER, DEFENCES, NOBODY, OPENING_TURNS, TURNS, defender_at, seat_at

# Every turn of a hand, in order. The last trick has no choices.
FIRST_BID = OPENING_TURNS
FIRST_DEFENCE = FIRST_BID + TURNS
THE_DISCARD = FIRST_DEFENCE + DEFENCES
THE_GIVE, THE_RETURN, FIRST_CARD, _TRICKS = THE_DISCARD + 1, THE_DISCARD + 2, THE_DISCARD + 3, 4
MAKER, PARTNER, DEFENDER, AGAINST_LONER = range(4)
# A card is one of these, beside the other side's. A bid is its `bid_place`, and a claim 0 or 1.
SIDE_CARD, TRUMP_CARD, LOWER, HIGHER, LOWER_TRUMP, HIGHER_TRUMP = range(6)
PARTING_SHAPE = (FIRST_CARD + 4 * _TRICKS, 4, OPTIONS, OPTIONS)

# The rows of a trace. A trick has a byte for each card's bit number, with its leader on top.
_OPENED, _GIVEN, _CALL, _BID, _DEFENDED, _POINTS, _DISCARD, _PASSED, _RETURNED = range(9)
_FIRST_TRICK = _RETURNED + 1
_TRACE_ROWS, _LEADER_SHIFT = _FIRST_TRICK + _TRICKS, 29
EXAMPLES = 3


@kernel
def _trace(block: Block) -> None:
    trace = block.fields
    for i in range(LANES):
        under = select(some(block.under[i]), DEALER + block.under[i], OPENING_TURNS)
        trace[_OPENED, i] = select(some(block.misdeal[i]), block.misdeal[i] - 1, under)
        trace[_GIVEN, i], trace[_CALL, i] = block.given[i], block.call[i]
        trace[_BID, i] = when(block.call[i] != NOBODY, call_place(block, i))
        second = block.defender[i] - 1 == defender_at(block.call[i], 1)
        trace[_DEFENDED, i] = select(some(block.defender[i]), when(second, 1), DEFENCES)
        trace[_DISCARD, i], trace[_POINTS, i] = block.discard[i], points_for(block, i, 0)
        trace[_PASSED, i], trace[_RETURNED, i] = block.passed[i], block.returned[i]
    for trick in range(np.uint64(_TRICKS)):
        row, leaders = trace[_FIRST_TRICK + np.int64(trick)], block.leaders[trick]
        for i in range(LANES):
            row[i] = shift_up(leaders[i], _LEADER_SHIFT)
        for place in range(4):
            cards = block.plays[4 * np.int64(trick) + place]
            for i in range(LANES):
                row[i] |= shift_up(when(some(cards[i]), top_place(cards[i])), 8 * place)


@kernel
def trace_hands(block: Block, first: int, count: int) -> Array:
    """Every choice in each hand, in a few words."""
    traces = np.empty((_TRACE_ROWS, count), np.int32)
    for start in range(0, count, LANES):
        number_lanes(block, first + start, min(LANES, count - start))
        play_block(block)
        _trace(block)
        for row in range(_TRACE_ROWS):
            source, target = block.fields[row], traces[row][start:]
            for i in range(min(LANES, len(target))):
                target[i] = source[i]
    return traces


@inline
def _parting(turn: int, seat: int, part: int, in_first: int, in_second: int) -> int:
    """The first side has the first seat's team in the first play."""
    first = same_team(seat, 0)
    ours, theirs = select(first, in_first, in_second), select(first, in_second, in_first)
    return word(((turn * 4 + part) * OPTIONS + ours) * OPTIONS + theirs)


@inline
def _card_beside(card: Cards, other: Cards) -> int:
    trump = some(card & TRUMP)
    by_height = select(trump, LOWER_TRUMP, LOWER) + when(card > other, 1)
    return select(some(suit_of(card) & other), by_height, select(trump, TRUMP_CARD, SIDE_CARD))


@inline
def _card_parting(turn: int, seat: int, call: int, bid: int, one: Cards, other: Cards) -> int:
    alone = (bid - 1 & 1) + 1 == ALONE
    making = select(seat == call & 3, MAKER, PARTNER)
    part = select(same_team(seat, call), making, select(alone, AGAINST_LONER, DEFENDER))
    return _parting(turn, seat, part, _card_beside(one, other), _card_beside(other, one))


@kernel
def _part_in_a_trick(one: Array, other: Array, trick: int, partings: Array) -> None:
    ones, others = one[_FIRST_TRICK + trick], other[_FIRST_TRICK + trick]
    calls, bids = one[_CALL], one[_BID]
    for i in range(len(partings)):
        a, b = ones[i], others[i]
        place = word(top_place(low_bit(a ^ b)) >> 3)
        card, rival = shift_up(1, shift_down(a, 8 * place)), shift_up(1, shift_down(b, 8 * place))
        turn, seat = FIRST_CARD + 4 * trick + place, seat_at(shift_down(a, _LEADER_SHIFT), place)
        here = _card_parting(turn, seat, calls[i], bids[i], card, rival)
        partings[i] = select((a != b) & (calls[i] != NOBODY), here, partings[i])


@kernel
def _part_face_down(one: Array, other: Array, turn: int, partings: Array) -> None:
    calls, bids, row = one[_CALL], one[_BID], _DISCARD + turn - THE_DISCARD
    ones, others, across = one[row], other[row], when(turn == THE_GIVE, 2)
    for i in range(len(partings)):
        seat = select(turn == THE_DISCARD, DEALER, calls[i] & 3 ^ across)
        here = _card_parting(turn, seat, calls[i], bids[i], ones[i], others[i])
        partings[i] = select(ones[i] != others[i], here, partings[i])


@kernel
def _part_before_the_discard(one: Array, other: Array, partings: Array) -> None:
    calls, bids, other_calls, other_bids = one[_CALL], one[_BID], other[_CALL], other[_BID]
    ones, others = one[_DEFENDED], other[_DEFENDED]
    for i in range(len(partings)):
        a, b = ones[i], others[i]
        here = _parting(FIRST_DEFENCE + min(a, b), calls[i] + 1, 0, when(a < b, 1), when(b < a, 1))
        partings[i] = select(a != b, here, partings[i])
    for i in range(len(partings)):
        a, b, bid, rival = calls[i], other_calls[i], bids[i], other_bids[i]
        here = _parting(FIRST_BID + min(a, b), min(a, b), 0, when(a <= b, bid), when(b <= a, rival))
        partings[i] = select((a != b) | (bid != rival), here, partings[i])
    ones, others, given, other_given = one[_OPENED], other[_OPENED], one[_GIVEN], other[_GIVEN]
    for i in range(len(partings)):
        a, b = ones[i], others[i]
        here = _parting(min(a, b), min(a, b), 0, when(a <= b, 1), when(b <= a, 1))
        partings[i] = select((a != b) | (given[i] != other_given[i]), here, partings[i])


def first_partings(one: Array, other: Array) -> tuple[Array, Array]:
    """Of two plays' traces. Also the first side's net points in both plays together.

    Turns are gone through from the last, so that an earlier parting takes a later one's place.
    """
    partings = np.zeros(one.shape[1], np.int32)
    for trick in reversed(range(_TRICKS)):
        _part_in_a_trick(one, other, trick, partings)
    for turn in (THE_RETURN, THE_GIVE, THE_DISCARD):
        _part_face_down(one, other, turn, partings)
    _part_before_the_discard(one, other, partings)
    return partings, one[_POINTS] - other[_POINTS]


@kernel
def add_leads(groups: Array, leads: Array, count: int) -> Array:
    """By group: how many, the sums of the leads and of their squares, and the first few places."""
    sums = np.zeros((count, 3 + EXAMPLES), np.int64)
    for i in range(len(groups)):
        group, lead = np.uint64(groups[i]), leads[i]
        seen = sums[group, 0]
        if seen < EXAMPLES:
            sums[group, 3 + seen] = i
        sums[group, 0] = seen + 1
        sums[group, 1] += lead
        sums[group, 2] += lead * lead
    return sums
