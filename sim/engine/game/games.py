"""Whole games. Each lane plays one, and starts the next as soon as it ends."""

import numpy as np

from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .block import LANES, Block
from .endings import CELLS_PER_ENDING, points_for
from .hands import NO_RECORDS, play_block, record_hand
from .laws import is_game_over
from .order import DEALER, NOBODY
from .stakes import state_of

MOST_THROW_INS = 1000  # in a row, before a game is given up as endless
HANDS_PER_GAME = 1 << 20  # game g plays the hands from number g * HANDS_PER_GAME
# The first columns of a game's totals. The caller's measures follow.
HANDS_AT, TEAM_WINS_AT, FIRST_DEALER_WINS_AT, TIES_AT, TEAM_POINTS_AT, MEASURES_AT = range(6)
NOT_RECORDED = np.zeros(0, np.int64), NO_RECORDS  # as `starts` and `records`


class EndlessGameError(Exception):
    """Nobody calls, so the game cannot end."""


@inline
def _start_game(block: Block, i: int, game: int, live: bool) -> None:
    block.live[i] = live
    block.number[i] = game * HANDS_PER_GAME
    block.eldest[i] = game & 3
    block.score[0, i] = block.score[1, i] = 0


@inline
def _pass_the_deal(block: Block, i: int) -> None:
    block.eldest[i] = (block.eldest[i] + 1) & 3
    block.score[0, i], block.score[1, i] = block.score[1, i], block.score[0, i]


@kernel
def play_games(
    block: Block,
    numbers: Array,
    stakes: Array,
    measures: Array,
    totals: Array,
    starts: Array,
    records: Array,
) -> Array:
    """Play the games of these `numbers`, adding `measures[ending]` to a row of `totals` for each.

    `stakes` are by `state_of`, and empty if nobody minds them.
    Unless `records` is empty, each game's hands are written there from row `starts[row]`.
    Returns the cell of every hand played.
    """
    games = len(totals)
    cells = np.empty(16 * games + LANES, np.int32)
    throw_ins, played = np.zeros(LANES, np.int64), np.zeros(LANES, np.int64)
    rows = np.arange(LANES)
    for i in range(LANES):
        _start_game(block, i, numbers[min(i, games - 1)], i < games)
    started, finished, hands = LANES, 0, 0
    while finished < games:
        for i in range(LANES if len(stakes) else 0):
            left = max(block.most_hands - played[i], 0)
            state = state_of(block.score[0, i], block.score[1, i], left, block.target)
            block.stakes[i] = stakes[state]
        play_block(block)
        if hands + LANES > len(cells):
            shorter, cells = cells, np.empty(2 * len(cells), np.int32)
            for hand in range(hands):
                cells[hand] = shorter[hand]
        for i in range(LANES):
            if not block.live[i]:
                continue
            row, ending = rows[i], block.answer[i] // CELLS_PER_ENDING
            if len(records):
                record_hand(block, i, records[starts[row] + totals[row, HANDS_AT]])
            cells[hands] = block.answer[i]
            hands += 1
            block.number[i] += 1
            totals[row, HANDS_AT] += 1
            for measure in range(measures.shape[1]):
                totals[row, MEASURES_AT + measure] += measures[ending, measure]

            thrown_in, points = block.call[i] == NOBODY, points_for(block, i, DEALER)
            throw_ins[i] = throw_ins[i] + 1 if thrown_in else 0
            if throw_ins[i] >= MOST_THROW_INS:
                raise EndlessGameError
            totals[row, TEAM_POINTS_AT] += points if block.eldest[i] & 1 else -points
            scorers = 1 if points > 0 else 0
            block.score[scorers, i] += abs(points)
            played[i] += not thrown_in
            if is_game_over(block.score[scorers, i], played[i], block.target, block.most_hands):
                lead = block.score[1, i] - block.score[0, i]
                winners, totals[row, TIES_AT] = (block.eldest[i] + (lead > 0)) & 1, lead == 0
                totals[row, TEAM_WINS_AT] = lead != 0 and winners == 0
                totals[row, FIRST_DEALER_WINS_AT] = (
                    lead != 0 and winners == (numbers[row] + DEALER) & 1
                )
                _start_game(block, i, numbers[min(started, games - 1)], started < games)
                rows[i], played[i] = started, 0
                started, finished = started + 1, finished + 1
            elif not (thrown_in and (block.same_dealer_redeals or block.misdeal[i] != 0)):
                _pass_the_deal(block, i)
    return cells[:hands]


@kernel
def cross_products(rows: Array) -> Array:
    """`rows.T @ rows`, exactly."""
    width = rows.shape[1]
    products = np.zeros((width, width), np.int64)
    for row in range(len(rows)):
        for a in range(width):
            for b in range(width):
                products[a, b] += np.int64(rows[row, a]) * rows[row, b]
    return products
