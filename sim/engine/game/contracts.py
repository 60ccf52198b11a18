"""Playing the contracts of a deal once each, so that any bidding can then be scored on it."""

import numpy as np

from ...compiling.bits import select, when, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .asking import open_from
from .auction import bid_from, candidate_of, candidate_trump
from .block import LANES, Block
from .cardsets import NO_TRUMP
from .deal import deal, number_lanes
from .endings import points_for
from .hands import play_call
from .laws import ALONE, CALL, candidates
from .order import DEALER, NOBODY, TURNS

_IN_SUITS = [(turn, suit) for turn in range(TURNS) for suit in candidates(turn)]
_TURNS, _SUITS = np.array(_IN_SUITS + [(t, NO_TRUMP) for t in range(DEALER + 1, TURNS)]).T.copy()
CONTRACTS, _SUIT_CALLS = 2 * len(_TURNS), len(_IN_SUITS)
_DEALS_AT_ONCE = 4096  # a block of like contracts plays faster than a mixed one


def every_contract(no_trump: bool) -> int:
    """As `play_contracts` wants them."""
    return (1 << (CONTRACTS if no_trump else 2 * _SUIT_CALLS)) - 1


@inline
def contract_number(turn: int, candidate: int, alone: bool) -> int:
    later = select(candidate == NO_TRUMP, _SUIT_CALLS + (turn & 3), 3 * turn + candidate - 9)
    return word(2 * select(turn <= DEALER, turn, later) + when(alone, 1))


@inline
def contract_in(block: Block, i: int) -> int:
    candidate = candidate_of(block.up[i], block.trump[i])
    return contract_number(block.call[i], candidate, block.bid[i] == ALONE)


@kernel
def _play_waiting(block: Block, first: int, waiting: Array, points: Array) -> None:
    """Each row of `waiting` is a deal and one of its contracts."""
    number_lanes(block, first, len(waiting))
    for i in range(len(waiting)):
        block.number[i] = first + waiting[i, 0]
    deal(block)
    open_from(block, 0)
    for i in range(len(waiting)):
        block.call[i], candidate = _TURNS[waiting[i, 1] >> 1], _SUITS[waiting[i, 1] >> 1]
        block.bid[i] = ALONE if waiting[i, 1] & 1 else CALL
        block.trump[i] = candidate_trump(block.up[i], candidate)
    play_call(block)
    for i in range(len(waiting)):
        points[waiting[i, 0], waiting[i, 1]] = points_for(block, i, DEALER)


@kernel
def play_contracts(block: Block, first: int, wanted: Array, points: Array) -> None:
    """Fill `points[deal, contract]` with the dealing team's net points.

    `wanted[deal]` has a bit for each contract to play.
    """
    waiting, lanes = np.empty((LANES, 2), np.int64), 0
    for start in range(0, len(wanted), _DEALS_AT_ONCE):
        for contract in range(CONTRACTS):
            for number in range(start, min(start + _DEALS_AT_ONCE, len(wanted))):
                waiting[lanes, 0], waiting[lanes, 1] = number, contract
                lanes += wanted[number] >> contract & 1
                if lanes == LANES:
                    _play_waiting(block, first, waiting, points)
                    lanes = 0
    _play_waiting(block, first, waiting[:lanes], points)


@kernel
def duplicate_points(block: Block, first: int, points: Array) -> int:
    """Team 1's net points over these deals, bid once from each side of the table."""
    total = 0
    for start in range(0, len(points), LANES):
        hands = min(LANES, len(points) - start)
        number_lanes(block, first + start, hands)
        deal(block)
        block.eldest[:] = 0
        open_from(block, 0)
        for eldest in range(2):
            block.eldest[:] = eldest
            bid_from(block, 0)
            for i in range(LANES):
                block.answer[i] = when(block.call[i] != NOBODY, contract_in(block, i))
                block.asked[i] = when(block.call[i] != NOBODY, 2 * eldest - 1)
            for i in range(hands):
                total += block.asked[i] * points[start + i, block.answer[i]]
    return total
