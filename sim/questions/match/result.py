"""The result of `match`."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...model.errors import EuchreError
from ...model.formulas import Formulas
from ...policies.lineup import Lineup
from ...policies.sides import Side
from ...results.result import Result, assumptions, frame_of
from .differences import FIGURES, Difference
from .head_to_head import HeadToHead
from .pairings import Pairing
from .partings import read_match_splits
from .sheet import match_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


ONLY_HEAD_TO_HEAD = "Only two sides that play deals have those: name two, and leave out --games."


class Match(Result):
    """The result of `match`. Its figures are the first side's against the second."""

    def __init__(
        self,
        lineup: Lineup,
        seed: int,
        sides: Sequence[Side],
        pairings: list[Pairing],
        played: HeadToHead | None = None,
    ) -> None:
        super().__init__(lineup, seed, pairings[-1].partial)
        lineups = (Lineup(lineup.rules, [side.bidder] * 4, [side.player] * 4) for side in sides)
        self.caveats = [*dict.fromkeys(caveat for each in lineups for caveat in each.caveats)]
        self.sides, self.pairings = [side.name for side in sides], pairings
        self.points, self.win, self._played = pairings[0].points, pairings[0].win, played

    @functools.cached_property
    def differences(self) -> list[Difference]:
        """Each kind of decision on which the sides part. None for games, or a round robin."""
        return self._played.differences() if self._played else []

    def _head_to_head(self) -> HeadToHead:
        if self._played is None:
            raise EuchreError(f"This needs a match's differences. {ONLY_HEAD_TO_HEAD}")
        return self._played

    def by(self, *keys: Formulas) -> "pd.DataFrame":
        """A row for each of the `differences`. Keys split them, and the deals are played again."""
        played, splits = self._head_to_head(), read_match_splits(*keys)
        groups = played.split_by(splits).differences() if splits else self.differences
        names, rows = [split.formula.name for split in splits or played.duplicate.splits], []
        columns = [name + end for name in FIGURES for end in ("", "_stderr", "_low", "_high")]
        for group in groups:
            figures = [part for e in group.figures.values() for part in dataclasses.astuple(e)[:4]]
            rows.append([group.kind, *group.keys.values(), *figures, group.points.n])
        names = ["your_" * (name in ("kind", "n", *columns)) + name for name in names]
        import pandas as pd

        return pd.DataFrame(rows, columns=["kind", *names, *columns, "n"])

    def rows(self) -> "pd.DataFrame":
        """A row for each deal: its `kind` and `points`, and how each of its two plays went.

        The first side has seats 1 and 3 in the columns that end `_1`, and 2 and 4 in the others.
        """
        return self._head_to_head().rows()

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
            **({"differences": [d.to_dict() for d in self.differences]} if self._played else {}),
        }

    def _assumptions(self) -> str:
        size = plural(self.points.n, "games" if self.win else "deals") + ", each played both ways"
        return assumptions(self, size, policies=f"sides {', '.join(self.sides)}")

    def _sheet(self, symbols: bool) -> Sheet:
        return match_sheet(self.sides, self.pairings, self.differences, self._assumptions())

    def plot(self) -> "Figure":
        from .plot import plot_match

        return plot_match(self.sides, self.pairings, self.differences, self._assumptions())
