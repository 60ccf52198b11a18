"""The auction, in words."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..engine.game.laws import candidates, holds_suit, is_stuck, must_go_alone, needs_the_suit
from ..engine.game.order import DEALER, TURNS
from .cards import SUIT_NAMES, SUITS, Card, bits
from .errors import EuchreError, quoted
from .rules import Rules
from .seats import seat_name


class Bid(NamedTuple):
    """A pass, or a call of a suit."""

    suit: int | None = None
    alone: bool = False

    def __str__(self) -> str:
        return "pass" if self.suit is None else SUITS[self.suit] + " alone" * self.alone


def legal_bids(turn: int, up: Card, rules: Rules, hand: Collection[Card] = ()) -> list[Bid]:
    """Every answer open at a turn, counted from 0, to this hand or else to some hand."""
    suits = [up.suit ^ candidate for candidate in candidates(turn)]
    if hand and needs_the_suit(turn, rules.must_hold_trump, rules.stick_the_dealer):
        suits = [suit for suit in suits if holds_suit(bits(hand), suit)]
    ways = [True] if must_go_alone(turn, rules.canadian_loner) else [False, True]
    passes = [] if is_stuck(turn, rules.stick_the_dealer) else [Bid()]
    return passes + [Bid(suit, alone) for suit in suits for alone in ways]


def _why_not(bid: Bid, turn: int, up: Card) -> str:
    if bid.suit is None:
        return "the dealer is stuck and may not pass. Name a suit, or use --rules redeal"
    if turn <= DEALER and bid.suit != up.suit:
        return f"only {SUIT_NAMES[up.suit]} can be called in round one. Add the passes before it"
    if turn > DEALER and bid.suit == up.suit:
        return f"{SUIT_NAMES[up.suit]} were turned down and cannot be named. Name another suit"
    return "under the Canadian rule it may order only by going alone. Add 'alone'"


def check_bids(bids: Iterable[Bid], up: Card, rules: Rules) -> None:
    called = False
    for turn, bid in enumerate(bids):
        where = f"Bid {turn + 1} ({quoted(bid)} by {seat_name(turn % 4 + 1)})"
        if called or turn >= TURNS:
            ended = "a call ends the auction" if called else "the auction has eight turns"
            raise EuchreError(f"{where} is out of turn: {ended}. Leave it out.")
        if bid not in legal_bids(turn, up, rules):
            raise EuchreError(f"{where}: {_why_not(bid, turn, up)}.")
        called = bid.suit is not None


def check_suit_is_held(bids: Sequence[Bid], up: Card, rules: Rules, hand: Collection[Card]) -> None:
    """`hand` is that of the last bidder."""
    if (bid := bids[-1]).suit is not None and bid not in legal_bids(len(bids) - 1, up, rules, hand):
        raise EuchreError(
            f"Bid {len(bids)} calls {SUIT_NAMES[bid.suit]} without holding one, which "
            "must-hold-trump bars: check the hand, or drop that rule."
        )
