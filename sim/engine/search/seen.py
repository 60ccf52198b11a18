"""What one seat knows for certain of where the cards are."""

from typing import NamedTuple

import numpy as np

from ...compiling.bits import shift_down
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.block import Block
from ..game.cardsets import WHOLE_PACK, Cards, as_dealt, flagged_suits
from ..game.order import DEALER, NOBODY, picks_up, seat_at
from .subsets import spreader


class Seen(NamedTuple):
    """What one seat knows of where the cards are, all as dealt."""

    seat: int
    turns: int  # of the auction, taken so far
    step: int  # of the play
    held: Array  # by seat: the cards that it is known to have been dealt
    played: Array
    barred: Array  # by seat: the suits that it has shown out of
    unseen: Cards
    spreader: Array  # from subsets of the unseen cards, numbered from 0, to the cards
    limits: Array  # rows of a seat, a set of cards, and the least and most of them that it holds


@kernel
def look(block: Block, i: int, seat: int, turns: int, step: int) -> Seen:
    """Gather what a seat knows in lane `i`. It reads no other seat's cards."""
    held, played, barred = np.zeros(4, np.int64), np.zeros(4, np.int64), np.zeros(4, np.int64)
    for past in range(step):
        player = seat_at(block.leaders[past >> 2, i], past)
        played[player] |= as_dealt(block.plays[past, i], block.trump[i])
    unseen = WHOLE_PACK & ~block.up[i]
    for other in range(4):
        held[other] = block.dealt[seat, i] if other == seat else played[other] & ~block.up[i]
        unseen &= ~held[other]
        if step:
            voids = flagged_suits(shift_down(block.voids[i], 4 * other))
            barred[other] = as_dealt(voids, block.trump[i])
    limits = np.zeros((0, 4), np.int64)
    return Seen(seat, turns, step, held, played, barred, unseen, spreader(unseen), limits)


@inline
def hides_a_discard(block: Block, i: int, seat: int) -> bool:
    return seat == DEALER and block.call[i] != NOBODY and picks_up(block.call[i], block.out[i])
