"""A small network that values a call: its lead over a pass, and a loner's lead over the call.

Each feature picks a row of weights. The rows are added and clipped at zero, and each turn and kind
of suit reads the two values from that sum in its own way.
"""

import numpy as np

from ..compiling.bits import select
from ..compiling.decorators import inline, kernel
from ..compiling.structs import Array
from ..engine.game.cardsets import Cards
from ..engine.game.laws import ALONE, CALL, PASS, candidates, is_stuck, must_go_alone
from ..engine.game.order import TURNS
from ..policies.learning.calls import CALL_FEATURES, CALL_WIDTH, LOOSE_ROW, note_rows
from .descent import add_row

THROW_IN = LOOSE_ROW * CALL_WIDTH  # the weight that is a throw-in's worth to the dealing team
BARRED = -100.0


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


@inline
def backward(
    weights: Array,
    rows: Array,
    output: int,
    hidden: Array,
    errors: tuple[float, float],
    gradient: Array,
) -> None:
    call, alone = np.float32(errors[0]), np.float32(errors[1])
    first, second = np.uint64(output * CALL_WIDTH), np.uint64((output + 1) * CALL_WIDTH)
    for unit in range(np.uint64(CALL_WIDTH)):
        active = max(hidden[unit], np.float32(0))
        gradient[first + unit] += call * active
        gradient[second + unit] += alone * active
        push = call * weights[first + unit] + alone * weights[second + unit]
        hidden[unit] = push if active > 0 else np.float32(0)
    for feature in range(CALL_FEATURES):
        add_row(gradient, rows[feature] * CALL_WIDTH, hidden, 0, CALL_WIDTH)


@kernel
def value_calls(
    weights: Array,
    dealt: Cards,
    up_rank: int,
    turn: int,
    rules: tuple[bool, bool],
    scratch: tuple[Array, Array],
    values: Array,
) -> None:
    """Fill `values[entry]` with its lead over a pass. `rules` is (stick, Canadian)."""
    rows, hidden = scratch
    for entry in range(16):
        values[entry] = BARRED
    for candidate in candidates(turn):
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


@kernel
def value_entries(weights: Array, hands: Array, rules: tuple[bool, bool]) -> Array:
    """`value_calls` by turn, upcard and hand."""
    values_by_turn, scratch = np.empty((TURNS, 6, len(hands), 16), np.float32), new_scratch()
    for turn in range(TURNS):
        for up_rank in range(6):
            for number, hand in enumerate(hands):
                # No hand holds the upcard, so those entries may be anything legal.
                dealt = select(
                    hand >> 4 * up_rank & 1 != 0, 0b11111 << 4 * (up_rank == 0) + 1, hand
                )
                value_calls(
                    weights,
                    dealt,
                    up_rank,
                    turn,
                    rules,
                    scratch,
                    values_by_turn[turn, up_rank, number],
                )
    return values_by_turn


def best_entries(values: Array) -> Array:
    """A bidding table from a `value_entries`."""
    best, suit = values.argmax(axis=-1), values[..., CALL::4].argmax(axis=-1)
    return np.where(best == PASS, 4 * suit, best).astype(np.uint8)
