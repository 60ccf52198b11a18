"""Hands and deals drawn as cards."""

import html
from collections.abc import Sequence
from typing import Any

from ..model.cards import JOKER, PACK, SUIT_SYMBOLS, Card, no_trump, sorted_for, spelt
from ..model.errors import EuchreError, printable
from ..model.parse.cards import is_no_trump, read_card, read_cards, read_suit

_WIDE, _TALL, _GAP, _LABEL = 42, 60, 4, 18
_HAND = 5 * (_WIDE + _GAP)
_INKS, _TRUMP_FACE, _BACK = ("#111111", "#C8102E"), "#FFF4CC", "#7A9CB8"
_JOKER_INK = "#5B2C8F"
SEAT_NAMES = ("Seat 1", "Seat 2", "Seat 3", "Dealer")
# Seat 1 is on the left and the dealer at the bottom, so that the seats go clockwise.
_PLACES = ((0, 1), (0.7, 0), (1.4, 1), (0.7, 2))
_LONGEST_NAME = 30
_SMALL_ROW, _SMALL_WIDE, _SMALL_TALL = 7, 30, 54


def _card(card: Card | None, x: float, y: float, trump: int | None) -> str:
    face = "white" if card and (trump is None or card.suit_under(trump) != trump) else _TRUMP_FACE
    shape = (
        f'<rect x="{x + 1:g}" y="{y + 1:g}" width="{_WIDE}" height="{_TALL}" rx="5" '
        f'fill="{face if card else _BACK}" stroke="#555555"/>'
    )
    if card is None:
        return shape
    if card == JOKER:
        return (
            f'{shape}<g fill="{_JOKER_INK}" text-anchor="middle"><text x="{x + 22:g}" '
            f'y="{y + 18:g}" font-size="12" font-weight="bold">Joker</text><text x="{x + 22:g}" '
            f'y="{y + 50:g}" font-size="28">★</text></g>'
        )
    pip = SUIT_SYMBOLS[card.suit] + "\ufe0e"  # as a letter, not an emoji
    return (
        f'{shape}<g fill="{_INKS[card.suit >> 1]}"><text x="{x + 6:g}" y="{y + 20:g}" '
        f'font-size="17" font-weight="bold">{card.symbol[:-1]}</text><text x="{x + 25:g}" '
        f'y="{y + 50:g}" font-size="28" text-anchor="middle">{pip}</text></g>'
    )


def _row(label: str, cards: Sequence[Card | None], x: float, y: float, trump: int | None) -> str:
    words = html.escape(printable(label)[:_LONGEST_NAME])
    drawn = (
        _card(card, x + at * (_WIDE + _GAP), y + _LABEL, trump) for at, card in enumerate(cards)
    )
    return (
        f'<text x="{x + 2:g}" y="{y + 13:g}" font-size="13" fill="#777777">{words}</text>'
        + "".join(drawn)
    )


def _picture(rows: Sequence[str], width: float, height: float, told: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="sans-serif" role="img" '
        f'aria-label="{told}">{"".join(rows)}</svg>'
    )


def hand_svg(cards: Sequence[Card], up: Card | None, trump: int | None) -> str:
    """Trump are tinted, and come first."""
    width = len(cards) * (_WIDE + _GAP)
    rows = [_row("Hand", cards if trump is None else sorted_for(cards, trump), 0, 0, trump)]
    rows += [_row("Upcard", [up], width + _WIDE / 2, 0, trump)] if up else []
    return _picture(rows, width + (2 * _WIDE if up else 0), _LABEL + _TALL + _GAP, spelt(cards))


def deal_svg(
    hands: Sequence[Sequence[Card]],
    up: Card | None,
    trump: int | None,
    names: Sequence[str] = SEAT_NAMES,
) -> str:
    """A hand with no cards is not known, and lies face down."""
    step, rows = _LABEL + _TALL + 2 * _GAP, []
    for hand, name, (across, down) in zip(hands, names, _PLACES, strict=True):
        cards = hand if trump is None else sorted_for(hand, trump)
        rows.append(_row(name, [*cards] or [None] * 5, across * _HAND, down * step, trump))
    rows += [_row("Upcard", [up], 1.2 * _HAND - _WIDE / 2 - 2, step, trump)] if up else []
    return _picture(rows, 2.4 * _HAND, 3 * step, ", ".join(map(spelt, hands)))


def _likely_cards(
    name: str, chances: Sequence[tuple[Card, float]], x: float, y: float, trump: int
) -> str:
    """Small cards, each fainter the less likely it is, over its chance."""
    likeliest = dict(sorted(chances, key=lambda pair: -pair[1])[: 2 * _SMALL_ROW])
    shown = [(card, chance) for card, chance in chances if card in likeliest and chance >= 0.005]
    drawn = [_row(name, [], x, y, trump)]
    for at, (card, chance) in enumerate(shown):
        left, top = x + at % _SMALL_ROW * _SMALL_WIDE, y + _LABEL + at // _SMALL_ROW * _SMALL_TALL
        drawn.append(
            f'<g transform="translate({left:g} {top:g})"><g transform="scale(0.62)" '
            f'opacity="{min(0.2 + 1.2 * chance, 1):.2f}">{_card(card, 0, 0, trump)}</g>'
            '<text x="14" '
            f'y="49" font-size="10" text-anchor="middle" fill="#777777">{chance:.0%}</text></g>'
        )
    return "".join(drawn)


def holdings_svg(
    hand: Sequence[Card], places: Sequence[tuple[str, Sequence[tuple[Card, float]]]], trump: int
) -> str:
    """The table from one seat. `places` are left, partner, right and the kitty."""
    wide, tall = _SMALL_ROW * _SMALL_WIDE + 2 * _LABEL, 2 * (_LABEL + _SMALL_TALL) - _GAP
    corners = ((0, tall), (wide, 0), (2 * wide, tall), (wide, tall))
    rows = [_likely_cards(*place, *at, trump) for place, at in zip(places, corners, strict=True)]
    rows.append(_row("You", sorted_for(hand, trump), wide, 2 * tall, trump))
    told = f"{spelt(hand)}, and where the other cards are likely to be"
    return _picture(rows, 3 * wide, 2 * tall + _LABEL + _TALL + _GAP, told)


class Drawing:
    """Cards that show in a notebook. `svg` is the picture's text."""

    def __init__(self, svg: str, told: str) -> None:
        self.svg, self._told = svg, told

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self._told


def draw(*hands: Any, up: str | None = None, trump: str | None = None) -> Drawing:
    """Draw one hand, the four of seats 1 to 4, or a row of `Simulation.rows()`."""
    if len(hands) == 1 and hasattr(row := hands[0], "seat1"):
        hands, up = (row.seat1, row.seat2, row.seat3, row.seat4), up or row.upcard
        trump = trump or (row.trump if isinstance(row.trump, str) else None)
    upcard = None if up is None else read_card(up, "upcard", joker=True)
    suit = None if upcard in (None, JOKER) else upcard and upcard.suit
    if trump:
        suit = no_trump(upcard or PACK[0]) if is_no_trump(trump) else read_suit(trump)
    held = [read_cards(hand, suit, joker=True) for hand in hands]
    seen = [upcard] if upcard and len(held) == 1 else []
    read_cards([*(card for hand in held for card in hand), *seen], joker=True)
    if len(held) == 1:
        return Drawing(hand_svg(held[0], upcard, suit), spelt(held[0]))
    if len(held) != 4 or max(map(len, held)) > 5:
        raise EuchreError("Give one hand to draw, or four of up to five cards each.")
    return Drawing(deal_svg(held, upcard, suit), " | ".join(map(spelt, held)))
