"""Subsets of up to 19 unseen cards, packed into the low bits so that they can index arrays."""

import math

import numpy as np

from ...compiling.bits import low_bit, top_place
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.cardsets import MOST_CARDS, Cards
from ..game.rng import fraction

MOST_UNSEEN = MOST_CARDS - 6  # all but a hand and the upcard
_HALF = (MOST_UNSEEN + 1) // 2
BINOMIAL = np.array([[math.comb(n, k) for k in range(6)] for n in range(MOST_UNSEEN + 1)])


@inline
def next_subset(subset: int) -> int:
    """The next larger number with as many bits set (Gosper's method)."""
    if subset == 0:
        return 0
    lowest = low_bit(subset)
    carried = subset + lowest
    return carried | (carried ^ subset) >> top_place(lowest) + 2


@inline
def rank_of(subset: int) -> int:
    """A subset's place in the order of `next_subset`."""
    rank, size = 0, 0
    while subset:
        size += 1
        rank += BINOMIAL[top_place(low_bit(subset)), size]
        subset &= subset - 1
    return rank


@kernel
def spreader(unseen: Cards) -> Array:
    """The lookups for `spread`: one for each half of a subset."""
    lookups = np.zeros((2, 1 << _HALF), np.int32)
    for half in range(2):
        for place in range(_HALF):
            card = low_bit(unseen)
            unseen &= ~card
            for lower in range(1 << place):
                lookups[half, lower | 1 << place] = lookups[half, lower] | card
    return lookups


@inline
def spread(lookups: Array, subset: int) -> Cards:
    """The cards that a subset stands for."""
    return lookups[0, subset & (1 << _HALF) - 1] | lookups[1, subset >> _HALF]


@inline
def fill_pool(pool: Array, cards: int) -> int:
    """List the cards one by one, and say how many there are."""
    left, rest = 0, cards + 0
    while rest:
        pool[left], left, rest = low_bit(rest), left + 1, rest & rest - 1
    return left


@inline
def draw_from(pool: Array, left: int, wanted: int, stream: int, start: int) -> int:
    """Take cards at random from the first `left` in the pool, which then has `wanted` fewer."""
    cards = 0
    for remaining in range(left, left - wanted, -1):
        drawn = int(fraction(stream, start + remaining) * remaining)
        cards, pool[drawn] = cards | pool[drawn], pool[remaining - 1]
    return cards
