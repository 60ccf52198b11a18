"""The moment that a study is about, with no hand in it."""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...engine.game.auction import GREEN_CANDIDATE, candidate_of, candidate_trump
from ...engine.game.cardsets import JOKER_RANK, NO_TRUMP
from ...engine.game.order import DEALER, TRICKS
from ...engine.search.positions import PackedPosition
from ...model.bids import Bid, check_bids, legal_bids, nobody_bids
from ...model.cards import SUITS, UPCARDS, Card, no_trump
from ...model.claims import Exchange
from ...model.errors import EuchreError, unknown
from ...model.order import Phase
from ...model.parse.bids import read_bids
from ...model.parse.cards import is_no_trump, plain_words, suit_named
from ...model.parse.fixed import Upcards
from ...model.parse.numbers import read_count, read_seat
from ...model.parse.position import check_turn, read_stakes
from ...model.position import Position
from ...model.rules import Rules, has_joker
from ...model.seats import DEALER_SEAT
from ...policies.view import BidView, PlayView
from ..advise.packing import pack

SUIT_CANDIDATES = {"ordered": (0,), "next": (1,), "green": (2, 3), "nt": (NO_TRUMP,), "any": (1,)}
BID_CHOICES = ("pass", "call", "alone")
ANY_SUIT_CHOICES = ("pass", "next", "next alone", "green", "green alone", "nt", "nt alone")
LAST_CHOICE = TRICKS - 1  # the last trick has none


def read_colour(suit: str | None, round: int, rules: Rules, more: Sequence[str] = ()) -> str:
    known = ("next", "green", *["nt"] * rules.no_trump, *more)
    suit = "nt" if suit is not None and is_no_trump(suit) else suit
    if suit == "nt" and not rules.no_trump:
        raise EuchreError("No-trump is a house rule: add it, as --rules no-trump.")
    if round == 1 and suit is not None:
        raise EuchreError("In round one the suit is the upcard's: add --round 2, or drop --suit.")
    if suit is not None and str(suit).strip().lower() not in known:
        raise EuchreError(unknown("suit to call", suit, known))
    return "ordered" if round == 1 else (suit or "next").strip().lower()


class Decision(NamedTuple):
    """Policies see suits only by their colours, so where none is named the upcard is a club."""

    position: Position
    ups: Upcards
    colour: str
    candidates: tuple[int, ...]
    trick: int = 0  # 0 at a bid or the discard

    @property
    def upcards(self) -> list[Card]:
        """Where nobody bids with the joker up, it comes only before the dealer's call."""
        rules, contract = self.position.rules, self.position.contract
        joker = has_joker(rules) and (
            rules.joker != "blind" or contract and contract.turn == DEALER
        )
        ranks = sorted({card.rank for card in self.ups.cards}) or range(JOKER_RANK + bool(joker))
        return [UPCARDS[4 * rank + self.position.up.suit] for rank in ranks]

    @property
    def view(self) -> type:
        return PlayView if self.position.contract else BidView

    @property
    def bids(self) -> dict[str, Bid]:
        """The choices that the rules leave open at a bid."""
        position = self.position
        others = (position.up.suit ^ GREEN_CANDIDATE, no_trump(position.up)) * (
            self.colour == "any"
        )
        calls = [Bid(trump, alone) for trump in (self.trump, *others) for alone in (False, True)]
        return self._among(ANY_SUIT_CHOICES if others else BID_CHOICES, [Bid(), *calls])

    @property
    def trump(self) -> int:
        """Of the two greens, the first."""
        return candidate_trump(1 << self.position.up.place, self.candidates[0])

    def _among(self, names: Sequence[str], bids: Sequence[Bid]) -> dict[str, Bid]:
        legal = legal_bids(len(self.position.bids), self.position.up, self.position.rules)
        return {name: bid for name, bid in zip(names, bids, strict=True) if bid in legal}

    @property
    def holds_its_deal(self) -> bool:
        """Whether the seat's cards follow from those that it was dealt, and the upcard."""
        position = self.position
        if position.returning:
            return position.rules.partners_best == "blind"
        return self.trick == 0 or self.trick == 1 and not (position.picks_up or position.received)

    @property
    def sees_no_card(self) -> bool:
        """Whether those are all the cards that it has seen."""
        return self.holds_its_deal and not self.packed().step

    def packed(self) -> PackedPosition:
        position, (packed,) = self.position, pack([self.position])
        packed.discarded = bool(position.contract) and position.order.phase is not Phase.DISCARDING
        if self.trick:
            packed.step = 4 * (self.trick - 1) or (position.seat - position.play.seat) % 4
        return packed

    def to_dict(self) -> dict[str, Any]:
        position = self.position
        bids = [
            "pass" if bid.suit is None else self.colour.removesuffix("ed") + " alone" * bid.alone
            for bid in position.bids
        ]
        return {
            "seat": position.seat,
            "up": self.ups.typed,
            "round": position.order.round,
            "suit": self.colour,
            "bids": " ".join(bids),
            "score": position.score and [*position.score],
            "hands_left": position.hands_left or None,
            "question": position.question,
            "trick": self.trick or None,
        }


def _read_auction(given: Any, up: Card, named: bool) -> tuple[tuple[Bid, ...], bool]:
    """Also whether the call is of either green suit."""
    words = plain_words(
        " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    )
    if not named and any(suit_named(word) is not None for word in words):
        raise EuchreError("A suit in --bids needs a card in --up: or write order, next or green.")
    text = " ".join(SUITS[up.suit ^ 2] if word == "green" else word for word in words)
    return read_bids(text, up), "green" in words


def _read_trick(given: Any) -> int:
    if str(given).strip() == str(TRICKS):
        raise EuchreError("The last trick has no choice, as one card is left: give --trick 1 to 4.")
    return read_count(given, "the trick", LAST_CHOICE)


def _with_the_joker_up(said: tuple[Bid, ...], asker: int, stated: bool) -> tuple[Bid, ...]:
    """The dealer's call may stand alone."""
    if not stated and (asker != DEALER_SEAT or len(said) > DEALER):
        raise EuchreError(
            "With the joker up nobody bids: ask about the dealer's loner, with --seat 4, or about "
            "a card, with --bids order."
        )
    return (Bid(),) * DEALER + said if said and said[0].suit is not None else said


def read_decision(
    rules: Rules,
    seat: Any,
    up: Any = None,
    round: Any = None,
    suit: Any = None,
    bids: Any = None,
    score: Any = None,
    hands_left: Any = None,
    trick: Any = None,
) -> Decision:
    asker, ups = read_seat(seat), Upcards.read(up, rules)
    stage = None if round is None else read_count(round, "the round", 2)
    upcard = ups.card or Card(ups.cards[0].rank if ups.cards else 0, 0)
    upcard = upcard._replace(suit=max(upcard.suit, 0))  # a joker that has yet to be named
    said, any_green = (Bid(),) * (4 * ((stage or 1) - 1) + asker - 1), False
    if bids is not None:
        said, any_green = _read_auction(bids, upcard, ups.card is not None)
    if nobody_bids(upcard, rules):
        said = _with_the_joker_up(said, asker, bids is not None)
    check_bids(said, upcard, rules)
    scored, left = read_stakes(score, hands_left, rules)
    position = Position((), upcard, asker, rules, said, score=scored, hands_left=left)
    position = dataclasses.replace(position, defences=(False,) * position.order.defences_due)
    check_turn(position, stage)
    if position.contract is None:
        if trick is not None:
            raise EuchreError('--trick comes after a call: give --bids, as "pass pass order".')
        colour = read_colour(suit, position.order.round, rules, ["any"])
        return Decision(position, ups, colour, SUIT_CANDIDATES[colour])
    called = candidate_of(1 << upcard.place, position.contract.trump)
    colour = next(name for name, candidates in SUIT_CANDIDATES.items() if called in candidates)
    if suit is not None and read_colour(suit, position.order.round, rules, ["any"]) != colour:
        raise EuchreError(f"The call in --bids is {colour}: leave out --suit.")
    number = int(position.question == "card") if trick is None else _read_trick(trick)
    if number and position.question == "give":
        raise EuchreError("That seat sits out once it has given a card: leave out --trick.")
    if number and position.picks_up:
        position = dataclasses.replace(position, discard=upcard)  # each deal has its own
    if number and position.returning:
        position = dataclasses.replace(position, exchange=Exchange(upcard, upcard))  # likewise
    candidates = SUIT_CANDIDATES[colour] if any_green else (called,)
    return Decision(position, ups, colour, candidates, number)
