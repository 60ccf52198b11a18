"""What the network that values calls notices. Each feature picks one row of weights.

A bidding table does not depend on these features. A checkpoint does, and so do people's values.
"""

import itertools

from ...compiling.bits import bit_count
from ...compiling.decorators import inline
from ...compiling.structs import Array
from ...engine.game.auction import plain_discard
from ...engine.game.cardsets import ACES, COLUMN, LOWEST_TRUMP, SIDE, Cards, suit_flags, under_trump
from ...engine.game.order import DEALER
from ...model.cards import JACK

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
def _column(hand: Cards, suit: int) -> int:
    """A side suit's six cards, packed into six bits."""
    cards = hand >> suit & COLUMN
    cards = (cards | cards >> 3) & 0x030303
    return (cards | cards >> 6 | cards >> 12) & 63


@inline
def note_rows(dealt: Cards, up_rank: int, turn: int, candidate: int, rows: Array) -> int:
    """Fill `rows` for a hand whose suits are numbered from the upcard's. Returns the output row."""
    kind, hand = min(candidate, 2), under_trump(dealt, candidate)
    offer = 4 * kind + (turn & 3)
    if turn == DEALER:
        hand |= under_trump(1 << 4 * up_rank, 0)
        hand ^= plain_discard(hand)
    trump = hand >> LOWEST_TRUMP
    story = up_rank if kind == 0 else 6 + (kind == 1 and up_rank == JACK)
    shape = (bit_count(trump) * 4 + bit_count(hand & ACES & SIDE)) * 5 + bit_count(suit_flags(hand))
    rows[0], rows[1] = _UPCARD + 6 * offer + up_rank, TRUMP_ROW + trump
    rows[2] = TRUMP_BY_OFFER_ROW + _HOLDINGS * offer + trump
    rows[3], rows[4] = _TRUMP_BY_UPCARD + _HOLDINGS * story + trump, _SHAPE + shape
    for suit in range(1, 4):
        role = 2 * (suit == candidate) + (suit == 1)  # turned down, and short of its jack
        rows[4 + suit] = _SIDE_SUIT + _SIDE_HOLDINGS * role + _column(hand, suit)
    # A pass is worth more with another suit to call: next, and the best of the rest.
    other, best = 0 if candidate == 1 else 1, 0
    for green in range(2, 4):
        holding = under_trump(dealt, green if green != candidate else 0) >> LOWEST_TRUMP
        best = max(best, bit_count(holding) * _HOLDINGS + holding)
    rows[8] = _OTHER_CALL + _HOLDINGS * 2 * (kind > 0) + (under_trump(dealt, other) >> LOWEST_TRUMP)
    rows[9] = _OTHER_CALL + _HOLDINGS * (2 * (kind > 0) + 1) + best % _HOLDINGS
    return _OUTPUTS + 2 * offer
