"""A move in words, as one seat hears of it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..display.words import outcome
from ..engine.game.laws import same_team
from ..model.bids import Bid, nobody_bids
from ..model.cards import JOKER, SUIT_NAMES, Card, spelt, trump_name
from ..model.claims import Claim
from ..model.order import FACE_DOWN, Order, Phase
from ..model.rules import Rules
from ..model.seats import AROUND, DEALER_SEAT
from .seat_view import Event


class Narrator(NamedTuple):
    """`you` is the seat that is spoken to, or 0. `names` are by seat, if the seats have any."""

    you: int
    up: Card
    symbols: bool
    names: Sequence[str] = ()

    def name(self, seat: int) -> str:
        named = self.names and seat != self.you
        return self.names[seat - 1] if named else AROUND[(seat - self.you) % 4]

    def does(self, seat: int, verb: str) -> str:
        ending = (
            "" if self.name(seat) == AROUND[0] else "es" if verb.endswith(("ss", "go")) else "s"
        )
        return f"{self.name(seat)} {verb}{ending}"

    def card(self, card: Card) -> str:
        return "joker" if card == JOKER else spelt([card], self.symbols)

    def deal(self, rules: Rules) -> str:
        told, suit = (
            f"{self.does(DEALER_SEAT, 'deal')}, and the {self.card(self.up)} is up",
            self.up.suit,
        )
        if nobody_bids(self.up, rules):
            return f"{told}. Nobody bids: {SUIT_NAMES[suit]}, named unseen, are trump."
        return f"{told}{f', for {SUIT_NAMES[suit]}' * (self.up == JOKER)}."

    def _bid(self, turn: Event, bid: Bid) -> str:
        up, alone = self.card(self.up), ", alone" * bid.alone
        if bid.suit is None and (turn.before.round, turn.seat) == (1, DEALER_SEAT):
            return f"{self.does(DEALER_SEAT, 'turn')} down the {up}."
        if bid.suit is None:
            return f"{self.does(turn.seat, 'pass')}."
        if turn.before.round == 2:
            return f"{self.does(turn.seat, 'call')} {trump_name(bid.suit)}{alone}."
        verb = self.does(turn.seat, "pick" if turn.seat == DEALER_SEAT else "order")
        return f"{verb} up the {up}{alone}: {SUIT_NAMES[bid.suit]} are trump."

    def _claim(self, event: Event, claim: Claim) -> str:
        if claim.kind == "under":
            cards = spelt(claim.cards, self.symbols) or "three cards"
            return f"{self.does(event.seat, 'put')} {cards} under, for the three face down."
        kept = "partner in" if event.before.contract else "the hand"
        verb, rest = {"misdeal": ("claim", "a misdeal"), "pass": ("keep", kept)}.get(
            claim.kind, ("defend", "alone")
        )
        return f"{self.does(event.seat, verb)} {rest}."

    def move(self, event: Event) -> str:
        if isinstance(event.move, Claim):
            return self._claim(event, event.move)
        if isinstance(event.move, Bid):
            return self._bid(event, event.move)
        card = self.card(event.move) if event.move else ""
        if event.before.phase is Phase.GIVING:
            return (
                f"{self.does(event.seat, 'give')} {f'the {card}' if card else 'a card'}, face down."
            )
        if event.before.phase in FACE_DOWN:
            return f"{self.does(event.seat, 'discard')}{card and f' the {card}'}."
        card = "the joker" if event.move == JOKER else card
        return f"{self.does(event.seat, 'play' if event.before.play.trick else 'lead')} {card}"

    def trick(self, taker: int, number: int) -> str:
        return f"{self.does(taker, 'take')} trick {number}."

    def result(self, order: Order) -> str:
        ours = order.contract and same_team(order.contract.maker, self.you)
        sides = ("Your team", "the other team") if ours else ("The other team", "your team")
        return outcome(
            order, order.takers, *(sides if self.you else ("The makers", "the defenders"))
        )
