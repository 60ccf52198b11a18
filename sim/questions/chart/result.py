"""The result of `chart`."""

from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...policies.lineup import Lineup
from ...results.result import Result, assumptions, frame_of
from ..study.adjustments import Adjustments, with_adjustments
from .cells import ChartTurn
from .sheet import chart_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Chart(Result):
    """The result of `chart`: `cells`, one for each kind of hand that reached the turn."""

    def __init__(
        self, lineup: Lineup, seed: int, charted: ChartTurn, deals: int, partial: bool
    ) -> None:
        super().__init__(lineup, seed, partial)
        self.seat, self.round, self.up, self.suit, self.cells, self.score, _ = charted
        self._charted, self.deals = charted, deals
        self.measure = "win" if self.score else "points"
        self.adjustments: Adjustments | None = None  # at a table of fitted people

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each kind of hand and measure, such as `call_over_pass`.

        They are in points, or with a score in chances of winning.
        """
        return frame_of(
            [
                cell.described()
                | {"split": cell.split and cell.split.feature.words}
                | {"measure": name, **vars(estimate)}
                for cell in self.cells
                for name, estimate in cell.estimates.items()
            ]
        )

    def sheet(self) -> "Figure":
        """One page to print: the best choice with each kind of hand."""
        from .plot import chart_page

        return chart_page(self._charted, self._assumptions())

    def to_dict(self) -> dict[str, Any]:
        cells = [
            cell.described()
            | {"split": cell.split and cell.split.to_dict()}
            | {name: estimate.to_dict() for name, estimate in cell.estimates.items()}
            for cell in self.cells
        ]
        asked = {name: getattr(self, name) for name in ("seat", "round", "up", "suit", "deals")}
        asked |= {"score": self.score and [*self.score], "measure": self.measure}
        asked |= {"hands_left": self._charted.hands_left or None}
        asked |= {"adjustments": self.adjustments.to_dict()} if self.adjustments else {}
        return super().to_dict() | asked | {"cells": cells}

    def _assumptions(self) -> str:
        return assumptions(self, plural(self.deals, "deals") + " that reach this turn")

    def _sheet(self, symbols: bool) -> Sheet:
        page = chart_sheet(self._charted, self._people, self._assumptions())
        return with_adjustments(page, self.adjustments, bool(self.score))

    def plot(self) -> "Figure":
        from .plot import plot_chart

        return plot_chart(self._charted, self._assumptions())
