"""A progressive night: who sits where in each round, and who is ahead."""

import numpy as np

from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .block import LANES, Block
from .deal import deal, make_keys
from .games import HANDS_PER_GAME
from .rng import SEATING_STREAM, fraction, hash64

WHOLE_PRIZE = 55_440  # any tie of twelve or fewer shares it exactly


@inline
def _shuffle(places: Array, stream: int, start: int) -> None:
    for place in range(len(places)):
        other = int(fraction(stream, start + place) * (place + 1))
        places[place] = places[other]
        places[other] = place


@kernel
def draw_seats(seed: int, first: int, seats: Array) -> None:
    """Fill `seats[draw, round, table, chair]` with people.

    Partners go round a circle, so that nobody has the same one again until all have been had. The
    circle, and which pairs meet, are drawn by lot.
    """
    draws, rounds, tables, _ = seats.shape
    circle, pairs, last = (
        np.zeros(4 * tables, np.int64),
        np.zeros(2 * tables, np.int64),
        4 * tables - 1,
    )
    for draw in range(draws):
        stream = hash64(hash64(seed, SEATING_STREAM), first + draw)
        _shuffle(circle, stream, 0)
        for turn in range(rounds):
            start = 2 * len(circle) * (turn + 1)
            _shuffle(pairs, stream, start)
            for place in range(len(pairs)):
                pair, flip = pairs[place], 2 * (fraction(stream, start + last + place) < 0.5)
                across = (turn + last - pair) % last if pair else last
                seats[draw, turn, place >> 1, place & 1 ^ flip] = circle[(turn + pair) % last]
                seats[draw, turn, place >> 1, place & 1 ^ flip ^ 2] = circle[across]


@kernel
def deal_every_table_alike(block: Block, numbers: Numbers) -> None:
    """Games in one run of `block.fixed[0]` get the same cards. Each keeps its own players' luck."""
    own, run = block.number.copy(), np.int64(block.fixed[0])
    for i in range(LANES):
        block.number[i] -= own[i] // HANDS_PER_GAME % run * HANDS_PER_GAME
    deal(block)
    block.number[:] = own
    make_keys(block)


@kernel
def prizes_for(totals: Array) -> Array:
    """Each person's share of first place, for each row of totals."""
    prizes = np.zeros(totals.shape, np.int64)
    for row in range(len(totals)):
        most, level = totals[row, 0], 0
        for total in totals[row]:
            most, level = max(most, total), (total >= most) + level * (total <= most)
        for person in range(totals.shape[1]):
            prizes[row, person] = WHOLE_PRIZE // level if totals[row, person] == most else 0
    return prizes


@kernel
def twice_the_ranks(totals: Array) -> Array:
    """Those who tie have the mean of their places."""
    ranks = np.ones(totals.shape, np.int64)
    for row in range(len(totals)):
        for person in range(totals.shape[1]):
            for total in totals[row]:
                ranks[row, person] += np.int64(total > totals[row, person]) + (
                    total >= totals[row, person]
                )
    return ranks
