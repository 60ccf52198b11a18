"""One seat's knowledge at a moment when it has to choose, checked to be possible."""

import dataclasses
import functools
import itertools
from typing import Any, Literal

from ..engine.game.cardsets import DECK, count, suit_of
from .bids import Bid, check_bids, legal_bids, read_bids
from .cardplay import CardPlay, Contract
from .cards import SUIT_NAMES, Card, read_card, read_cards, read_hand, sorted_for, spelt
from .errors import EuchreError, listed
from .numbers import read_count, read_score, read_seat
from .order import Move, Order, Phase
from .rules import Rules
from .seats import DEALER_SEAT, SEATS, seat_name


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


def _check_turn(position: Position, round: int | None) -> None:
    seat, order, contract = position.seat, position.order, position.contract
    if contract is None:
        if order.seat is None:
            raise EuchreError("All eight turns were passed, so the hand is thrown in. Drop a pass.")
        if position.discard or position.played:
            raise EuchreError("Cards come after a call: give the auction with --bids.")
        if order.seat != seat:
            raise EuchreError(
                f"{seat_name(seat).capitalize()} is not on turn: after these bids it is "
                f"{seat_name(order.seat)}. Change --seat or --bids."
            )
    elif seat in order.out:
        raise EuchreError(
            f"{seat_name(seat).capitalize()} is sitting out: {seat_name(contract.maker)} went "
            "alone. Ask for another seat."
        )
    if round not in (None, order.round):
        raise EuchreError(f"These bids reach round {order.round}, not {round}: leave out --round.")


def _check_discard(position: Position) -> None:
    if position.discard is None:
        if position.picks_up and position.played:
            raise EuchreError("The dealer discards before the first lead: give it with --discard.")
    elif not position.picks_up:
        raise EuchreError("Only a dealer who picked up knows a discard: leave out --discard.")
    elif position.discard not in (*position.hand, position.up):
        raise EuchreError(
            f"The discard {position.discard} is not one of the dealer's six cards: "
            f"choose from {spelt((*position.hand, position.up))}."
        )


def _fault_in(before: Position, card: Card) -> str | None:
    """Why the seat on turn cannot have played the card, if it cannot."""
    play, contract = before.play, before.play.contract
    suit = SUIT_NAMES[(play.trick[0] if play.trick else card).suit_under(contract.trump)]
    if card == before.discard:
        return "it was discarded"
    if card == before.up and not (contract.picked_up and play.seat == DEALER_SEAT):
        return f"it is the upcard, which {'the dealer took' if contract.picked_up else 'is out'}"
    if play.seat != before.seat:
        if card in before.hand:
            return "that card is in your hand"
        if contract.bits([card]) & play.voids[play.seat]:
            shown = SUIT_NAMES[card.suit_under(contract.trump)]
            return f"that seat showed out of {shown} earlier, which would be a revoke"
    elif card not in before.held:
        return "you were not dealt that card"
    elif card not in (legal := play.playable(before.held)):
        return f"that is a revoke, as {suit} were led and you hold {spelt(legal)}"
    return None


def _overfull_seats(position: Position) -> tuple[int, ...]:
    """Hidden seats that between them need more cards than their voids leave (Hall's condition)."""
    play, contract = position.play, position.play.contract
    unseen = DECK & ~contract.bits({*position.hand, *position.played, position.up})
    kept_up = contract.picked_up and position.up not in position.played
    hidden = [seat for seat in SEATS if seat != position.seat]
    for size in (1, 2, 3):
        for seats in itertools.combinations(hidden, size):
            available = 0
            for seat in seats:
                upcard = contract.bits([position.up]) if kept_up and seat == DEALER_SEAT else 0
                available |= (unseen | upcard) & ~play.voids[seat]
            if sum(5 - len(play.played_by(seat)) for seat in seats) > count(available):
                return seats
    return ()


def _check_play(position: Position) -> None:
    before = dataclasses.replace(position, played=())
    for number, card in enumerate(position.played, 1):
        if before.play.over:
            raise EuchreError(f"Card {number} ({card}) comes after the fifth trick: leave it out.")
        after, fault = before.after(card), _fault_in(before, card)
        if fault is None and (seats := _overfull_seats(after)):
            whom = listed(map(seat_name, seats), "and")
            fault = f"too few cards are left for {whom} to hold, unless there was a revoke"
        if fault is not None:
            raise EuchreError(
                f"Card {number} ({card} by {seat_name(before.play.seat)}, trick "
                f"{len(before.play.takers) + 1}) cannot be played: {fault}. "
                "Check --played, which lists every card in order."
            )
        before = after
    if position.play.over:
        raise EuchreError("All five tricks are played: stop --played before one of your cards.")
    if position.play.seat != position.seat:
        raise EuchreError(
            f"{seat_name(position.seat).capitalize()} is not on turn: "
            f"{seat_name(position.play.seat)} plays next. Give the earlier cards with --played."
        )


def read_position(
    rules: Rules,
    *,
    hand: Any,
    up: Any,
    seat: Any,
    round: Any = None,
    bids: Any = None,
    discard: Any = None,
    played: Any = None,
    score: Any = None,
) -> Position:
    """Read a position from the arguments of `advise`, or refuse it with the move at fault."""
    for value, wanted in ((up, "upcard, as --up 9h"), (seat, "seat, as --seat 1")):
        if value is None and hand is not None:
            raise EuchreError(f"Give the {wanted}.")
    if hand is None:
        raise EuchreError('Give the five cards dealt, as "Jh Jd Ah 9c Ts", or a --file.')
    upcard = read_card(up, "upcard")
    dealt, asker = read_hand(hand, upcard), read_seat(seat)
    stated = None if round is None else read_count(round, "the round", 2)
    passes = (Bid(),) * (4 * ((stated or 1) - 1) + asker - 1)
    auction = passes if bids is None else read_bids(bids, upcard)
    check_bids(auction, upcard, rules)
    trump = auction[-1].suit if auction else None
    position = Position(
        dealt,
        upcard,
        asker,
        rules,
        auction,
        None if discard is None else read_card(discard, "discard", trump),
        () if played is None else read_cards(played, trump),
        None if score is None else read_score(score, rules.target),
    )
    _check_turn(position, stated)
    _check_discard(position)
    if position.question == "card":
        _check_play(position)
    return position
