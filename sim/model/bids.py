"""The auction, in words."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..engine.game.auction import candidate_trump
from ..engine.game.cardsets import NO_TRUMP
from ..engine.game.laws import holds_suit, is_blind, is_stuck, must_go_alone, needs_the_suit, offers
from ..engine.game.order import DEALER, TURNS
from .cards import SUIT_NAMES, SUITS, Card, bits
from .errors import EuchreError, quoted
from .rules import Rules, engine_choice
from .seats import seat_name


class Bid(NamedTuple):
    """A pass, or a call of a suit or of `no_trump(up)`."""

    suit: int | None = None
    alone: bool = False

    def __str__(self) -> str:
        if self.suit is None:
            return "pass"
        return (SUITS[self.suit] if self.suit < NO_TRUMP else "nt") + " alone" * self.alone


def nobody_bids(up: Card, rules: Rules) -> bool:
    return is_blind(up.bit, engine_choice(rules, "joker"))


def silent_turns(up: Card, rules: Rules) -> tuple[Bid, ...]:
    """Where nobody bids, the three turns before the dealer's stand as passes."""
    return (Bid(),) * DEALER * nobody_bids(up, rules)


def legal_bids(turn: int, up: Card, rules: Rules, hand: Collection[Card] = ()) -> list[Bid]:
    """Every answer open at a turn, counted from 0, to this hand or else to some hand."""
    if nobody_bids(up, rules):
        return [Bid()] if turn < DEALER else [Bid(up.suit), Bid(up.suit, alone=True)]
    suits = [candidate_trump(1 << up.place, each) for each in offers(turn, rules.no_trump)]
    if hand and needs_the_suit(turn, rules.must_hold_trump, rules.stick_the_dealer):
        suits = [suit for suit in suits if holds_suit(bits(hand), suit)]
    ways = [True] if must_go_alone(turn, rules.canadian_loner) else [False, True]
    passes = [] if is_stuck(turn, rules.stick_the_dealer) else [Bid()]
    return passes + [Bid(suit, alone) for suit in suits for alone in ways]


def _why_not(bid: Bid, turn: int, up: Card, rules: Rules) -> str:
    if nobody_bids(up, rules):
        return "with the joker up nobody bids, and the dealer names trump. Give just that suit"
    if bid.suit is not None and bid.suit >= NO_TRUMP and not rules.no_trump:
        return "no-trump is a house rule. Add it, as --rules no-trump"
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
            raise EuchreError(f"{where}: {_why_not(bid, turn, up, rules)}.")
        called = bid.suit is not None


def check_suit_is_held(bids: Sequence[Bid], up: Card, rules: Rules, hand: Collection[Card]) -> None:
    """`hand` is that of the last bidder."""
    if (bid := bids[-1]).suit is not None and bid not in legal_bids(len(bids) - 1, up, rules, hand):
        raise EuchreError(
            f"Bid {len(bids)} calls {SUIT_NAMES[bid.suit]} without holding one, which "
            "must-hold-trump bars: check the hand, or drop that rule."
        )
