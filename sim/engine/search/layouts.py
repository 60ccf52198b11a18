"""Drawing the hidden cards so that they fit all that one seat has seen.

A layout's chance is the product of its three hidden hands' weights. Draws are exact and
independent, by whichever of two routes is quicker:

- Draw the seat with the fewest fitting hands from its list, deal the other two, and start again
  unless both fit.
- List every fitting pair of hands for two seats, weighted by the ways to complete the third. This
  never stalls, and finds out for certain when nothing fits.

A hidden swap ties one hand to the three buried cards, so it is drawn by the first route alone.
"""

from typing import NamedTuple

import numpy as np

from ...compiling.bits import bit_count, low_bit, top_place
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.block import Block
from ..game.cardsets import Cards, under_trump
from ..game.order import DEALER
from ..game.rng import LAYOUT_STREAM, fraction, hash64
from .claimed import Swaps
from .evidence import Holdings
from .seen import Seen
from .subsets import draw_from, fill_pool, rank_of, spread

_PILOT_TRIES = 400
_PAIRS_PER_TRY = 40  # how many pairs can be listed in the time of one try
_PILOTS_FOR_A_SWAP = 50
_FOR_KITTY, _FOR_KEPT = 24, 25  # past the counters that dealing uses
LAYOUT_WIDTH = 5  # four hands and a discard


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
    firsts: Array  # subsets
    seconds: Array  # empty unless pairs are listed
    running: Array  # the running total of the weights of `firsts`
    ways: Array  # by subset: the total weight of the third hands within it


@inline
def _pick(running: Array, luck: float) -> int:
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
def _swap_share(belief: Belief, kitty: int, subsets: Array) -> float:
    """Over each two of its cards that the seat which went under might have kept."""
    swaps, share = belief.swaps, 0.0
    hand = belief.seen.held[swaps.seat]
    for place in range(3):
        hand |= spread(belief.seen.spreader, subsets[place]) * (belief.seats[place] == swaps.seat)
    while hand:
        low, hand = top_place(low_bit(hand)), hand & hand - 1
        higher = hand
        while higher:
            share, higher = (
                share + swaps.shares[kitty, top_place(low_bit(higher)), low],
                higher & higher - 1,
            )
    return share


@kernel
def _try_layout(belief: Belief, stream: int, pool: Array, subsets: Array) -> bool:
    subsets[0] = belief.firsts[_pick(belief.running, fraction(stream, 0))]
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
    return not buried or fraction(stream, _FOR_KEPT) < _swap_share(belief, kitty, subsets)


@inline
def _draw_from_pairs(belief: Belief, stream: int, subsets: Array) -> None:
    pair = _pick(belief.running, fraction(stream, 0))
    subsets[0], subsets[1] = belief.firsts[pair], belief.seconds[pair]
    rest = len(belief.ways) - 1 & ~(subsets[0] | subsets[1])
    # Each third hand within `rest` survives the burial of any one of the other cards.
    burials = bit_count(rest) - _missing(belief, 2)
    for burial in range(burials):
        mark = fraction(stream, 1 + burial) * belief.ways[rest] * (burials - burial)
        cards, buried = rest, 0
        while cards and mark >= 0:
            card = low_bit(cards)
            cards &= ~card
            if belief.ways[rest & ~card] > 0:
                buried, mark = card, mark - belief.ways[rest & ~card]
        rest &= ~buried
    subsets[2] = rest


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
    """Fill each row with four hands as dealt, then any hidden discard (under trump)."""
    pool, subsets, seen = np.empty(24, np.int64), np.empty(3, np.int64), belief.seen
    stream = hash64(seed, LAYOUT_STREAM)
    for row in range(len(layouts)):
        draws, tries = hash64(stream, numbers[row]), 1
        if len(belief.seconds):
            _draw_from_pairs(belief, hash64(draws, tries), subsets)
        else:
            while not _try_layout(belief, hash64(draws, tries), pool, subsets):
                tries += 1
        layouts[row, seen.seat], layouts[row, 4] = seen.held[seen.seat], 0
        for place in range(3):
            seat = belief.seats[place]
            layouts[row, seat] = seen.held[seat] | spread(seen.spreader, subsets[place])
            if seat == DEALER and len(belief.discards):
                six = under_trump(layouts[row, seat] | belief.up, belief.trump)
                rank = rank_of(subsets[place])
                layouts[row, 4] = _draw_discard(six, belief.discards, rank, fraction(draws, 0))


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


@kernel
def _ways_within(unseen: int, subsets: Array, weights: Array) -> Array:
    ways = np.zeros(1 << unseen)
    for rank in range(len(subsets)):
        ways[subsets[rank]] = weights[rank]
    for place in range(unseen):
        card = 1 << place
        for start in range(0, len(ways), 2 * card):
            for without in range(start, start + card):
                ways[without + card] += ways[without]
    return ways


@kernel
def _list_pairs(
    first: tuple[Array, Array], second: tuple[Array, Array], ways: Array
) -> tuple[Array, Array, Array]:
    (ones, one_weights), (twos, two_weights) = first, second
    room = 0
    for one in ones:
        for b in range(len(twos)):
            room += one & twos[b] == 0
    firsts, seconds, running = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room)
    pairs, total = 0, 0.0
    for a in range(len(ones)):
        for b in range(len(twos)):
            if ones[a] & twos[b] == 0 and ways[len(ways) - 1 ^ ones[a] ^ twos[b]] > 0:
                total += one_weights[a] * two_weights[b] * ways[len(ways) - 1 ^ ones[a] ^ twos[b]]
                firsts[pairs], seconds[pairs], running[pairs] = ones[a], twos[b], total
                pairs += 1
    return firsts[:pairs], seconds[:pairs], running[:pairs]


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
        slot = place
        while slot and shares[order[slot - 1]] > shares[place]:
            order[slot], slot = order[slot - 1], slot - 1
        order[slot] = place
    for place in range(3):
        seats[place] = hidden[order[place]].seat

    first, second, third = fitting[order[0]], fitting[order[1]], fitting[order[2]]
    running = first[1].copy()
    for rank in range(1, len(running)):
        running[rank] += running[rank - 1]
    known = (seen, block.up[i] + 0, block.trump[i] + 0, seats)
    weighed = (hidden[order[1]].weights, hidden[order[2]].weights, discards, swaps)
    belief = Belief(*(known + weighed + (first[0], first[0][:0], running, running[:0])))
    if not len(running):
        return belief

    pool, drawn, fits = np.empty(24, np.int64), np.empty(3, np.int64), 0
    if swaps.seat >= 0:
        for attempt in range(_PILOT_TRIES * _PILOTS_FOR_A_SWAP if len(swaps.kitties) else 0):
            if _try_layout(belief, hash64(0, attempt), pool, drawn):
                return belief
        return Belief(*(known + weighed + (first[0][:0], first[0][:0], running, running[:0])))
    for attempt in range(_PILOT_TRIES):
        fits += _try_layout(belief, hash64(0, attempt), pool, drawn)
    unseen = bit_count(seen.unseen)
    listing = len(first[0]) * len(second[0]) + (unseen << unseen) // 2
    if fits * listing > wanted * _PILOT_TRIES * _PAIRS_PER_TRY:
        return belief
    ways = _ways_within(unseen, third[0], third[1])
    return Belief(*(known + weighed + _list_pairs(first, second, ways) + (ways,)))
