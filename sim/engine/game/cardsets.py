"""Sets of cards as bits, in two layouts.

As dealt, a card is bit `4 * rank + suit`. Suits 0 and 1 share a colour, as do 2 and 3. The joker is
of rank 6 and suit 0, but as the upcard it has the suit that it offers.

Under a trump suit, the suits are renumbered `suit ^ trump`, so next is always 1 and the greens are
2 and 3. Their cards move down a bit, and the trump go to bits 23 to 30. A higher bit is then a
stronger card, and the left bower needs no special case. Everything after `as_dealt` below uses this
layout.

No-trump is the `trump` that is 4 more than the upcard's bit number. Every suit is then a side suit,
and suit 0 is the one that was turned down. It has no place for a nine, so its cards below the
upcard each move up a rank, which changes no trick.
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

JOKER_RANK = 6
PLAIN_CARDS, MOST_CARDS = 4 * JOKER_RANK, 4 * JOKER_RANK + 1
DEALT_JOKER = 1 << PLAIN_CARDS
PLAIN_PACK = DEALT_JOKER - 1
COLUMN = 0x111111  # the six ranks of suit 0
_EVEN_SUITS, _LOW_SUITS = 0x555555, 0x333333
NO_TRUMP = 4  # as a `trump`, this or more; also its number among the candidates

LOWEST_TRUMP, TRUMP_CARDS = 23, 8
TRUMP = (1 << TRUMP_CARDS) - 1 << LOWEST_TRUMP
JOKER, RIGHT, LEFT = 1 << 30, 1 << 29, 1 << 28
BOWERS = RIGHT | LEFT
NEXT = COLUMN
GREEN = COLUMN << 1 | COLUMN << 2
TURNED_DOWN = COLUMN >> 1  # in no-trump alone
SIDE = NEXT | GREEN | TURNED_DOWN
DECK = TRUMP | SIDE  # every place, of which no hand uses all: see `deck_under`
_BESIDE_TRUMP = NEXT & ~(1 << 8) | GREEN

# A product makes several shifts at once. In these two, no copy of a card lands on another's.
_NINE_AND_BOWERS, _OUTER_SHIFTS = 0x301, 1 << 23 | 1 << 21 | 1 << 19
_TEN_TO_ACE, _INNER_SHIFTS = 0x111010, 1 << 20 | 1 << 13 | 1 << 10 | 1 << 7
_OUTER_TRUMP, _INNER_TRUMP = 1 << LOWEST_TRUMP | BOWERS, 0xF << LOWEST_TRUMP + 1

NINES = 0xF >> 1 | 1 << 23
TENS = 0xF << 3 | 1 << 24
JACKS = 0xF << 7 | BOWERS
QUEENS = 0xF << 11 | 1 << 25
KINGS = 0xF << 15 | 1 << 26
ACES = 0xF << 19 | 1 << 27


@inline
def pack_with(joker: int) -> Cards:
    """Every card as dealt, with the joker or without."""
    return word(PLAIN_PACK | when(some(joker), DEALT_JOKER))


@inline
def in_pack(up: Cards) -> Cards:
    """The upcard as one of the pack's cards."""
    return min(word(up), word(DEALT_JOKER))


@inline
def deck_under(trump: int, joker: int) -> Cards:
    """The cards that can be in play."""
    return select(trump >= NO_TRUMP, SIDE, _BESIDE_TRUMP | TRUMP & ~when(not some(joker), JOKER))


@inline
def renumbered(cards: Cards, trump: int) -> Cards:
    """Move each card from suit `s` to suit `s ^ trump`. The joker stays."""
    near, far = word(trump & 1), word(trump & 2)
    x = word(shift_up(cards & _EVEN_SUITS, near) | shift_down(cards & _EVEN_SUITS << 1, near))
    x = word(shift_up(x & _LOW_SUITS, far) | shift_down(x & _LOW_SUITS << 2, far))
    return word(x | cards & ~PLAIN_PACK)


@inline
def under_suit(dealt: Cards, suit: int) -> Cards:
    """`under_trump`, where that is known to be a suit."""
    x = renumbered(dealt, suit)
    outer = word((x & _NINE_AND_BOWERS) * _OUTER_SHIFTS) & _OUTER_TRUMP
    inner = word((x & _TEN_TO_ACE) * _INNER_SHIFTS) & _INNER_TRUMP
    joker = when(word(dealt) > word(PLAIN_PACK), JOKER)
    return word(x >> 1 & _BESIDE_TRUMP | outer | inner | joker)


@inline
def _turned_down(trump: int) -> Cards:
    """In no-trump, the upcard as one of suit 0."""
    return shift_up(1, trump - NO_TRUMP & ~3)


@inline
def under_trump(dealt: Cards, trump: int) -> Cards:
    """Cards as dealt, in the layout for a trump suit or for no-trump."""
    x, up = renumbered(dealt, trump), _turned_down(trump)
    lower = word(x & COLUMN & up - 1)
    bare = shift_down(x & ~(lower | up) | lower << 4, 1)
    return select(trump >= NO_TRUMP, bare & SIDE, under_suit(dealt, trump))


@inline
def as_dealt(cards: Cards, trump: int) -> Cards:
    """The inverse of `under_trump`."""
    small = cards >> 23 & 1 | cards >> 20 & 1 << 4
    honours = cards >> 13 & 1 << 12 | cards >> 10 & 1 << 16 | cards >> 7 & 1 << 20
    bowers = cards >> 21 & 1 << 8 | cards >> 19 & 1 << 9
    joker = when(some(cards & JOKER), DEALT_JOKER)
    suited = (cards & _BESIDE_TRUMP) << 1 | small | honours | bowers | joker
    bare = word((cards & SIDE) << 1)
    raised = word(bare & COLUMN & 2 * _turned_down(trump) - 1)
    return renumbered(select(trump >= NO_TRUMP, bare & ~raised | raised >> 4, suited), trump)


@inline
def seven_trump(cards: Cards, joker: int) -> int:
    """A trump holding in seven bits. Beside a `joker` of 1, the nine and the ten share one."""
    trump = shift_down(cards, LOWEST_TRUMP)
    return word(shift_down(trump, joker) | trump & joker)


@inline
def count(cards: Cards) -> int:
    """How many cards there are."""
    return bit_count(cards & DECK)


@inline
def highest(cards: Cards) -> Cards:
    """The strongest card: trump first, then by rank. Empty if there is none."""
    return top_bit(cards & DECK & ~((cards & DECK) >> 1))  # a long run of bits would round up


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
    """One bit for each suit among the cards: trump or the turned-down, next, and the two greens."""
    others = word((_side_at_or_below(cards) & 7) << 1)
    return word(others | when(some(cards & (TRUMP | TURNED_DOWN)), 1))


@inline
def flagged_suits(flags: int, no_trump: bool) -> Cards:
    """Every card of the suits whose `suit_flags` are in the low four bits."""
    first = select(no_trump, TURNED_DOWN, TRUMP)
    return word(word((flags >> 1 & 7) * COLUMN) | when(some(flags & 1), first))


@inline
def suit_of(cards: Cards) -> Cards:
    """Every card in the deck that shares a suit with one of these."""
    side = word(word((_side_at_or_below(cards) & 15) * COLUMN) & SIDE)
    return word(side | when(some(cards & TRUMP), TRUMP))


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
