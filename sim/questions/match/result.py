"""The result of `match`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...policies.lineup import Lineup
from ...policies.sides import Side
from ...results.result import Result, assumptions, frame_of
from .pairings import Pairing
from .sheet import match_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Match(Result):
    """The result of `match`. `points` and `win` are the first side's against the second."""

    def __init__(
        self, lineup: Lineup, seed: int, sides: Sequence[Side], pairings: list[Pairing]
    ) -> None:
        super().__init__(lineup, seed, pairings[-1].partial)
        lineups = (Lineup(lineup.rules, [side.bidder] * 4, [side.player] * 4) for side in sides)
        self.caveats = [*dict.fromkeys(caveat for each in lineups for caveat in each.caveats)]
        self.sides, self.pairings = [side.name for side in sides], pairings
        self.points, self.win = pairings[0].points, pairings[0].win

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each `side` against each `opponent` after it, and each measure."""
        return frame_of(
            [
                {"side": pairing.first, "opponent": pairing.second, "measure": name, **vars(figure)}
                for pairing in self.pairings
                for name, figure in pairing.figures().items()
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        def figures(pairing: Pairing) -> dict[str, Any]:
            return {name: figure.to_dict() for name, figure in pairing.figures().items()}

        pairings = [{"side": p.first, "opponent": p.second} | figures(p) for p in self.pairings]
        return super().to_dict() | {
            "sides": self.sides,
            **figures(self.pairings[0]),
            "pairings": pairings,
        }

    def _assumptions(self) -> str:
        size = plural(self.points.n, "games" if self.win else "deals") + ", each played both ways"
        return assumptions(self, size, policies=f"sides {', '.join(self.sides)}")

    def _sheet(self, symbols: bool) -> Sheet:
        return match_sheet(self.sides, self.pairings, self._assumptions())

    def plot(self) -> "Figure":
        from .plot import plot_match

        return plot_match(self.sides, self.pairings, self._assumptions())
