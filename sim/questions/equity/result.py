"""The result of `equity`."""

import itertools
from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...model.parse.numbers import read_score
from ...model.parse.position import read_hands_left
from ...policies.lineup import Lineup
from ...results.chances import Chances
from ...results.estimate import Estimate
from ...results.result import Result, assumptions, frame_of
from .sheet import ByScore, equity_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_LARGEST_LEAD = 8


class Equity(Result):
    """The result of `equity`. "Us" is team 1, the first and third people named."""

    def __init__(self, lineup: Lineup, seed: int, chances: Chances) -> None:
        super().__init__(lineup, seed, chances.partial)
        self.hands, self._chances = chances.hands, chances

    def chance(
        self, us: int, them: int, *, dealing: bool, hands_left: int | None = None
    ) -> Estimate:
        """Our chance of winning from a score, when the next hand is ours to deal or theirs."""
        score = read_score((us, them), self.rules.target)
        left = read_hands_left(hands_left, score, self.rules)
        return self._chances.estimate(score, [0, 2] if dealing else [1, 3], left)

    def _states(self) -> list[dict[str, Any]]:
        """In a game of so many hands, they are by the lead, with the side behind at 0."""
        if not self.rules.hands:
            scores = itertools.product(range(self.rules.target), repeat=2)
            return [{"us": us, "them": them} for us, them in scores]
        most = min(_LARGEST_LEAD, (self.rules.target or _LARGEST_LEAD + 1) - 1)
        return [
            {"us": max(lead, 0), "them": max(-lead, 0), "hands_left": left}
            for left, lead in itertools.product(
                range(1, self.rules.hands + 1), range(-most, most + 1)
            )
        ]

    def _entries(self) -> list[tuple[dict[str, Any], Estimate]]:
        states = (at | {"dealing": dealing} for dealing in (True, False) for at in self._states())
        return [(state, self.chance(**state)) for state in states]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each score (`us`, `them`), `dealing` and not."""
        return frame_of([state | vars(win) for state, win in self._entries()])

    def to_dict(self) -> dict[str, Any]:
        chances = [state | {"win": win.to_dict()} for state, win in self._entries()]
        return super().to_dict() | {"hands": self.hands, "chances": chances}

    def _shown(self) -> tuple[ByScore, str]:
        wins = {}
        for at, win in self._entries():
            by_hands = "hands_left" in at and (at["hands_left"], at["us"] - at["them"])
            row, column = by_hands or (at["us"], at["them"])
            wins[row, column, at["dealing"]] = win
        return ByScore(wins, bool(self.rules.hands)), assumptions(self, plural(self.hands, "hands"))

    def _sheet(self, symbols: bool) -> Sheet:
        return equity_sheet(*self._shown())

    def plot(self) -> "Figure":
        from .plot import plot_equity

        return plot_equity(*self._shown())
