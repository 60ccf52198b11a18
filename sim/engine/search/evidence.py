"""How well each hand that a hidden seat might hold fits what that seat has done.

Every possible hand is put to the seat's own bidder, and to its player for the discard. A hand's
weight is the chance that it would have been bid as it was, and played without a revoke.
"""

from typing import NamedTuple

import numpy as np

from ...compiling.bits import bit_count, low_bit, shift_down, some, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.auction import candidate_suit, take_turn
from ..game.block import GUESS, LANES, Block, scratch_of
from ..game.cardsets import (
    ACES,
    BOWERS,
    RIGHT,
    SIDE,
    TRUMP,
    WHOLE_PACK,
    Cards,
    as_dealt,
    count,
    flagged_suits,
    under_trump,
)
from ..game.laws import ALONE, candidates
from ..game.order import BID, DEALER, NOBODY, picks_up, seat_at
from ..game.play import choose, name_trump
from ..game.rng import LUCK_BITS
from .subsets import BINOMIAL, next_subset, spread, spreader

LUCKS = 30  # evenly spaced draws at which a policy that uses luck is tried
DISCARD_BITS = 5  # room to count to LUCKS for each of the dealer's six cards
# A softened seat keeps its own policy's weight, and gains this share of a loose bidder's.
SOFTENING = 0.01
_EVEN_CALL, _EVEN_LONER, _STEEPNESS = 8.0, 12.0, 6


class Seen(NamedTuple):
    """What one seat knows of where the cards are, all as dealt."""

    seat: int
    turns: int  # of the auction, taken so far
    held: Array  # by seat: the cards that it is known to have been dealt
    played: Array
    barred: Array  # by seat: the suits that it has shown out of
    unseen: Cards
    spreader: Array  # from subsets of the unseen cards, numbered from 0, to the cards


@kernel
def look(block: Block, i: int, seat: int, turns: int, step: int) -> Seen:
    """Gather what a seat knows in lane `i`. It reads no other seat's cards."""
    held, played, barred = np.zeros(4, np.int64), np.zeros(4, np.int64), np.zeros(4, np.int64)
    for past in range(step):
        player = seat_at(block.leaders[past >> 2, i], past)
        played[player] |= as_dealt(block.plays[past, i], block.trump[i])
    unseen = WHOLE_PACK & ~block.up[i]
    for other in range(4):
        held[other] = block.dealt[seat, i] if other == seat else played[other] & ~block.up[i]
        unseen &= ~held[other]
        if step:
            voids = flagged_suits(shift_down(block.voids[i], 4 * other))
            barred[other] = as_dealt(voids, block.trump[i])
    return Seen(seat, turns, held, played, barred, unseen, spreader(unseen))


@inline
def hides_a_discard(block: Block, i: int, seat: int) -> bool:
    return seat == DEALER and block.call[i] != NOBODY and picks_up(block.call[i], block.out[i])


@inline
def _loose_chance(dealt: Cards, suit: int, even: float) -> float:
    """The chance that a loose bidder makes a call that is a toss-up at strength `even`."""
    hand = under_trump(dealt, suit)
    honours = count(hand & BOWERS) + count(hand & RIGHT) + count(hand & ACES & SIDE)
    odds = ((1 + 2 * count(hand & TRUMP) + honours) / even) ** _STEEPNESS
    return odds / (1 + odds)


@kernel
def _loose_fit(block: Block, i: int, turn: int, dealt: Cards) -> float:
    dealt |= block.up[i] if turn == DEALER else 0
    if turn == block.call[i]:
        even = _EVEN_LONER if block.bid[i] == ALONE else _EVEN_CALL
        return _loose_chance(dealt, block.trump[i], even)
    passes = 1.0
    for candidate in candidates(turn):
        passes *= 1 - _loose_chance(dealt, candidate_suit(block.up[i], candidate), _EVEN_CALL)
    return passes


@inline
def _set_luck(trial: Block, draw: int) -> None:
    trial.luck[:] = ((2 * draw + 1) << LUCK_BITS) // (2 * LUCKS)


@kernel
def _weigh_bid(block: Block, i: int, turn: int, soft: bool, weights: Array) -> None:
    trial, called = scratch_of(block), turn == block.call[i]
    trump, bid = block.trump[i], block.bid[i]
    lucks, hits = LUCKS if block.lucky[BID] else 1, np.zeros(LANES, np.int32)
    for draw in range(lucks):
        _set_luck(trial, draw)
        trial.call[:] = NOBODY
        take_turn(trial, turn)
        for lane in range(LANES):
            passed = trial.call[lane] == NOBODY
            same_call = (not passed) & (trial.trump[lane] == trump) & (trial.bid[lane] == bid)
            hits[lane] += same_call if called else passed
    for lane in range(len(weights)):
        loose = _loose_fit(block, i, turn, trial.dealt[turn & 3, lane]) if soft else 0.0
        weights[lane] *= hits[lane] / lucks + SOFTENING * loose
        trial.live[lane] = weights[lane] > 0


@inline
def _discard_place(six: Cards, card: Cards) -> int:
    return DISCARD_BITS * bit_count(six & (card - 1))


@kernel
def _weigh_discard(
    block: Block, i: int, seen: Seen, soft: bool, weights: Array, discards: Array
) -> None:
    """Count how often the dealer's player makes each discard that the play has not ruled out."""
    trial, trump = scratch_of(block), block.trump[i]
    trial.call[:] = block.call[i]
    trial.trump[:] = trump
    trial.bid[:] = block.bid[i]
    name_trump(trial)
    played = under_trump(word(seen.played[DEALER]), trump)
    barred = under_trump(word(seen.barred[DEALER]), trump)
    possible, hits = np.zeros(LANES, np.int32), np.zeros(LANES, np.int32)
    for lane in range(len(weights)):
        kept = word(trial.hand[lane] & ~played)
        revoked = word(kept & barred)
        possible[lane] = kept if revoked == 0 else revoked if bit_count(revoked) == 1 else 0
        trial.live[lane] = weights[lane] > 0 and possible[lane] != 0
    lucks = LUCKS if block.lucky[GUESS] else 1
    for draw in range(lucks):
        _set_luck(trial, draw)
        choose(trial, GUESS)
        for lane in range(len(weights)):
            if trial.live[lane] and some(trial.card[lane] & possible[lane]):
                discards[lane] += 1 << _discard_place(trial.hand[lane], trial.card[lane])
                hits[lane] += 1
    for lane in range(len(weights)):
        weights[lane] *= hits[lane] / lucks + soft * SOFTENING * bit_count(possible[lane]) / 6
        others = possible[lane] if soft and not hits[lane] else 0
        while others:
            discards[lane] += 1 << _discard_place(trial.hand[lane], low_bit(others))
            others &= others - 1


@kernel
def weigh_hands(
    block: Block, i: int, seen: Seen, seat: int, soft: bool
) -> tuple[Array, Array, Array]:
    """Every subset of the unseen cards that could complete a seat's hand, in rank order.

    Returns the subsets, their weights, and for a dealer who picked up the counts of each discard.
    """
    trial, discarded = scratch_of(block), hides_a_discard(block, i, seat)
    trial.up[:] = block.up[i]
    trial.eldest[:] = block.eldest[i]
    for team in range(2):
        trial.score[team, :] = block.score[team, i]
    missing = 5 - bit_count(seen.held[seat])
    total = BINOMIAL[bit_count(seen.unseen), missing]
    subsets = np.empty(total, np.int32)
    weights = np.ones(total)
    discards = np.zeros(total, np.int32)
    subset = (1 << missing) - 1
    for start in range(0, total, LANES):
        lanes = min(LANES, total - start)
        trial.live[:] = 0
        for lane in range(lanes):
            cards = spread(seen.spreader, subset)
            subsets[start + lane], subset = subset, next_subset(subset)
            trial.dealt[seat, lane] = seen.held[seat] | cards
            trial.live[lane] = discarded or not some(cards & seen.barred[seat])
            weights[start + lane] = trial.live[lane]
        these = weights[start : start + lanes]
        for turn in range(seat, seen.turns, 4):
            _weigh_bid(block, i, turn, soft, these)
        if discarded:
            _weigh_discard(block, i, seen, soft, these, discards[start : start + lanes])
    return subsets, weights, discards
