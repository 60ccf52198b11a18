"""Where the hidden cards are now."""

import numpy as np

from ...compiling.structs import Array
from ...engine.game.cardsets import as_dealt
from ...engine.game.order import DEALER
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
    hands = layouts[:, :4].T & ~np.int32(bits(position.played))
    if contract := position.contract:
        hands[DEALER] |= position.up.bit * position.hides_upcard
        dealt = np.array([0, *(as_dealt(1 << place, contract.trump) for place in range(31))])
        gone = dealt[np.frexp(layouts[:, 4:])[1]].sum(axis=1)  # a discard, and forgotten cards
        hands &= ~gone.astype(np.int32)
    return hands


def count_cards(hands: Array) -> Array:
    """How many of each seat's hands hold each card, by its bit."""
    return np.array(
        [
            np.concatenate(
                [np.bincount(row >> at & 255, minlength=256) @ _BITS_OF_BYTES for at in (0, 8, 16)]
            )
            for row in hands
        ]
    )


def telling_cards(position: Position, holdings: dict[str, dict[str, float]]) -> list[Card]:
    """Those that lie otherwise than an unseen card does."""
    cards = [card for card in hidden_cards(position) if str(card) in holdings]
    shares = np.array([[*holdings[str(card)].values()] for card in cards]).reshape(-1, len(PLACES))
    usual = shares[[card != position.up for card in cards]].mean(axis=0) if cards else 0
    return [
        card for card, own in zip(cards, shares, strict=True) if abs(own - usual).max() >= _TELLING
    ]


def holdings_from(position: Position, counts: Array, layouts: int) -> dict[str, dict[str, float]]:
    """What no seat holds is in the kitty: a discard, and a card that was played and forgotten."""
    found = {}
    for card in hidden_cards(position) if layouts else []:
        held = counts[:, card.bit.bit_length() - 1].tolist()
        shares = (count / layouts for count in (*held, layouts - sum(held)))
        found[str(card)] = dict(zip(PLACES, shares, strict=True))
    return found
