"""What the network that values calls notices. Each feature picks one row of weights.

A bidding table does not depend on these features. A checkpoint does, and so do people's values.

The deck with a joker has networks of its own, which take a nine and a ten for one card. The rows
for no-trump come last, and other rules do without them.
"""

import itertools
from typing import TypeAlias

from ...compiling.bits import bit_count, select, shift_down, shift_up, when, word
from ...compiling.decorators import inline
from ...compiling.structs import Array
from ...engine.game.auction import NEXT_CANDIDATE, plain_discard
from ...engine.game.cardsets import (
    ACES,
    COLUMN,
    JOKER_RANK,
    KINGS,
    NO_TRUMP,
    SIDE,
    TRUMP,
    Cards,
    seven_trump,
    suit_flags,
    under_suit,
    under_trump,
)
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
    4 * _SIDE_HOLDINGS,
    4 * _SIDE_HOLDINGS // 2,
    5 * 5 * 4,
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
    SUIT_ROWS,  # and from here, by seat, a whole suit in no-trump
    _TURNED_DOWN,
    _BARE_SHAPE,
    CALL_ROWS,
) = (0, *itertools.accumulate(_FEATURE_ROWS))
_BARE = _HOLDINGS - 1  # no-trump stands as the holding that no hand can have


@inline
def rows_used(no_trump: bool) -> int:
    return select(no_trump, CALL_ROWS, SUIT_ROWS)


@inline
def _six_bits(hand: Cards, suit: int) -> int:
    cards = word(shift_down(hand << 1, suit) & COLUMN)
    cards = word((cards | cards >> 3) & 0x030303)
    return word((cards | cards >> 6 | cards >> 12) & 63)


@inline
def _side_suit(hand: Cards, suit: int, candidate: int) -> int:
    role = word(when(suit == candidate, 2) + (suit == 1))  # turned down, and short of its jack
    return word(_SIDE_SUIT + _SIDE_HOLDINGS * role + _six_bits(hand, suit))


@inline
def _ranked(dealt: Cards, green: int, candidate: int, joker: int) -> int:
    """A green suit's holding, under its length. The upcard's suit stands in for the candidate."""
    hand = under_suit(dealt, when(green != candidate, green))
    return word(bit_count(hand & TRUMP) * _HOLDINGS + seven_trump(hand, joker))


@inline
def _other_calls(dealt: Cards, candidate: int, joker: int) -> tuple[int, int]:
    """A pass is worth more with another suit to call: next, and the best of the rest."""
    others = word(_OTHER_CALL + when(candidate > 0, 2 * _HOLDINGS))
    best = max(_ranked(dealt, 2, candidate, joker), _ranked(dealt, 3, candidate, joker))
    return (
        word(others + seven_trump(under_suit(dealt, when(candidate != 1, 1)), joker)),
        word(others + _HOLDINGS + (best & _HOLDINGS - 1)),
    )


@inline
def _offer(turn: int, candidate: int) -> int:
    """No-trump shares its outputs with next."""
    return word(4 * select(candidate == NO_TRUMP, NEXT_CANDIDATE, min(candidate, 2)) + (turn & 3))


@inline
def output_row(turn: int, candidate: int) -> int:
    """The call's. The loner's is the next."""
    return _OUTPUTS + 2 * _offer(turn, candidate)


@inline
def suit_rows(dealt: Cards, up_rank: int, turn: int, candidate: int, joker: int) -> Rows:
    """For a hand whose suits are numbered from the upcard's. `joker` is 1 if the deck has one."""
    hand, offer = under_suit(dealt, candidate), _offer(turn, candidate)
    six = word(hand | under_suit(shift_up(1, 4 * up_rank), 0))
    hand = select(turn == DEALER, six ^ plain_discard(six), hand)
    trump, length = seven_trump(hand, joker), bit_count(hand & TRUMP)
    up = select(up_rank == JOKER_RANK, 1, when(up_rank != joker, up_rank))
    story = select(candidate == 0, up, 6 + when((candidate == 1) & (up_rank == JACK), 1))
    shape = (length * 4 + bit_count(hand & ACES & SIDE)) * 5 + bit_count(suit_flags(hand))
    in_next, the_best = _other_calls(dealt, candidate, joker)
    return (
        word(_UPCARD + 6 * offer + up),
        word(TRUMP_ROW + trump),
        word(TRUMP_BY_OFFER_ROW + _HOLDINGS * offer + trump),
        word(_TRUMP_BY_UPCARD + _HOLDINGS * story + trump),
        word(_SHAPE + shape),
        _side_suit(hand, 1, candidate),
        _side_suit(hand, 2, candidate),
        _side_suit(hand, 3, candidate),
        in_next,
        the_best,
    )


@inline
def no_trump_rows(dealt: Cards, up_rank: int, turn: int) -> Rows:
    hand, offer = under_trump(dealt, NO_TRUMP + 4 * up_rank), _offer(turn, NO_TRUMP)
    suits, tops = SUIT_ROWS + _SIDE_HOLDINGS * (turn & 3), bit_count(hand & ACES) * 5
    shape = (tops + bit_count(hand & KINGS)) * 4 + (bit_count(suit_flags(hand)) - 1 & 3)
    in_next, the_best = _other_calls(dealt, NO_TRUMP, 0)
    return (
        word(_UPCARD + 6 * offer + up_rank),
        word(TRUMP_ROW + _BARE),
        word(TRUMP_BY_OFFER_ROW + _HOLDINGS * offer + _BARE),
        word(_TURNED_DOWN + _SIDE_HOLDINGS // 2 * (turn & 3) + (_six_bits(hand, 0) >> 1)),
        word(_BARE_SHAPE + shape),
        word(suits + _six_bits(hand, 1)),
        word(suits + _six_bits(hand, 2)),
        word(suits + _six_bits(hand, 3)),
        in_next,
        the_best,
    )


@inline
def call_rows(dealt: Cards, up_rank: int, turn: int, candidate: int, joker: int) -> Rows:
    if candidate == NO_TRUMP:
        return no_trump_rows(dealt, up_rank, turn)
    return suit_rows(dealt, up_rank, turn, candidate, joker)
