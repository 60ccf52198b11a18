"""Playing the same number of deals with each of many hands."""

import dataclasses
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from ...compiling.structs import Array
from ...engine.classes.moments import draw_holdings
from ...engine.classes.sums import sums_by_run
from ...engine.game.cardsets import JOKER_RANK
from ...model.errors import EuchreError
from ...run.chunks import Folded, Runner
from .drawing import MOST_TRIES, HandClass, Pick
from .survey import Survey

Moves: TypeAlias = Callable[[Array, Array | None], Array]  # as `HandClass.moves`
SCALE = 1 << 12  # values are summed as whole multiples of one over this
_LARGEST_CHUNK = 1 << 15
# Any number of upcards divides the length of one of these: up to six, and up to seven.
_ANY_PLACE, _ANY_OF_SEVEN = np.arange(60), np.arange(420)
# A hand gets so many deals to show that it can reach the moment, each with so many times the
# tries that most hands need.
_PILOT_DEALS, _PATIENCE, _MOST_PILOT_TRIES = 4, 50, 10**9


class Roll(NamedTuple):
    """Each hand's holdings, which differ only in the upcard, and how many of them it has.

    The hands of one `family` are dealt from the same random numbers.
    """

    holdings: Array
    sizes: Array
    families: Array

    def some(self, places: Array) -> "Roll":
        return Roll(*(each[places] for each in self))

    def pick(self, hands: Array, seed: int) -> Pick:
        def holdings(deals: Array, numbers: Array) -> Array:
            own = hands[deals]
            if self.holdings.shape[1] == 1:
                return self.holdings[own, 0]
            places = _ANY_OF_SEVEN if self.holdings.shape[1] > JOKER_RANK else _ANY_PLACE
            return self.holdings[own, draw_holdings(places, seed, numbers) % self.sizes[own]]

        return holdings


class Counts(NamedTuple):
    """By hand. `squares` are of the gaps between options, below the diagonal."""

    outcomes: Array  # by option and outcome
    squares: Array
    tries: Array
    strayed: Array


@dataclasses.dataclass(frozen=True)
class Census:
    """`outcomes` gives each ending its place among the `values`. The seat's bids are as given."""

    survey: Survey
    hands: HandClass
    purpose: int
    outcomes: Array
    values: Array

    def reaching(self, roll: Roll, runner: Runner) -> Array:
        """Whether the others let each hand reach the moment often enough to be valued."""
        hands, block_for = self.hands, self.survey.block_for(-self.purpose)
        most = min(int(_PATIENCE / self.survey.rate), MOST_TRIES)
        if most * len(roll.sizes) > _MOST_PILOT_TRIES:
            raise EuchreError(
                f"Only about one deal in {1 / self.survey.rate:,.0f} gets here, which is too few "
                "to value every hand: ask about a commoner moment, or split by features instead."
            )

        def found(first: int, count: int) -> list[Array]:
            places = np.arange(first, first + count)
            with block_for() as block:
                for deal in range(_PILOT_DEALS):
                    pick, deals = roll.pick(places, block.seed), _PILOT_DEALS * places + deal
                    places = places[hands.search(block, pick, deals, most, True).found]
            return [places]

        parts: list[Array] = [np.zeros(0, np.int64)]
        runner.whole(found, list.__iadd__, parts, range(len(roll.sizes)), "hands", 1 << 12)
        return np.isin(np.arange(len(roll.sizes)), np.concatenate(parts))

    def take(
        self, roll: Roll, each: int, options: int, moves_for: Moves, runner: Runner
    ) -> Folded[Counts]:
        hands, block_for = self.hands, self.survey.block_for(self.purpose)
        outcomes, values = (
            self.outcomes.astype(np.uint8),
            np.rint(self.values * SCALE).astype(np.int64),
        )
        for part in roll:
            part.flags.writeable = False  # so that a cluster is sent them once

        def play(first: int, count: int) -> list[tuple[int, Counts]]:
            places, deals = np.divmod(np.arange(first, first + count), each)
            deals += roll.families[places] * each
            with block_for() as block:
                drawn = hands.draw(block, roll.pick(places, block.seed), deals, as_given=True)
                holdings, numbers = drawn[:2]
                is_bid = not hands.decision.position.contract
                fields = None if is_bid else hands.views(block, holdings, numbers)
                endings = hands.endings(
                    block, holdings, numbers, moves_for(holdings, fields), fields
                )
            starts = np.unique(np.maximum(np.arange(places[0], places[-1] + 1) * each - first, 0))
            luck = (
                np.add.reduceat(part, starts, dtype=np.int64)
                for part in (drawn.tries, drawn.strayed)
            )
            return [
                (int(places[0]), Counts(*sums_by_run(outcomes[endings], values, places), *luck))
            ]

        def add(total: Counts, parts: list[tuple[int, Counts]]) -> Counts:
            for start, part in parts:
                for sums, more in zip(total, part, strict=True):
                    sums[start : start + len(more)] += more
            return total

        shapes = ((options, len(values)), (options, options), (), ())
        empty = Counts(*(np.zeros((len(roll.sizes), *shape), np.int64) for shape in shapes))
        deals = range(len(roll.sizes) * each)
        return runner.fold(play, add, empty, deals, "deals", _LARGEST_CHUNK, merge=list.__iadd__)
