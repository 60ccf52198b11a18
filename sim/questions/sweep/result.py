"""The result of `sweep`."""

from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...policies.lineup import Lineup
from ...results.estimate import Estimate
from ...results.result import Result, assumptions, frame_of
from .sheet import Summary, sweep_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Sweep(Result):
    """The result of `sweep`: `points` by value, and the `best` value's points on `fresh` deals."""

    def __init__(
        self,
        lineup: Lineup,
        seed: int,
        key: str,
        points: dict[float, Estimate],
        fresh: Estimate | None,
    ) -> None:
        super().__init__(lineup, seed, fresh is None)
        self.key, self.points, self.fresh = key, points, fresh
        self.best = max(points, key=lambda value: points[value].mean)

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each `value`, with its net points a hand."""
        return frame_of([{"key": self.key, "value": v, **vars(e)} for v, e in self.points.items()])

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "key": self.key,
            "values": [{"value": value, "points": e.to_dict()} for value, e in self.points.items()],
            "best": self.best,
            "fresh": self.fresh and self.fresh.to_dict(),
        }

    def _shown(self) -> tuple[Summary, str]:
        deals = plural(self.points[self.best].n, "deals")
        basis = assumptions(self, f"The same {deals} for each value, played both ways")
        return Summary(self.key, self.bidders[1], self.points, self.best, self.fresh), basis

    def _sheet(self, symbols: bool) -> Sheet:
        return sweep_sheet(*self._shown())

    def plot(self) -> "Figure":
        from .plot import plot_sweep

        return plot_sweep(*self._shown())
