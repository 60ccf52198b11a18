"""The cards played so far in one hand, followed with the engine's own laws."""

import dataclasses
from collections.abc import Iterable

from ..engine.game import laws
from ..engine.game.cardsets import suit_of, under_trump
from .cards import Card


@dataclasses.dataclass(frozen=True)
class Contract:
    """A call. `turn` counts from 0; seats are 1 to 4."""

    turn: int
    trump: int
    alone: bool

    @property
    def maker(self) -> int:
        return self.turn % 4 + 1

    @property
    def sitter(self) -> int | None:
        return laws.sitting_out(self.turn, True) + 1 if self.alone else None

    @property
    def picked_up(self) -> bool:
        return laws.picks_up(self.turn, laws.sitting_out(self.turn, self.alone))

    def bits(self, cards: Iterable[Card]) -> int:
        """The cards in the engine's layout for this trump."""
        return under_trump(sum(card.bit for card in cards), self.trump)

    def among(self, cards: Iterable[Card], chosen: int) -> list[Card]:
        """Those of the cards that are in an engine set, strongest first."""
        kept = (card for card in cards if self.bits([card]) & chosen)
        return sorted(kept, key=lambda card: self.bits([card]), reverse=True)


class CardPlay:
    """Whose turn it is, what was led, and who has shown out of what."""

    def __init__(self, contract: Contract, left_of_loner: bool) -> None:
        self.contract = contract
        sitter = laws.sitting_out(contract.turn, contract.alone)
        self.seat = laws.first_leader(sitter, left_of_loner) + 1
        self.steps: list[int] = []  # as the engine keeps them, with 0 for a seat that sits out
        self.moves: list[tuple[int, Card]] = []
        self.trick: list[Card] = []
        self.takers: list[int] = []
        self.voids = dict.fromkeys((1, 2, 3, 4), 0)
        self.led = self.best = self.winner = 0

    @property
    def over(self) -> bool:
        return len(self.takers) == laws.TRICKS

    def played_by(self, seat: int) -> list[Card]:
        return [card for player, card in self.moves if player == seat]

    def playable(self, hand: Iterable[Card]) -> list[Card]:
        cards = list(hand)
        return self.contract.among(cards, laws.playable(self.contract.bits(cards), self.led))

    def play(self, card: Card) -> None:
        """Play a card for the seat on turn. The caller checks that it may be played."""
        bit = self.contract.bits([card])
        self.led = self.led or suit_of(bit)
        if not self.trick or laws.beating(bit, self.led, self.best):
            self.best, self.winner = bit, self.seat
        if not bit & self.led:
            self.voids[self.seat] |= self.led
        self.trick.append(card)
        self.moves.append((self.seat, card))
        self.steps.append(bit)
        self.seat = self.seat % 4 + 1
        if self.seat == self.contract.sitter and len(self.steps) % 4:
            self.steps.append(0)
            self.seat = self.seat % 4 + 1
        if len(self.steps) % 4 == 0:
            self.takers.append(self.winner)
            self.seat, self.trick, self.led = self.winner, [], 0
