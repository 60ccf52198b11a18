"""The states of a game, grouped by what the seated policies can tell of them."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from ..compiling.structs import Array
from ..engine.game.stakes import HANDS_IN_SIGHT, HORIZON
from ..model.errors import EuchreError
from ..model.game import Score
from ..model.rules import Rules
from ..policies.bidding.score.stakes import stakes_at
from ..policies.lineup import Lineup
from ..policies.parse import fewest

MOST_SITUATIONS = 50_000


class Situation(NamedTuple):
    """All that a lineup's policies can tell of the state of the game."""

    first: int  # the score of the first seat's team
    dealers: int
    stakes: int
    dealer: int  # the person


class Situations:
    """Those that can differ in how a hand goes. States of the game that look alike share one.

    They are of the states that can follow `since`, a score with team 1 first, with hands `left`.
    """

    def __init__(self, lineup: Lineup, since: Score, left: int) -> None:
        self._lineup, self.since, self.left, rules = lineup, since, left, lineup.rules
        self._top = (rules.target or Rules.target) - 1 if lineup.minds_score else 0
        self._dealers = len(fewest(lineup.sides))
        self._rows: dict[tuple[int, int, int], list[int]] = {}
        found: dict[Situation, None] = {}
        for state, dealer in itertools.product(self._states(), range(4)):
            found[self.at(*state, dealer)] = None
            if len(found) > MOST_SITUATIONS:
                raise EuchreError(
                    f"Under {rules} these policies tell more than {MOST_SITUATIONS:,} states of a "
                    "game apart: too many to play out. Give a lower target, or no hands."
                )
        self.numbers = {situation: number for number, situation in enumerate(found)}

    def _states(self) -> Iterable[tuple[int, int, int]]:
        rules = self._lineup.rules
        if not (self._lineup.minds_score or self._lineup.minds_stakes):
            return [(0, 0, self.left)]
        lefts = range(1, min(self.left, HANDS_IN_SIGHT + 1) + 1) or [0]
        if rules.target:
            ones, twos = (range(points, rules.target) for points in self.since)
            return itertools.product(ones, twos, lefts)
        leads = range(-HORIZON, HORIZON + 1)  # any greater one looks the same
        return ((max(lead, 0), max(-lead, 0), left) for lead in leads for left in lefts)

    def at(self, one: int, two: int, left: int, dealer: int) -> Situation:
        lineup, score = self._lineup, (two, one) if dealer % 2 == 0 else (one, two)
        stakes = stakes_at(lineup.rules, score, left) if lineup.minds_stakes else 0
        first, dealers = (min(points, self._top) for points in score)
        return Situation(first, dealers, stakes, dealer % self._dealers)

    def rows_at(self, rows: Array, one: int, two: int, left: int) -> Array:
        """Of those for each situation, the four for each person's deal."""
        if not self._lineup.rules.target:
            one, two = min(one, HORIZON), min(two, HORIZON)
        if (state := (one, two, min(left, HANDS_IN_SIGHT + 1))) not in self._rows:
            self._rows[state] = [self.numbers[self.at(*state, dealer)] for dealer in range(4)]
        return rows[self._rows[state]]
