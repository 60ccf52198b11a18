"""Whole readings of the table: which moves count as evidence, and what to do if nothing fits."""

import numpy as np

from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.block import GUESS, Block
from ..game.order import DISCARD
from .claimed import Swaps, hides_a_swap, no_swaps, weigh_claims, weigh_swaps
from .evidence import Holdings, possible_hands, weigh_cards, weigh_discards, weigh_turn
from .layouts import Belief, believe
from .loose import SOFTENING, weigh_loosely
from .seen import Seen, hides_a_discard, turns_bid


@inline
def swaps_for(block: Block, i: int, seen: Seen, slip: float) -> Swaps:
    """A seat that forgot its own three cards may have given any."""
    if not hides_a_swap(block, i, seen):
        return no_swaps()
    return weigh_swaps(block, i, seen, 1.0 if block.under[i] == seen.seat + 1 else slip)


@kernel
def weigh_bids(block: Block, i: int, seen: Seen, seat: int, soft: bool) -> Holdings:
    hands = possible_hands(block, i, seen, seat)
    for turn in turns_bid(block, i, seen, seat):
        if soft:
            weigh_loosely(block, i, seen, hands, turn)
        else:
            weigh_turn(block, i, seen, hands, turn)
    if block.opening_code or block.defence_code:
        weigh_claims(block, i, seen, hands, soft * SOFTENING)
    if seen.discarded and hides_a_discard(block, i, seat):
        weigh_discards(block, i, seen, hands, GUESS, soft * SOFTENING)
    return hands


@kernel
def _softened_if_need_be(block: Block, i: int, seen: Seen, after: int, softened: Array) -> Holdings:
    seat = (seen.seat + after) & 3
    hands = weigh_bids(block, i, seen, seat, softened[seat])
    for weight in hands.weights:
        if weight > 0:
            return hands
    softened[seat] = True
    return weigh_bids(block, i, seen, seat, softened[seat])


@kernel
def read_bids_alone(block: Block, i: int, seen: Seen, wanted: int) -> tuple[Belief, Array]:
    """Cards count only for their voids. Also says which seats had to be softened."""
    softened = np.zeros(4, np.bool_)
    while True:
        left = _softened_if_need_be(block, i, seen, 1, softened)
        across = _softened_if_need_be(block, i, seen, 2, softened)
        right = _softened_if_need_be(block, i, seen, 3, softened)
        swaps = swaps_for(block, i, seen, softened[block.under[i] - 1 & 3] * SOFTENING)
        belief = believe(block, i, seen, (left, across, right), swaps, wanted)
        if len(belief.firsts) or softened[left.seat] & softened[across.seat] & softened[right.seat]:
            return belief, softened
        softened[left.seat] = softened[across.seat] = softened[right.seat] = True


@inline
def weigh_to_the_discard(block: Block, i: int, seen: Seen, seat: int) -> Holdings:
    hands = possible_hands(block, i, seen, seat)
    for turn in turns_bid(block, i, seen, seat):
        weigh_turn(block, i, seen, hands, turn)
    if block.opening_code or block.defence_code:
        weigh_claims(block, i, seen, hands, 0.0)
    if seen.discarded and hides_a_discard(block, i, seat):
        weigh_discards(block, i, seen, hands, DISCARD, 0.0)
    return hands


@inline
def weigh_moves(block: Block, i: int, seen: Seen, after: int) -> Holdings:
    """The hands of the seat so many places after ours, weighed by every move that it made.

    Called from Python, it compiles only the stages that the position has reached.
    """
    hands = weigh_to_the_discard(block, i, seen, (seen.seat + after) & 3)
    if seen.step:
        weigh_cards(block, i, seen, hands)
    return hands


@kernel
def read_every_move(block: Block, i: int, seen: Seen, wanted: int) -> Belief:
    """If no layout fits them all, only the bids are read."""
    left, across = weigh_moves(block, i, seen, 1), weigh_moves(block, i, seen, 2)
    hidden = left, across, weigh_moves(block, i, seen, 3)
    belief = believe(block, i, seen, hidden, swaps_for(block, i, seen, 0.0), wanted)
    return belief if len(belief.firsts) else read_bids_alone(block, i, seen, wanted)[0]
