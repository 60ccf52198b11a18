"""One deal as far as it has gone, seen from above the table."""

import dataclasses
import functools
from collections.abc import Iterator
from typing import NamedTuple

from ..engine.game.laws import makers_points, same_team
from ..engine.game.order import TRICKS
from .bids import Bid
from .cardplay import CardPlay, Contract
from .cards import Card
from .order import Move, Order, Phase
from .position import Position
from .rules import Rules
from .seats import DEALER_SEAT


class Turn(NamedTuple):
    """A move, and the story just before it."""

    before: "Story"
    seat: int
    move: Move

    @property
    def position(self) -> Position | None:
        """What the seat knew, unless the record does not say."""
        story = self.before
        lost_discard = story.discard is None and story.discarded and self.seat == DEALER_SEAT
        return None if lost_discard or not story.hands[self.seat - 1] else story.position(self.seat)


@dataclasses.dataclass(frozen=True)
class Story:
    """`hands` are the five cards dealt to each seat, or none where they are not known."""

    hands: tuple[tuple[Card, ...], ...]
    up: Card
    rules: Rules
    bids: tuple[Bid, ...] = ()
    discard: Card | None = None
    played: tuple[Card, ...] = ()
    discarded: bool = False  # a record may not say which card

    def position(self, seat: int) -> Position:
        own = self.discard if seat == DEALER_SEAT else None
        return Position(
            self.hands[seat - 1], self.up, seat, self.rules, self.bids, own, self.played
        )

    @functools.cached_property
    def order(self) -> Order:
        return Order(self.rules, self.bids, self.discarded, self.played)

    @property
    def contract(self) -> Contract | None:
        return self.order.contract

    @property
    def play(self) -> CardPlay:
        return self.order.play

    @property
    def seat(self) -> int | None:
        return self.order.seat

    def after(self, move: Move) -> "Story":
        if isinstance(move, Bid):
            return dataclasses.replace(self, bids=(*self.bids, move))
        if self.order.phase is Phase.DISCARDING:
            return dataclasses.replace(self, discard=move, discarded=True)
        return dataclasses.replace(self, played=(*self.played, move))

    def turns(self) -> Iterator[Turn]:
        story = Story(self.hands, self.up, self.rules)
        for move in (*self.bids, *[self.discard] * self.discarded, *self.played):
            if move is None:
                story = dataclasses.replace(story, discarded=True)
                continue
            assert story.seat is not None
            yield Turn(story, story.seat, move)
            story = story.after(move)

    @property
    def takers(self) -> tuple[int, ...]:
        return self.order.takers


def tricks_by_side(contract: Contract, takers: tuple[int, ...]) -> tuple[int, int]:
    """The makers' tricks, and the defenders'."""
    made = sum(same_team(taker, contract.maker) for taker in takers)
    return made, len(takers) - made


def score_range(contract: Contract, takers: tuple[int, ...], rules: Rules) -> tuple[int, int]:
    """The least and the most that the makers can still net."""
    made, lost = tricks_by_side(contract, takers)
    least, most = (
        makers_points(n, contract.alone, rules.lone_euchre) for n in (made, TRICKS - lost)
    )
    return least, most
