"""Sets of cards as bits, in two layouts.

As dealt, a card is bit `4 * rank + suit`. Suits 0 and 1 share a colour, as do 2 and 3.

Under a trump suit, the suits are renumbered `suit ^ trump`, so next is always 1 and the greens are
2 and 3, and the seven trump move to bits 24 to 30. A higher bit is then a stronger card, and the
left bower needs no special case. Everything after `as_dealt` below uses this layout.
"""

from typing import Annotated, TypeAlias

from ...compiling.bits import (
    bit_count,
    low_bit,
    select,
    shift_down,
    shift_up,
    some,
    top_bit,
    when,
    word,
)
from ...compiling.decorators import inline

Cards: TypeAlias = int
CardField: TypeAlias = Annotated[int, "cards"]  # of a view

WHOLE_PACK = 0xFFFFFF  # all 24 cards as dealt
COLUMN = 0x111111  # the six ranks of suit 0
_EVEN_SUITS, _LOW_SUITS = 0x555555, 0x333333

LOWEST_TRUMP = 24
TRUMP = 0x7F << LOWEST_TRUMP
RIGHT, LEFT = 1 << 30, 1 << 29
BOWERS = RIGHT | LEFT
_NEXT_JACK = 1 << 9
NEXT = COLUMN << 1 & ~_NEXT_JACK
GREEN = COLUMN << 2 | COLUMN << 3
SIDE = NEXT | GREEN
DECK = TRUMP | SIDE
SIDE_SUITS = 0b1110  # one rank of the three side suits

NINES = SIDE_SUITS | 1 << 24
TENS = SIDE_SUITS << 4 | 1 << 25
JACKS = SIDE_SUITS << 8 & SIDE | BOWERS
QUEENS = SIDE_SUITS << 12 | 1 << 26
KINGS = SIDE_SUITS << 16 | 1 << 27
ACES = SIDE_SUITS << 20 | 1 << 28


@inline
def renumbered(cards: Cards, trump: int) -> Cards:
    """Move each card from suit `s` to suit `s ^ trump`."""
    near, far = word(trump & 1), word(trump & 2)
    cards = word(shift_up(cards & _EVEN_SUITS, near) | shift_down(cards & ~_EVEN_SUITS, near))
    return word(shift_up(cards & _LOW_SUITS, far) | shift_down(cards & ~_LOW_SUITS, far))


@inline
def under_trump(dealt: Cards, trump: int) -> Cards:
    """Cards as dealt, in the layout for a trump suit."""
    x = renumbered(dealt, trump)
    small = (x & 1) << 24 | (x & 1 << 4) << 21
    honours = (x & 1 << 12) << 14 | (x & 1 << 16) << 11 | (x & 1 << 20) << 8
    bowers = (x & 1 << 8) << 22 | (x & _NEXT_JACK) << 20
    return word(x & SIDE | small | honours | bowers)


@inline
def as_dealt(cards: Cards, trump: int) -> Cards:
    """The inverse of `under_trump`."""
    small = cards >> 24 & 1 | cards >> 21 & 1 << 4
    honours = cards >> 14 & 1 << 12 | cards >> 11 & 1 << 16 | cards >> 8 & 1 << 20
    bowers = cards >> 22 & 1 << 8 | cards >> 20 & _NEXT_JACK
    return renumbered(word(cards & SIDE | small | honours | bowers), trump)


@inline
def count(cards: Cards) -> int:
    """How many cards there are."""
    return bit_count(cards & DECK)


@inline
def highest(cards: Cards) -> Cards:
    """The strongest card: trump first, then by rank. Empty if there is none."""
    return top_bit(cards & DECK)


@inline
def lowest(cards: Cards) -> Cards:
    """The weakest card: side suits first, by rank. Empty if there is none."""
    return low_bit(cards & DECK)


@inline
def _side_at_or_below(cards: Cards) -> Cards:
    side = word(cards & SIDE)
    side = word(side | side >> 4)
    side = word(side | side >> 8)
    return word(side | side >> 16)


@inline
def suit_flags(cards: Cards) -> int:
    """One bit for each suit among the cards: trump, next, and the two greens."""
    return word(_side_at_or_below(cards) & SIDE_SUITS | when(some(cards & TRUMP), 1))


@inline
def flagged_suits(flags: int) -> Cards:
    """Every card of the suits whose `suit_flags` are in the low four bits."""
    return word(word((flags & SIDE_SUITS) * COLUMN) & SIDE | when(some(flags & 1), TRUMP))


@inline
def suit_of(cards: Cards) -> Cards:
    """Every card in the deck that shares a suit with one of these."""
    return flagged_suits(suit_flags(cards))


@inline
def above(cards: Cards, rivals: Cards) -> Cards:
    """Those of the cards that outrank every rival in their own suit."""
    top_trump = top_bit(rivals & TRUMP)
    beaten_trump = select(some(top_trump), (word(top_trump - 1) | top_trump) & TRUMP, 0)
    return word(cards & ~(_side_at_or_below(rivals) | beaten_trump))


@inline
def singletons(hand: Cards) -> Cards:
    """The side cards that are alone in their suit."""
    seconds = word(hand & _side_at_or_below(hand) >> 4)
    return word(hand & SIDE & ~suit_of(seconds))


@inline
def _just_above(cards: Cards, gaps: Cards, stride: int) -> Cards:
    """The places that are reached by going up from one of the cards through gaps alone."""
    reached = shift_up(cards, stride)
    reached = word(reached | shift_up(reached & gaps, stride))
    gaps = word(gaps & shift_down(gaps, stride))
    reached = word(reached | shift_up(reached & gaps, 2 * stride))
    gaps = word(gaps & shift_down(gaps, 2 * stride))
    return word(reached | shift_up(reached & gaps, 4 * stride))


@inline
def distinct(cards: Cards, dividers: Cards) -> Cards:
    """The lowest of each run of cards in a suit that no divider lies between."""
    gaps = word(~dividers)
    side, trump = _just_above(cards & SIDE, gaps, 4), _just_above(cards & TRUMP, gaps, 1)
    return word(cards & ~(side & SIDE | trump))
