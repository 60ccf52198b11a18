"""The moves that everyone has seen in a hand, and what they make due next."""

import dataclasses
import enum
import functools
from typing import TypeAlias

from ..engine.game.order import BID, DISCARD, LAST_TURN, NOBODY, OVER, PLAY, phase_of, round_of
from .bids import Bid
from .cardplay import CardPlay, Contract
from .cards import Card
from .rules import Rules
from .seats import DEALER_SEAT

Move: TypeAlias = Bid | Card


class Phase(enum.Enum):
    BIDDING = BID
    DISCARDING = DISCARD
    PLAYING = PLAY
    ENDED = OVER


@dataclasses.dataclass(frozen=True)
class Order:
    """Positions, stories, records and the table all ask this whose turn it is."""

    rules: Rules
    bids: tuple[Bid, ...] = ()
    discarded: bool = False
    played: tuple[Card, ...] = ()

    @functools.cached_property
    def contract(self) -> Contract | None:
        if not self.bids or (trump := self.bids[-1].suit) is None:
            return None
        return Contract(len(self.bids) - 1, trump, self.bids[-1].alone)

    @functools.cached_property
    def play(self) -> CardPlay:
        assert self.contract is not None
        play = CardPlay(self.contract, self.rules.loner_lead == "loner")
        for card in self.played:
            play.play(card)
        return play

    @property
    def out(self) -> frozenset[int]:
        return self.contract.out if self.contract else frozenset()

    @property
    def round(self) -> int:
        """Of the call, or else of the bid that is due."""
        return round_of(self.contract.turn if self.contract else min(len(self.bids), LAST_TURN))

    @property
    def takers(self) -> tuple[int, ...]:
        return tuple(self.play.takers) if self.contract else ()

    @functools.cached_property
    def phase(self) -> Phase:
        contract = self.contract
        call, out = (contract.turn, contract.out_bits) if contract else (NOBODY, 0)
        step = len(self.play.steps) if contract else 0
        return Phase(phase_of(len(self.bids), call, out, self.discarded, step))

    @property
    def seat(self) -> int | None:
        """Who is on turn; nobody once the hand is over."""
        if self.phase is Phase.PLAYING:
            return self.play.seat
        on_turn = {Phase.BIDDING: len(self.bids) % 4 + 1, Phase.DISCARDING: DEALER_SEAT}
        return on_turn.get(self.phase)

    def after(self, move: Move | None) -> "Order":
        """A discard is made face down, so its card need not be given."""
        if isinstance(move, Bid):
            return dataclasses.replace(self, bids=(*self.bids, move))
        if move is None or self.phase is Phase.DISCARDING:
            return dataclasses.replace(self, discarded=True)
        return dataclasses.replace(self, played=(*self.played, move))
