"""What the page sees of a hand: its trump, its side points, and which exceptions hold."""

import functools
import itertools
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from .... import cardsets
from ....compiling.structs import Array
from ....engine.game.cardsets import ACES, JACKS, JOKER_RANK, NEXT, SIDE, TRUMP, under_trump
from ....model.cards import FULL_PACK, JACK, RANKS
from ....policies.bidding.table import every_hand
from ..cells import Kind

_count: Callable[[Any], Array] = cast(Any, cardsets.count)
ACE_POINTS, MOST_SIDE_POINTS, _TRUMP_ACE = 2, 6, ACES & TRUMP
EXCEPTIONS = ("jack_up", "ace_up", "one_in_next", "two_in_next", "side_jack")


class Holdings:
    """The page's rows: three honours, and how many other trump. A joker displaces the ace."""

    def __init__(self, joker: bool) -> None:
        self.joker = joker
        # Strongest first, as a seat with a choice of suits takes the higher on the page.
        pairs = itertools.product(range(5, -1, -1), range(7, -1, -1))
        held = [
            (trumps, top) for trumps, top in pairs if 0 <= trumps - top.bit_count() <= 4 + joker
        ]
        self.rows = [Kind(trumps, top << joker, 0, 0) for trumps, top in held]
        self.sights = len(held), MOST_SIDE_POINTS + 1, 1 << len(EXCEPTIONS)
        cards = [[*map("xALRB".index, row.trump.split()[: row.trumps])] for row in self.rows]
        places = np.array([each + [-1] * (5 - len(each)) for each in cards])
        self.as_strong = (places[:, None] >= places).all(axis=2)  # card for card, one as another
        self._numbers = np.zeros((7, 8), np.int8)
        self._numbers[tuple(zip(*held, strict=True))] = range(len(held))

    def row_of(self, hands: Array) -> Array:
        honours = hands >> _TRUMP_ACE.bit_length() - 1 + self.joker & 7
        return self._numbers[_count(hands & TRUMP), honours]

    def side_points(self, hands: Array) -> Array:
        voids = sum(hands & NEXT << suit == 0 for suit in range(3))
        points = ACE_POINTS * _count(hands & ACES & SIDE) + voids
        return np.minimum(points + (hands & _TRUMP_ACE > 0) * self.joker, MOST_SIDE_POINTS)


holdings_with = functools.cache(Holdings)


class HandFeatures(NamedTuple):
    """Each is by the upcard's rank and the hand's number."""

    row: Array
    side_points: Array
    exceptions: Array  # a bit for each


def _after_discard(six: Array, page: Holdings) -> Array:
    """Without the card that leaves the best trump, and then the most side points."""
    left, fives = six, []
    for _ in range(6):
        fives.append(six ^ left & -left)
        left = left & left - 1
    hands = np.array(fives)
    worths = page.side_points(hands) - page.row_of(hands).astype(int) * (MOST_SIDE_POINTS + 1)
    return np.take_along_axis(hands, worths.argmax(axis=0)[None], axis=0)[0]


@functools.cache
def sight_of(candidate: int, picks_up: bool, joker: bool) -> HandFeatures:
    """With a club up, and so with that candidate as trump."""
    turned = np.array([under_trump(card.bit, candidate) for card in FULL_PACK])
    five = (every_hand(joker)[:, None] >> np.arange(len(FULL_PACK)) & 1) @ turned
    ranks, page = np.arange(len(RANKS) + joker)[:, None], holdings_with(joker)
    hands = _after_discard(five | turned[4 * ranks], page) if picks_up else five[None]
    holding = (
        (ranks == JACK) | (ranks == JOKER_RANK),
        ranks == len(RANKS) - 1,
        hands & NEXT,
        _count(hands & NEXT) > 1,
        hands & JACKS & SIDE,
    )
    exceptions = sum((holds != 0) << place for place, holds in enumerate(holding))
    return HandFeatures(
        *np.broadcast_arrays(page.row_of(hands), page.side_points(hands), exceptions)
    )
