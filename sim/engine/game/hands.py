"""Whole hands, from the deal to the score."""

import numpy as np

from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .asking import call_code, defend_from, exchange, open_from
from .auction import bid_from
from .block import LANES, Block
from .deal import deal, list_lanes, number_lanes
from .endings import cell_of
from .order import STEPS
from .play import name_trump, pick_up, play_from

# The columns of a hand's record. The cards thrown, passed and played are under trump, and the
# rest as dealt.
DEALT_AT = 0
UP_AT, TRUMP_AT, DISCARDED_AT, CELL_AT, ELDEST_AT = range(4, 9)
MISDEAL_AT, UNDER_AT, GIVEN_AT, TAKEN_AT, DEFENDER_AT = range(9, 14)
PASSED_AT, RETURNED_AT, SCORE_AT = range(14, 17)
PLAYS_AT = SCORE_AT + 2
RECORD_WIDTH = PLAYS_AT + STEPS
NO_RECORDS = np.zeros((0, RECORD_WIDTH), np.int32)


@inline
def play_call(block: Block) -> None:
    """From the end of the auction to the end of the hand."""
    defend_from(block, 0)
    name_trump(block)
    pick_up(block)
    exchange(block)
    play_from(block, 0)


@kernel
def play_block(block: Block) -> None:
    """Play the hands whose numbers are in the lanes."""
    if block.dealing_code:
        call_code(block.dealing_code, block, 0)
    else:
        deal(block)
    open_from(block, 0)
    bid_from(block, 0)
    play_call(block)
    for i in range(LANES):
        block.answer[i] = cell_of(block, i)


@inline
def record_hand(block: Block, i: int, record: Array) -> None:
    """Copy a lane's hand, straight after `play_block`."""
    for seat in range(4):
        record[DEALT_AT + seat] = block.dealt[seat, i]
    record[DEALT_AT + (block.under[i] - 1 & 3)] ^= block.given[i] | block.taken[i]
    record[MISDEAL_AT], record[UNDER_AT] = block.misdeal[i], block.under[i]
    record[GIVEN_AT], record[DEFENDER_AT] = block.given[i], block.defender[i]
    record[UP_AT], record[TRUMP_AT] = block.up[i], block.trump[i]
    record[DISCARDED_AT], record[CELL_AT] = block.discard[i], block.answer[i]
    record[ELDEST_AT], record[TAKEN_AT] = block.eldest[i], block.taken[i]
    record[PASSED_AT], record[RETURNED_AT] = block.passed[i], block.returned[i]
    record[SCORE_AT], record[SCORE_AT + 1] = block.score[0, i], block.score[1, i]
    for step in range(STEPS):
        record[PLAYS_AT + step] = block.plays[step, i]


@kernel
def play_hands(block: Block, first: int, cells: Array, records: Array) -> None:
    """Fill `cells` with the hands from number `first`, and `records` too unless it is empty."""
    for start in range(0, len(cells), LANES):
        hands = min(LANES, len(cells) - start)
        number_lanes(block, first + start, hands)
        play_block(block)
        ends = cells[start:]
        for i in range(hands):
            ends[i] = block.answer[i]
        if len(records):
            for i in range(hands):
                record_hand(block, i, records[start + i])


@kernel
def record_numbered(block: Block, numbers: Array) -> Array:
    records = np.empty((len(numbers), RECORD_WIDTH), np.int32)
    for start in range(0, len(numbers), LANES):
        list_lanes(block, numbers[start:])
        play_block(block)
        for i in range(min(LANES, len(numbers) - start)):
            record_hand(block, i, records[start + i])
    return records
