"""How a hand ended, as one small number, and counts of those numbers.

A cell is an index into an array of shape `CELL_SHAPE`. Its first three axes are the *ending*, which
settles the score; the rest describe the call, for breakdowns.
"""

import math

import numpy as np

from ...compiling.bits import select, top_place, when, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .block import Block
from .cardsets import TRUMP, count
from .laws import ALONE, makers_points, same_team
from .order import NOBODY
from .play import of_seat

CELL_AXES = ("turn", "alone", "tricks", "upcard", "trumps", "bowers", "green")
CELL_SHAPE = (NOBODY + 1, 2, 6, 6, 6, 4, 2)
ENDING_SHAPE = CELL_SHAPE[:3]
CELL_COUNT, ENDING_COUNT = math.prod(CELL_SHAPE), math.prod(ENDING_SHAPE)
CELLS_PER_ENDING = CELL_COUNT // ENDING_COUNT
_BOWER_BITS = 29


@inline
def cell_of(block: Block, i: int) -> int:
    called, up = block.call[i] != NOBODY, top_place(block.up[i])
    makers = of_seat(block.hands, block.call[i], i)
    ending = (block.call[i] * 2 + when(block.bid[i] == ALONE, 1)) * 6 + when(
        called, block.tricks[i]
    )
    holding = count(makers & TRUMP) * 4 + (makers >> _BOWER_BITS)
    green = when(called, (up ^ block.trump[i]) >> 1 & 1)
    return word(((ending * 6 + (up >> 2)) * 24 + holding) * 2 + green)


@inline
def points_for(block: Block, i: int, seat: int) -> int:
    """The points of a seat's team less the other team's."""
    points = makers_points(block.tricks[i], block.bid[i] == ALONE, block.lone_euchre)
    return when(block.call[i] != NOBODY, select(same_team(seat, block.call[i]), points, -points))


@kernel
def count_cells(cells: Array) -> Array:
    counts = np.zeros(CELL_COUNT, np.int64)
    for cell in cells:
        counts[cell] += 1
    return counts


@kernel
def count_ending_pairs(first: Array, second: Array) -> Array:
    """How often each ending in one run met each ending on the same deal in another."""
    counts = np.zeros((ENDING_COUNT, ENDING_COUNT), np.int64)
    for hand in range(len(first)):
        counts[first[hand] // CELLS_PER_ENDING, second[hand] // CELLS_PER_ENDING] += 1
    return counts
