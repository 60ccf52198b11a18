"""What an idea can foretell about the rest of a hand."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....compiling.structs import Array
from ....engine.game.cardsets import TRUMP
from ....engine.game.order import TRICKS
from ....model.cards import NUMBER_WORDS, SUIT_NAMES, Card
from .playouts import Playouts
from .sight import Sight, SightInPlay

_COMPARED = "{likelier}, {what} {often}; {rarer}, {seldom}."
ONE_SIDED = "{likelier}, {what} {often}."


class Event(NamedTuple):
    """The better move makes a `wanted` one likelier, and any other rarer."""

    what: str
    happens: Callable[[Playouts], Array]
    wanted: bool = True
    wording: str = _COMPARED
    least: float = 0.01  # how far its chance must move, to be worth a word


WE_SCORE = Event("your side scores", lambda p: p.we_score)
THEY_SCORE = Event("they score", lambda p: p.they_score, False)
EUCHRED = Event("your side is euchred", lambda p: p.we_call & p.they_score, False)
CALL_FAILS = EUCHRED._replace(wording=ONE_SIDED)
EUCHRE_THEM = Event("you euchre them", lambda p: p.they_call & p.we_score)
AMBUSH = EUCHRE_THEM._replace(wording=ONE_SIDED)
LONE_EUCHRE = Event("you euchre them", lambda p: AMBUSH.happens(p) & p.defended, True, ONE_SIDED)
MARCH = Event("your side takes all five", lambda p: p.we_call & (p.tricks == TRICKS))
THEIR_MARCH = Event("they take all five", lambda p: p.they_call & (p.tricks == 0), False)
SHUTOUT = Event("they take no trick", lambda p: p.they_call & (p.tricks == TRICKS))
LONE_MARCH = Event("you take all five", lambda p: MARCH.happens(p) & p.alone, wording=ONE_SIDED)
PARTNERS_LONER = LONE_MARCH._replace(what="your side takes all five alone")
THEIR_LONER = Event(
    "they take all five alone", lambda p: THEIR_MARCH.happens(p) & p.alone, False, ONE_SIDED
)
OUTCOMES = (EUCHRED, MARCH, EUCHRE_THEM, THEIR_MARCH, WE_SCORE, THEY_SCORE, SHUTOUT)

THIS_TRICK = Event("your side takes this trick", lambda p: p.ours[p.now])
NEXT_TRICK = Event("your side takes the next trick", lambda p: p.ours[p.now + 1])
PARTNER_TRUMPS = Event("partner trumps this trick", lambda p: (p.trumped & p.taken_by(2))[p.now])
PARTNER_TRUMPS_ANY = Event(
    "partner gets to trump a trick", lambda p: p.from_now(p.trumped & p.taken_by(2))
)
PARTNER_WINS = Event("partner takes another trick", lambda p: p.from_now(p.taken_by(2)))
PARTNER_SPENDS = Event(
    "partner has to trump it",
    lambda p: ((p.cards_of(p.seat + 2) & TRUMP != 0) & (p.leads & TRUMP == 0))[p.now],
    False,
)
THEY_TRUMP = Event("they trump this trick", lambda p: (p.trumped & ~p.ours)[p.now], False)
THEY_TRUMP_ANY = Event(
    "they get to trump a trick", lambda p: p.from_now(p.trumped & ~p.ours), False
)
YOU_TRUMP = Event("you get to trump a trick", lambda p: p.from_now(p.trumped & p.taken_by(0)))


def we_make(suit: int) -> Event:
    def happens(p: Playouts) -> Array:
        return p.we_call & p.we_score & (p.trump == suit)

    return Event(f"your side gets to score in {SUIT_NAMES[suit]}", happens, True, ONE_SIDED, 0.12)


def takes_a_trick(sight: Sight, card: Card) -> Event:
    bit = sight.bit(card)
    return Event(f"your {sight.name(card)} takes a trick", lambda p: p.from_now(p.winners == bit))


def kept_wins(sight: Sight, gone: Card, kept: Card) -> Event:
    """Either move keeps the card that the other gives up."""
    both, later = sight.bit(gone) | sight.bit(kept), int(sight.position.question == "card")

    def happens(p: Playouts) -> Array:
        return p.from_now(p.winners & both != 0, later)

    trick = "a later trick" if later else "a trick"
    good, poor = sight.name_beside(kept, gone), sight.name_beside(gone, kept)
    wording = f"Kept, the {good} takes {trick} {{often}}; the {poor}, {{seldom}}."
    return Event(f"the card that you keep takes {trick}", happens, wording=wording)


def you_take(count: int) -> Event:
    def happens(p: Playouts) -> Array:
        return np.asarray(p.taken_by(0)[p.now + 1 :].sum(axis=0) >= count)

    return Event(f"you take {NUMBER_WORDS[count]} of the later tricks yourself", happens)


YOU_TAKE_MORE = tuple(map(you_take, (2, 3, 4)))


def you_trump(sight: SightInPlay, card: Card) -> Event:
    suit = sight.contract.suit_bits(card)

    def happens(p: Playouts) -> Array:
        return p.from_now(p.trumped & p.taken_by(0) & (p.leads & suit != 0))

    return Event(f"you get to trump a {sight.one_of(card)}", happens)


def spends_a_trump(sight: SightInPlay, seat: int) -> Event:
    def happens(p: Playouts) -> Array:
        return p.cards_of(seat - 1)[p.now] & TRUMP != 0

    return Event(f"{sight.called(seat)} plays a trump to this trick", happens)
