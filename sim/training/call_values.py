"""A small network that values a call: its lead over a pass, and a loner's lead over the call.

Each feature picks a row of weights. The rows are added and clipped at zero, and each turn and kind
of suit reads the two values from that sum in its own way. A finished table does not depend on
these features, but a checkpoint does.
"""

import itertools

import numpy as np

from ..compiling.bits import bit_count, select
from ..compiling.decorators import inline, kernel
from ..compiling.structs import Array
from ..engine.game.auction import plain_discard
from ..engine.game.cardsets import ACES, COLUMN, LOWEST_TRUMP, SIDE, Cards, suit_flags, under_trump
from ..engine.game.laws import ALONE, CALL, PASS, candidates, is_stuck, must_go_alone
from ..engine.game.order import DEALER, TURNS
from ..model.cards import JACK
from .descent import add_row

CALL_WIDTH = 64
FEATURES = 10
_OFFERS = 12  # four seats, each ordering up, calling next or calling green
_HOLDINGS, _SIDE_HOLDINGS = 128, 64
_FEATURE_ROWS = (
    2 * _OFFERS,
    1,
    6 * _OFFERS,
    _HOLDINGS,
    _OFFERS * _HOLDINGS,
    8 * _HOLDINGS,
    4 * _SIDE_HOLDINGS,
    6 * 4 * 5,
    4 * _HOLDINGS,
)
(
    _OUTPUTS,
    _LOOSE,
    _UPCARD,
    _TRUMP,
    _TRUMP_BY_OFFER,
    _TRUMP_BY_UPCARD,
    _SIDE_SUIT,
    _SHAPE,
    _OTHER_CALL,
    CALL_ROWS,
) = (0, *itertools.accumulate(_FEATURE_ROWS))
THROW_IN = _LOOSE * CALL_WIDTH  # the weight that is a throw-in's worth to the dealing team
BARRED = -100.0


@inline
def _column(hand: Cards, suit: int) -> int:
    """A side suit's six cards, packed into six bits."""
    cards = hand >> suit & COLUMN
    cards = (cards | cards >> 3) & 0x030303
    return (cards | cards >> 6 | cards >> 12) & 63


@inline
def note_rows(dealt: Cards, up_rank: int, turn: int, candidate: int, rows: Array) -> int:
    """Fill `rows` for a hand whose suits are numbered from the upcard's. Returns the output row."""
    kind, hand = min(candidate, 2), under_trump(dealt, candidate)
    offer = 4 * kind + (turn & 3)
    if turn == DEALER:
        hand |= under_trump(1 << 4 * up_rank, 0)
        hand ^= plain_discard(hand)
    trump = hand >> LOWEST_TRUMP
    story = up_rank if kind == 0 else 6 + (kind == 1 and up_rank == JACK)
    shape = (bit_count(trump) * 4 + bit_count(hand & ACES & SIDE)) * 5 + bit_count(suit_flags(hand))
    rows[0], rows[1] = _UPCARD + 6 * offer + up_rank, _TRUMP + trump
    rows[2] = _TRUMP_BY_OFFER + _HOLDINGS * offer + trump
    rows[3], rows[4] = _TRUMP_BY_UPCARD + _HOLDINGS * story + trump, _SHAPE + shape
    for suit in range(1, 4):
        role = 2 * (suit == candidate) + (suit == 1)  # turned down, and short of its jack
        rows[4 + suit] = _SIDE_SUIT + _SIDE_HOLDINGS * role + _column(hand, suit)
    # A pass is worth more with another suit to call: next, and the best of the rest.
    other, best = 0 if candidate == 1 else 1, 0
    for green in range(2, 4):
        holding = under_trump(dealt, green if green != candidate else 0) >> LOWEST_TRUMP
        best = max(best, bit_count(holding) * _HOLDINGS + holding)
    rows[8] = _OTHER_CALL + _HOLDINGS * 2 * (kind > 0) + (under_trump(dealt, other) >> LOWEST_TRUMP)
    rows[9] = _OTHER_CALL + _HOLDINGS * (2 * (kind > 0) + 1) + best % _HOLDINGS
    return _OUTPUTS + 2 * offer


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
    for feature in range(FEATURES):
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
    for feature in range(FEATURES):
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
    return np.empty(FEATURES, np.int64), np.empty(2 * CALL_WIDTH, np.float32)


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
