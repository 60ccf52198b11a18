"""The result of `compare`."""

from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...policies.lineup import Lineup
from ...results.estimate import NO_ESTIMATE, Estimate
from ...results.result import Result, assumptions, frame_of
from ...results.tally import Size, Tally
from ...run.chunks import Folded, Runner
from ..simulate.figures import Figures, figure_terms, figures_under
from ..simulate.result import Simulation, replaying
from .sheet import Variant, comparison_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Comparison(Result):
    """The result of `compare`. `rules` is the first variant's."""

    def __init__(
        self, lineups: list[Lineup], seed: int, run: Folded[Tally], size: Size, runner: Runner
    ) -> None:
        super().__init__(lineups[0], seed, run.interrupted)
        self.caveats = [caveat for lineup in lineups for caveat in lineup.caveats]
        self.variants = tuple(
            Simulation(
                lineup, seed, run, size.unit, replaying(lineup, seed, run, size, runner), place
            )
            for place, lineup in enumerate(lineups)
        )
        self.difference = Figures(
            {
                name: run.total.moments.estimate(figure_terms(name, 0) + figure_terms(name, 1, -1))
                for name in figures_under(size.unit, *(lineup.rules for lineup in lineups))
            }
        )

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each measure under each `variant`: `first`, `second` and `difference`."""
        first, second = self.variants
        parts: list[tuple[str, str, Figures]] = [
            ("first", str(first.rules), first),
            ("second", str(second.rules), second),
            ("difference", f"{first.rules} less {second.rules}", self.difference),
        ]
        return frame_of(
            [
                {"measure": name, "variant": variant, "rules": rules, **vars(part.figures[name])}
                for name in self.difference.figures
                for variant, rules, part in parts
                if name in part.figures
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "variants": [variant.to_dict() for variant in self.variants],
            "difference": self.difference.to_dict(),
        }

    def _assumptions(self) -> str:
        first = self.variants[0]
        size = plural(first.hands, "deals") if first.games is None else plural(first.games, "games")
        return assumptions(self, f"{size} under each", rules=False)

    def _shown(self) -> tuple[list[Variant], dict[str, Estimate], str]:
        absent = dict.fromkeys(self.difference.figures, NO_ESTIMATE)
        variants = [Variant(run.rules, absent | run.figures) for run in self.variants]
        return variants, self.difference.figures, self._assumptions()

    def _sheet(self, symbols: bool) -> Sheet:
        return comparison_sheet(*self._shown())

    def plot(self) -> "Figure":
        from .plot import plot_comparison

        return plot_comparison(*self._shown())
