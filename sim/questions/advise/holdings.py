"""Where the hidden cards are now."""

import numpy as np

from ...compiling.structs import Array
from ...engine.game.cardsets import MOST_CARDS, as_dealt
from ...engine.game.order import DEALER
from ...engine.search.layouts import DISCARD_AT, PASSED_AT
from ...model.cards import Card, bits, sorted_for
from ...model.position import Position

PLACES = ("1", "2", "3", "4", "kitty")
_TELLING = 0.15
_BITS_OF_BYTES = np.arange(256)[:, None] >> np.arange(8) & 1


def hidden_cards(position: Position) -> list[Card]:
    cards = [*position.unseen, *[position.up] * position.hides_upcard]
    return sorted_for(cards, position.suit_in_view)


def hands_now(position: Position, layouts: Array) -> Array:
    """By seat and layout, as dealt."""
    hands = layouts[:, :DISCARD_AT].T.copy()
    if contract := position.contract:
        hands[DEALER] |= position.up.bit * position.hides_upcard
        dealt = [0, *(as_dealt(1 << place, contract.trump) for place in range(31))]
        later = np.array(dealt, np.int32)[np.frexp(layouts[:, DISCARD_AT:].T)[1]]
        hands[[contract.maker - 1, contract.partner - 1]] ^= later[PASSED_AT - DISCARD_AT]
        hands &= ~np.bitwise_or.reduce(np.delete(later, PASSED_AT - DISCARD_AT, 0))
    return hands & ~np.int32(bits(position.played))


def count_cards(hands: Array) -> Array:
    """How many of each seat's hands hold each card, by its bit."""

    def by_bit(row: Array) -> Array:
        bytes_ = (np.bincount(row >> at & 255, minlength=256) for at in range(0, MOST_CARDS, 8))
        return np.concatenate([counts @ _BITS_OF_BYTES for counts in bytes_])[:MOST_CARDS]

    return np.array([*map(by_bit, hands)])


def telling_cards(position: Position, holdings: dict[str, dict[str, float]]) -> list[Card]:
    """Those that lie otherwise than an unseen card does."""
    cards = [card for card in hidden_cards(position) if str(card) in holdings]
    shares = np.array([[*holdings[str(card)].values()] for card in cards]).reshape(-1, len(PLACES))
    usual = shares[[card != position.up for card in cards]].mean(axis=0) if cards else 0
    return [
        card for card, own in zip(cards, shares, strict=True) if abs(own - usual).max() >= _TELLING
    ]


def holdings_from(position: Position, counts: Array, layouts: int) -> dict[str, dict[str, float]]:
    """What no seat holds is in the kitty: any discard, and a card that was played and forgotten."""
    found = {}
    for card in hidden_cards(position) if layouts else []:
        held = counts[:, card.bit.bit_length() - 1].tolist()
        shares = (count / layouts for count in (*held, layouts - sum(held)))
        found[str(card)] = dict(zip(PLACES, shares, strict=True))
    return found
