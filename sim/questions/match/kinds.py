"""The kinds of decision on which two sides can part, in table words."""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...engine.classes.partings import (
    FIRST_BID,
    FIRST_CARD,
    FIRST_DEFENCE,
    HIGHER,
    LOWER,
    PARTING_SHAPE,
    SIDE_CARD,
    THE_DISCARD,
    THE_GIVE,
    THE_RETURN,
)
from ...engine.game.order import DEALER
from ...model.seats import DEALER_SEAT, seat_name

_PARTS = ("as the maker", "as the maker's partner", "in defence", "against a loner")
_CARDS = (
    "a side card",
    "trump",
    "a lower card",
    "a higher card",
    "a lower trump",
    "a higher trump",
    *[""] * 3,
)
_ORDERS = ("passes", "orders it up", "orders it up alone")
_GREENS = ("calls green", "goes alone in green")
_CALLS: tuple[str, ...] = ("passes", "calls next", "goes alone in next", *_GREENS, *_GREENS)
_CALLS += ("calls no-trump", "goes alone in no-trump")
_FACE_DOWN = {
    THE_DISCARD: ("The discard", "discards"),
    THE_GIVE: ("The card for a loner", "gives"),
    THE_RETURN: ("The discard for partner's card", "discards"),
}


class Kind(NamedTuple):
    """When it comes up, what the first side does, and what the second does."""

    moment: str
    first: str
    second: str

    def __str__(self) -> str:
        return f"{self.moment}: {self.first} where the other {self.second}"


def _bid(turn: int, first: int, second: int) -> Kind:
    seat, in_round_one = turn % 4 + 1, turn <= DEALER
    words = [*_ORDERS, *[""] * len(_CALLS)] if in_round_one else [*_CALLS]
    if seat == DEALER_SEAT:
        words = [each.replace("orders", "picks") for each in words]
    moment = f"Round {'one' if in_round_one else 'two'}, {seat_name(seat)}"
    if words[first] == words[second]:
        return Kind(
            moment, *(words[first].replace("green", f"{a} green") for a in ("one", "the other"))
        )
    return Kind(moment, words[first], words[second])


def _card(turn: int, part: int, first: int, second: int) -> Kind:
    trick, place = divmod(turn - FIRST_CARD, 4)
    moment = f"{'Following to' if place else 'Leading to'} trick {trick + 1}"
    moment, verb = _FACE_DOWN.get(turn, (moment, "plays" if place else "leads"))
    moment = f"{moment}, {_PARTS[part]}"
    if first == second == SIDE_CARD:
        return Kind(moment, f"{verb} one side suit", f"{verb} another")
    of_a_suit = " of a suit" * (first in (LOWER, HIGHER))
    return Kind(moment, f"{verb} {_CARDS[first]}{of_a_suit}", f"{verb} {_CARDS[second]}")


def _claim(moment: str, claim: str, first: int, second: int) -> Kind:
    if first == second:
        return Kind(moment, "puts some cards under", "puts others")
    return Kind(moment, *(claim if made else "does not" for made in (first, second)))


def _kind(turn: int, part: int, first: int, second: int) -> Kind:
    if turn >= THE_DISCARD:
        return _card(turn, part, first, second)
    if turn >= FIRST_DEFENCE:
        return _claim("After a call", "defends alone", first, second)
    if turn >= FIRST_BID:
        return _bid(turn - FIRST_BID, first, second)
    claim = "claims a misdeal" if turn <= DEALER else "goes under"
    return _claim(f"Before the bidding, {seat_name(turn % 4 + 1)}", claim, first, second)


@functools.cache
def kinds_by_parting() -> tuple[list[Kind], Array]:
    """The kinds, and each parting's place among them. The first is for plays that never part."""
    places = {Kind("", "", ""): 0}
    partings = itertools.product(*map(range, PARTING_SHAPE))
    found = [places.setdefault(_kind(*each), len(places)) for each in partings]
    return [*places], np.array([0, *found[1:]], np.int32)
