"""One seat's knowledge at a moment when it has to choose."""

import dataclasses
import functools
from typing import Any, Literal

from ..engine.game.cardsets import DECK, WHOLE_PACK, count, suit_of
from .bids import Bid, legal_bids
from .cardplay import CardPlay, Contract
from .cards import Card, bits, cards_in, sorted_for, spelt
from .forgotten import could_have_been
from .order import Move, Order, Phase
from .rules import Rules
from .seats import DEALER_SEAT


@dataclasses.dataclass(frozen=True)
class Position:
    """Seats are 1 to 4, and `hand` is always the five cards dealt."""

    hand: tuple[Card, ...]
    up: Card
    seat: int
    rules: Rules
    bids: tuple[Bid, ...] = ()
    discard: Card | None = None
    played: tuple[Card, ...] = ()
    score: tuple[int, int] | None = None  # the seat's team first

    @functools.cached_property
    def order(self) -> Order:
        """Only the dealer is asked between a call and the discard."""
        discarded = self.seat != DEALER_SEAT or self.discard is not None
        return Order(self.rules, self.bids, discarded, self.played)

    @property
    def contract(self) -> Contract | None:
        return self.order.contract

    @property
    def picks_up(self) -> bool:
        return self.seat == DEALER_SEAT and self.contract is not None and self.contract.picked_up

    @property
    def question(self) -> Literal["bid", "discard", "card"]:
        if self.contract is None:
            return "bid"
        return "discard" if self.order.phase is Phase.DISCARDING else "card"

    @property
    def held(self) -> list[Card]:
        """The cards in hand now."""
        cards = (*self.hand, self.up) if self.picks_up else self.hand
        return [card for card in cards if card != self.discard and card not in self.played]

    @property
    def suit_in_view(self) -> int:
        """Trump, or until there is a call the upcard's suit."""
        return self.contract.trump if self.contract else self.up.suit

    @property
    def sorted_hand(self) -> list[Card]:
        """The cards in hand, sorted for trump, or by plain suits in round two."""
        if self.contract is None and self.order.round == 2:
            return [*self.hand]
        return sorted_for(self.held, self.suit_in_view)

    @property
    def play(self) -> CardPlay:
        return self.order.play

    @functools.cached_property
    def forgotten(self) -> dict[int, int]:
        """What each forgotten card could have been, as an engine set, by its place in `played`."""
        if not any(card.forgotten for card in self.played):
            return {}
        contract = self.play.contract
        return could_have_been(
            self.play, contract.bits(self.unseen), contract.bits([self.up]) * self.hides_upcard
        )

    @property
    def unseen(self) -> list[Card]:
        """The cards that the seat has not seen at all."""
        return [*cards_in(WHOLE_PACK & ~bits((*self.hand, self.up, *self.played)))]

    @property
    def hides_upcard(self) -> bool:
        """Whether another seat took the upcard, and has not been seen to play it."""
        taken = self.contract is not None and self.contract.picked_up
        return taken and self.seat != DEALER_SEAT and self.up not in self.played

    def keywords(self) -> dict[str, Any]:
        """The position as `advise` takes it. What does not apply is left out."""
        given = {
            "hand": spelt(self.hand),
            "up": str(self.up),
            "seat": self.seat,
            "bids": " ".join(map(str, self.bids)),
            "discard": self.discard and str(self.discard),
            "played": spelt(self.played),
            "score": self.score and "{}-{}".format(*self.score),
        }
        return {name: value for name, value in given.items() if value}

    def moves(self) -> list[Move]:
        """Every legal move."""
        if self.contract is None:
            return [*legal_bids(len(self.bids), self.up, self.rules)]
        return [*self.play.playable(self.held)]

    def after(self, move: Move) -> "Position":
        if isinstance(move, Bid):
            return dataclasses.replace(self, bids=(*self.bids, move))
        if self.question == "discard":
            return dataclasses.replace(self, discard=move)
        return dataclasses.replace(self, played=(*self.played, move))

    def equals(self) -> list[list[Move]]:
        """The legal moves, grouped where cards touch: nothing that could be met lies between.

        The upcard stands apart, since the table knows that the dealer holds it.
        """
        if (contract := self.contract) is None:
            return [[move] for move in self.moves()]
        gone = {*self.hand, *self.played} - {*self.play.trick}
        dividers = DECK & ~contract.bits(gone if contract.picked_up else gone | {self.up})
        if self.picks_up and self.discard == self.up:
            dividers &= ~contract.bits([self.up])
        groups: dict[tuple[int, int, bool], list[Move]] = {}
        for card in self.play.playable(self.held):
            bit = contract.bits([card])
            key = (suit_of(bit), count(dividers & suit_of(bit) & -bit), card == self.up)
            groups.setdefault(key, []).append(card)
        return list(groups.values())
