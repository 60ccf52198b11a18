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
from ....engine.game.block import LANES, Block, jokers_in
from ....engine.game.cardsets import JOKER_RANK, renumbered
from ....engine.game.laws import ALONE, CALL, PASS, must_go_alone, offers
from ....engine.game.stakes import BIDDING_AT, TWO_WILL_DO, is_so
from ....model.rules import Rules
from ...policy import Routine, numbers_after
from ..features import CALL_WIDTH, LOOSE_ROW, TRUMP_ROW, call_rows, output_row, rows_used
from ..network import barring_in, entry_for, forward_in_a_game, may_call, may_pass
from ..table import HAND_COUNT, MOST_HANDS, auction_rules, bid_by_table
from ..terms import BY_WORTHS, changed, game_network
from .stakes import stakes_under

# In bytes: the numbers are the table, the shared rows, and then the ways.
_PLAIN_TABLE, _JOKER_TABLE = 4 * JOKER_RANK * HAND_COUNT, 4 * (JOKER_RANK + 1) * MOST_HANDS
_WAY = 2 * BY_WORTHS
_LARGEST_BYTE, _LARGEST_OUTPUT, _LARGEST_OWN, _NEVER = 127, 2047, 4095, -1 << 40


@inline
def _best_entry(block: Block, i: int, numbers: Numbers) -> int:
    """As in a bidding table."""
    turn, up, stakes = block.turn, top_place(block.up[i]), block.stakes[i]
    hand, rules = renumbered(block.dealt[turn & 3, i], up & 3), barring_in(block)
    shared = weights_from(numbers, _JOKER_TABLE if rules.joker_rule else _PLAIN_TABLE)
    ways = weights_from(shared, rows_used(rules.no_trump) * CALL_WIDTH)
    own = weights_from(ways, (shift_down(stakes, BIDDING_AT) - 1) * _WAY)
    alone_only = must_go_alone(turn, rules.canadian_loner)
    needless = is_so(stakes, TWO_WILL_DO, turn) & (not block.best_rule)  # a card may be worth more
    best, most = PASS, 0 if may_pass(rules, up >> 2, turn) else _NEVER
    for candidate in offers(turn, rules.no_trump):
        if may_call(rules, hand, up >> 2, turn, candidate):
            rows = call_rows(hand, up >> 2, turn, candidate, jokers_in(block))
            call, more, _, _ = forward_in_a_game(own, shared, rows, output_row(turn, candidate))
            goes = alone_only | (more > 0) & (not needless)
            lead = call + more if goes else call
            entry = entry_for(candidate, select(goes, ALONE, CALL))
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
        own, chosen = some(block.stakes[i] >> BIDDING_AT), block.choice[i] >> 2 == candidate & 3
        block.answer[i] = select(own, when(chosen, block.choice[i] & 3), block.answer[i])
        block.preference[i] = select(own, when(chosen, 1), block.preference[i])


def weights_for(rules: Rules, terms: Array) -> Array:
    network = game_network(rules)
    return changed(network.under(auction_rules(rules)), terms.astype(np.float32), network.by_worths)


@functools.lru_cache(8)
def for_the_game(table: Routine, rules: Rules) -> Routine:
    """Each hidden unit is scaled to fill a byte, and its outputs are scaled the other way."""
    network = game_network(rules)
    weights = network.under(auction_rules(rules)).reshape(-1, CALL_WIDTH)
    weights = weights[: rows_used(rules.no_trump)]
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
