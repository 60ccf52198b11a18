"""Drawing the hidden cards so that they fit all that one seat has seen.

A layout's chance is the product of its three hidden hands' weights. Draws are exact and
independent, by whichever of two routes is quicker:

- Draw the seat with the fewest fitting hands from its list, deal the other two, and start again
  unless both fit.
- List every set of cards that the other two seats might hold between them, weighted by the ways
  to split it and to deal the rest. This never stalls, and finds out for certain when nothing fits.

A hidden swap ties one hand to three of the buried cards, so that seat is taken first.
"""

from typing import NamedTuple

import numpy as np

from ...compiling.bits import bit_count, low_bit, top_place
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.block import Block
from ..game.cardsets import MOST_CARDS, Cards, under_trump
from ..game.laws import SWAPPED
from ..game.order import DEALER
from ..game.rng import LAYOUT_STREAM, fraction, hash64
from .claimed import Swaps
from .evidence import Holdings
from .seen import Seen
from .subsets import BINOMIAL, draw_from, fill_pool, next_subset, rank_of, spread

_PILOT_TRIES = 400
_SPLITS_PER_TRY = 30  # how many splits can be weighed in the time of one try
_MOST_SPLITS = 252  # ten cards into two hands
_FOR_KITTY, _FOR_KEPT = 24, 25  # past the counters that dealing uses
# A layout is four hands as dealt, and then these under trump.
DISCARD_AT, PASSED_AT, RETURNED_AT, LAYOUT_WIDTH = range(4, 8)
LISTED = -1  # as the number of layouts wanted: take the second route


class Belief(NamedTuple):
    """Everything needed to draw layouts. It is empty, with no `firsts`, if none can exist."""

    seen: Seen
    up: Cards
    trump: int
    seats: Array  # the hidden seats, fewest fitting hands first
    second_weights: Array  # by rank, scaled to a greatest of 1
    third_weights: Array
    discards: Array  # the dealer's, as in `Holdings`
    swaps: Swaps
    firsts: Array  # subsets: the first seat's, or where they are listed the other two's together
    running: Array  # the running total of their weights
    by_subset: Array  # where they are listed: each seat's weights, and then each kitty's number


@inline
def pick(running: Array, luck: float) -> int:
    """The first place where the running total passes this share of the whole."""
    mark, low, span = luck * running[-1], 0, len(running)
    while span > 1:
        half = span >> 1
        low += half if running[low + half - 1] <= mark else 0
        span -= half
    return low


@inline
def _missing(belief: Belief, place: int) -> int:
    return 5 - bit_count(belief.seen.held[belief.seats[place]])


@inline
def _swap_share(belief: Belief, kitty: int, first: int) -> float:
    """Over each two of its cards that the seat which went under might have kept."""
    swaps, share = belief.swaps, 0.0
    hand = belief.seen.held[swaps.seat]
    hand |= spread(belief.seen.spreader, first) * (belief.seats[0] == swaps.seat)
    while hand:
        low, hand = top_place(low_bit(hand)), hand & hand - 1
        higher = hand
        while higher:
            share, higher = (
                share + swaps.shares[kitty, top_place(low_bit(higher)), low],
                higher & higher - 1,
            )
    return share


@inline
def _share_if_buried(belief: Belief, buried: int, first: int) -> float:
    """Over each three that it might have given. Beside a joker, a fourth card is buried."""
    spares, share = buried if bit_count(buried) > SWAPPED else 0, 0.0
    while True:
        kitty = int(belief.by_subset[3, buried & ~low_bit(spares)])
        share += _swap_share(belief, kitty - 1, first) if kitty else 0.0
        spares &= spares - 1
        if not spares:
            return share


@kernel
def _try_layout(belief: Belief, stream: int, pool: Array, subsets: Array) -> bool:
    subsets[0] = belief.firsts[pick(belief.running, fraction(stream, 0))]
    kitties, kitty, buried = belief.swaps.kitties, 0, 0
    if len(kitties):
        kitty = int(fraction(stream, _FOR_KITTY) * len(kitties))
        buried = kitties[kitty]
        if buried & subsets[0]:
            return False
    left = fill_pool(pool, (1 << bit_count(belief.seen.unseen)) - 1 & ~(subsets[0] | buried))
    for place in range(1, 3):
        subset = draw_from(pool, left, _missing(belief, place), stream, 2)
        left -= _missing(belief, place)
        weights = belief.second_weights if place == 1 else belief.third_weights
        if fraction(stream, place) >= weights[rank_of(subset)]:
            return False
        subsets[place] = subset
    return not buried or fraction(stream, _FOR_KEPT) < _swap_share(belief, kitty, subsets[0])


@kernel
def _weigh_splits(belief: Belief, cards: int, place: int, parts: Array, running: Array) -> int:
    """List each hand that the seat in this place could take of these cards, and say how many.

    The first seat leaves the rest buried, and the second leaves them to the third.
    """
    size, weights, swapped = _missing(belief, place), belief.by_subset, belief.swaps.seat >= 0
    lowest = parts[_MOST_SPLITS:]  # by number: so many of the lowest cards
    lowest[0] = 0
    for number in range(size):
        lowest[number + 1] = lowest[number] | low_bit(cards & ~lowest[number])
    part, total, found = lowest[size], 0.0, 0
    while True:
        weight = np.float64(weights[place, part])
        if place:
            weight *= weights[2, cards ^ part]
        elif swapped and weight > 0:
            weight *= _share_if_buried(belief, cards ^ part, part)
        total += weight
        parts[found], running[found], found = part, total, found + 1
        carried = (part | ~cards) + low_bit(part) & cards  # `next_subset`, within the cards
        if not carried:
            return found
        part = carried | lowest[size - bit_count(carried)]


@inline
def _room_for_splits() -> tuple[Array, Array]:
    return np.empty(_MOST_SPLITS + 6, np.int64), np.empty(_MOST_SPLITS)


@inline
def _draw_listed(belief: Belief, stream: int, parts: Array, running: Array, subsets: Array) -> None:
    both = belief.firsts[pick(belief.running, fraction(stream, 0))] + 0
    for place in range(2):
        cards = both if place else (1 << bit_count(belief.seen.unseen)) - 1 ^ both
        found = _weigh_splits(belief, cards, place, parts, running)
        subsets[place] = parts[pick(running[:found], fraction(stream, 1 + place))]
    subsets[2] = both ^ subsets[1]


@inline
def _draw_discard(six: Cards, shares: Array, rank: int, luck: float) -> Cards:
    total, card = 0.0, 0
    for place in range(6):
        total += shares[rank, place]
    mark = luck * total
    for place in range(6):
        card = low_bit(six) if shares[rank, place] > 0 and mark >= 0 else card
        mark, six = mark - shares[rank, place], six & six - 1
    return card


@kernel
def draw_layouts(belief: Belief, seed: int, numbers: Array, layouts: Array) -> None:
    """Fill each row with four hands and any hidden discard."""
    pool, subsets, seen = np.empty(MOST_CARDS, np.int64), np.empty(3, np.int64), belief.seen
    stream, (parts, running) = hash64(seed, LAYOUT_STREAM), _room_for_splits()
    for row in range(len(layouts)):
        draws, tries = hash64(stream, numbers[row]), 1
        if len(belief.by_subset):
            _draw_listed(belief, hash64(draws, tries), parts, running, subsets)
        else:
            while not _try_layout(belief, hash64(draws, tries), pool, subsets):
                tries += 1
        layouts[row, seen.seat] = seen.held[seen.seat]
        layouts[row, DISCARD_AT] = layouts[row, PASSED_AT] = layouts[row, RETURNED_AT] = 0
        for place in range(3):
            seat = belief.seats[place]
            layouts[row, seat] = seen.held[seat] | spread(seen.spreader, subsets[place])
            if seat == DEALER and len(belief.discards):
                six = under_trump(layouts[row, seat] | belief.up, belief.trump)
                rank, luck = rank_of(subsets[place]), fraction(draws, 0)
                layouts[row, DISCARD_AT] = _draw_discard(six, belief.discards, rank, luck)


@kernel
def _fitting(hands: Holdings) -> tuple[Array, Array]:
    """Scale the weights to a greatest of 1, and list the subsets that have any."""
    subsets, weights = hands.subsets, hands.weights
    kept, their_weights = np.empty_like(subsets), np.empty_like(weights)
    most, found = 0.0, 0
    for weight in weights:
        most = max(most, weight)
    for rank in range(len(weights)):
        if weights[rank] > 0:
            weights[rank] /= most
            kept[found], their_weights[found] = subsets[rank], weights[rank]
            found += 1
    return kept[:found], their_weights[:found]


@inline
def _ways_to_choose(cards: int, chosen: int) -> int:
    ways = 1
    for number in range(chosen):
        ways = ways * (cards - number) // (number + 1)
    return ways


@kernel
def _list_unions(belief: Belief) -> tuple[Array, Array]:
    unseen, size = bit_count(belief.seen.unseen), _missing(belief, 1) + _missing(belief, 2)
    room, (parts, running) = _ways_to_choose(unseen, size), _room_for_splits()
    unions, totals = np.empty(room, np.int32), np.empty(room)
    both, total, found = (1 << size) - 1, 0.0, 0
    for _ in range(room):
        weight = 1.0
        for place in range(2):
            if weight > 0:
                cards = both if place else (1 << unseen) - 1 ^ both
                weight *= running[_weigh_splits(belief, cards, place, parts, running) - 1]
        total += weight
        unions[found], totals[found] = both, total
        both, found = next_subset(both), found + (weight > 0)
    return unions[:found], totals[:found]


@kernel
def _pilot_fits(belief: Belief) -> int:
    pool, drawn, fits = np.empty(MOST_CARDS, np.int64), np.empty(3, np.int64), 0
    for attempt in range(_PILOT_TRIES if belief.swaps.seat < 0 or len(belief.swaps.kitties) else 0):
        fits += _try_layout(belief, hash64(0, attempt), pool, drawn)
    return fits


@kernel
def total_weight(belief: Belief) -> float:
    """Of all its layouts, by the scaled weights. It is exact only where they are listed."""
    if len(belief.by_subset) or not len(belief.firsts):
        return belief.running[-1] if len(belief.firsts) else 0.0
    kitties = len(belief.swaps.kitties)
    left = bit_count(belief.seen.unseen) - _missing(belief, 0) - SWAPPED * (kitties > 0)
    second, third = _missing(belief, 1), _missing(belief, 2)
    ways = max(kitties, 1) * BINOMIAL[left, second] * BINOMIAL[left - second, third]
    return belief.running[-1] * ways * _pilot_fits(belief) / _PILOT_TRIES


@kernel
def believe(
    block: Block,
    i: int,
    seen: Seen,
    hidden: tuple[Holdings, Holdings, Holdings],
    swaps: Swaps,
    wanted: int,
) -> Belief:
    """Prepare to draw about `wanted` layouts for lane `i`."""
    fitting = (_fitting(hidden[0]), _fitting(hidden[1]), _fitting(hidden[2]))
    order, seats, shares = np.empty(3, np.int64), np.empty(3, np.int64), np.zeros(3)
    discards = hidden[0].discards
    for place in range(3):
        discards = hidden[place].discards if hidden[place].seat == DEALER else discards
        for weight in fitting[place][1]:
            shares[place] += weight / len(hidden[place].weights)
        shares[place] -= 2 * (hidden[place].seat == swaps.seat)
        slot = place
        while slot and shares[order[slot - 1]] > shares[place]:
            order[slot], slot = order[slot - 1], slot - 1
        order[slot] = place
    for place in range(3):
        seats[place] = hidden[order[place]].seat

    first = fitting[order[0]]
    running = first[1].copy()
    for rank in range(1, len(running)):
        running[rank] += running[rank - 1]
    known = (seen, block.up[i] + 0, block.trump[i] + 0, seats)
    weighed = (hidden[order[1]].weights, hidden[order[2]].weights, discards, swaps)
    belief = Belief(*(known + weighed + (first[0], running, np.empty((0, 0), np.float32))))
    if not len(running):
        return belief

    unseen, both = bit_count(seen.unseen), _missing(belief, 1) + _missing(belief, 2)
    splits = BINOMIAL[both, _missing(belief, 1)] + BINOMIAL[unseen - both, _missing(belief, 0)]
    listing = (_ways_to_choose(unseen, both) + wanted) * splits + (1 << unseen)
    if wanted != LISTED and _pilot_fits(belief) * listing > wanted * _PILOT_TRIES * _SPLITS_PER_TRY:
        return belief
    by_subset = np.zeros((4, 1 << unseen), np.float32)
    for place in range(3):
        subsets, weights = fitting[order[place]]
        for rank in range(len(subsets)):
            by_subset[place, subsets[rank]] = weights[rank]
    for kitty in range(len(swaps.kitties)):
        by_subset[3, swaps.kitties[kitty]] = kitty + 1
    belief = Belief(*(known + weighed + (first[0], running, by_subset)))
    return Belief(*(known + weighed + _list_unions(belief) + (by_subset,)))
