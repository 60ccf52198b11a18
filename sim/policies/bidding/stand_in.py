"""What was measured on the plain deck takes the joker for its best trump."""

from ...compiling.bits import select, shift_up, some, top_bit, when, word
from ...compiling.decorators import inline
from ...engine.game.cardsets import (
    DEALT_JOKER,
    JOKER,
    JOKER_RANK,
    PLAIN_PACK,
    TRUMP,
    Cards,
    as_dealt,
    under_suit,
)
from ...model.cards import JACK


@inline
def without_joker(dealt: Cards, up_rank: int, suit: int) -> tuple[Cards, int]:
    """A hand whose suits are numbered from the upcard's, and the upcard's rank.

    A joker in hand is the best trump of the suit that is not in sight. Turned up it is the jack,
    and that jack in hand is the next best.
    """
    rank = select(up_rank == JOKER_RANK, JACK, up_rank)
    up = shift_up(1, 4 * rank)
    best = top_bit(TRUMP & ~JOKER & ~under_suit(dealt | up, suit))
    stand_in = when(some(dealt & (DEALT_JOKER | up)), as_dealt(best, suit))
    return word(dealt & PLAIN_PACK & ~up | stand_in), rank
