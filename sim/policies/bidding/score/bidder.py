"""How `solved` bids in a game: by its table where points are a fair guide, and else by a network.

The network's first rows differ with the worths, so each way of bidding has its own, in 16 bits. The
rest are shared, as bytes.
"""

import functools

import numpy as np

from ....compiling.bits import select, shift_down, some, top_place, when, word
from ....compiling.calls import Numbers
from ....compiling.decorators import inline, kernel
from ....compiling.structs import Array
from ....compiling.vectors import weights_from
from ....engine.game.block import LANES, Block
from ....engine.game.cardsets import renumbered
from ....engine.game.laws import (
    ALONE,
    CALL,
    PASS,
    candidates,
    holds_suit,
    is_stuck,
    must_go_alone,
    needs_the_suit,
)
from ....engine.game.stakes import BIDDING_AT, TWO_WILL_DO, is_so
from ....model.rules import Rules
from ...policy import Routine, numbers_after
from ..features import CALL_ROWS, CALL_WIDTH, LOOSE_ROW, TRUMP_ROW, call_rows, output_row
from ..network import forward_in_a_game
from ..table import HAND_COUNT, auction_rules, bid_by_table
from ..terms import BY_WORTHS, changed
from .stakes import stakes_under
from .worths import game_network

# In bytes: the numbers are the table, the shared rows, and then the ways.
_SHARED_AT = 4 * 6 * HAND_COUNT
_WAYS_AT, _WAY = _SHARED_AT + CALL_ROWS * CALL_WIDTH, 2 * BY_WORTHS
_LARGEST_BYTE, _LARGEST_OUTPUT, _LARGEST_OWN, _NEVER = 127, 2047, 4095, -1 << 40


@inline
def _best_entry(block: Block, i: int, numbers: Numbers) -> int:
    """As in a bidding table."""
    turn, up, stakes = block.turn, top_place(block.up[i]), block.stakes[i]
    hand, shared = renumbered(block.dealt[turn & 3, i], up & 3), weights_from(numbers, _SHARED_AT)
    own = weights_from(numbers, _WAYS_AT + (shift_down(stakes, BIDDING_AT) - 1) * _WAY)
    alone_only = must_go_alone(turn, block.canadian_loner)
    any_suit = not needs_the_suit(turn, block.must_hold_trump, block.stick_the_dealer)
    best, most = PASS, _NEVER if is_stuck(turn, block.stick_the_dealer) else 0
    for candidate in candidates(turn):
        if any_suit or holds_suit(hand, candidate):
            rows = call_rows(hand, up >> 2, turn, candidate)
            call, more, _, _ = forward_in_a_game(own, shared, rows, output_row(turn, candidate))
            goes = alone_only | (more > 0) & (not is_so(stakes, TWO_WILL_DO, turn))
            lead, entry = call + more if goes else call, 4 * candidate + select(goes, ALONE, CALL)
            best, most = select(lead > most, entry, best), max(lead, most)
    return best


@kernel
def bid_for_the_game(block: Block, numbers: Numbers) -> None:
    """It chooses among all the suits when the first is offered."""
    bid_by_table(block, numbers)
    candidate, lanes, found = word(block.candidate), block.workspace[0], 0
    if candidate <= 1:
        for i in range(LANES):
            lanes[found & LANES - 1] = i
            found += some(block.asked[i]) & some(block.stakes[i] >> BIDDING_AT)
        for place in range(found):
            i = lanes[place] & LANES - 1
            block.choice[i] = _best_entry(block, i, numbers)
    for i in range(LANES):
        own, chosen = some(block.stakes[i] >> BIDDING_AT), block.choice[i] >> 2 == candidate
        block.answer[i] = select(own, when(chosen, block.choice[i] & 3), block.answer[i])
        block.preference[i] = select(own, when(chosen, 1), block.preference[i])


def weights_for(rules: Rules, terms: Array) -> Array:
    network = game_network()
    return changed(network.under(auction_rules(rules)), terms.astype(np.float32), network.by_worths)


@functools.lru_cache(8)
def for_the_game(table: Routine, rules: Rules) -> Routine:
    """Each hidden unit is scaled to fill a byte, and its outputs are scaled the other way."""
    network = game_network()
    weights = network.under(auction_rules(rules)).reshape(CALL_ROWS, CALL_WIDTH)
    steps = np.abs(weights[TRUMP_ROW:]).max(axis=0) / _LARGEST_BYTE
    parts = [np.rint(weights / steps).clip(-_LARGEST_BYTE, _LARGEST_BYTE).astype(np.int8).ravel()]
    for terms in stakes_under(rules).ways.astype(np.float32):
        own = changed(weights.ravel()[:BY_WORTHS], terms, network.by_worths)
        outputs, upcards = np.split(own.reshape(-1, CALL_WIDTH), [LOOSE_ROW])
        outputs = outputs * steps * (_LARGEST_OUTPUT / np.abs(outputs * steps).max())
        rows = np.vstack([outputs, (upcards / steps).clip(-_LARGEST_OWN, _LARGEST_OWN)])
        parts.append(np.rint(rows).astype(np.int16).ravel().view(np.int8))
    numbers = numbers_after(table.numbers.view(np.int8), np.concatenate(parts))
    return Routine(bid_for_the_game, numbers, minds_stakes=True)
