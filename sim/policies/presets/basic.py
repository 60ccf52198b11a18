"""Sound rules of thumb.

Each `either` is a list of rules in order: the first that offers a card is played.
"""

from ...compiling.bits import either, some, when
from ...engine.game.cardsets import (
    ACES,
    BOWERS,
    JOKER,
    KINGS,
    SIDE,
    TRUMP,
    Cards,
    above,
    count,
    highest,
    lowest,
    singletons,
    suit_of,
)
from ..view import PlayView


def spare_card(view: PlayView) -> Cards:
    """The card to part with when the trick cannot or need not be won."""
    losers = view.legal & SIDE & ~view.boss
    can_ruff = some(view.hand & TRUMP)
    loner_lacks = when(view.alone & (not view.making), view.left_voids & view.right_voids)
    return lowest(
        either(
            view.legal & SIDE & loner_lacks,
            when(can_ruff, losers & singletons(view.hand) & ~KINGS),
            losers & ~suit_of(view.hand & KINGS & SIDE & ~view.boss),
            losers,
            view.legal,
        )
    )


def lead_as_maker(view: PlayView) -> Cards:
    trump, side = view.legal & TRUMP, view.legal & SIDE
    lacking = view.left_voids & view.right_voids
    trump_out = some(view.unseen & TRUMP & ~lacking)
    sure = view.boss | (view.hand & lacking & TRUMP)
    undrawn = not some(view.played & TRUMP)
    partners_call = view.seat != view.maker
    marching = (view.their_tricks == 0) & (count(view.hand & ~sure) <= 1)
    return either(
        when(trump_out | view.alone | marching, highest(trump & sure)),
        when(partners_call & undrawn, either(highest(trump & (JOKER | BOWERS)), lowest(trump))),
        when(view.alone & trump_out & (count(trump) >= 3), highest(trump)),
        when(trump_out & undrawn & (count(trump) >= 3), lowest(trump)),
        highest(side & view.boss),
        when(view.alone, highest(side)),
        lowest(side & view.partner_voids & ~(view.left_voids | view.right_voids)),
        when(some(trump), lowest(side & singletons(view.hand))),
        highest(side),
        highest(trump),
    )


def lead_as_defender(view: PlayView) -> Cards:
    trump, side = view.legal & TRUMP, view.legal & SIDE
    high = side & view.boss
    # Against a loner, one ace is kept to stop the last trick; with two, one must be cashed.
    lone_ace = when(view.alone & (view.trick == 1) & (count(high) == 1), high)
    return either(
        when((view.our_tricks == 2) | (count(trump) > count(side)), highest(trump & view.boss)),
        highest(either(high & ~lone_ace & singletons(view.hand), high & ~lone_ace)),
        when(view.alone, highest(side & ~suit_of(lone_ace))),
        lowest(side & view.partner_voids & ~view.right_voids),
        when(some(trump), lowest(side & singletons(view.hand))),
        lowest(side),
        highest(trump),
    )


def lead(view: PlayView) -> Cards:
    return either(when(view.making, lead_as_maker(view)), lead_as_defender(view))


def follow(view: PlayView) -> Cards:
    following = some(view.legal & view.led)
    ruffed = some(view.best & ~view.led)
    high = some(above(view.best, view.unseen))
    partner_has_it = view.partner_winning & (view.last | high | ruffed)
    winners = when(not partner_has_it, view.winners)
    return either(
        when(following & (not view.last), lowest(winners & view.boss)),
        when(not (following & view.partner_winning), lowest(winners)),
        spare_card(view),
    )


def discard(view: PlayView) -> Cards:
    losers = view.legal & SIDE & ~ACES
    return lowest(
        either(
            losers & singletons(view.hand), losers & ~suit_of(view.hand & SIDE & ACES), view.legal
        )
    )


def basic(view: PlayView) -> Cards:
    return lead(view) if view.leading else follow(view)
