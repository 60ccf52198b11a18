"""The result of `compare`."""

from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...policies.lineup import Lineup
from ...results.estimate import NO_ESTIMATE, Term
from ...results.result import Result, assumptions, frame_of
from ...results.tally import Size, Tally
from ...run.chunks import Folded, Runner
from ..simulate.breakdown import with_measures
from ..simulate.figures import Figures, figure_terms, figures_under
from ..simulate.result import Rerun, Simulation
from ..simulate.sheet import class_told
from ..simulate.sieve import Sieve
from .gaps import own_gaps
from .sheet import Variant, comparison_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Comparison(Result):
    """The result of `compare`. `rules` is the first variant's."""

    def __init__(
        self,
        lineups: list[Lineup],
        sieve: Sieve,
        seed: int,
        size: Size,
        runner: Runner,
        run: Folded[Tally],
    ) -> None:
        super().__init__(lineups[0], seed, run.interrupted)
        self.caveats = [caveat for lineup in lineups for caveat in lineup.caveats]
        played, moments = Size(run.done, size.unit), run.total.moments
        self.variants = tuple(
            Simulation(
                each, seed, run, size.unit, Rerun(each, sieve, played, seed, runner), place, sieve
            )
            for place, each in enumerate(lineups)
        )
        self._sieve, (measures, self._groups) = sieve, own_gaps(run.total.sifted, sieve, run.done)
        names = figures_under(size.unit, *(lineup.rules for lineup in lineups))
        gaps = {n: moments.estimate(figure_terms(n, 0) + figure_terms(n, 1, -1)) for n in names}
        self.difference = Figures(gaps, measures)
        self._kept_gap = moments.estimate([Term((0, "hands")), Term((1, "hands"), weight=-1)])

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each measure under each `variant`: `first`, `second` and `difference`."""
        first, second = self.variants
        parts: list[tuple[str, str, Figures]] = [
            ("first", str(first.rules), first),
            ("second", str(second.rules), second),
            ("difference", f"{first.rules} less {second.rules}", self.difference),
        ]
        figures = [with_measures(part.figures, part.measures) for *_, part in parts]
        return frame_of(
            [
                {"measure": name, "variant": variant, "rules": rules, **vars(own[name])}
                for name in figures[-1]
                for (variant, rules, _), own in zip(parts, figures, strict=True)
                if name in own
            ]
        )

    def by(self) -> "pd.DataFrame":
        """The differences in each group of the run's `by`. Each variant has its own rates."""
        return frame_of([row for group in self._groups for row in group.rows()])

    def to_dict(self) -> dict[str, Any]:
        groups = {"by": [group.to_dict() for group in self._groups]} if self._groups else {}
        return super().to_dict() | {
            "variants": [variant.to_dict() for variant in self.variants],
            "difference": self.difference.to_dict() | groups,
        }

    def _assumptions(self) -> str:
        first = self.variants[0]
        size = plural(first.hands, "deals") if first.games is None else plural(first.games, "games")
        return assumptions(
            self, f"{size} under each{class_told(self._sieve, self._lineup)}", rules=False
        )

    def _shown(self) -> tuple[list[Variant], Variant, Sieve, str]:
        gaps, absent = self.difference, dict.fromkeys(self.difference.figures, NO_ESTIMATE)
        keys = self._sieve.keys
        variants = [
            Variant(
                run.rules,
                absent | run.figures,
                run.measures,
                run._groups(keys) if keys else [],
                run.share,
            )
            for run in self.variants
        ]
        difference = Variant(self.rules, gaps.figures, gaps.measures, self._groups, self._kept_gap)
        return variants, difference, self._sieve, self._assumptions()

    def _sheet(self, symbols: bool) -> Sheet:
        return comparison_sheet(*self._shown())

    def plot(self) -> "Figure":
        from .plot import plot_comparison

        return plot_comparison(*self._shown())
