"""A loose bidder, who stands in where only the bids are read and no hand fits them."""

from ...compiling.bits import some, when
from ...compiling.decorators import inline, kernel
from ..game.auction import candidate_suit
from ..game.block import Block
from ..game.cardsets import (
    ACES,
    BOWERS,
    JOKER,
    KINGS,
    NO_TRUMP,
    RIGHT,
    SIDE,
    TRUMP,
    Cards,
    count,
    under_trump,
)
from ..game.laws import ALONE, candidates, holds_suit, is_blind, needs_the_suit
from ..game.order import DEALER
from .evidence import Holdings, weigh_turn
from .seen import Seen
from .subsets import spread

SOFTENING = 0.01  # a softened seat keeps its own policy's weight, and gains this share of ours
EVEN_CALL, EVEN_LONER = 8.0, 12.0  # the `rough_count` at which each is a toss-up
_STEEPNESS = 6


@inline
def rough_count(hand: Cards) -> int:
    """Two for a trump, and one for each bower, side ace, and the right or joker again."""
    honours = count(hand & (BOWERS | JOKER | ACES & SIDE)) + when(some(hand & (RIGHT | JOKER)), 1)
    return 1 + 2 * count(hand & TRUMP) + honours


@inline
def bare_count(hand: Cards) -> int:
    """For no-trump, on the same scale: three for an ace, and one for a king."""
    return 1 + 3 * count(hand & ACES) + count(hand & KINGS)


@inline
def _loose_chance(dealt: Cards, suit: int, even: float) -> float:
    """The chance that a loose bidder makes a call that is a toss-up at strength `even`."""
    hand = under_trump(dealt, suit)
    odds = ((bare_count(hand) if suit >= NO_TRUMP else rough_count(hand)) / even) ** _STEEPNESS
    return odds / (1 + odds)


@kernel
def _loose_fit(block: Block, i: int, turn: int, dealt: Cards) -> float:
    barred = needs_the_suit(turn, block.must_hold_trump, block.stick_the_dealer)
    barred &= not is_blind(block.up[i], block.joker_rule)
    if barred and turn == block.call[i] and not holds_suit(dealt, block.trump[i]):
        return 0.0
    dealt |= block.up[i] if turn == DEALER else 0
    if turn == block.call[i]:
        even = EVEN_LONER if block.bid[i] == ALONE else EVEN_CALL
        return _loose_chance(dealt, block.trump[i], even)
    passes = 1.0
    for candidate in candidates(turn):
        passes *= 1 - _loose_chance(dealt, candidate_suit(block.up[i], candidate), EVEN_CALL)
    return passes


@kernel
def weigh_loosely(block: Block, i: int, seen: Seen, hands: Holdings, turn: int) -> None:
    """`weigh_turn`, for a seat that is softened."""
    before = hands.weights.copy()
    weigh_turn(block, i, seen, hands, turn)
    for rank in range(len(before)):
        dealt = seen.held[hands.seat] | spread(seen.spreader, hands.subsets[rank])
        hands.weights[rank] += before[rank] * SOFTENING * _loose_fit(block, i, turn, dealt)
