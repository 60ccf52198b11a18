"""A small network that values a call: its lead over a pass, and a loner's lead over the call.

Each feature picks a row of weights. The rows are added and clipped at zero, and each turn and kind
of suit reads the two values from that sum in its own way.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...compiling.calls import Numbers, numbers_at
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ...compiling.vectors import (
    ROW_WIDTH,
    Row,
    double_score,
    fine_row_at,
    float_row_at,
    float_score,
    plus,
    row_at,
    sum_of_floats,
)
from ...engine.game.block import Block
from ...engine.game.cardsets import Cards
from ...engine.game.laws import (
    ALONE,
    CALL,
    PASS,
    holds_suit,
    is_blind,
    is_stuck,
    must_go_alone,
    needs_the_suit,
    offers,
)
from ...engine.game.order import DEALER
from ...model.rules import Rules, engine_choice
from .features import CALL_FEATURES, CALL_WIDTH, LOOSE_ROW, Rows, call_rows, output_row

# It gives the call less the pass, the loner less the call, and the two rows of hidden units.
Forward: TypeAlias = Callable[[Numbers, Numbers, Rows, int], tuple[Any, Any, Row, Row]]
THROW_IN = LOOSE_ROW * CALL_WIDTH  # the weight that is a throw-in's worth to the dealing team
SHARES = THROW_IN + 1  # and then how often that team nets a loner, 2 or 1 against, 0, and so on up
BARRED = -100.0


class Barring(NamedTuple):
    """The rules that say which bids may be made."""

    stick_the_dealer: bool
    canadian_loner: bool
    must_hold_trump: bool
    no_trump: bool
    joker_rule: int


def barring_under(rules: Rules) -> Barring:
    switches = rules.stick_the_dealer, rules.canadian_loner, rules.must_hold_trump, rules.no_trump
    return Barring(*switches, engine_choice(rules, "joker"))


@inline
def barring_in(block: Block) -> Barring:
    stick, canadian, joker = block.stick_the_dealer, block.canadian_loner, block.joker_rule + 0
    return Barring(stick, canadian, block.must_hold_trump, block.no_trump, joker)


@inline
def entry_for(candidate: int, bid: int) -> int:
    """As in a bidding table."""
    return 4 * (candidate & 3) + bid


@inline
def may_pass(rules: Barring, up_rank: int, turn: int) -> bool:
    named = is_blind(1 << 4 * up_rank, rules.joker_rule) & (turn == DEALER)
    return not (named | is_stuck(turn, rules.stick_the_dealer))


@inline
def may_call(rules: Barring, dealt: Cards, up_rank: int, turn: int, candidate: int) -> bool:
    """For a hand whose suits are numbered from the upcard's."""
    if is_blind(1 << 4 * up_rank, rules.joker_rule):
        return turn == DEALER
    any_suit = not needs_the_suit(turn, rules.must_hold_trump, rules.stick_the_dealer)
    return any_suit | holds_suit(dealt, candidate)


def _forward_pass(own_row: Any, shared_row: Any, add: Any, weigh: Any) -> Forward:
    """For one way of storing the weights. The outputs and the first feature are read from `own`.

    The hidden units are two rows wide.
    """

    @inline
    def hidden(own: Numbers, shared: Numbers, rows: Rows, start: int) -> Row:
        total = own_row(own, rows[0] * CALL_WIDTH + start)
        for feature in range(1, CALL_FEATURES):
            total = add(total, shared_row(shared, rows[feature] * CALL_WIDTH + start))
        return total

    @inline
    def forward(own: Numbers, shared: Numbers, rows: Rows, output: int) -> Any:
        low, high = hidden(own, shared, rows, 0), hidden(own, shared, rows, ROW_WIDTH)
        first, second = output * CALL_WIDTH, (output + 1) * CALL_WIDTH
        call = weigh(low, high, own_row(own, first), own_row(own, first + ROW_WIDTH))
        alone = weigh(low, high, own_row(own, second), own_row(own, second + ROW_WIDTH))
        return call, alone, low, high

    return forward


forward_in_floats = _forward_pass(float_row_at, float_row_at, sum_of_floats, float_score)
forward_in_bytes = _forward_pass(row_at, row_at, plus, double_score)
forward_in_a_game = _forward_pass(fine_row_at, row_at, plus, double_score)


@kernel
def value_calls(
    weights: Array, dealt: Cards, up_rank: int, turn: int, rules: Barring, values: Array
) -> None:
    """Fill `values[entry]` with its lead over a pass."""
    numbers = numbers_at(weights.ctypes.data)
    for entry in range(16):
        values[entry] = BARRED
    for candidate in offers(turn, rules.no_trump):
        if not may_call(rules, dealt, up_rank, turn, candidate):
            continue
        rows = call_rows(dealt, up_rank, turn, candidate, min(rules.joker_rule, 1))
        call, alone, _, _ = forward_in_floats(numbers, numbers, rows, output_row(turn, candidate))
        values[entry_for(candidate, ALONE)] = call + alone
        if not must_go_alone(turn, rules.canadian_loner):
            values[entry_for(candidate, CALL)] = call
    if may_pass(rules, up_rank, turn):
        values[PASS] = 0


@kernel
def best_calls(weights: Array, hands: Array, rules: Barring, turn: int, entries: Array) -> None:
    """Fill one turn of a bidding table."""
    values = np.empty(16, np.float32)
    for up_rank in range(len(entries)):
        for number in range(len(hands)):
            if not hands[number] >> 4 * up_rank & 1:
                value_calls(weights, hands[number], up_rank, turn, rules, values)
                best, suit = 0, 0
                for entry in range(16):
                    best = entry if values[entry] > values[best] else best
                    suit = (
                        entry if entry & 3 == CALL and values[entry] > values[suit | CALL] else suit
                    )
                entries[up_rank, number] = best or suit & ~3
