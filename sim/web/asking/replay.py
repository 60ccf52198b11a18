"""A draft played through, as far as it is legal."""

import contextlib
import dataclasses
from collections.abc import Callable
from typing import NamedTuple

from ...engine.game.order import DEALER, OPENING_TURNS, TURNS
from ...model.bids import Bid, legal_bids, nobody_bids, silent_turns
from ...model.cards import UNKNOWN, Card
from ...model.claims import DECLINE, Claim, Exchange, Opening, opening_claims, own_opening_turns
from ...model.errors import EuchreError
from ...model.order import Move, Phase
from ...model.parse.claims import swapped
from ...model.parse.position import with_cards_checked
from ...model.position import Position
from ..felt import said
from .draft import Draft

OTHERS = 0  # as the seat of the entry for any claim by another before the bidding
NAMER = -1  # and of that for the suit of a turned-up joker


class Entry(NamedTuple):
    """A move in the list. One that is `assumed` was not entered."""

    before: Position
    seat: int
    move: Move
    assumed: bool = False


def bids_open(position: Position) -> list[Bid]:
    own = position.order.seat == position.seat
    return [*legal_bids(len(position.bids), position.up, position.rules, position.hand * own)]


def checked(position: Position) -> Position | None:
    with contextlib.suppress(EuchreError):
        return with_cards_checked(position)
    return None


class Replay:
    """`position` is where it stops, and `unfit` names what was entered and could not be used."""

    def __init__(self, dealt: Position, draft: Draft) -> None:
        self.dealt, self.position, self.draft = dealt, dealt, draft
        self.entries, self.unfit = list[Entry](), list[str]()
        parts: list[Callable[[], bool]] = [
            self._open,
            self._bid,
            self._defend,
            self._discard,
            self._exchange,
        ]
        parts.insert(0, self._name)
        if all(part() for part in parts):
            self._play()
        self.unfit += map(said, draft.bids[len(self.position.bids) :])
        self.unfit += ["Defend alone"] * (any(draft.defences) and not any(self.position.defences))
        self.unfit += [draft.discard.symbol] if draft.discard and not self.position.discard else []
        passed = zip(draft.exchange, self.position.exchange, strict=True)
        self.unfit += [card.symbol for card, made in passed if card and not made]
        self.unfit += [card.symbol for card in draft.played[len(self.position.played) :]]

    def _make(self, move: Move, assumed: bool = False) -> None:
        self.entries.append(Entry(self.position, self.position.order.seat or 0, move, assumed))
        self.position = self.position.after(move)

    def _name(self) -> bool:
        if not nobody_bids(self.dealt.up, self.dealt.rules):
            return True
        unnamed = self.draft.named == UNKNOWN
        self.entries.append(Entry(self.dealt, NAMER, Bid(self.dealt.up.suit), unnamed))
        return not unnamed

    def _claimed(self) -> Position:
        """Just after the claim that was entered, if it can have been made."""
        dealt, (_, misdeal, under), swap = self.dealt, self.draft.opening, self.draft.swap
        fits = (dealt.rules.misdeal if misdeal else dealt.rules.go_under) != "no"
        if misdeal == dealt.seat:
            fits = bool(opening_claims(misdeal - 1, dealt.hand, dealt.rules))
        with contextlib.suppress(EuchreError):
            if fits and (under == dealt.seat) == bool(swap.given):
                hand = swapped(dealt.hand, dealt.up, swap, dealt.rules)
                return dataclasses.replace(dealt, hand=hand, opening=self.draft.opening, swap=swap)
        self.unfit += ["Misdeal" if misdeal else "Under"] * bool(misdeal or under)
        return dealt

    def _open(self) -> bool:
        dealt, after = self.dealt, self._claimed()
        silent = silent_turns(dealt.up, dealt.rules)
        _, misdeal, under = after.opening
        claim = (
            Claim("misdeal") if misdeal else Claim("under", after.swap.given) if under else DECLINE
        )
        claimed_at = misdeal - 1 if misdeal else under + DEALER if under else OPENING_TURNS
        if dealt.rules.misdeal != "no" or dealt.rules.go_under != "no":
            theirs = DECLINE if dealt.seat in (misdeal, under) else claim
            self.entries.append(Entry(dealt, OTHERS, theirs, theirs == DECLINE))
        for kept, turn in enumerate(own_opening_turns(dealt.seat, dealt.hand, dealt.rules)):
            self.position = dataclasses.replace(dealt, opening=Opening(turn))
            if kept >= self.draft.keeps and claim == DECLINE and self.draft.bids in ((), silent):
                return False
            if turn <= claimed_at:
                self._make(claim if turn == claimed_at else DECLINE)
        self.position = after
        return not misdeal

    def _bid(self) -> bool:
        """The others are taken to pass until the asker's next turn."""
        own_turns, entered = range(self.dealt.seat - 1, TURNS, 4), self.draft.bids
        silent = silent_turns(self.dealt.up, self.dealt.rules)
        self.position = dataclasses.replace(self.position, bids=silent)
        for turn in range(len(silent), TURNS):
            assumed = turn >= len(entered)
            bid = Bid() if assumed else entered[turn]
            if (
                assumed
                and (turn in own_turns or turn > own_turns[-1])
                or bid not in bids_open(self.position)
            ):
                return False
            self._make(bid, assumed)
            if bid.suit is not None:
                return True
        return False

    def _defend(self) -> bool:
        draft = self.draft
        while self.position.order.defences_due:
            turn, own = len(self.position.defences), self.position.order.seat == self.dealt.seat
            assumed = turn >= len(draft.defences)
            if assumed and own and not (draft.discard or draft.exchange.cards or draft.played):
                return False
            self._make(
                Claim("defend alone") if not assumed and draft.defences[turn] else DECLINE, assumed
            )
        return self.dealt.seat not in self.position.order.out or self.position.question == "give"

    def _discard(self) -> bool:
        if self.position.picks_up and (card := self.draft.discard) in self.position.held:
            assert card
            self._make(card)
        return self.position.order.phase is not Phase.DISCARDING

    def _exchange(self) -> bool:
        given, returned = self.draft.exchange
        while (position := self.position).order.to_pass and position.order.seat == position.seat:
            if position.awaits_partners_card:
                if not given or given not in position.unseen:
                    return False
                self.entries.append(Entry(position, position.play.contract.partner, given))
                seen = Exchange(given, position.exchange.returned)
                self.position = dataclasses.replace(position, exchange=seen)
            elif (card := returned if position.returning else given) and card in position.held:
                self._make(card)
            else:
                return False
        return position.seat not in position.order.out

    def _play(self) -> None:
        """A later card can settle what a forgotten one was, so the longest run is tried first."""
        played: tuple[Card, ...] = self.draft.played[: 5 * self.position.play.contract.trick_size]
        runs = (
            dataclasses.replace(self.position, played=played[:n]) for n in range(len(played), 0, -1)
        )
        longest = next(filter(None, map(checked, runs)), self.position)
        for card in longest.played:
            self._make(card)
