"""Ideas about which card to give to a partner who goes alone."""

from collections.abc import Iterator

from ....model.cards import Card
from . import events as on
from .idea import Idea, idea
from .sight import SightInPlay


def _why(sight: SightInPlay, card: Card, other: Card) -> str | None:
    name = sight.name(card)
    if sight.outranks(card, other):
        return f"you will not play, so give the higher {sight.one_of(card)}."
    if sight.is_trump(card) and not sight.is_trump(other):
        return f"a loner needs trump most, and the {name} beats any side card."
    if sight.is_boss(card) and not sight.is_trump(card):
        unless = "" if sight.no_trump else " once trump is drawn"
        return f"the {name} is a sure trick for partner{unless}."
    if len(sight.above(card)) < len(sight.above(other)):
        return f"fewer cards can beat the {name} than the {sight.name(other)}."
    if len(sight.held_with(card)) > len(sight.held_with(other)):
        return (
            f"your other {sight.suit_name(card)} are out of play, so fewer are against the {name}."
        )
    return None


def ideas_for_gives(sight: SightInPlay, card: Card, other: Card) -> Iterator[Idea]:
    if told := _why(sight, card, other):
        kind = "give-trump" if sight.is_trump(card) else "give-a-winner"
        yield idea(kind, told, on.MARCH, on.EUCHRED)
