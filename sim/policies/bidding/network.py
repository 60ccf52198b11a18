"""A small network that values a call: its lead over a pass, and a loner's lead over the call.

Each feature picks a row of weights. The rows are added and clipped at zero, and each turn and kind
of suit reads the two values from that sum in its own way.
"""

from typing import TypeAlias

import numpy as np

from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ...engine.game.cardsets import Cards
from ...engine.game.laws import (
    ALONE,
    CALL,
    PASS,
    candidates,
    holds_suit,
    is_stuck,
    must_go_alone,
    needs_the_suit,
)
from ...model.rules import Rules
from .features import CALL_FEATURES, CALL_WIDTH, LOOSE_ROW, note_rows

Barring: TypeAlias = tuple[bool, bool, bool]  # stick the dealer, Canadian, and must hold trump
THROW_IN = LOOSE_ROW * CALL_WIDTH  # the weight that is a throw-in's worth to the dealing team
SHARES = THROW_IN + 1  # and then how often that team nets a loner, 2 or 1 against, 0, and so on up
BARRED = -100.0


@inline
def add_row(total: Array, to: int, rows: Array, start: int, width: int) -> None:
    at, begin = np.uint64(to), np.uint64(start)  # unsigned, so that no index can wrap
    for unit in range(np.uint64(width)):
        total[at + unit] += rows[begin + unit]


@inline
def _read_out(weights: Array, output: int, hidden: Array) -> float:
    """Adds in eight fixed lanes, so that it vectorises and gives the same sum on any machine."""
    start, sums = np.uint64(output * CALL_WIDTH), np.uint64(CALL_WIDTH)
    for unit in range(np.uint64(CALL_WIDTH)):
        hidden[sums + unit] = max(hidden[unit], np.float32(0)) * weights[start + unit]
    total = np.float32(0)
    for lane in range(np.uint64(8)):
        column = np.float32(0)
        for unit in range(np.uint64(0), np.uint64(CALL_WIDTH), np.uint64(8)):
            column += hidden[sums + unit + lane]
        total += column
    return float(total)


@inline
def forward(weights: Array, rows: Array, output: int, hidden: Array) -> tuple[float, float]:
    """The call less the pass, and the loner less the call. `hidden` is two rows wide."""
    for unit in range(np.uint64(CALL_WIDTH)):
        hidden[unit] = 0
    for feature in range(CALL_FEATURES):
        add_row(hidden, 0, weights, rows[feature] * CALL_WIDTH, CALL_WIDTH)
    return _read_out(weights, output, hidden), _read_out(weights, output + 1, hidden)


@kernel
def value_calls(
    weights: Array,
    dealt: Cards,
    up_rank: int,
    turn: int,
    rules: Barring,
    scratch: tuple[Array, Array],
    values: Array,
) -> None:
    """Fill `values[entry]` with its lead over a pass."""
    rows, hidden = scratch
    for entry in range(16):
        values[entry] = BARRED
    for candidate in candidates(turn):
        if needs_the_suit(turn, rules[2], rules[0]) and not holds_suit(dealt, candidate):
            continue
        output = note_rows(dealt, up_rank, turn, candidate, rows)
        call, alone = forward(weights, rows, output, hidden)
        values[4 * candidate + ALONE] = call + alone
        if not must_go_alone(turn, rules[1]):
            values[4 * candidate + CALL] = call
    if not is_stuck(turn, rules[0]):
        values[PASS] = 0


@inline
def new_scratch() -> tuple[Array, Array]:
    return np.empty(CALL_FEATURES, np.int64), np.empty(2 * CALL_WIDTH, np.float32)


def barring_under(rules: Rules) -> Barring:
    return rules.stick_the_dealer, rules.canadian_loner, rules.must_hold_trump


@kernel
def best_calls(weights: Array, hands: Array, rules: Barring, turn: int, entries: Array) -> None:
    """Fill one turn of a bidding table."""
    values, scratch = np.empty(16, np.float32), new_scratch()
    for up_rank in range(6):
        for number in range(len(hands)):
            if not hands[number] >> 4 * up_rank & 1:
                value_calls(weights, hands[number], up_rank, turn, rules, scratch, values)
                best, suit = 0, 0
                for entry in range(16):
                    best = entry if values[entry] > values[best] else best
                    suit = (
                        entry if entry & 3 == CALL and values[entry] > values[suit | CALL] else suit
                    )
                entries[up_rank, number] = best or suit & ~3
