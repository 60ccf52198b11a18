"""Playing every contract of a deal once, so that any bidders can then be scored on it cheaply."""

from .auction import bid_from, candidate_suit
from .bits import select, top_place, when, word
from .block import LANES, Array, Block
from .deal import deal, number_lanes
from .endings import points_for
from .jit import inline, kernel
from .laws import ALONE, CALL, DEALER, NOBODY, TURNS, candidates
from .play import name_trump, pick_up, play_from

CONTRACTS = 2 * (4 + 4 * 3)


@inline
def contract_number(turn: int, candidate: int, alone: bool) -> int:
    return word(2 * select(turn <= DEALER, turn, 3 * turn + candidate - 9) + when(alone, 1))


@kernel
def play_contracts(block: Block, first: int, points: Array) -> None:
    """Fill `points[deal, contract]` with the dealing team's net points."""
    for start in range(0, len(points), LANES):
        hands = min(LANES, len(points) - start)
        number_lanes(block, first + start, hands)
        deal(block)
        for turn in range(TURNS):
            for candidate in candidates(turn):
                for bid in (CALL, ALONE):
                    for i in range(LANES):
                        block.call[i], block.bid[i] = turn, bid
                        block.trump[i] = candidate_suit(block.up[i], candidate)
                    name_trump(block)
                    pick_up(block)
                    play_from(block, 0)
                    contract = contract_number(turn, candidate, bid == ALONE)
                    for i in range(hands):
                        points[start + i, contract] = points_for(block, i, DEALER)


@kernel
def duplicate_points(block: Block, first: int, points: Array) -> int:
    """Team 1's net points over these deals, bid once from each side of the table."""
    total = 0
    for start in range(0, len(points), LANES):
        hands = min(LANES, len(points) - start)
        number_lanes(block, first + start, hands)
        deal(block)
        for eldest in range(2):
            block.eldest[:] = eldest
            bid_from(block, 0)
            for i in range(LANES):
                candidate = (block.trump[i] ^ top_place(block.up[i])) & 3
                contract = contract_number(block.call[i], candidate, block.bid[i] == ALONE)
                block.answer[i] = when(block.call[i] != NOBODY, contract)
                block.asked[i] = when(block.call[i] != NOBODY, 2 * eldest - 1)
            for i in range(hands):
                total += block.asked[i] * points[start + i, block.answer[i]]
    return total
