"""The exact result of a hand with every card in view, from any point in it.

The search asks only "can the makers take this many more?", tries one of each run of touching
cards, and stops where sure tricks settle it. Hands are too short for a transposition table to pay.
"""

from typing import NamedTuple

import numpy as np

from ...compiling.bits import bit_count, either, low_bit, select, some, top_bit, when, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.cardsets import (
    DECK,
    LOWEST_TRUMP,
    SIDE,
    TRUMP,
    TRUMP_CARDS,
    Cards,
    above,
    distinct,
    suit_of,
)
from ..game.laws import TO_MAKE, beating, playable, same_team
from ..game.order import STEPS, TRICKS, Seats, first_playing, trick_size

_FRAME = 8  # a `Play` and the cards still to try there


class Play(NamedTuple):
    """A point in a hand. A seat that sits out has no cards in the `hands` that go with it."""

    live: Cards  # still in hand
    seat: int  # on turn
    waiting: int  # how many are still to play to this trick, this seat included
    led: Cards
    best: Cards
    winner: int
    tricks: int  # taken by the makers


@inline
def new_stack() -> Array:
    return np.empty((STEPS + 1, _FRAME), np.int64)


@inline
def first_lead(live: Cards, leader: int, out: Seats, tricks: int) -> Play:
    return Play(live + 0, leader + 0, trick_size(out), 0, 0, 0, tricks + 0)


@inline
def after(play: Play, card: Cards, maker: int, out: Seats) -> Play:
    led, best, winner = play.led, play.best, play.winner
    if led == 0:
        led, best, winner = suit_of(card), card, play.seat
    elif some(beating(card, led, best)):
        best, winner = card, play.seat
    if play.waiting == 1:
        return first_lead(play.live & ~card, winner, out, play.tricks + same_team(winner, maker))
    seat = first_playing(play.seat + 1, out) + 0
    return Play(play.live & ~card, seat, play.waiting - 1, led, best, winner, play.tricks)


# Of a hand's best so many trumps, each higher one of the other team's can beat only one.
_HELD = np.arange(1 << TRUMP_CARDS) >> np.arange(TRUMP_CARDS)[::-1, None] & 1
_FROM_THE_TOP = _HELD.cumsum(axis=0).astype(np.int8)
_TRUMP_TRICKS = (_FROM_THE_TOP[:, :, None] - _FROM_THE_TOP[:, None]).max(axis=0).clip(0)


@inline
def _sure_trumps(hand: Cards, theirs: Cards) -> int:
    return word(_TRUMP_TRICKS[hand >> LOWEST_TRUMP & 255, theirs >> LOWEST_TRUMP & 255])


@inline
def _not_ruffed(rival: Cards) -> Cards:
    return select(some(rival & TRUMP), suit_of(rival), DECK)


@inline
def _cashable(hand: Cards, left: Cards, across: Cards, right: Cards) -> int:
    """Tricks that the leader is sure of, with side winners as well as trump."""
    theirs = word(left | right)
    tops = above(hand, theirs | across)
    if bit_count(tops & TRUMP) >= max(bit_count(left & TRUMP), bit_count(right & TRUMP)):
        return bit_count(tops | hand & TRUMP)
    safe = above(hand & SIDE, theirs) & _not_ruffed(left) & _not_ruffed(right)
    return word(_sure_trumps(hand, theirs) + some(safe))


@inline
def _settled(hands: Array, play: Play, maker: int, wanted: int) -> int:
    """Between tricks: 1 if the makers are sure of the tricks wanted, 0 if they cannot, else -1."""
    seat, live = play.seat, play.live
    hand, across = hands[seat] & live, hands[seat ^ 2] & live
    left, right = hands[seat ^ 1] & live, hands[seat ^ 3] & live
    making, to_come = same_team(seat, maker), bit_count(hand)
    needed = wanted - play.tricks if making else play.tricks + to_come - wanted + 1
    lost = max(_sure_trumps(left, hand | across), _sure_trumps(right, hand | across))
    if to_come - lost < needed:
        return 1 - making
    sure = max(_cashable(hand, left, across, right), _sure_trumps(across, left | right))
    return making + 0 if sure >= needed else -1


@inline
def _choices(hands: Array, play: Play) -> Cards:
    legal = playable(hands[play.seat] & play.live, play.led)
    return distinct(legal, play.live & ~legal | play.best) if legal & legal - 1 else legal


@inline
def _highest_reply(hands: Array, play: Play, later: int) -> Cards:
    hand = hands[play.seat + later & 3] & play.live
    return top_bit(beating(playable(hand, play.led), play.led, play.best))


@inline
def _likeliest(hands: Array, play: Play, cards: Cards) -> Cards:
    """The card to try first: a good guess ends the search here soonest."""
    if play.led == 0:
        left, right = hands[play.seat ^ 1] & play.live, hands[play.seat ^ 3] & play.live
        across = hands[play.seat ^ 2] & play.live
        safe = _not_ruffed(left) & _not_ruffed(right)
        high = above(cards, left | right) & safe
        ruffs = when(some(across & TRUMP), ~suit_of(across))
        helped = cards & (suit_of(above(across, left | right)) | ruffs) & safe
        return low_bit(either(high, helped, cards))
    threat = when(play.waiting > 1, _highest_reply(hands, play, 1))
    partners = when(play.winner == play.seat ^ 2, play.best)
    partners |= when(play.waiting == 3, _highest_reply(hands, play, 2))
    winners = beating(cards, play.led, max(threat, word(play.best)))
    return low_bit(either(when(partners <= threat, winners), cards))


@kernel
def can_take(hands: Array, play: Play, maker: int, out: Seats, wanted: int, stack: Array) -> bool:
    """Whether the makers can reach this many tricks against the best defence."""
    depth = 0
    while True:
        verdict = _settled(hands, play, maker, wanted) if play.led == 0 else -1
        cards = _choices(hands, play) if verdict < 0 else 0
        while not cards:  # back up to the last seat that wants another try
            if depth == 0:
                return verdict == 1
            depth -= 1
            frame = stack[depth]
            if verdict != same_team(frame[1], maker):
                play = Play(frame[0], frame[1], frame[2], frame[3], frame[4], frame[5], frame[6])
                cards = frame[7]
        card = _likeliest(hands, play, cards) if cards & cards - 1 else cards
        if cards != card:
            frame = stack[depth]
            frame[0], frame[1], frame[2], frame[3], frame[4], frame[5], frame[6] = play
            frame[7] = cards & ~card
            depth += 1
        play = after(play, card, maker, out)


@inline
def scoring_tricks(
    hands: Array, play: Play, maker: int, out: Seats, shutouts: bool, stack: Array
) -> int:
    """A number of tricks that scores as the exact one does. None and one differ with `shutouts`."""
    if not can_take(hands, play, maker, out, TO_MAKE, stack):
        return 1 if shutouts and can_take(hands, play, maker, out, 1, stack) else 0
    return TRICKS if can_take(hands, play, maker, out, TRICKS, stack) else TO_MAKE


@kernel
def exact_tricks(hands: Array, play: Play, maker: int, out: Seats, stack: Array) -> int:
    """The makers' tricks in all, with best play on both sides."""
    least, most = 0, TRICKS
    while least < most:
        wanted = (least + most + 1) // 2
        if can_take(hands, play, maker, out, wanted, stack):
            least = wanted
        else:
            most = wanted - 1
    return least


@kernel
def solve_deals(hands: Array, calls: Array, plays: Array) -> Array:
    """The makers' tricks in each deal. A row of `calls` is the maker, who is out and the leader;
    a row of `plays` is any cards played since, then zeros."""
    tricks, stack = np.empty(len(hands), np.int64), new_stack()
    for deal in range(len(hands)):
        four, maker, out = hands[deal], calls[deal, 0], calls[deal, 1]
        play = first_lead(four[0] | four[1] | four[2] | four[3], calls[deal, 2], out, 0)
        for card in plays[deal]:
            if card:
                play = after(play, card, maker, out)
        tricks[deal] = exact_tricks(four, play, maker, out, stack)
    return tricks
