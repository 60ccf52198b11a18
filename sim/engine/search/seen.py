"""What one seat knows for certain of where the cards are."""

from typing import NamedTuple

import numpy as np

from ...compiling.bits import shift_down, when
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.block import Block
from ..game.cardsets import NO_TRUMP, Cards, as_dealt, flagged_suits, in_pack, pack_with
from ..game.laws import is_blind
from ..game.order import DEALER, DEFENCES, NOBODY, OPENING_TURNS, picks_up, seat_at
from .subsets import spreader


class Seen(NamedTuple):
    """What one seat knows of where the cards are, all as dealt."""

    seat: int
    turns: int  # of the auction, taken so far
    step: int  # of the play
    opened: int  # how many of the turns before the auction
    defences: int  # and after it
    discarded: bool  # whether a dealer who takes the upcard has done so
    held: Array  # by seat: the cards that it is known to have been dealt
    played: Array
    barred: Array  # by seat: the suits that it has shown out of
    unseen: Cards
    spreader: Array  # from subsets of the unseen cards, numbered from 0, to the cards
    limits: Array  # rows of a seat, a set of cards, and the least and most of them that it holds
    passed: Cards  # to a loner, once that card is known or supposed: see `with_passed`


@kernel
def look(
    block: Block, i: int, seat: int, turns: int, step: int, opened: int, defences: int
) -> Seen:
    """Gather what a seat knows in lane `i`. It reads no other seat's cards."""
    held, played, barred = np.zeros(4, np.int64), np.zeros(4, np.int64), np.zeros(4, np.int64)
    for past in range(step):
        player = seat_at(block.leaders[past >> 2, i], past)
        played[player] |= as_dealt(block.plays[past, i], block.trump[i])
    up = in_pack(block.up[i])
    unseen = pack_with(block.joker_rule) & ~(up | when(block.under[i] == seat + 1, block.given[i]))
    for other in range(4):
        held[other] = block.dealt[seat, i] if other == seat else played[other] & ~up
        unseen &= ~held[other]
        if step:
            voids = flagged_suits(shift_down(block.voids[i], 4 * other), block.trump[i] >= NO_TRUMP)
            barred[other] = as_dealt(voids, block.trump[i])
    limits = np.zeros((0, 4), np.int64)
    so_far = (seat, turns, step, opened, defences, defences == DEFENCES)
    cards = (held, played, barred, unseen, spreader(unseen), limits, 0)
    return Seen(*(so_far + cards))


@inline
def hides_a_discard(block: Block, i: int, seat: int) -> bool:
    return seat == DEALER and block.call[i] != NOBODY and picks_up(block.call[i], block.out[i])


@inline
def hides_a_return(block: Block, i: int, seen: Seen, seat: int) -> bool:
    return seen.passed != 0 and seat == block.call[i] & 3


@inline
def turns_bid(block: Block, i: int, seen: Seen, seat: int) -> range:
    """Those at which the seat had a choice."""
    silent = seat != DEALER and is_blind(block.up[i], block.joker_rule)
    return range(seat, 0 if silent else seen.turns, 4)


@inline
def look_in_play(block: Block, i: int) -> Seen:
    """What the seat that is asked for a card knows."""
    return look(block, i, block.seat[i], block.call[i] + 1, block.step, OPENING_TURNS, DEFENCES)
