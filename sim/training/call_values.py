"""Training the network that values calls: its gradient, and its values for every hand."""

import numpy as np

from ..compiling.bits import select
from ..compiling.calls import numbers_at
from ..compiling.decorators import inline, kernel
from ..compiling.structs import Array
from ..compiling.vectors import ROW_WIDTH, add_floats
from ..engine.game.cardsets import JOKER_RANK
from ..engine.game.laws import CALL, PASS
from ..engine.game.order import TURNS
from ..policies.bidding.features import CALL_WIDTH, Rows
from ..policies.bidding.network import Barring, forward_in_floats, value_calls

# Gradients are whole numbers of these, so that they add up the same however the deals are split.
GRADIENT_UNIT = 2.0**-13


@inline
def learn_call(
    weights: Array,
    rows: Rows,
    output: int,
    leads: tuple[float, float],
    scratch: tuple[Array, Array],
    gradient: Array,
) -> None:
    """Push the values of a call and a loner toward the `leads` that they really had."""
    numbers, (hidden, pushes) = numbers_at(weights.ctypes.data), scratch
    valued, valued_alone, low, high = forward_in_floats(numbers, numbers, rows, output)
    hidden[:] = 0
    add_floats(numbers_at(hidden.ctypes.data), 0, low)
    add_floats(numbers_at(hidden.ctypes.data), ROW_WIDTH, high)
    call = np.float32((leads[0] - valued) / GRADIENT_UNIT)
    alone = np.float32((leads[1] - valued_alone) / GRADIENT_UNIT)
    first, second = np.uint64(output * CALL_WIDTH), np.uint64((output + 1) * CALL_WIDTH)
    for unit in range(np.uint64(CALL_WIDTH)):
        active = max(hidden[unit], np.float32(0))
        gradient[first + unit] += np.int32(call * active)
        gradient[second + unit] += np.int32(alone * active)
        push = call * weights[first + unit] + alone * weights[second + unit]
        pushes[unit] = np.int32(push if active > 0 else np.float32(0))
    for row in rows:
        for unit in range(np.uint64(CALL_WIDTH)):  # unsigned, so that no index can wrap
            gradient[np.uint64(row * CALL_WIDTH) + unit] += pushes[unit]


@kernel
def value_entries(weights: Array, hands: Array, rules: Barring) -> Array:
    """`value_calls` by turn, upcard and hand."""
    ranks = JOKER_RANK + min(rules.joker_rule, 1)
    values_by_turn = np.empty((TURNS, ranks, len(hands), 16), np.float32)
    for turn in range(TURNS):
        for up_rank in range(ranks):
            for number, hand in enumerate(hands):
                # No hand holds the upcard, so those entries may be anything legal.
                dealt = select(
                    hand >> 4 * up_rank & 1 != 0, 0b11111 << 4 * (up_rank == 0) + 1, hand
                )
                value_calls(
                    weights, dealt, up_rank, turn, rules, values_by_turn[turn, up_rank, number]
                )
    return values_by_turn


def best_entries(values: Array) -> Array:
    """A bidding table from a `value_entries`."""
    best, suit = values.argmax(axis=-1), values[..., CALL::4].argmax(axis=-1)
    return np.where(best == PASS, 4 * suit, best).astype(np.uint8)
