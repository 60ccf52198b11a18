"""The result of `chart` with no seat."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ....display.sheet import Sheet, plural
from ....policies.lineup import Lineup
from ....policies.policy import Bidder
from ....results.estimate import Estimate
from ....results.result import Result, assumptions, frame_of
from .holdings import EXCEPTIONS
from .marks import Column
from .sheet import page_finding, page_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class BiddingPage(Result):
    """The least that is worth a call and a loner at every turn.

    `bidder` follows the page, and `loss` is the points a hand that a team gives up by that.
    """

    def __init__(
        self,
        lineup: Lineup,
        seed: int,
        columns: Sequence[Column],
        bidder: Bidder,
        loss: Estimate,
        rivals: Lineup,
    ) -> None:
        super().__init__(lineup, seed, False)
        self._columns, self.bidder, self.loss = columns, bidder, loss
        self._rivals = [each.name for each in rivals.bidders]
        self.deals = int(sum(column.seen.sum() for column in columns))

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each turn and trump holding, with its marks and that turn's exceptions."""
        return frame_of(
            [
                column.described() | marks | dict(zip(EXCEPTIONS, column.shifts, strict=True))
                for column in self._columns
                for marks in column.marks()
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        turns = [
            column.described()
            | {"marks": column.marks()}
            | {"exceptions": dict(zip(EXCEPTIONS, column.shifts, strict=True))}
            for column in self._columns
        ]
        return super().to_dict() | {
            "deals": self.deals,
            "loss": self.loss.to_dict(),
            "turns": turns,
        }

    def _words(self) -> tuple[str, str]:
        size = f"made on {plural(self.deals, 'deals')} and judged on {self.loss.n:,} others"
        return page_finding(self.loss, self._rivals), assumptions(self, size.capitalize())

    def _sheet(self, symbols: bool) -> Sheet:
        return page_sheet(self._columns, *self._words())

    def sheet(self) -> "Figure":
        """The page, to print on Letter or A4."""
        from .plot import plot_page

        return plot_page(self._columns, *self._words())

    def plot(self) -> "Figure":
        return self.sheet()
