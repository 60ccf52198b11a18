"""The cards played so far in one hand, followed with the engine's own laws."""

import dataclasses
import functools
from collections.abc import Iterable

from ..engine.game import laws
from ..engine.game.cardsets import NO_TRUMP, TRUMP, deck_under, flagged_suits, suit_of, under_trump
from ..engine.game.order import TRICKS, first_leader, picks_up, sits_out, sitting_out, trick_size
from .cards import FULL_PACK, UNKNOWN, Card
from .seats import SEATS

_beating = functools.cache(laws.beating)
_FORGOTTEN = [Card(UNKNOWN, suit) for suit in (*range(4), UNKNOWN)]


def _suit_bits(card: Card, trump: int) -> int:
    suit = card.suit_under(trump)
    return 0 if suit == UNKNOWN else flagged_suits(1 << (suit ^ trump & 3), trump >= NO_TRUMP)


class _Layouts(dict[int, dict[Card, tuple[int, int]]]):
    """By trump and card: its bit in the engine's layout, and every card of its suit."""

    def __missing__(self, trump: int) -> dict[Card, tuple[int, int]]:
        cards = (*FULL_PACK, *_FORGOTTEN)
        self[trump] = {c: (under_trump(c.bit, trump), _suit_bits(c, trump)) for c in cards}
        return self[trump]


UNDER_TRUMP = _Layouts()


@dataclasses.dataclass(frozen=True)
class Contract:
    """A call. `turn` counts from 0; seats are 1 to 4."""

    turn: int
    trump: int
    alone: bool
    defender: int = 0  # the seat that defends alone, if any

    @property
    def maker(self) -> int:
        return self.turn % 4 + 1

    @property
    def partner(self) -> int:
        return (self.turn + 2) % 4 + 1

    @property
    def no_trump(self) -> bool:
        return self.trump >= NO_TRUMP

    def deck(self, joker: bool) -> int:
        """The cards that can be in play, as an engine set."""
        return deck_under(self.trump, joker)

    @property
    def out_bits(self) -> int:
        return sitting_out(self.turn, self.alone, self.defender)

    @functools.cached_property
    def out(self) -> frozenset[int]:
        """The seats that sit out."""
        return frozenset(seat for seat in SEATS if sits_out(self.out_bits, seat - 1))

    @functools.cached_property
    def leaders(self) -> list[int]:
        """Who leads first as a rule, and where the lead is from the left of a loner."""
        return [
            first_leader(self.turn, self.alone, self.out_bits, way) + 1 for way in (False, True)
        ]

    @property
    def trick_size(self) -> int:
        return trick_size(self.out_bits)

    @property
    def picked_up(self) -> bool:
        return picks_up(self.turn, self.out_bits)

    def bits(self, cards: Iterable[Card]) -> int:
        """The cards in the engine's layout for this trump."""
        return sum(UNDER_TRUMP[self.trump][card][0] for card in cards)

    def suit_bits(self, card: Card) -> int:
        """Every card of this one's suit; none if the suit is forgotten."""
        return UNDER_TRUMP[self.trump][card][1]

    def among(self, cards: Iterable[Card], chosen: int) -> list[Card]:
        """Those of the cards that are in an engine set, strongest first."""
        kept = (card for card in cards if self.bits([card]) & chosen)
        return sorted(kept, key=lambda card: self.bits([card]), reverse=True)


class CardPlay:
    """Whose turn it is, what was led, and who has shown out of what."""

    def __init__(self, contract: Contract, left_of_loner: bool) -> None:
        self.contract, self.left_of_loner = contract, left_of_loner
        self._under, self._out = UNDER_TRUMP[contract.trump], contract.out
        self.seat = contract.leaders[left_of_loner]
        self.steps: list[int] = []  # as the engine keeps them, with 0 for no known card
        self.moves: list[tuple[int, Card]] = []
        self.trick: list[Card] = []
        self.takers: list[int] = []
        self.winning_cards: list[int] = []
        self.voids = {1: 0, 2: 0, 3: 0, 4: 0}
        self.led = self.best = self.winner = 0

    @property
    def over(self) -> bool:
        return len(self.takers) == TRICKS

    def played_by(self, seat: int) -> list[Card]:
        return [card for player, card in self.moves if player == seat]

    def playable(self, hand: Iterable[Card]) -> list[Card]:
        cards = list(hand)
        return self.contract.among(cards, laws.playable(self.contract.bits(cards), self.led))

    def play(self, card: Card) -> None:
        """Play a card for the seat on turn. The caller checks that it may be played.

        A forgotten card takes the trick from nobody, and any card that could beat it does.
        """
        seat, steps = self.seat, self.steps
        bit, suit = self._under[card]
        if not self.trick:
            self.led, self.best, self.winner = suit, bit, seat
        elif (
            _beating(bit, self.led or suit_of(self.best), self.best)
            if self.best
            else bit & (self.led | TRUMP if self.led else suit)
        ):
            self.best, self.winner = bit, seat
        if suit and suit != self.led:
            self.voids[seat] |= self.led
        self.trick.append(card)
        self.moves.append((seat, card))
        steps.append(bit)
        seat = seat % 4 + 1
        while seat in self._out and len(steps) % 4:
            steps.append(0)
            seat = seat % 4 + 1
        if len(steps) % 4 == 0:
            self.takers.append(self.winner)
            self.winning_cards.append(self.best)
            seat, self.trick, self.led = self.winner, [], 0
        self.seat = seat
