"""Reading the table after a card was passed to a loner.

That card ties two hands together, so each that it might be is supposed in turn. The seats' weights
are then independent again, and each supposition is as likely as all of its layouts together.
"""

from typing import NamedTuple

import numpy as np

from ...compiling.bits import bit_count, low_bit, some, when, word
from ...compiling.calls import Numbers, address_at
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.asking import call_code
from ..game.block import LANES, Block, scratch_of
from ..game.cardsets import Cards, as_dealt, in_pack, under_trump
from ..game.exchange import offer_give, offer_return
from ..game.laws import BLIND
from ..game.odds import card_chances, card_place
from ..game.order import GIVE, RETURN
from ..game.play import bury
from ..game.rng import PASSED_STREAM, fraction, hash64
from .evidence import Holdings, card_in_place, make_the_call, seat_next, throw_by_place, weigh_cards
from .layouts import (
    DISCARD_AT,
    LAYOUT_WIDTH,
    PASSED_AT,
    RETURNED_AT,
    Belief,
    believe,
    draw_layouts,
    pick,
    total_weight,
)
from .loose import SOFTENING
from .readings import swaps_for, weigh_bids, weigh_to_the_discard
from .seen import Seen, hides_a_discard, hides_a_return, look_in_play
from .subsets import rank_of, spread, spreader

EVERY_MOVE, BIDS_ALONE, SOFTENED = range(3)  # readings, each tried if nothing fits the one before
_LANE, _READING, _ROWS, _SEED, _HEADER = 0, 1, 2, 2, 6  # of a request; the seed takes two words


class Supposed(NamedTuple):
    """What is believed if one card was the one passed."""

    belief: Belief
    scale: float  # of the belief's weights
    maker: int
    returns: Array  # the maker's `Holdings.discards`; no rows if the maker is the one who reads
    blind: bool


@kernel
def with_passed(seen: Seen, maker: int, card: Cards) -> Seen:
    """The card, as dealt, was the maker's partner's."""
    held, unseen, limits = seen.held.copy(), seen.unseen & ~card, seen.limits.copy()
    held[maker] &= ~card
    held[maker ^ 2] |= card
    for row in range(len(limits)):  # the maker may have played it, and thrown another
        limits[row, 2] -= limits[row, 0] == maker and some(limits[row, 1] & card & seen.unseen)
        limits[row, 3] += limits[row, 0] == maker
    so_far = seen.seat, seen.turns, seen.step, seen.opened, seen.defences, seen.discarded
    cards = held, seen.played, seen.barred, unseen, spreader(unseen), limits, card
    return Seen(*(so_far + cards))


@inline
def might_be_passed(block: Block, i: int, seen: Seen) -> Cards:
    """For a defender."""
    return seen.unseen | seen.played[block.call[i] & 3] & ~in_pack(block.up[i])


@kernel
def weigh_gives(block: Block, i: int, seen: Seen, hands: Holdings, slip: float) -> None:
    trial, ranks, weights = scratch_of(block), np.empty(LANES, np.int64), hands.weights
    card = under_trump(word(seen.passed), block.trump[i])
    lanes = seat_next(trial, seen, hands, 0, ranks)
    while lanes:
        make_the_call(block, i, trial)
        offer_give(trial)
        card_chances(trial, GIVE, hands.seat)
        for lane in range(lanes):
            weights[ranks[lane]] *= trial.chances[card_place(trial.legal[lane], card), lane] + slip
        lanes = seat_next(trial, seen, hands, ranks[lanes - 1] + 1, ranks)


@kernel
def _share_returns(
    block: Block, i: int, seen: Seen, hands: Holdings, ranks: Array, places: Array, slip: float
) -> None:
    """The scratch block has a hand in each lane that is live, and `places` its discard's."""
    trial, trump, shares = scratch_of(block), block.trump[i], hands.discards
    both, passed = hides_a_discard(block, i, hands.seat), under_trump(word(seen.passed), trump)
    played = under_trump(word(seen.played[hands.seat]), trump)
    barred = under_trump(word(seen.barred[hands.seat]), trump)
    make_the_call(block, i, trial)
    for lane in range(LANES):
        trial.choice[lane], trial.passed[lane] = places[lane], passed
    throw_by_place(trial, both, False)
    bury(trial)
    offer_return(trial)
    card_chances(trial, RETURN, hands.seat)
    for lane in range(LANES):
        rank, first, legal = ranks[lane], places[lane], trial.legal[lane]
        before = shares[rank, first] if both else 1.0
        for place in range(bit_count(legal) if trial.live[lane] else 0):
            kept = (legal | passed) & ~card_in_place(legal, place)
            fits = not some(played & ~kept | kept & ~played & barred)
            chance = before * (trial.chances[place, lane] + slip) * fits
            shares[rank, first + 6 * place if both else place] = chance


@kernel
def weigh_returns(block: Block, i: int, seen: Seen, hands: Holdings, slip: float) -> None:
    """Share out each hand, and each discard that it may have made, among the returns that fit."""
    trial, seat, weights, shares = scratch_of(block), hands.seat, hands.weights, hands.discards
    ranks, places, lanes = np.zeros(LANES, np.int64), np.zeros(LANES, np.int64), 0
    both = hides_a_discard(block, i, seat)
    for rank in range(len(weights) + 1):
        last = rank == len(weights)
        if lanes and (last or lanes + 6 > LANES):
            for lane in range(LANES):
                trial.live[lane] = lane < lanes
            _share_returns(block, i, seen, hands, ranks, places, slip)
            lanes = 0
        if not last and weights[rank] > 0:
            dealt = seen.held[seat] | spread(seen.spreader, hands.subsets[rank])
            for place in range(6 if both else 1):
                ranks[lanes], places[lanes], trial.dealt[seat, lanes] = rank, place, dealt
                lanes += shares[rank, place] > 0 or not both
    for rank in range(len(weights)):
        total = 0.0
        for column in range(shares.shape[1] if weights[rank] > 0 else 0):
            total += shares[rank, column]
        for column in range(shares.shape[1] if total > 0 else 0):
            shares[rank, column] /= total
        weights[rank] *= total


@inline
def weigh_with_a_pass(block: Block, i: int, seen: Seen, after: int, reading: int) -> Holdings:
    """As `weigh_moves`, once `seen` has the card."""
    seat, slip = (seen.seat + after) & 3, SOFTENING * (reading == SOFTENED)
    if reading == EVERY_MOVE:
        hands = weigh_to_the_discard(block, i, seen, seat)
    else:
        hands = weigh_bids(block, i, seen, seat, reading == SOFTENED)
    if seat == block.call[i] & 3 ^ 2:
        weigh_gives(block, i, seen, hands, slip)
    elif hides_a_return(block, i, seen, seat):
        weigh_returns(block, i, seen, hands, slip)
    if reading == EVERY_MOVE and seen.step:
        weigh_cards(block, i, seen, hands)
    return hands


@inline
def suppose(
    block: Block,
    i: int,
    seen: Seen,
    hidden: tuple[Holdings, Holdings, Holdings],
    slip: float,
    wanted: int,
) -> Supposed:
    """`slip` is for a hidden swap."""
    swaps, maker, returns = swaps_for(block, i, seen, slip), block.call[i] & 3, np.zeros((0, 6))
    scale = swaps.scale
    for hands in hidden:
        scale *= hands.weights.max()
        returns = hands.discards if hands.seat == maker else returns
    belief = believe(block, i, seen, hidden, swaps, wanted)
    return Supposed(belief, scale, maker + 0, returns, block.best_rule == BLIND)


@inline
def _rank_in(seen: Seen, cards: Cards) -> int:
    subset, unseen = 0, cards & seen.unseen
    while unseen:
        subset |= 1 << bit_count(seen.unseen & low_bit(unseen) - 1)
        unseen &= unseen - 1
    return rank_of(subset)


@kernel
def draw_supposed(supposed: Supposed, seed: int, numbers: Array, layouts: Array) -> None:
    """`draw_layouts`, with the card passed and any that is hidden in return."""
    belief, shares, stream = supposed.belief, supposed.returns, hash64(seed, PASSED_STREAM)
    draw_layouts(belief, seed, numbers, layouts)
    passed, running = under_trump(word(belief.seen.passed), belief.trump), np.empty(shares.shape[1])
    for row in range(len(layouts)):
        layouts[row, PASSED_AT] = passed
        if not len(shares):
            continue
        dealt, total = layouts[row, supposed.maker], 0.0
        rank, hand = _rank_in(belief.seen, dealt), under_trump(dealt, belief.trump)
        for column in range(len(running)):
            running[column] = total = total + shares[rank, column]
        column = pick(running, fraction(hash64(stream, numbers[row]), 0))
        if len(running) > 6:
            hand |= under_trump(belief.up, belief.trump)
            layouts[row, DISCARD_AT] = card_in_place(hand, column % 6)
            hand, column = hand & ~layouts[row, DISCARD_AT], column // 6
        layouts[row, RETURNED_AT] = card_in_place(hand | when(not supposed.blind, passed), column)


@kernel
def pick_suppositions(running: Array, seed: int, numbers: Array) -> Array:
    """Which one each layout is drawn from, by the running total of their weights."""
    picks, stream = np.empty(len(numbers), np.int64), hash64(seed, PASSED_STREAM)
    for row in range(len(numbers)):
        picks[row] = pick(running, fraction(hash64(stream, numbers[row]), 1))
    return picks


@kernel
def _draw_by(block: Block, i: int, reading: int, seed: int, layouts: Numbers, rows: int) -> bool:
    """Whether any layout fits. Each supposition takes over its share of the rows drawn so far."""
    before, maker, total = look_in_play(block, i), block.call[i] & 3, 0.0
    known = as_dealt(block.passed[i], block.trump[i])
    cards = known + 0 if before.seat == maker else might_be_passed(block, i, before)
    numbers, drawn = np.empty(rows, np.int64), np.empty((rows, LAYOUT_WIDTH), np.int32)
    while cards:
        seen, cards = with_passed(before, maker, low_bit(cards)), cards & cards - 1
        left = weigh_with_a_pass(block, i, seen, 1, reading)
        across = weigh_with_a_pass(block, i, seen, 2, reading)
        hidden = left, across, weigh_with_a_pass(block, i, seen, 3, reading)
        supposed = suppose(block, i, seen, hidden, SOFTENING * (reading == SOFTENED), rows)
        weight, taken = supposed.scale * total_weight(supposed.belief), 0
        total += weight
        for row in range(rows):
            numbers[taken] = row
            taken += fraction(hash64(seed, seen.passed), row) * total < weight
        draw_supposed(supposed, seed, numbers[:taken], drawn[:taken])
        for place in range(taken):
            for column in range(LAYOUT_WIDTH):
                layouts[_HEADER + numbers[place] * LAYOUT_WIDTH + column] = drawn[place, column]
    return total > 0


@kernel
def answer_request(block: Block, request: Numbers) -> None:
    """For `layouts_with_a_pass`."""
    for reading in range(request[_READING], SOFTENED + 1):
        seed = address_at(request, _SEED)
        if _draw_by(block, request[_LANE], reading, seed, request, request[_ROWS]):
            return


@inline
def layouts_with_a_pass(block: Block, i: int, reading: int, seed: int, rows: int) -> Array:
    """For the seat on turn. It is called by address, so that other games never compile it."""
    request = np.zeros(_HEADER + rows * LAYOUT_WIDTH, np.int32)
    request[_LANE], request[_READING], request[_ROWS] = i, reading, rows
    request[2 * _SEED], request[2 * _SEED + 1] = seed, seed >> 32
    call_code(block.exchange_reader, block, request.ctypes.data)
    return request[_HEADER:].reshape((rows, LAYOUT_WIDTH))
