"""How the hand went on from one move, in each layout."""

import functools

import numpy as np

from ....compiling.structs import Array
from ....engine.game.cardsets import TRUMP
from ....engine.game.laws import ALONE
from ....engine.game.order import NOBODY, TRICKS
from ....model.position import Position
from ....results.measures import measure
from ..packing import Played


class Playouts:
    """Arrays are by layout, or by trick and layout. Seats are from 0, and cards under trump."""

    def __init__(self, position: Position, played: Played) -> None:
        self.seat, self.now = position.seat - 1, len(position.order.takers)
        self.trump, self._played = played.trump, played
        called, self.alone = played.call != NOBODY, played.bid == ALONE
        self.defended = played.defender != 0
        self.we_call = called & ((played.call ^ self.seat) & 1 == 0)
        self.they_call = called & ~self.we_call
        self.takers = played.leaders[1:]
        self.ours = (self.takers ^ self.seat) & 1 == 0
        self.tricks = self.ours.sum(axis=0)
        euchred = measure("euchre", position.rules)[played.endings] > 0
        self.we_score = called & (self.we_call != euchred)
        self.they_score = called & ~self.we_score

    def cards_of(self, seat: int | Array) -> Array:
        places = (seat - self._played.leaders[:TRICKS]) & 3
        tricks = self._played.plays.reshape(TRICKS, 4, -1)
        return np.take_along_axis(tricks, places[:, None], axis=1)[:, 0]

    @functools.cached_property
    def leads(self) -> Array:
        return self._played.plays[::4]

    @functools.cached_property
    def winners(self) -> Array:
        return self.cards_of(self.takers)

    @functools.cached_property
    def trumped(self) -> Array:
        """The tricks in a side suit that a trump took."""
        return np.asarray((self.winners & TRUMP != 0) & (self.leads & TRUMP == 0))

    def taken_by(self, step: int) -> Array:
        """The tricks of the seat that is so many places on."""
        return np.asarray(self.takers == (self.seat + step) & 3)

    def from_now(self, by_trick: Array, later: int = 0) -> Array:
        """Whether it is so of this trick or any after it."""
        return np.asarray(by_trick[self.now + later :].any(axis=0))
