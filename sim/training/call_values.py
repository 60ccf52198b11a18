"""Training the network that values calls: its gradient, and its values for every hand."""

import numpy as np

from ..compiling.bits import select
from ..compiling.decorators import inline, kernel
from ..compiling.structs import Array
from ..engine.game.laws import CALL, PASS
from ..engine.game.order import TURNS
from ..policies.bidding.features import CALL_FEATURES, CALL_WIDTH
from ..policies.bidding.network import Barring, add_row, new_scratch, value_calls

# Gradients are whole numbers of these, so that they add up the same however the deals are split.
GRADIENT_UNIT = 2.0**-13


@inline
def backward(
    weights: Array,
    rows: Array,
    output: int,
    hidden: Array,
    errors: tuple[float, float],
    pushes: Array,
    gradient: Array,
) -> None:
    call, alone = np.float32(errors[0] / GRADIENT_UNIT), np.float32(errors[1] / GRADIENT_UNIT)
    first, second = np.uint64(output * CALL_WIDTH), np.uint64((output + 1) * CALL_WIDTH)
    for unit in range(np.uint64(CALL_WIDTH)):
        active = max(hidden[unit], np.float32(0))
        gradient[first + unit] += np.int32(call * active)
        gradient[second + unit] += np.int32(alone * active)
        push = call * weights[first + unit] + alone * weights[second + unit]
        pushes[unit] = np.int32(push if active > 0 else np.float32(0))
    for feature in range(CALL_FEATURES):
        add_row(gradient, rows[feature] * CALL_WIDTH, pushes, 0, CALL_WIDTH)


@kernel
def value_entries(weights: Array, hands: Array, rules: Barring) -> Array:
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
