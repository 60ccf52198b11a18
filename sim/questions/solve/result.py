"""The result of `solve`."""

from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet
from ...policies.lineup import Lineup
from ...results.result import Result, frame_of
from .sheet import solution_sheet
from .solving import SolvedDeal

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Solution(Result):
    """The result of `solve`: `deals`, in the order given. It is exact: no seed plays a part."""

    def __init__(self, lineup: Lineup, seed: int, deals: list[SolvedDeal], partial: bool) -> None:
        super().__init__(lineup, seed, partial)
        self.deals, self.bidders, self.players = deals, (), ("open",) * 4

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each deal and card: the makers' `tricks` after it, and whether it is `best`."""
        return frame_of(
            [
                {"deal": number, "seat": solved.deal.seat, "card": card, "tricks": tricks}
                | {"best": tricks == solved.tricks}
                for number, solved in enumerate(self.deals, 1)
                for card, tricks in solved.leads.items()
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"deals": [deal.to_dict() for deal in self.deals]}

    def _sheet(self, symbols: bool) -> Sheet:
        return solution_sheet(self.deals, self.partial, symbols)

    def plot(self) -> "Figure":
        from .plot import plot_solution

        return plot_solution(self.deals)
