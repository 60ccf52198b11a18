"""The things that a player might say about the hidden cards, and the layouts where each holds."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...engine.game.laws import same_team
from ...model.cards import JACK, JOKER, NUMBER_WORDS, RANK_NAMES, SUIT_NAMES, Card, sorted_for
from ...model.position import Position
from ...model.seats import SEATS, called_from
from .holdings import hidden_cards


class Fact(NamedTuple):
    yes: str
    no: str
    holds: Array  # by layout


def _card_name(card: Card, trump: int) -> str:
    if card == JOKER:
        return "the joker"
    if card.rank == JACK and card.suit_under(trump) == trump:
        return f"the {'right' if card.suit == trump else 'left'} bower"
    return f"the {RANK_NAMES[card.rank]} of {SUIT_NAMES[card.suit]}"


def _telling_cards(position: Position, trump: int) -> list[Card]:
    """The best three trump that are hidden, and the best card of each other suit."""
    suits = itertools.groupby(
        sorted_for(hidden_cards(position), trump), lambda c: c.suit_under(trump)
    )
    return [card for suit, cards in suits for card in [*cards][: 3 if suit == trump else 1]]


def _count(hands: Array, cards: Iterable[Card]) -> Array:
    return sum((hands & card.bit > 0 for card in cards), np.zeros(len(hands), np.int8))


def _about(who: str, hands: Array, position: Position, trump: int) -> Iterator[Fact]:
    has, lacks = ("have", "lack") if who.endswith("s") else ("has", "lacks")
    for suit in range(4):
        held = _count(hands, (c for c in hidden_cards(position) if c.suit_under(trump) == suit))
        if suit != trump:
            name = SUIT_NAMES[suit][:-1]
            yield Fact(f"{who} {has} a {name}", f"{who} {has} no {name}", held > 0)
            continue
        name = "trump" if position.contract else SUIT_NAMES[suit]
        one = name.removesuffix("s")
        yield Fact(f"{who} {has} a {one}", f"{who} {has} no {one}", held > 0)
        yield Fact(f"{who} {has} two {name} or more", f"{who} {has} one {one} at most", held > 1)
        for most in (2, 3):
            more = f"{who} {has} {NUMBER_WORDS[most + 1]} {name} or more"
            yield Fact(more, f"{who} {has} {NUMBER_WORDS[most]} {name} at most", held > most)
    for card in _telling_cards(position, trump):
        name = _card_name(card, trump)
        yield Fact(f"{who} {has} {name}", f"{who} {lacks} {name}", hands & card.bit > 0)


def facts_about(position: Position, hands: Array, trump: int) -> list[Fact]:
    """Those about one seat come first, so that they are preferred among equals."""
    playing = [seat for seat in SEATS if seat != position.seat and seat not in position.order.out]
    holders = {called_from(position.seat, seat): hands[seat - 1] for seat in playing}
    opponents = [hands[seat - 1] for seat in playing if not same_team(seat, position.seat)]
    if len(opponents) == 2:
        holders["the opponents"] = opponents[0] | opponents[1]
    return [fact for who, held in holders.items() for fact in _about(who, held, position, trump)]
