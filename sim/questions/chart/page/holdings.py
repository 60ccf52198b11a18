"""What the page sees of a hand: its trump, its side points, and which exceptions hold."""

import functools
import itertools
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from .... import cardsets
from ....compiling.structs import Array
from ....engine.game.cardsets import ACES, JACKS, LEFT, NEXT, RIGHT, SIDE, TRUMP, under_trump
from ....model.cards import JACK, PACK, RANKS
from ....policies.bidding.table import every_hand
from ..cells import Kind

_count: Callable[[Any], Array] = cast(Any, cardsets.count)
ACE_POINTS, MOST_SIDE_POINTS = 2, 6
EXCEPTIONS = ("jack_up", "ace_up", "one_in_next", "two_in_next", "side_jack")
# Strongest first, as a seat with a choice of suits takes the one that is higher on the page.
HOLDING_ROWS = [
    Kind(trumps, honours, 0, 0)
    for trumps, honours in itertools.product(range(5, -1, -1), range(7, -1, -1))
    if 0 <= trumps - honours.bit_count() <= 4
]
SIGHTS = (len(HOLDING_ROWS), MOST_SIDE_POINTS + 1, 1 << len(EXCEPTIONS))
_PLACES = np.array(
    [
        ["xALR".index(card) for card in row.trump.split() if row.trumps] + [-1] * (5 - row.trumps)
        for row in HOLDING_ROWS
    ]
)
AS_STRONG = (_PLACES[:, None] >= _PLACES).all(axis=2)  # card for card, one row as another
_ROWS = np.zeros((7, 8), np.int8)
_ROWS[tuple(zip(*(row[:2] for row in HOLDING_ROWS), strict=True))] = range(len(HOLDING_ROWS))


class HandFeatures(NamedTuple):
    """Each is by the upcard's rank and the hand's number."""

    row: Array
    side_points: Array
    exceptions: Array  # a bit for each


def _side_points(hands: Array) -> Array:
    voids = sum(hands & cardsets.suit_of(1 << suit) == 0 for suit in (1, 2, 3))
    return ACE_POINTS * _count(hands & ACES & SIDE) + voids


def _rows(hands: Array) -> Array:
    honours = (hands & RIGHT > 0) * 4 + (hands & LEFT > 0) * 2 + (hands & ACES & TRUMP > 0)
    return _ROWS[_count(hands & TRUMP), honours]


def _after_discard(six: Array) -> Array:
    """Without the card that leaves the best trump, and then the most side points."""
    left, fives = six, []
    for _ in range(6):
        fives.append(six ^ left & -left)
        left = left & left - 1
    hands = np.array(fives)
    worths = _side_points(hands) - _rows(hands).astype(int) * (MOST_SIDE_POINTS + 1)
    return np.take_along_axis(hands, worths.argmax(axis=0)[None], axis=0)[0]


@functools.cache
def sight_of(candidate: int, picks_up: bool) -> HandFeatures:
    """With a club up, and so with that candidate as trump."""
    turned = np.array([under_trump(card.bit, candidate) for card in PACK])
    five = (every_hand()[:, None] >> np.arange(len(PACK)) & 1) @ turned
    ranks = np.arange(len(RANKS))[:, None]
    hands = _after_discard(five | turned[4 * ranks]) if picks_up else five[None]
    holding = (
        ranks == JACK,
        ranks == len(RANKS) - 1,
        hands & NEXT,
        _count(hands & NEXT) > 1,
        hands & JACKS & SIDE,
    )
    exceptions = sum((holds != 0) << place for place, holds in enumerate(holding))
    return HandFeatures(*np.broadcast_arrays(_rows(hands), _side_points(hands), exceptions))
