"""What a seat believes of the hidden cards, once the others' moves are weighed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ...compiling.structs import Array
from ...engine.game.block import Block
from ...engine.search.evidence import Holdings
from ...engine.search.layouts import LISTED, Belief, believe, draw_layouts, total_weight
from ...engine.search.passed import (
    EVERY_MOVE,
    Supposed,
    draw_supposed,
    might_be_passed,
    pick_suppositions,
    suppose,
    weigh_with_a_pass,
    with_passed,
)
from ...engine.search.readings import swaps_for, weigh_moves
from ...engine.search.seen import Seen
from ...model.cards import bits, cards_in
from ...model.position import Position


class OneBelief(NamedTuple):
    belief: Belief

    @property
    def possible(self) -> bool:
        return len(self.belief.firsts) > 0

    def fill(self, seed: int, numbers: Array, layouts: Array) -> None:
        draw_layouts(self.belief, seed, numbers, layouts)


class Suppositions(NamedTuple):
    """One for each card that may have been passed to a loner, and their running total of weight."""

    each: Sequence[Supposed]
    running: Array

    @property
    def possible(self) -> bool:
        return len(self.each) > 0

    def fill(self, seed: int, numbers: Array, layouts: Array) -> None:
        picks = pick_suppositions(self.running, seed, numbers)
        for place in np.unique(picks):
            rows = np.flatnonzero(picks == place)
            draw_supposed(self.each[place], seed, numbers[rows], drawn := layouts[rows])
            layouts[rows] = drawn


Beliefs: TypeAlias = OneBelief | Suppositions


def _passed_cards(block: Block, seen: Seen, position: Position) -> int:
    """What the card passed to a loner may be, as far as it bears on the hidden cards."""
    if position.question == "card" and position.play.contract.alone and block.best_rule:
        return bits(position.received) or int(might_be_passed(block, 0, seen))
    return bits(position.received)


def _fitting(hidden: Sequence[Holdings]) -> Iterator[int]:
    return (hands.seat for hands in hidden if hands.weights.any())


def beliefs_from(
    block: Block, seen: Seen, position: Position, slip: float, wanted: int
) -> tuple[Beliefs, list[int]]:
    """Also the seats that no hand fits. `slip` is for a hidden swap."""
    unfit, beliefs, weights = {0, 1, 2, 3} - {seen.seat}, [], []
    if not (cards := cards_in(_passed_cards(block, seen, position))):
        left, across, right = hidden = tuple(weigh_moves(block, 0, seen, n) for n in (1, 2, 3))
        at_fault = sorted(seat + 1 for seat in unfit.difference(_fitting(hidden)))
        swaps = swaps_for(block, 0, seen, slip)
        return OneBelief(believe(block, 0, seen, (left, across, right), swaps, wanted)), at_fault
    for card in cards:
        told = with_passed(seen, position.play.contract.maker - 1, card.bit)
        left, across, right = (weigh_with_a_pass(block, 0, told, n, EVERY_MOVE) for n in (1, 2, 3))
        unfit.difference_update(_fitting(three := (left, across, right)))
        listed = suppose(block, 0, told, three, slip, LISTED if len(cards) > 1 else wanted)
        if weight := listed.scale * total_weight(listed.belief):
            beliefs.append(listed)
            weights.append(weight)
    return Suppositions(beliefs, np.cumsum(weights)), sorted(seat + 1 for seat in unfit)
