"""What a question is judged by, and how precisely."""

import dataclasses
from typing import Any, NamedTuple

from ...model.errors import EuchreError
from ...model.parse.numbers import read_count, read_precision
from ...model.position import Position

POINTS_PRECISION, WIN_PRECISION, FINEST_PRECISION = 0.01, 0.002, 0.0001
USUAL_HANDS = 250_000  # that are played to find the chances of winning
_FEWEST_HANDS, _MOST_USUAL_HANDS, _HANDS_PER_DEAL = 10_000, 1_000_000, 10
_FINEST_IN_POINTS = 0.015  # near the end of a game, where a point is worth a great deal


class Judging(NamedTuple):
    """What is measured where there is a score. Without one it is points alone."""

    measures: tuple[str, ...] = ("win", "points")  # the first ranks the options
    unit: str = "win"  # of a precision and of a cost

    def of(self, position: Position) -> "Judging":
        return self if position.score else Judging(("points",), "points")

    @property
    def precise(self) -> str:
        """The measure that is run to a precision. Games go into points at the score's rate."""
        return "win" if "win" in (self.measures[0], self.unit) else "points"


@dataclasses.dataclass(frozen=True)
class Effort:
    """A number of deals, or a precision, or neither for the usual precision.

    The chances of winning start from `hands`. They get up to `most_hands` while the verdict needs
    more, or with no such limit as many as it takes to meet the precision.
    """

    deals: int | None = None
    precision: float | None = None
    hands: int = USUAL_HANDS
    most_hands: int | None = _MOST_USUAL_HANDS
    coarser: int = 1  # times the precision, and it then stops as soon as the best is clear

    @classmethod
    def read(cls, deals: Any, precision: Any) -> "Effort":
        if deals is not None and precision is not None:
            raise EuchreError("Give a number of deals (-n) or a --precision, not both.")
        if deals is not None:
            count = read_count(deals, "the number of deals")
            hands = min(max(_HANDS_PER_DEAL * count, _FEWEST_HANDS), _MOST_USUAL_HANDS)
            return cls(count, hands=max(hands, count))
        if precision is not None:
            return cls(precision=read_precision(precision, FINEST_PRECISION), most_hands=None)
        return cls()

    def for_a_check(self) -> "Effort":
        """Enough to say whether a verdict changes."""
        hands = min(self.hands, USUAL_HANDS) // 4
        return Effort(self.deals, None, hands, hands, coarser=3)

    def precision_of(self, judging: Judging, rate: float) -> float:
        """`rate` is what a point is worth in games."""
        if judging.unit == "win":
            return self.coarser * (self.precision or max(WIN_PRECISION, _FINEST_IN_POINTS * rate))
        in_points = self.coarser * (self.precision or POINTS_PRECISION)
        return in_points * rate if judging.precise == "win" else in_points
