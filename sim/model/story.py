"""One deal as far as it has gone, seen from above the table."""

import dataclasses
import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine.game.laws import makers_points, same_team
from ..engine.game.order import OPENING_TURNS, TRICKS, defender_at
from .bids import Bid, silent_turns
from .cardplay import CardPlay, Contract
from .cards import Card, bits, cards_in
from .claims import DECLINE, Claim, Exchange, Opening, Swap, opening_claims
from .order import Move, Order, Phase
from .position import Position
from .rules import Rules, claims_under, pack_under, scoring_under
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
        lost = story.discard is None and story.discarded and self.seat == DEALER_SEAT
        if story.contract and story.contract.maker == self.seat:
            lost |= (
                len(story.exchange_seen_by(self.seat).cards) < story.exchanged - story.unseen_pass
            )
        return None if lost or not story.hands[self.seat - 1] else story.position(self.seat)


@dataclasses.dataclass(frozen=True)
class Story:
    """`hands` are the five cards dealt to each seat, with any swap made, or none if not known."""

    hands: tuple[tuple[Card, ...], ...]
    up: Card
    rules: Rules
    bids: tuple[Bid, ...] = ()
    discard: Card | None = None
    played: tuple[Card, ...] = ()
    discarded: bool = False  # a record may not say which card
    opening: Opening = Opening()  # noqa: RUF009 (it cannot change)
    defences: tuple[bool, ...] = ()
    swap: Swap = Swap()  # noqa: RUF009 (likewise)
    exchange: Exchange = Exchange()  # noqa: RUF009 (likewise)
    exchanged: int = 0  # how many of its cards have changed hands; a record may not say which
    # Beside a joker, the face-down card that going under leaves. No record has it.
    spare: Card | None = dataclasses.field(default=None, compare=False)

    @classmethod
    def dealt(
        cls, hands: tuple[tuple[Card, ...], ...], up: Card, rules: Rules, spare: Card | None = None
    ) -> "Story":
        bids = silent_turns(up, rules)
        return cls(hands, up, rules, bids, opening=Opening(0), spare=spare)._to_a_choice()

    def _to_a_choice(self) -> "Story":
        """Before the auction, a seat with nothing to claim is passed over."""
        turns = self.opening.turns
        while turns < OPENING_TURNS and not opening_claims(
            turns, self.hands[turns % 4], self.rules
        ):
            turns += 1
        return dataclasses.replace(self, opening=self.opening._replace(turns=turns))

    @property
    def first_hands(self) -> tuple[tuple[Card, ...], ...]:
        """As they were before any swap."""
        seats = enumerate(self.hands, 1)
        return tuple(
            self.swap.undone(hand) if s == self.opening.under else hand for s, hand in seats
        )

    def under(self, rules: Rules) -> "Story":
        """If they let a defender play alone, and the hand went on, then none did."""
        story = dataclasses.replace(self, rules=rules)
        went_on = (self.discarded or self.exchanged or self.played) and not self.defences
        return story.defended_by(0) if went_on else story

    def defended_by(self, defender: int) -> "Story":
        """After a call: this seat defends alone, or with 0 nobody does."""
        defences = (False,) * self.order.defences_due
        if defender:
            first = defender == defender_at(len(self.bids) - 1, 0) + 1
            defences = (True,) if first else (False, True)
        return dataclasses.replace(self, defences=defences)

    @property
    def unseen_pass(self) -> bool:
        """Whether a card is given, and the loner must return one before looking at it."""
        return self.exchanged == 1 and self.rules.partners_best == "blind"

    def exchange_seen_by(self, seat: int) -> Exchange:
        if (contract := self.contract) is None or seat not in (contract.maker, contract.partner):
            return Exchange()
        if seat == contract.partner:
            return Exchange(self.exchange.given)
        return Exchange() if self.unseen_pass else self.exchange

    def at_first_lead(self, seat: int) -> tuple[Card, ...]:
        """A known hand, with every card taken and parted with so far."""
        return tuple(dataclasses.replace(self.position(seat), played=()).held)

    def position(self, seat: int) -> Position:
        own = self.discard if seat == DEALER_SEAT else None
        moves = self.bids, own, self.played, None, self.opening, self.defences
        swap = self.swap if seat == self.opening.under else Swap()
        exchange = self.exchange_seen_by(seat)
        return Position(self.hands[seat - 1], self.up, seat, self.rules, *moves, swap, 0, exchange)

    @functools.cached_property
    def order(self) -> Order:
        moves = self.bids, self.discarded, self.played, self.opening, self.defences, self.exchanged
        return Order(self.rules, *moves)

    @property
    def contract(self) -> Contract | None:
        return self.order.contract

    @property
    def play(self) -> CardPlay:
        return self.order.play

    @property
    def seat(self) -> int | None:
        return self.order.seat

    def _after_claim(self, claim: Claim) -> "Story":
        order = self.order.after(claim)
        story = dataclasses.replace(self, opening=order.opening, defences=order.defences)
        if claim.kind != "under":
            return story._to_a_choice()
        elsewhere = [self.up, *itertools.chain(*self.hands), *filter(None, [self.spare])]
        taken = cards_in(pack_under(self.rules) & ~bits(elsewhere))
        hands = [*self.hands]
        hands[order.opening.under - 1] = Swap(taken, claim.cards).undone(
            hands[order.opening.under - 1]
        )
        return dataclasses.replace(story, hands=tuple(hands), swap=Swap(claim.cards, taken))

    def _opening_turns(self) -> Iterator[Turn]:
        _, misdeal, under = self.opening
        claims = {misdeal - 1: Claim("misdeal")} if misdeal else {}
        claims |= {under + 3: Claim("under", self.swap.given)} if under else {}
        hands = self.first_hands
        for turn in range(min([self.opening.turns, *(turn + 1 for turn in claims)])):
            if turn in claims or opening_claims(turn, hands[turn % 4], self.rules):
                before = dataclasses.replace(
                    self._unbid(), hands=hands, opening=Opening(turn), swap=Swap()
                )
                yield Turn(before, turn % 4 + 1, claims.get(turn, DECLINE))

    @property
    def has_bids(self) -> bool:
        return self.bids != silent_turns(self.up, self.rules)

    def _unbid(self) -> "Story":
        before = self.hands, self.up, self.rules, silent_turns(self.up, self.rules)
        return Story(*before, opening=self.opening, swap=self.swap, spare=self.spare)

    def after(self, move: Move | None) -> "Story":
        """None is a card that went face down, and that a record does not name."""
        if isinstance(move, Bid):
            return dataclasses.replace(self, bids=(*self.bids, move))
        if isinstance(move, Claim):
            return self._after_claim(move)
        if self.order.phase is Phase.DISCARDING:
            return dataclasses.replace(self, discard=move, discarded=True)
        if move is None or self.order.to_pass:
            exchange = Exchange(self.exchange.given, move) if self.exchanged else Exchange(move)
            return dataclasses.replace(self, exchange=exchange, exchanged=self.exchanged + 1)
        return dataclasses.replace(self, played=(*self.played, move))

    def turns(self) -> Iterator[Turn]:
        yield from self._opening_turns() if claims_under(self.rules) else ()
        story = self._unbid()
        defences = (Claim("defend alone") if alone else DECLINE for alone in self.defences)
        face_down = (*[self.discard] * self.discarded, *self.exchange[: self.exchanged])
        for move in (*self.bids[len(story.bids) :], *defences, *face_down, *self.played):
            if move is not None:
                assert story.seat is not None
                yield Turn(story, story.seat, move)
            story = story.after(move)

    @property
    def takers(self) -> tuple[int, ...]:
        return self.order.takers


def tricks_by_side(contract: Contract, takers: Sequence[int]) -> tuple[int, int]:
    """The makers' tricks, and the defenders'."""
    made = sum(same_team(taker, contract.maker) for taker in takers)
    return made, len(takers) - made


def score_range(contract: Contract, takers: tuple[int, ...], rules: Rules) -> tuple[int, int]:
    """The least and the most that the makers can still net."""
    made, lost = tricks_by_side(contract, takers)
    least, most = (
        makers_points(n, contract.alone, bool(contract.defender), scoring_under(rules))
        for n in (made, TRICKS - lost)
    )
    return least, most
