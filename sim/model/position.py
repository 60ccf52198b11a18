"""One seat's knowledge at a moment when it has to choose."""

import dataclasses
import functools
from typing import Any

from ..engine.game.cardsets import count, suit_of
from ..engine.game.order import EXCHANGES
from .bids import Bid, legal_bids, nobody_bids
from .cardplay import CardPlay, Contract
from .cards import SUITS, Card, bits, cards_in, sorted_for, spelt
from .claims import DECLINE, Claim, Exchange, Opening, Swap, opening_claims, own_opening_turns
from .forgotten import could_have_been
from .order import Move, Order, Phase
from .rules import Rules, has_joker, pack_under
from .seats import DEALER_SEAT

_QUESTIONS = {
    Phase.CLAIMING_MISDEAL: "misdeal",
    Phase.GOING_UNDER: "swap",
    Phase.DEFENDING: "defence",
    Phase.DISCARDING: "discard",
    Phase.GIVING: "give",
    Phase.RETURNING: "discard",
}


@dataclasses.dataclass(frozen=True)
class Position:
    """Seats are 1 to 4, and `hand` is the five cards dealt, with any swap made."""

    hand: tuple[Card, ...]
    up: Card
    seat: int
    rules: Rules
    bids: tuple[Bid, ...] = ()
    discard: Card | None = None
    played: tuple[Card, ...] = ()
    score: tuple[int, int] | None = None  # the seat's team first
    opening: Opening = Opening()  # noqa: RUF009 (it cannot change)
    defences: tuple[bool, ...] = ()
    swap: Swap = Swap()  # noqa: RUF009 (likewise; the seat's own)
    hands_left: int = 0  # with this one, in a game of so many hands
    exchange: Exchange = Exchange()  # noqa: RUF009 (likewise; as far as the seat has seen it)

    @functools.cached_property
    def order(self) -> Order:
        """Between a call and the first lead, the others' moves are made up to the seat's own."""
        discarded = self.seat != DEALER_SEAT or self.discard is not None
        (given, returned), across = self.exchange, (self.seat - len(self.bids)) % 4
        made = {0: 1 + bool(given and returned), 2: int(bool(given))}.get(across, EXCHANGES)
        moves = self.bids, discarded, self.played, self.opening, self.defences, made
        return Order(self.rules, *moves)

    @property
    def contract(self) -> Contract | None:
        return self.order.contract

    @property
    def picks_up(self) -> bool:
        return self.seat == DEALER_SEAT and self.upcard_taken

    @property
    def upcard_taken(self) -> bool:
        return self.contract is not None and self.contract.picked_up and not self.order.defences_due

    @property
    def question(self) -> str:
        return _QUESTIONS.get(self.order.phase, "card" if self.contract else "bid")

    @property
    def asks_for_a_card(self) -> bool:
        return self.question in ("discard", "give", "card")

    @property
    def returning(self) -> bool:
        """Whether the discard that is due is a loner's, for partner's card."""
        return self.order.phase is Phase.RETURNING

    @property
    def awaits_partners_card(self) -> bool:
        """Whether a loner is to look at that card next."""
        given, returned = self.exchange
        looks = bool(returned) or self.rules.partners_best == "after"
        return self.returning and self.order.seat == self.seat and looks and not given

    @property
    def received(self) -> tuple[Card, ...]:
        """The card from partner, once it is seen."""
        given = self.exchange.given
        return (given,) if given and given not in self.hand else ()

    @property
    def buried(self) -> tuple[Card, ...]:
        """The cards that the seat has parted with face down since the call."""
        given, returned = self.exchange
        return tuple(filter(None, (self.discard, None if self.received else given, returned)))

    @property
    def held(self) -> list[Card]:
        """The cards in hand now."""
        cards, gone = (*self.hand, *[self.up] * self.picks_up, *self.received), self.buried
        return [card for card in cards if card not in gone and card not in self.played]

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
        seen = (*self.hand, self.up, *self.played, *self.swap.given, *self.received)
        return [*cards_in(pack_under(self.rules) & ~bits(seen))]

    @property
    def hides_upcard(self) -> bool:
        """Whether another seat took the upcard, and has not been seen to play it."""
        return self.upcard_taken and self.seat != DEALER_SEAT and self.up not in self.played

    def _told(self) -> str:
        """The claims and the bids, as `--bids` takes them."""
        unbid = nobody_bids(self.up, self.rules) and self.contract is None
        words, swap = [] if unbid else [*map(str, self.bids)], self.swap
        words += ["defend alone" if alone else "pass" for alone in self.defences]
        words += self.exchange.words
        if swap.undone(self.hand):
            words.insert(0, f"under {spelt(swap.given)} for {spelt(swap.taken)}")
        elif self.opening.under:
            words.insert(0, f"{self.opening.under} under")
        elif not words:
            turns = own_opening_turns(self.seat, self.hand, self.rules)
            words = ["keep" for turn in turns if turn < self.opening.turns]
        return " ".join([f"name {SUITS[self.up.suit]}"] * unbid + words)

    def keywords(self) -> dict[str, Any]:
        """The position as `advise` takes it. What does not apply is left out."""
        given = {
            "hand": spelt(self.swap.undone(self.hand) or self.hand),
            "up": str(self.up),
            "seat": self.seat,
            "bids": self._told(),
            "discard": self.discard and str(self.discard),
            "played": spelt(self.played),
            "score": self.score and "{}-{}".format(*self.score),
            "hands_left": self.score and self.hands_left,
        }
        return {name: value for name, value in given.items() if value}

    def moves(self) -> list[Move]:
        """Every legal move."""
        if self.question == "defence":
            return [DECLINE, Claim("defend alone")]
        if self.question in ("misdeal", "swap"):
            return [DECLINE, *opening_claims(self.opening.turns, self.hand, self.rules)]
        if self.contract is None:
            return [*legal_bids(len(self.bids), self.up, self.rules, self.hand)]
        return [*self.play.playable(self.held)]

    def moves_by_name(self) -> dict[str, Move]:
        """As an answer's options name them."""
        return {str(move): move for move in self.moves()}

    def after(self, move: Move) -> "Position":
        if isinstance(move, Bid):
            return dataclasses.replace(self, bids=(*self.bids, move))
        if isinstance(move, Claim):
            order, swap = self.order.after(move), Swap(move.cards) if move.cards else self.swap
            return dataclasses.replace(
                self, opening=order.opening, defences=order.defences, swap=swap
            )
        if self.question == "give" or self.returning:
            made = (self.exchange.given, move) if self.returning else (move, None)
            return dataclasses.replace(self, exchange=Exchange(*made))
        if self.question == "discard":
            return dataclasses.replace(self, discard=move)
        return dataclasses.replace(self, played=(*self.played, move))

    def equals(self) -> list[list[Move]]:
        """The legal moves, grouped where cards touch: nothing that could be met lies between.

        The upcard stands apart, since the table knows that the dealer holds it.
        """
        if (contract := self.contract) is None or not self.asks_for_a_card:
            return [[move] for move in self.moves()]
        gone = {*self.hand, *self.received, *self.played} - {*self.play.trick}
        dividers = contract.deck(has_joker(self.rules))
        dividers &= ~contract.bits(gone if contract.picked_up else gone | {self.up})
        if self.picks_up and self.up in self.buried:
            dividers &= ~contract.bits([self.up])
        groups: dict[tuple[int, int, bool], list[Move]] = {}
        for card in self.play.playable(self.held):
            bit = contract.bits([card])
            key = (suit_of(bit), count(dividers & suit_of(bit) & -bit), card == self.up)
            groups.setdefault(key, []).append(card)
        return list(groups.values())
