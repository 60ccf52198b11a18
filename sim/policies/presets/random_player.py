"""Picks any legal card, and any of the six discards, with equal chance."""

from ...compiling.bits import when
from ...engine.game.cardsets import Cards, count, lowest
from ..view import PlayView


def random_player(view: PlayView) -> Cards:
    pick, cards = view.luck * count(view.legal), view.legal
    for skipped in range(1, 6):
        cards &= ~when(pick >= skipped, lowest(cards))
    return lowest(cards)
