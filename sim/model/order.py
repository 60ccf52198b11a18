"""The moves that everyone has seen in a hand, and what they make due next."""

import dataclasses
import enum
import functools
from typing import TypeAlias

from ..engine.game.laws import may_defend_alone
from ..engine.game.order import (
    BID,
    DEFENCES,
    DEFEND,
    DISCARD,
    EXCHANGES,
    GIVE,
    LAST_TURN,
    MISDEAL,
    NOBODY,
    OPENING_TURNS,
    OVER,
    PLAY,
    RETURN,
    UNDER,
    defender_at,
    opening_phase,
    phase_of,
    round_of,
)
from .bids import Bid
from .cardplay import CardPlay, Contract
from .cards import Card
from .claims import DECLINE, Claim, Opening
from .rules import Rules, engine_choice
from .seats import DEALER_SEAT

Move: TypeAlias = Bid | Card | Claim


class Phase(enum.Enum):
    CLAIMING_MISDEAL = MISDEAL
    GOING_UNDER = UNDER
    BIDDING = BID
    DEFENDING = DEFEND
    DISCARDING = DISCARD
    GIVING = GIVE
    RETURNING = RETURN
    PLAYING = PLAY
    ENDED = OVER


FACE_DOWN = (Phase.DISCARDING, Phase.GIVING, Phase.RETURNING)


@dataclasses.dataclass(frozen=True)
class Order:
    """Positions, stories, records and the table all ask this whose turn it is."""

    rules: Rules
    bids: tuple[Bid, ...] = ()
    discarded: bool = False
    played: tuple[Card, ...] = ()
    opening: Opening = Opening()  # noqa: RUF009 (it cannot change)
    defences: tuple[bool, ...] = ()  # whether each defender that was asked plays alone
    exchanged: int = 0  # how many of the `EXCHANGES` are made

    @functools.cached_property
    def contract(self) -> Contract | None:
        if not self.bids or (trump := self.bids[-1].suit) is None:
            return None
        call, alone = len(self.bids) - 1, self.bids[-1].alone
        defender = defender_at(call, len(self.defences) - 1) + 1 if any(self.defences) else 0
        return Contract(call, trump, alone, defender)

    @property
    def defences_due(self) -> int:
        """How many defenders may yet be asked to play alone."""
        rule = engine_choice(self.rules, "defend_alone")
        if (
            not self.contract
            or any(self.defences)
            or not may_defend_alone(rule, self.contract.alone)
        ):
            return 0
        return DEFENCES - len(self.defences)

    @property
    def to_pass(self) -> int:
        """How many cards are still to change hands under partner's best."""
        due = self.rules.partners_best != "no" and self.contract and self.contract.alone
        return EXCHANGES - self.exchanged if due else 0

    @functools.cached_property
    def play(self) -> CardPlay:
        assert self.contract is not None
        play = CardPlay(self.contract, self.rules.loner_lead == "loner")
        for card in self.played:
            play.play(card)
        return play

    @property
    def out(self) -> frozenset[int]:
        return self.contract.out if self.contract else frozenset()

    @property
    def round(self) -> int:
        """Of the call, or else of the bid that is due."""
        return round_of(self.contract.turn if self.contract else min(len(self.bids), LAST_TURN))

    @property
    def takers(self) -> tuple[int, ...]:
        return tuple(self.play.takers) if self.contract else ()

    @functools.cached_property
    def phase(self) -> Phase:
        if self.opening.misdeal:
            return Phase.ENDED
        if self.opening.turns < OPENING_TURNS:
            return Phase(opening_phase(self.opening.turns))
        if self.defences_due:
            return Phase.DEFENDING
        contract = self.contract
        call, out = (contract.turn, contract.out_bits) if contract else (NOBODY, 0)
        step = len(self.play.steps) if contract else 0
        return Phase(phase_of(len(self.bids), call, out, self.discarded, self.to_pass, step))

    @property
    def seat(self) -> int | None:
        """Who is on turn; nobody once the hand is over."""
        if self.phase is Phase.PLAYING:
            return self.play.seat
        if self.phase in (Phase.CLAIMING_MISDEAL, Phase.GOING_UNDER):
            return self.opening.turns % 4 + 1
        if self.phase is Phase.DEFENDING:
            return defender_at(len(self.bids) - 1, len(self.defences)) + 1
        if self.contract and self.phase in (Phase.GIVING, Phase.RETURNING):
            return self.contract.partner if self.phase is Phase.GIVING else self.contract.maker
        on_turn = {Phase.BIDDING: len(self.bids) % 4 + 1, Phase.DISCARDING: DEALER_SEAT}
        return on_turn.get(self.phase)

    def _after_claim(self, claim: Claim) -> "Order":
        if self.phase is Phase.DEFENDING:
            return dataclasses.replace(self, defences=(*self.defences, claim != DECLINE))
        if claim == DECLINE:
            return dataclasses.replace(self, opening=Opening(self.opening.turns + 1))
        seat = self.opening.turns % 4 + 1
        opening = Opening(misdeal=seat) if claim.kind == "misdeal" else Opening(under=seat)
        return dataclasses.replace(self, opening=opening)

    def after(self, move: Move | None) -> "Order":
        """A card that is discarded or passed is face down, so it need not be given."""
        if isinstance(move, Bid):
            return dataclasses.replace(self, bids=(*self.bids, move))
        if isinstance(move, Claim):
            return self._after_claim(move)
        if self.phase in (Phase.GIVING, Phase.RETURNING):
            return dataclasses.replace(self, exchanged=self.exchanged + 1)
        if move is None or self.phase is Phase.DISCARDING:
            return dataclasses.replace(self, discarded=True)
        return dataclasses.replace(self, played=(*self.played, move))
