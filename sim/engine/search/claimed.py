"""What claims tell, whether they were made or not."""

from typing import NamedTuple

import numpy as np

from ...compiling.bits import bit_count, low_bit, top_place, when
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.block import LANES, Block, scratch_of
from ..game.cardsets import MOST_CARDS, Cards
from ..game.claims import CLAIM, has_opening_turn, offer_defence, offer_opening
from ..game.laws import ALONE, LOW_CARDS, SWAPPED, may_defend_alone, swappable
from ..game.odds import claim_chances
from ..game.order import DEFENCES, DEFEND, NOBODY, OPENING_TURNS, UNDER, defender_at, opening_phase
from .evidence import Holdings, seat_next
from .seen import Seen
from .subsets import BINOMIAL, next_subset, spread


class Swaps(NamedTuple):
    """The ways in which a seat may have gone under. The seat is -1 if none needs drawing."""

    seat: int
    kitties: Array  # the three cards that it gave, as subsets of the unseen cards
    shares: Array  # by kitty and the two cards kept; a hand's ten pairs add up to 1 at most
    scale: float  # what they were divided by


@inline
def no_swaps() -> Swaps:
    return Swaps(-1, np.empty(0, np.int64), np.empty((0, 0, 0)), 1.0)


@inline
def hides_a_swap(block: Block, i: int, seen: Seen) -> bool:
    return block.under[i] != 0 and not (block.under[i] == seen.seat + 1 and block.given[i] != 0)


@kernel
def _opening_chances(trial: Block, turn: int, wanted: Array) -> None:
    under = trial.under[0]
    trial.under[:] = 0
    offer_opening(trial, turn)
    claim_chances(trial, opening_phase(turn), turn & 3, wanted)
    trial.under[:] = under


@kernel
def _defence_chances(block: Block, i: int, turn: int, wanted: Array) -> None:
    trial = scratch_of(block)
    for lane in range(LANES):
        trial.call[lane], trial.bid[lane] = block.call[i], block.bid[i]
        trial.trump[lane], trial.defender[lane] = block.trump[i], 0
    offer_defence(trial, turn)
    claim_chances(trial, DEFEND, defender_at(block.call[i], turn), wanted)


@inline
def _was_asked(block: Block, i: int, seen: Seen, seat: int, turn: int) -> bool:
    """The turns to defend are numbered on from those of the opening."""
    if turn < OPENING_TURNS:
        passed_over = (
            block.under[i] != 0 and opening_phase(turn) == UNDER and seat >= block.under[i]
        )
        own = turn & 3 == seat and block.under[i] != seat + 1
        return own and turn < seen.opened and has_opening_turn(block, turn) and not passed_over
    call, turn = block.call[i], turn - OPENING_TURNS
    own = call != NOBODY and defender_at(call, turn) == seat and turn < seen.defences
    due = may_defend_alone(block.defence_rule, block.bid[i] == ALONE)
    return own and due and not (turn == 1 and block.defender[i] == defender_at(call, 0) + 1)


@kernel
def weigh_claims(block: Block, i: int, seen: Seen, hands: Holdings, slip: float) -> None:
    """All but those of a seat that went under, which it made with other cards."""
    trial, ranks, weights = scratch_of(block), np.empty(LANES, np.int64), hands.weights
    wanted = np.full(LANES, CLAIM, np.int64)
    for turn in range(OPENING_TURNS + DEFENCES):
        if _was_asked(block, i, seen, hands.seat, turn):
            claimed = turn >= OPENING_TURNS and block.defender[i] == hands.seat + 1
            lanes = seat_next(trial, seen, hands, 0, ranks)
            while lanes:
                if turn < OPENING_TURNS:
                    _opening_chances(trial, turn, wanted)
                else:
                    _defence_chances(block, i, turn - OPENING_TURNS, wanted)
                for lane in range(lanes):
                    weights[ranks[lane]] *= trial.chances[1 if claimed else 0, lane] + slip
                lanes = seat_next(trial, seen, hands, ranks[lanes - 1] + 1, ranks)


@kernel
def _weigh_kept(
    trial: Block, seat: int, given: Cards, cards: Cards, slip: float, shares: Array
) -> None:
    """The chance that the seat gave these three, for each two of the cards that it kept."""
    wanted, kept, pairs = np.full(LANES, given, np.int64), np.zeros(3 * LANES, np.int64), 0
    for high in range(MOST_CARDS):
        for low in range(high):
            kept[pairs] = 1 << high | 1 << low
            pairs += (
                kept[pairs] & ~cards == 0
                and swappable(kept[pairs] | given, trial.under_rule) & given == given
            )
    for start in range(0, pairs, LANES):
        lanes, chances = min(LANES, pairs - start), np.ones(LANES)
        for lane in range(LANES):
            trial.live[lane], trial.dealt[seat, lane] = lane < lanes, kept[start + lane] | given
        for turn in range(seat if trial.misdeal_rule else seat + 4, OPENING_TURNS, 4):
            _opening_chances(trial, turn, wanted)
            for lane in range(lanes):
                chances[lane] *= trial.chances[turn >> 2, lane] + slip
        for lane in range(lanes):
            two = kept[start + lane]
            shares[top_place(two), top_place(low_bit(two))] = chances[lane]


@kernel
def weigh_swaps(block: Block, i: int, seen: Seen, slip: float) -> Swaps:
    """After `possible_hands`, which sets up the scratch block."""
    seat, kitties, found = block.under[i] - 1, np.empty(BINOMIAL[8, SWAPPED], np.int64), 0
    shares, subset = np.zeros((len(kitties), MOST_CARDS, MOST_CARDS)), (1 << SWAPPED) - 1
    # The nines and tens are the lowest bits, so their subsets come first.
    for _ in range(BINOMIAL[bit_count(seen.unseen & LOW_CARDS), SWAPPED]):
        given = spread(seen.spreader, subset)
        cards = (seen.held[seat] | when(seat != seen.seat, seen.unseen)) & ~given
        _weigh_kept(scratch_of(block), seat, given, cards, slip, shares[found])
        kitties[found], subset = subset, next_subset(subset)
        found += shares[found].max() > 0
    scale = 10 * max(shares.max(), 1e-300)
    return Swaps(seat + 0, kitties[:found], shares[:found] / scale, scale)
