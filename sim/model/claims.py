"""The choices that house rules add: a misdeal, going under, defending alone, and partner's best."""

import itertools
from collections.abc import Collection
from typing import Literal, NamedTuple

from ..engine.game.laws import SWAPPED, may_claim_misdeal, swappable
from ..engine.game.order import MISDEAL, OPENING_TURNS, opening_phase
from .cards import Card, bits, cards_in, spelt
from .rules import Rules, engine_choice


class Claim(NamedTuple):
    """`cards` are the three that go under, where they are known."""

    kind: Literal["pass", "misdeal", "under", "defend alone"] = "pass"
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return f"{self.kind} {spelt(self.cards)}".strip()


DECLINE = Claim("pass", ())


class Opening(NamedTuple):
    """What everyone knows of the turns before the auction. A seat of 0 is nobody."""

    turns: int = OPENING_TURNS
    misdeal: int = 0
    under: int = 0


class Swap(NamedTuple):
    """What only the seat that went under knows. A record may lack either."""

    given: tuple[Card, ...] = ()
    taken: tuple[Card, ...] = ()

    def undone(self, hand: Collection[Card]) -> tuple[Card, ...]:
        """The five cards dealt, if they are known."""
        whole = hand and len(self.given) == len(self.taken) == SWAPPED
        return cards_in(bits({*hand, *self.given} - {*self.taken})) if whole else ()


class Exchange(NamedTuple):
    """Partner's best: the card given to the loner, and the one returned, where they are known."""

    given: Card | None = None
    returned: Card | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for card in self if card is not None)

    @property
    def words(self) -> list[str]:
        """As they are typed after the bids."""
        return [
            f"{word} {card}" for word, card in zip(("give", "return"), self, strict=True) if card
        ]


def opening_claims(turn: int, hand: Collection[Card], rules: Rules) -> list[Claim]:
    """What this hand may claim at one of the turns before the auction."""
    if opening_phase(turn) == MISDEAL:
        allowed = hand and may_claim_misdeal(bits(hand), engine_choice(rules, "misdeal"))
        return [Claim("misdeal")] if allowed else []
    cards = cards_in(swappable(bits(hand), engine_choice(rules, "go_under")))
    return [Claim("under", three) for three in itertools.combinations(cards, SWAPPED)]


def own_opening_turns(seat: int, hand: Collection[Card], rules: Rules) -> list[int]:
    turns = range(seat - 1, OPENING_TURNS, 4)
    return [turn for turn in turns if opening_claims(turn, hand, rules)]
