"""What a seat can see of the cards under one trump suit, and its words for them."""

from collections.abc import Iterable

from ....engine.game.cardsets import NO_TRUMP, under_trump
from ....engine.game.laws import beating, same_team
from ....model.cards import JACK, JOKER, NUMBER_WORDS, RANK_NAMES, SUIT_NAMES, Card, sorted_for
from ....model.position import Position
from ....model.seats import DEALER_SEAT, SEATS
from ..holdings import hidden_cards

ACE, KING = RANK_NAMES.index("ace"), RANK_NAMES.index("king")


def so_many(count: int, things: str) -> str:
    return f"{NUMBER_WORDS[count]} {things.removesuffix('s') if count == 1 else things}"


class Sight:
    """`hand` has the upcard where the dealer is thinking of picking it up."""

    def __init__(self, position: Position, trump: int) -> None:
        self.position, self.trump, self.no_trump = position, trump, trump >= NO_TRUMP
        takes = (position.seat, position.question, trump) == (DEALER_SEAT, "bid", position.up.suit)
        self.hand = sorted_for([*position.held, *[position.up] * takes], trump)
        self.unseen = sorted_for(hidden_cards(position), trump)
        self.right, self.left = Card(JACK, trump), Card(JACK, trump ^ 1)
        self.trumps = self.of_suit(self.right, self.hand)
        self.side = [card for card in self.hand if card not in self.trumps]
        self.aces = [card for card in self.side if card.rank == ACE]
        self.bowers = [card for card in self.trumps if card.rank == JACK]
        self.honours = [card for card in self.trumps if card == JOKER] + self.bowers

    def bit(self, card: Card) -> int:
        return under_trump(card.bit, self.trump)

    def suit(self, card: Card) -> int:
        return card.suit_under(self.trump)

    def is_trump(self, card: Card) -> bool:
        return self.suit(card) == self.trump

    def of_suit(self, card: Card, cards: Iterable[Card]) -> list[Card]:
        return [each for each in cards if self.suit(each) == self.suit(card)]

    def held_with(self, card: Card) -> list[Card]:
        """The other cards of its suit in the hand, from the top."""
        return [each for each in self.of_suit(card, self.hand) if each != card]

    def outranks(self, card: Card, other: Card) -> bool:
        return self.suit(card) == self.suit(other) and self.bit(card) > self.bit(other)

    def above(self, card: Card) -> list[Card]:
        """The unseen cards of its suit that beat it, from the top."""
        return [each for each in self.unseen if self.outranks(each, card)]

    def is_boss(self, card: Card) -> bool:
        return not self.above(card)

    def is_singleton(self, card: Card) -> bool:
        return not (self.is_trump(card) or self.held_with(card))

    def guarded_by(self, card: Card) -> Card | None:
        """The second best of a suit, if this is the only card held with it."""
        others = self.held_with(card)
        guards = len(others) == 1 and self.outranks(others[0], card)
        return others[0] if guards and len(self.above(others[0])) == 1 else None

    def rank_name(self, card: Card) -> str:
        honours = {JOKER: "joker", self.right: "right bower", self.left: "left bower"}
        return honours.get(card) or RANK_NAMES[card.rank]

    def suit_name(self, card: Card) -> str:
        return "trump" if self.is_trump(card) else SUIT_NAMES[card.suit]

    def one_of(self, card: Card) -> str:
        return self.suit_name(card).removesuffix("s")

    def name(self, card: Card) -> str:
        bower = card in (JOKER, self.right, self.left)
        return self.rank_name(card) + ("" if bower else f" of {self.suit_name(card)}")

    def name_beside(self, card: Card, other: Card) -> str:
        """With no suit, where that is the other's."""
        return self.rank_name(card) if self.suit(card) == self.suit(other) else self.name(card)


class SightInPlay(Sight):
    """Once trump is made."""

    def __init__(self, position: Position) -> None:
        self.play, self.contract = position.play, position.play.contract
        super().__init__(position, self.contract.trump)
        seat, out = position.seat, self.contract.out
        self.making = same_team(self.contract.maker, seat)
        self.against_a_loner = self.contract.alone and not self.making
        playing = [each for each in SEATS if each != seat and each not in out]
        self.partner = next((each for each in playing if same_team(each, seat)), None)
        self.opponents = [each for each in playing if each != self.partner]
        laid = self.play.moves[len(self.play.moves) - len(self.play.trick) :]
        self.to_play = [each for each in playing if each not in dict(laid)]
        self.threats = [each for each in self.to_play if each != self.partner]
        self.winning = dict(laid).get(self.play.winner)
        self.partner_winning = bool(laid) and self.play.winner == self.partner

    def wins_so_far(self, card: Card) -> bool:
        return bool(beating(self.bit(card), self.play.led, self.play.best))

    def is_led(self, card: Card) -> bool:
        return bool(self.bit(card) & self.play.led)

    def has_shown_out(self, seat: int, card: Card) -> bool:
        return bool(self.play.voids[seat] & self.bit(card))

    def may_hold(self, seat: int, card: Card) -> bool:
        """Any card of this one's suit."""
        return bool(self.of_suit(card, self.unseen)) and not self.has_shown_out(seat, card)

    def may_trump(self, seats: Iterable[int | None]) -> bool:
        return any(seat and self.may_hold(seat, self.right) for seat in seats)

    def was_led(self, card: Card) -> bool:
        leads = self.play.moves[:: self.contract.trick_size]
        return any(self.suit(lead) == self.suit(card) for _, lead in leads)

    def called(self, seat: int) -> str:
        if seat == self.partner:
            return "partner"
        if seat == self.contract.maker:
            return "the maker"
        side = "left" if (seat - self.position.seat) % 4 == 1 else "right"
        return f"your {side}-hand opponent"
