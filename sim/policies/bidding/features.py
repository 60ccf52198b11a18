"""What the network that values calls notices. Each feature picks one row of weights.

A bidding table does not depend on these features. A checkpoint does, and so do people's values.
"""

import itertools
from typing import TypeAlias

from ...compiling.bits import bit_count, select, shift_down, shift_up, when, word
from ...compiling.decorators import inline
from ...compiling.structs import Array
from ...engine.game.auction import plain_discard
from ...engine.game.cardsets import ACES, COLUMN, LOWEST_TRUMP, SIDE, Cards, suit_flags, under_trump
from ...engine.game.order import DEALER
from ...model.cards import JACK

Rows: TypeAlias = tuple[int, ...] | Array
CALL_WIDTH = 64
CALL_FEATURES = 10
_OFFERS = 12  # four seats, each ordering up, calling next or calling green
_HOLDINGS, _SIDE_HOLDINGS = 128, 64
_FEATURE_ROWS = (
    2 * _OFFERS,
    1,
    6 * _OFFERS,
    _HOLDINGS,
    _OFFERS * _HOLDINGS,
    8 * _HOLDINGS,
    4 * _SIDE_HOLDINGS,
    6 * 4 * 5,
    4 * _HOLDINGS,
)
(
    _OUTPUTS,
    LOOSE_ROW,
    _UPCARD,
    TRUMP_ROW,
    TRUMP_BY_OFFER_ROW,
    _TRUMP_BY_UPCARD,
    _SIDE_SUIT,
    _SHAPE,
    _OTHER_CALL,
    CALL_ROWS,
) = (0, *itertools.accumulate(_FEATURE_ROWS))


@inline
def _side_suit(hand: Cards, suit: int, candidate: int) -> int:
    role = word(when(suit == candidate, 2) + (suit == 1))  # turned down, and short of its jack
    cards = word(hand >> suit & COLUMN)
    cards = word((cards | cards >> 3) & 0x030303)  # the suit's six cards, packed into six bits
    return word(_SIDE_SUIT + _SIDE_HOLDINGS * role + ((cards | cards >> 6 | cards >> 12) & 63))


@inline
def _trump_under(dealt: Cards, suit: int) -> int:
    return shift_down(under_trump(dealt, suit), LOWEST_TRUMP)


@inline
def _ranked(dealt: Cards, green: int, candidate: int) -> int:
    """A green suit's holding, under its length. The upcard's suit stands in for the candidate."""
    holding = _trump_under(dealt, when(green != candidate, green))
    return word(bit_count(holding) * _HOLDINGS + holding)


@inline
def _offer(turn: int, candidate: int) -> int:
    return word(4 * min(candidate, 2) + (turn & 3))


@inline
def output_row(turn: int, candidate: int) -> int:
    """The call's. The loner's is the next."""
    return _OUTPUTS + 2 * _offer(turn, candidate)


@inline
def call_rows(dealt: Cards, up_rank: int, turn: int, candidate: int) -> Rows:
    """For a hand whose suits are numbered from the upcard's."""
    hand, offer = under_trump(dealt, candidate), _offer(turn, candidate)
    six = word(hand | under_trump(shift_up(1, 4 * up_rank), 0))
    hand = select(turn == DEALER, six ^ plain_discard(six), hand)
    trump = shift_down(hand, LOWEST_TRUMP)
    story = select(candidate == 0, up_rank, 6 + when((candidate == 1) & (up_rank == JACK), 1))
    shape = (bit_count(trump) * 4 + bit_count(hand & ACES & SIDE)) * 5 + bit_count(suit_flags(hand))
    # A pass is worth more with another suit to call: next, and the best of the rest.
    others = word(_OTHER_CALL + when(candidate > 0, 2 * _HOLDINGS))
    best = max(_ranked(dealt, 2, candidate), _ranked(dealt, 3, candidate))
    return (
        word(_UPCARD + 6 * offer + up_rank),
        word(TRUMP_ROW + trump),
        word(TRUMP_BY_OFFER_ROW + _HOLDINGS * offer + trump),
        word(_TRUMP_BY_UPCARD + _HOLDINGS * story + trump),
        word(_SHAPE + shape),
        _side_suit(hand, 1, candidate),
        _side_suit(hand, 2, candidate),
        _side_suit(hand, 3, candidate),
        word(others + _trump_under(dealt, when(candidate != 1, 1))),
        word(others + _HOLDINGS + (best & _HOLDINGS - 1)),
    )
