"""A hand as a bidder sizes it up, in numbers and in words."""

from ....model.cards import JOKER, SUIT_NAMES
from ....model.errors import listed
from .sight import ACE, KING, Sight, so_many


def trumps_told(sight: Sight, suit: str = "trump") -> str:
    count, names = len(sight.trumps), [f"the {sight.name(card)}" for card in sight.honours]
    names = [*names[:-2], "both bowers"] if len(sight.bowers) == 2 else names
    named = " and ".join(names)
    if named and len(sight.honours) == count:
        return f"{so_many(count, suit)}, {named}"
    return so_many(count, suit) + (f" with {named}" if named else "")


def holding_told(sight: Sight) -> str:
    aces = "a side ace" if len(sight.aces) == 1 else so_many(len(sight.aces), "side aces")
    return trumps_told(sight) + f"{',' * bool(sight.honours)} and {aces}" * bool(sight.aces)


def wanting_told(sight: Sight) -> str:
    """A holding with what it lacks."""
    if not sight.trumps:
        return "no trump" + " and no ace" * (not sight.aces)
    lacks = ["bower"] * (not sight.honours) + ["side ace"] * (not sight.aces)
    only = "only " * (len(sight.trumps) < 3)
    return only + trumps_told(sight) + (f", and no {listed(lacks)}" if lacks else "")


def you_hold(sight: Sight) -> str:
    if sight.trump != sight.position.up.suit:
        return f"in {SUIT_NAMES[sight.trump]} you hold"
    return "with the upcard you hold" if sight.position.up in sight.hand else "you hold"


def strength(sight: Sight) -> int:
    top = sight.right in sight.hand or JOKER in sight.hand
    return 2 * len(sight.trumps) + len(sight.honours) + top + len(sight.aces)


def is_sound(sight: Sight) -> bool:
    """Three trump, or two with a bower and more besides."""
    return (
        len(sight.trumps) > 2
        or len(sight.trumps) == 2
        and bool(sight.honours and strength(sight) > 6)
    )


def side_losers(sight: Sight) -> int:
    """Side cards that are neither an ace nor the king under one, less the dealer's discard."""
    backed = [card for card in sight.side if card._replace(rank=ACE) in sight.aces]
    losers = len(sight.side) - sum(card.rank >= KING for card in backed)
    return max(losers - (sight.position.up in sight.hand), 0)
