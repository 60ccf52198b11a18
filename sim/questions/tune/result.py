"""The result of `tune`."""

from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...policies.bidding.point_count import PointCount
from ...policies.lineup import Lineup
from ...policies.policy import Bidder
from ...results.estimate import Estimate
from ...results.result import Result, assumptions, frame_of
from .sheet import Summary, tuning_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Tuning(Result):
    """The result of `tune`. `before`, `after` and `gain` are in points a hand, on fresh deals."""

    def __init__(
        self,
        lineup: Lineup,
        seed: int,
        start: PointCount,
        tuned: PointCount,
        figures: dict[str, Estimate],
        out: str | None,
    ) -> None:
        super().__init__(lineup, seed, False)
        self._start, self.values, self.out, self.figures = start, dict(tuned.values), out, figures
        self.before, self.after, self.gain = figures["before"], figures["after"], figures["gain"]
        self.bidder: Bidder = tuned.bidder()

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each `key`, with its value `before` and `after`."""
        was = self._start.values
        return frame_of(
            [{"key": key, "before": was[key], "after": now} for key, now in self.values.items()]
        )

    def to_dict(self) -> dict[str, Any]:
        figures = {name: figure.to_dict() for name, figure in self.figures.items()}
        return super().to_dict() | figures | {"out": self.out, "values": self.values}

    def _shown(self) -> tuple[Summary, str]:
        size = f"Measured on {plural(self.gain.n, 'fresh deals')}, played both ways"
        tuned = Summary(self.bidders[1], self._start.values, self.values, self.figures, self.out)
        return tuned, assumptions(self, size)

    def _sheet(self, symbols: bool) -> Sheet:
        return tuning_sheet(*self._shown())

    def plot(self) -> "Figure":
        from .plot import plot_tuning

        return plot_tuning(*self._shown())
