"""One deal as far as it has gone, seen from above the table."""

import dataclasses
import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine.game.cardsets import WHOLE_PACK
from ..engine.game.laws import makers_points, same_team
from ..engine.game.order import OPENING_TURNS, TRICKS, defender_at
from .bids import Bid
from .cardplay import CardPlay, Contract
from .cards import Card, bits, cards_in
from .claims import DECLINE, Claim, Opening, Swap, opening_claims
from .order import Move, Order, Phase
from .position import Position
from .rules import Rules, claims_under, scoring_under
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

    @classmethod
    def dealt(cls, hands: tuple[tuple[Card, ...], ...], up: Card, rules: Rules) -> "Story":
        return cls(hands, up, rules, opening=Opening(0))._to_a_choice()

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
        went_on = (self.discarded or self.played) and not self.defences
        return story.defended_by(0) if went_on else story

    def defended_by(self, defender: int) -> "Story":
        """After a call: this seat defends alone, or with 0 nobody does."""
        defences = (False,) * self.order.defences_due
        if defender:
            first = defender == defender_at(len(self.bids) - 1, 0) + 1
            defences = (True,) if first else (False, True)
        return dataclasses.replace(self, defences=defences)

    def position(self, seat: int) -> Position:
        own = self.discard if seat == DEALER_SEAT else None
        moves = self.bids, own, self.played, None, self.opening, self.defences
        swap = self.swap if seat == self.opening.under else Swap()
        return Position(self.hands[seat - 1], self.up, seat, self.rules, *moves, swap)

    @functools.cached_property
    def order(self) -> Order:
        return Order(
            self.rules, self.bids, self.discarded, self.played, self.opening, self.defences
        )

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
        taken = cards_in(WHOLE_PACK & ~bits([self.up, *itertools.chain(*self.hands)]))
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
                before = Story(hands, self.up, self.rules, opening=Opening(turn))
                yield Turn(before, turn % 4 + 1, claims.get(turn, DECLINE))

    def after(self, move: Move) -> "Story":
        if isinstance(move, Bid):
            return dataclasses.replace(self, bids=(*self.bids, move))
        if isinstance(move, Claim):
            return self._after_claim(move)
        if self.order.phase is Phase.DISCARDING:
            return dataclasses.replace(self, discard=move, discarded=True)
        return dataclasses.replace(self, played=(*self.played, move))

    def turns(self) -> Iterator[Turn]:
        yield from self._opening_turns() if claims_under(self.rules) else ()
        story = Story(self.hands, self.up, self.rules, opening=self.opening, swap=self.swap)
        defences = (Claim("defend alone") if alone else DECLINE for alone in self.defences)
        for move in (*self.bids, *defences, *[self.discard] * self.discarded, *self.played):
            if move is None:
                story = dataclasses.replace(story, discarded=True)
                continue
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
