"""Where the cards are, as far as the moves have told anything about them."""

import itertools

from ...display.sheet import NOTHING, Grid
from ...display.svg import holdings_svg
from ...model.cards import Card, spelt
from ...model.position import Position
from ...model.seats import AROUND, seat_name
from .options import Valuation


def places_round(position: Position) -> dict[str, str]:
    """The keys of `holdings` clockwise from the asker, and then the kitty, each with its name."""
    seats = [(position.seat + step - 1) % 4 + 1 for step in (1, 2, 3)]
    sides = zip(AROUND[1:], seats, strict=True)
    named = {str(seat): f"{side} ({seat_name(seat).removeprefix('the ')})" for side, seat in sides}
    return named | {"kitty": "Kitty, or gone" if position.forgotten else "Kitty"}


def _colour(card: Card, position: Position) -> int:
    return card.suit_under(position.suit_in_view) >> 1


def holdings_grids(valued: Valuation, symbols: bool) -> list[Grid]:
    """Trump and next, and then the greens, so that each fits a narrow terminal."""
    position, grids = valued.position, []
    for _, colour in itertools.groupby(valued.telling_cards, lambda card: _colour(card, position)):
        shown = list(colour)
        rows = [
            [name, *(_percent(valued.holdings[str(card)][place]) for card in shown)]
            for place, name in places_round(position).items()
        ]
        grids.append(Grid(["Who holds it, %", *(spelt([c], symbols) for c in shown)], rows))
    return grids


def _percent(share: float) -> str:
    return f"{100 * share:.0f}" if share else NOTHING


def holdings_picture(valued: Valuation) -> str:
    position, cards = valued.position, valued.telling_cards
    places = [
        (name, [(card, valued.holdings[str(card)][place]) for card in cards])
        for place, name in places_round(position).items()
    ]
    return holdings_svg(position.held, places, position.suit_in_view)
