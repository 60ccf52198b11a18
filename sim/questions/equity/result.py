"""The result of `equity`."""

import itertools
from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...model.numbers import read_score
from ...policies.lineup import Lineup
from ...results.chances import Chances
from ...results.estimate import Estimate
from ...results.result import Result, assumptions, frame_of
from .sheet import ByScore, equity_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Equity(Result):
    """The result of `equity`. "Us" is team 1, the first and third people named."""

    def __init__(self, lineup: Lineup, seed: int, chances: Chances) -> None:
        super().__init__(lineup, seed, chances.partial)
        self.hands, self._chances = chances.hands, chances

    def chance(self, us: int, them: int, *, dealing: bool) -> Estimate:
        """Our chance of winning from a score, when the next hand is ours to deal or theirs."""
        score = read_score((us, them), self.rules.target)
        return self._chances.estimate(score, [0, 2] if dealing else [1, 3])

    def _entries(self) -> list[tuple[dict[str, Any], Estimate]]:
        scores = range(self.rules.target)
        return [
            ({"us": us, "them": them, "dealing": dealing}, self.chance(us, them, dealing=dealing))
            for dealing, us, them in itertools.product((True, False), scores, scores)
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each score (`us`, `them`), `dealing` and not."""
        return frame_of([state | vars(win) for state, win in self._entries()])

    def to_dict(self) -> dict[str, Any]:
        chances = [state | {"win": win.to_dict()} for state, win in self._entries()]
        return super().to_dict() | {"hands": self.hands, "chances": chances}

    def _shown(self) -> tuple[ByScore, str]:
        wins = {(at["us"], at["them"], at["dealing"]): win for at, win in self._entries()}
        return wins, assumptions(self, plural(self.hands, "hands"))

    def _sheet(self, symbols: bool) -> Sheet:
        return equity_sheet(*self._shown())

    def plot(self) -> "Figure":
        from .plot import plot_equity

        return plot_equity(*self._shown())
