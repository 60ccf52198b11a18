"""The reasons for a piece of advice, and where the cards are, in a player's words."""

import itertools
from collections.abc import Sequence

from ...display.sheet import NOTHING, PLAIN, Grid, Style, plural
from ...display.svg import holdings_svg
from ...display.words import lower_first
from ...model.cards import spelt
from ...model.position import Position
from ...model.seats import AROUND, seat_name
from ...results.estimate import Estimate
from .holdings import hidden_cards
from .options import Valuation
from .why import Reason

_DOING = {"Lead": "Leading", "Play": "Playing", "Discard": "Discarding", "Pass": "Passing"}
_DOING |= {"Call": "Calling", "Order": "Ordering", "Pick": "Picking", "Defend": "Defending"}
_DOING |= {"Keep": "Keeping", "Claim": "Claiming", "Put": "Putting"}
DONATING = " as a donation"
_GAIN_IN_GAMES = Style(100, "% of a game", least_places=1)


def doing(name: str) -> str:
    """`Lead Ac` as `Leading Ac`."""
    verb, space, rest = name.partition(" ")
    return _DOING[verb] + space + rest


def _change(lead: Estimate, by_score: bool) -> str:
    size = (_GAIN_IN_GAMES if by_score else PLAIN).number(abs(lead.mean))
    if not size.strip("0.").partition("%")[0]:
        return "makes no difference"
    return f"{'gains' if lead.mean > 0 else 'loses'} {size}"


def reason_told(reason: Reason, name: str, by_score: bool) -> str:
    """`name` is the better option's."""
    return (
        f"{doing(name)} {_change(reason.gain, by_score)} when {reason.fact} "
        f"({reason.chance:.0%}), and {_change(reason.otherwise, by_score)} otherwise."
    )


def reasons_told(why: Sequence[Reason], name: str, rival: str, by_score: bool) -> list[str]:
    if not why:
        return [
            f"No one thing about the hidden cards settles it against {lower_first(doing(rival))}."
        ]
    first, *others = (reason_told(reason, name, by_score) for reason in why)
    return [f"Against {lower_first(doing(rival))}: {lower_first(first)}", *others]


def how_often(chance: float) -> str:
    if not 0.08 <= chance <= 0.92:
        return "nearly always" if chance > 0.5 else f"about 1 time in {round(1 / chance)}"
    tenths = round(10 * chance)
    return "about half the time" if tenths == 5 else f"about {plural(tenths, 'times')} in 10"


def places_round(position: Position) -> dict[str, str]:
    """The keys of `holdings` clockwise from the asker, and then the kitty, each with its name."""
    seats = [(position.seat + step - 1) % 4 + 1 for step in (1, 2, 3)]
    sides = zip(AROUND[1:], seats, strict=True)
    named = {str(seat): f"{side} ({seat_name(seat).removeprefix('the ')})" for side, seat in sides}
    return named | {"kitty": "Kitty, or gone" if position.forgotten else "Kitty"}


def holdings_grids(valued: Valuation, symbols: bool) -> list[Grid]:
    """Trump and next, and then the greens, so that each fits a narrow terminal."""
    position, grids = valued.position, []
    cards = hidden_cards(position) if valued.holdings else []
    for _, colour in itertools.groupby(cards, lambda card: card.suit >> 1):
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
    position, cards = valued.position, hidden_cards(valued.position)
    places = [
        (name, [(card, valued.holdings[str(card)][place]) for card in cards])
        for place, name in places_round(position).items()
    ]
    return holdings_svg(position.held, places, position.suit_in_view)
