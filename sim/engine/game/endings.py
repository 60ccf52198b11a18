"""How a hand ended, as one small number, and counts of those numbers.

A cell is an index into an array of shape `CELL_SHAPE`. Its first five axes are the *ending*, which
settles the score; the rest describe the call, for breakdowns.
"""

import math

import numpy as np

from ...compiling.bits import select, some, top_place, when, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .block import Block, scoring_of
from .cardsets import JOKER_RANK, LEFT, NO_TRUMP, TRUMP, count
from .laws import ALONE, makers_points, same_team
from .order import NOBODY
from .play import of_seat

ENDING_AXES = ("opening", "lone_defence", "turn", "alone", "tricks")
CELL_AXES = (*ENDING_AXES, "upcard", "trumps", "bowers", "green")
_UPCARDS, _COLOURS = JOKER_RANK + 1, 3
CELL_SHAPE = (3, 2, NOBODY + 1, 2, 6, _UPCARDS, 6, 4, _COLOURS)
WENT_UNDER, MISDEALT = 1, 2  # on the first axis
IN_NO_TRUMP = 2  # on the last
ENDING_SHAPE = CELL_SHAPE[: len(ENDING_AXES)]
PLAIN_CELLS = math.prod(CELL_SHAPE[2:])  # those with no claim, which come first
CELL_COUNT, ENDING_COUNT = math.prod(CELL_SHAPE), math.prod(ENDING_SHAPE)
CELLS_PER_ENDING = CELL_COUNT // ENDING_COUNT
# The cell of a hand that a condition leaves out: nobody called, and yet it was a loner.
LEFT_OUT = int(np.ravel_multi_index((0, 0, NOBODY, 1, 0), ENDING_SHAPE)) * CELLS_PER_ENDING
_BOWER_BITS = LEFT.bit_length() - 1


@inline
def cell_of(block: Block, i: int) -> int:
    called, up = block.call[i] != NOBODY, top_place(block.up[i])
    makers = of_seat(block.hands, block.call[i], i)
    opening = when(some(block.under[i]), WENT_UNDER) | when(some(block.misdeal[i]), MISDEALT)
    call = word((opening * 2 + when(some(block.defender[i]), 1)) * (NOBODY + 1) + block.call[i])
    ending = (call * 2 + when(block.bid[i] == ALONE, 1)) * 6 + when(called, block.tricks[i])
    holding = count(makers & TRUMP) * 4 + (makers >> _BOWER_BITS & 3)
    green = select(block.trump[i] >= NO_TRUMP, IN_NO_TRUMP, (up ^ block.trump[i]) >> 1 & 1)
    return word(((ending * _UPCARDS + (up >> 2)) * 24 + holding) * _COLOURS + when(called, green))


@inline
def points_with(block: Block, i: int, tricks: int) -> int:
    """What the makers in a lane net with so many tricks."""
    return makers_points(tricks, block.bid[i] == ALONE, some(block.defender[i]), scoring_of(block))


@inline
def points_for(block: Block, i: int, seat: int) -> int:
    """The points of a seat's team less the other team's."""
    points = points_with(block, i, block.tricks[i])
    return when(block.call[i] != NOBODY, select(same_team(seat, block.call[i]), points, -points))


@kernel
def count_cells(cells: Array, kinds: int) -> Array:
    counts = np.zeros(kinds, np.int64)
    for cell in cells:
        counts[cell] += 1
    return counts


@kernel
def count_ending_pairs(first: Array, second: Array, endings: int) -> Array:
    """How often each ending in one run met each ending on the same deal in another."""
    counts = np.zeros((endings, endings), np.int64)
    for hand in range(len(first)):
        counts[first[hand] // CELLS_PER_ENDING, second[hand] // CELLS_PER_ENDING] += 1
    return counts
