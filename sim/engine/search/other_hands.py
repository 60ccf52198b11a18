"""Dealing the other three hands round a given one, for a chart of many hands at once."""

import numpy as np

from ...compiling.decorators import kernel
from ...compiling.structs import Array
from ..game.asking import draw_luck, open_from
from ..game.auction import take_turn
from ..game.block import LANES, Block
from ..game.cardsets import MOST_CARDS, Cards, in_pack, pack_with
from ..game.deal import make_keys, number_lanes
from ..game.order import BID, NOBODY
from ..game.rng import FOR_BIDS, OTHER_HANDS_STREAM, fraction, hash64
from .layouts import LAYOUT_WIDTH
from .subsets import draw_from, fill_pool


@kernel
def deal_around(
    block: Block, hands: Array, starts: Array, up: Cards, turn: int, first: int, count: int
) -> tuple[Array, Array]:
    """Layouts in which everyone passes up to the turn, and their numbers.

    Deal number `n` gives the seat on turn a hand of kind `n % kinds`, drawn from
    `hands[starts[kind] : starts[kind + 1]]`. Deals with an earlier call or claim are dropped.
    """
    layouts, numbers = np.zeros((count, LAYOUT_WIDTH), np.int32), np.empty(count, np.int64)
    stream, pool, kept = hash64(block.seed, OTHER_HANDS_STREAM), np.empty(MOST_CARDS, np.int64), 0
    pack = pack_with(block.joker_rule) & ~in_pack(up)
    block.up[:] = up
    for start in range(0, count, LANES):
        lanes = min(LANES, count - start)
        number_lanes(block, first + start, lanes)
        make_keys(block)
        for i in range(lanes):
            draws, kind = hash64(stream, block.number[i]), block.number[i] % (len(starts) - 1)
            own = hands[starts[kind] + int(fraction(draws, 0) * (starts[kind + 1] - starts[kind]))]
            left, block.dealt[turn & 3, i] = fill_pool(pool, pack & ~own), own
            for seat in range(4):
                if seat != turn & 3:
                    block.dealt[seat, i], left = draw_from(pool, left, 5, draws, 0), left - 5
        open_from(block, 0)
        block.call[:] = NOBODY
        for earlier in range(turn):
            draw_luck(block, BID, FOR_BIDS + earlier)
            take_turn(block, earlier)
        for i in range(lanes):
            if block.call[i] == NOBODY and not (block.under[i] | block.misdeal[i]):
                for seat in range(4):
                    layouts[kept, seat] = block.dealt[seat, i]
                numbers[kept] = block.number[i]
                kept += 1
    return layouts[:kept], numbers[:kept]
