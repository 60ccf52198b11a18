"""How well each hand that a hidden seat might hold fits what that seat has done.

A seat's moves depend on its own hand and the public moves alone. So every hand that it might hold
is put to its policies in the scratch block, and weighed by the chance of the moves that it made.
The moves are those of lane `i` of the block.
"""

from typing import NamedTuple

import numpy as np

from ...compiling.bits import bit_count, low_bit, select, several, some, when, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.block import LANES, Block, scratch_of
from ..game.cardsets import Cards, under_trump
from ..game.exchange import offer_return, take_the_pass
from ..game.odds import bid_chances, call_place, card_chances, card_place
from ..game.order import DEALER, PLAY, seat_at
from ..game.play import bury, lay_card, name_trump, prompt
from .seen import Seen, hides_a_discard, hides_a_return
from .subsets import BINOMIAL, next_subset, spread


class Holdings(NamedTuple):
    """Every subset of the unseen cards that could complete a seat's hand, in rank order."""

    seat: int
    subsets: Array
    weights: Array
    # By rank and the `card_place` of a hidden discard or return; no rows where there is neither. A
    # dealer that hides both has six columns for each return.
    discards: Array


@kernel
def possible_hands(block: Block, i: int, seen: Seen, seat: int) -> Holdings:
    """Weighed by the voids alone, which a seat may have made by throwing a card."""
    trial, discarded = scratch_of(block), seen.discarded and hides_a_discard(block, i, seat)
    for lane in range(LANES):
        trial.up[lane], trial.eldest[lane] = block.up[i], block.eldest[i]
        trial.score[0, lane], trial.score[1, lane] = block.score[0, i], block.score[1, i]
        trial.stakes[lane] = block.stakes[i]
        trial.under[lane], trial.misdeal[lane], trial.defender[lane] = block.under[i], 0, 0
    missing, limits = 5 - bit_count(seen.held[seat]), seen.limits
    thrown = discarded + hides_a_return(block, i, seen, seat)
    total, barred = BINOMIAL[bit_count(seen.unseen), missing], 0 if thrown else seen.barred[seat]
    subsets, weights, subset = np.empty(total, np.int32), np.empty(total), (1 << missing) - 1
    for rank in range(total):
        cards = spread(seen.spreader, subset)
        fits = not some(cards & barred)
        for row in range(len(limits)):
            held = bit_count(cards & limits[row, 1])
            fits &= limits[row, 0] != seat or limits[row, 2] <= held <= limits[row, 3]
        weights[rank] = fits
        subsets[rank], subset = subset, next_subset(subset)
    return Holdings(
        seat, subsets, weights, np.zeros((total * (thrown > 0), 36 if thrown > 1 else 6))
    )


@kernel
def seat_next(trial: Block, seen: Seen, hands: Holdings, rank: int, ranks: Array) -> int:
    """Deal the next hands that still have weight into the lanes, and say how many there are."""
    lanes, weights, held = 0, hands.weights, seen.held[hands.seat]
    while lanes < LANES and rank < len(weights):
        ranks[lanes] = rank
        lanes, rank = lanes + (weights[rank] > 0), rank + 1
    for lane in range(lanes):
        trial.dealt[hands.seat, lane] = held | spread(seen.spreader, hands.subsets[ranks[lane]])
    for lane in range(LANES):
        trial.live[lane] = lane < lanes
    return lanes


@kernel
def weigh_turn(block: Block, i: int, seen: Seen, hands: Holdings, turn: int) -> None:
    trial, ranks, weights = scratch_of(block), np.empty(LANES, np.int64), hands.weights
    place = call_place(block, i) if turn == block.call[i] else 0
    lanes = seat_next(trial, seen, hands, 0, ranks)
    while lanes:
        bid_chances(trial, turn)
        for lane in range(lanes):
            weights[ranks[lane]] *= trial.chances[place, lane]
        lanes = seat_next(trial, seen, hands, ranks[lanes - 1] + 1, ranks)


@inline
def make_the_call(block: Block, i: int, trial: Block) -> None:
    for lane in range(LANES):
        trial.call[lane], trial.bid[lane] = block.call[i], block.bid[i]
        trial.trump[lane], trial.defender[lane] = block.trump[i], block.defender[i]
    name_trump(trial)


@kernel
def weigh_discards(
    block: Block, i: int, seen: Seen, hands: Holdings, question: int, slip: float
) -> None:
    """Share out each hand among the discards that the play has not ruled out.

    `slip` is a weight for making any discard at all, on top of the policy's own.
    """
    trial, ranks, trump = scratch_of(block), np.empty(LANES, np.int64), block.trump[i]
    played = under_trump(word(seen.played[DEALER]), trump)
    barred = under_trump(word(seen.barred[DEALER]), trump)
    barred = when(not hides_a_return(block, i, seen, DEALER), barred)
    weights, discards, possible = hands.weights, hands.discards, np.empty(LANES, np.int32)
    lanes = seat_next(trial, seen, hands, 0, ranks)
    while lanes:
        make_the_call(block, i, trial)
        for lane in range(LANES):
            kept = word(trial.hand[lane] & ~played)
            revoked = word(kept & barred)
            possible[lane] = select(some(revoked), when(not several(revoked), revoked), kept)
            trial.live[lane] = when(some(possible[lane]), trial.live[lane])
        card_chances(trial, question, DEALER)
        for lane in range(lanes):
            rank, six, total, cards = ranks[lane], trial.hand[lane], 0.0, possible[lane] + 0
            while cards:
                total += trial.chances[card_place(six, low_bit(cards)), lane]
                cards &= cards - 1
            cards, ways = possible[lane] + 0, bit_count(possible[lane])
            weights[rank] *= total + slip * ways / 6
            while cards:
                place, cards = card_place(six, low_bit(cards)), cards & cards - 1
                discards[rank, place] = trial.chances[place, lane] / total if total else 1 / ways
        lanes = seat_next(trial, seen, hands, ranks[lanes - 1] + 1, ranks)


@inline
def card_in_place(cards: Cards, place: int) -> Cards:
    """The inverse of `card_place`."""
    for skipped in range(5):
        cards = select(skipped < place, cards & cards - 1, cards)
    return low_bit(cards)


@kernel
def throw_by_place(trial: Block, both: bool, returning: bool) -> None:
    """Put in `card` the discard or the return that the column in `choice` stands for."""
    for lane in range(LANES):
        column = trial.choice[lane]
        place = select(both, select(returning, column // 6, column % 6), column)
        trial.card[lane] = card_in_place(trial.legal[lane], place)


@kernel
def _chance_of_cards(
    block: Block, i: int, seat: int, steps: int, passed: Cards, chances: Array
) -> None:
    """Play the scratch block's lanes up to the seat's last card. `choice` has their columns."""
    trial, both = scratch_of(block), passed != 0 and hides_a_discard(block, i, seat)
    make_the_call(block, i, trial)
    throw_by_place(trial, both, False)
    bury(trial)
    if passed:
        for lane in range(LANES):
            trial.passed[lane] = passed
        offer_return(trial)
        throw_by_place(trial, both, True)
        take_the_pass(trial)
    for lane in range(LANES):
        chances[lane] = 1
    for step in range(steps):
        prompt(trial, step)
        card = block.plays[step, i]
        if seat_at(block.leaders[step >> 2, i], step) == seat:
            card_chances(trial, PLAY, seat)
            for lane in range(LANES):
                legal = trial.legal[lane]
                fits = some(legal & card) and some(trial.live[lane])
                chances[lane] *= trial.chances[card_place(legal, card), lane] if fits else 0
                trial.live[lane] = chances[lane] > 0
        for lane in range(LANES):
            trial.card[lane] = card
        lay_card(trial, step)


@kernel
def weigh_cards(block: Block, i: int, seen: Seen, hands: Holdings) -> None:
    """A hand is tried with each discard and return that it might have made."""
    trial, seat, steps = scratch_of(block), hands.seat, 0
    for step in range(seen.step):
        if seat_at(block.leaders[step >> 2, i], step) == seat and block.plays[step, i]:
            steps = step + 1
    if not steps:
        return
    weights, hides = hands.weights, len(hands.discards) > 0
    shares = hands.discards if hides else np.ones((len(weights), 1))
    ranks, places, lanes = np.empty(LANES, np.int64), np.zeros(LANES, np.int64), 0
    chances, passed = np.empty(LANES), under_trump(word(seen.passed), block.trump[i])
    passed = when(hides_a_return(block, i, seen, seat), passed)
    for rank in range(len(weights) + 1):
        last = rank == len(weights)
        if lanes and (last or lanes + shares.shape[1] > LANES):
            for lane in range(LANES):
                trial.live[lane], trial.choice[lane] = lane < lanes, places[lane]
            _chance_of_cards(block, i, seat, steps, passed, chances)
            for lane in range(lanes):
                shares[ranks[lane], places[lane]] *= chances[lane]
            lanes = 0
        if not last and weights[rank] > 0:
            dealt = seen.held[seat] | spread(seen.spreader, hands.subsets[rank])
            for place in range(shares.shape[1]):
                ranks[lanes], places[lanes], trial.dealt[seat, lanes] = rank, place, dealt
                lanes += shares[rank, place] > 0
    for rank in range(len(weights)):
        total = 0.0
        for place in range(shares.shape[1]):
            total += shares[rank, place]
        weights[rank] *= total
