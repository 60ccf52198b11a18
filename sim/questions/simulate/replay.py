"""One hand of a run, told trick by trick."""

import dataclasses

from ...display.sheet import Grid, Sheet
from ...display.svg import SEAT_NAMES, deal_svg
from ...display.words import TRICKS_KEY, contract_told, outcome, trick_grid
from ...model.cards import spelt
from ...model.story import Story


@dataclasses.dataclass(frozen=True, repr=False)
class Replay:
    """Prints as grids, and shows as cards in a notebook."""

    _number: int
    _story: Story

    def __repr__(self) -> str:
        from ...display.render import as_text

        return as_text(_replay_sheet(self._number, self._story, False))

    def _repr_html_(self) -> str:
        from ...display.pages import as_html

        return as_html(_replay_sheet(self._number, self._story, True))


def _replay_sheet(number: int, story: Story, symbols: bool) -> Sheet:
    contract = story.contract
    hands = [
        [name, spelt(hand, symbols)] for name, hand in zip(SEAT_NAMES, story.hands, strict=True)
    ]
    up, call = spelt([story.up], symbols), contract_told(story, SEAT_NAMES)
    told = f"Hand {number:,}, {up} up: {call}."
    if under := story.opening.under:
        given, taken = (spelt(cards, symbols) for cards in story.swap)
        told += f" {SEAT_NAMES[under - 1]} put {given} under, for {taken}."
    told += f" The dealer discards {spelt([story.discard], symbols)}." if story.discard else ""
    if contract and story.exchanged:
        given, returned = (spelt([card], symbols) for card in story.exchange.cards)
        told += f" Partner gives {given}, and the loner discards {returned}."
    return Sheet(
        told,
        outcome(story.order, story.takers, "The makers", "the defenders"),
        [
            Grid(["", "Held" if under else "Dealt"], hands, 2),
            *([trick_grid(story, SEAT_NAMES, symbols)] if contract else []),
        ],
        [TRICKS_KEY] * bool(contract),
        picture=deal_svg(story.hands, story.up, contract.trump if contract else None),
    )
