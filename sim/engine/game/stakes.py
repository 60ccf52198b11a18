"""What is at stake in a hand, by the score of the game.

Each lane has one word for it. That is 0 outside a game, and wherever points are a fair guide.
"""

import numpy as np

from ...compiling.bits import shift_down, some, when, word
from ...compiling.decorators import inline
from .block import Block
from .endings import points_with
from .laws import ALONE, TO_MAKE, same_team
from .order import TRICKS

# The word's parts. Each comes twice: for the first seat's team, and then for the dealer's.
# An *urge* takes two bits with partner, and two alone. It stands for how much of the way from a
# euchre to a march lies beyond a plain win. Urge 0 is as it is in points.
URGES = np.array([[0.25, 0.03, 0.45, 0.8], [0.5, 0.03, 0.25, 0.8]])
ALL_OUT = 3  # the urge of a loner who must march
TWO_WILL_DO = 8  # two points win the game
LONER_WINS = 10  # a loner's march does, and two points do not
MAY_DONATE = 12  # a point does, and the other team is as above
BIDDING_AT = 16  # from here, once only: which of its ways of bidding `solved` takes

HORIZON, HANDS_IN_SIGHT = 20, 12  # further off than these, the end of a game is out of mind


@inline
def urge_of(stakes: int, call: int, alone: bool) -> int:
    return word(shift_down(stakes, 4 * (call & 1) + when(alone, 2)) & 3)


@inline
def is_so(stakes: int, part: int, seat: int) -> bool:
    return some(shift_down(stakes, part + (seat & 1)) & 1)


@inline
def state_of(first: int, dealers: int, left: int, target: int) -> tuple[int, int, int]:
    """The hands left (0 for no limit) and the two scores, in a game that is within the horizon."""
    shift = max(min(first, dealers), max(first, dealers) - HORIZON // 2)
    if target:
        shift = min(shift, max(target - HORIZON, 0))
    return left * (left <= HANDS_IN_SIGHT), max(first - shift, 0), max(dealers - shift, 0)


@inline
def worth_to(block: Block, i: int, seat: int, tricks: int) -> float:
    """In points, if the makers take so many tricks. An urge moves the worth of a plain win."""
    alone, points = block.bid[i] == ALONE, float(points_with(block, i, tricks))
    urge = urge_of(block.stakes[i], block.call[i], alone)
    if urge and points > 0 and tricks < TRICKS:
        most, least = points_with(block, i, TRICKS), points_with(block, i, TO_MAKE - 1)
        points = most - URGES[when(alone, 1), urge] * (most - least)
    return points if same_team(seat, block.call[i]) else -points
