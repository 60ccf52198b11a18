"""Claims as they are typed round the bids: `2 under pass order alone pass defend alone`."""

import contextlib
import dataclasses
import re
from collections.abc import Iterable
from typing import NamedTuple

from ...engine.game.laws import SWAPPED
from ...engine.game.order import DEFENCES, OPENING_TURNS, defender_at
from ..cards import Card, bits, cards_in, spelt
from ..claims import Claim, Opening, Swap, opening_claims
from ..errors import EuchreError, quoted
from ..order import Order
from ..rules import Rules, has_joker
from ..seats import seat_name
from .cards import plain_words, read_cards
from .numbers import read_seat

_SEAT = r"(?:(?:seat |s)?(?P<seat>[1-4]|dealer) )?"
_OPENING = re.compile(rf"{_SEAT}(?:(?:go|goes|went|claims?) )?(?:a )?(?P<kind>under|misdeal)\b ?")
_KEEP = re.compile(r"keep\b ?")
_DEFENCE = re.compile(rf"(?:^| ){_SEAT}defends?(?: alone)?$")
_CLAIM_WORDS = re.compile(r"\b(under|misdeal|keep|defends?)\b")
_MOST_WORDS_FOR_THREE_CARDS = 9


class TypedClaims(NamedTuple):
    """`bids` are the words that are left. A `defender` of 0 is the next to be asked."""

    keeps: int
    opening: Opening
    swap: Swap
    bids: str
    defender: int | None


def _three_cards(text: str, rules: Rules) -> tuple[tuple[Card, ...], str]:
    words = text.split()
    for length in range(1, min(len(words), _MOST_WORDS_FOR_THREE_CARDS) + 1):
        with contextlib.suppress(EuchreError):
            if len(cards := read_cards(words[:length], joker=has_joker(rules))) == SWAPPED:
                return cards_in(bits(cards)), " ".join(words[length:])
    raise EuchreError("Give both sets of three cards, as 'under 9c Tc 9d for Ah Kh Qs'.")


def _needs(rule: str, word: str, rules: Rules) -> None:
    if getattr(rules, rule) == "no":
        raise EuchreError(f"That claim is a house rule: add it, as --rules {word}.")


def read_claims(given: str | Iterable[str], asker: int, rules: Rules) -> TypedClaims:
    text = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    text, keeps, opening, swap, defender = " ".join(plain_words(text)), 0, Opening(), Swap(), None
    while found := _KEEP.match(text):
        text, keeps = text[found.end() :], keeps + 1
    if found := _OPENING.match(text):
        seat, text = read_seat(found["seat"] or asker), text[found.end() :]
        if found["kind"] == "misdeal":
            _needs("misdeal", "misdeal=farmer", rules)
            opening = Opening(misdeal=seat)
        else:
            _needs("go_under", "go-under", rules)
            opening = Opening(under=seat)
            if seat == asker and (not found["seat"] or " for " in text):
                down, text = _three_cards(text, rules)
                taken, text = _three_cards(text.removeprefix("for "), rules)
                swap = Swap(down, taken)
    if found := _DEFENCE.search(text):
        _needs("defend_alone", "defend-alone", rules)
        defender, text = read_seat(found["seat"]) if found["seat"] else 0, text[: found.start()]
    if found := _CLAIM_WORDS.search(text):
        raise EuchreError(
            f"{quoted(found[0])} is out of place: '2 under' comes before the bids, and "
            "'defend alone' after them."
        )
    return TypedClaims(keeps, opening, swap, text, defender)


def swapped(dealt: tuple[Card, ...], up: Card, swap: Swap, rules: Rules) -> tuple[Card, ...]:
    if not swap.given:
        return dealt
    if Claim("under", swap.given) not in opening_claims(OPENING_TURNS - 1, dealt, rules):
        raise EuchreError(
            f"{spelt(dealt)} may not put {spelt(swap.given)} under with go-under={rules.go_under}: "
            "give the five cards first dealt, and three of its nines and tens."
        )
    if seen := [card for card in swap.taken if card in (*dealt, up)]:
        raise EuchreError(f"{seen[0]} was not face down: give the three cards that you took.")
    return cards_in(bits({*dealt, *swap.taken} - {*swap.given}))


def with_defences(order: Order, passes: int, defender: int | None) -> Order:
    """After the call, so many defenders kept their partners, and perhaps one played alone."""
    if defender and order.contract:
        turns = [defender_at(order.contract.turn, turn) + 1 for turn in range(DEFENCES)]
        if defender not in turns[passes:]:
            raise EuchreError(
                f"{seat_name(defender).capitalize()} cannot defend alone here: check the seat."
            )
        passes = turns.index(defender)
    defences = (False,) * passes + (True,) * (defender is not None)
    if len(defences) > order.defences_due:
        raise EuchreError(
            "Nobody is left to defend alone: each defender speaks once, after a loner, or under "
            "defend-alone=any after any call."
        )
    return dataclasses.replace(order, defences=defences)
