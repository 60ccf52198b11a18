"""The result of a run of hands or games: its rates, their breakdowns and its rows."""

import dataclasses
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ...display.sheet import Sheet, plural
from ...engine.game.endings import ENDING_SHAPE
from ...engine.game.order import NOBODY
from ...model.numbers import read_count
from ...policies.lineup import Lineup
from ...records.replay import story_in, turn_rows
from ...results.estimate import Estimate, share
from ...results.measures import OUT_OF
from ...results.result import Result, assumptions, frame_of
from ...results.tally import Size, Tally
from ...run.chunks import Folded, Runner
from .breakdown import Group, breakdown, read_keys
from .figures import IN_PERCENT, Figures, figure_terms, figures_under
from .listing import replayed_rows
from .replay import Replay
from .sheet import rates_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


RowSource: TypeAlias = Callable[[int | None], "pd.DataFrame"]  # one hand's row, or all of them


def replaying(
    lineup: Lineup, seed: int, run: Folded[Tally], size: Size, runner: Runner
) -> RowSource:
    return functools.partial(replayed_rows, lineup, Size(run.done, size.unit), seed, runner)


class Simulation(Result, Figures):
    """The result of `simulate`. The figures about games are None for a run of hands."""

    def __init__(
        self,
        lineup: Lineup,
        seed: int,
        run: Folded[Tally],
        unit: str,
        rows: RowSource,
        place: int = 0,
        by: tuple[str, ...] = (),
    ) -> None:
        Result.__init__(self, lineup, seed, run.interrupted)
        self._moments, self._cells, self._place = run.total.moments, run.total.cells[place], place
        self._rows, self._by = rows, by
        self.games = run.done if unit == "games" else None
        self.hands = self._moments.total((place, "hands"))
        self.redeals = self._moments.total((place, "redeal"))
        names = figures_under(unit, self.rules)
        Figures.__init__(self, {name: self._estimate(name) for name in names})

    def _estimate(self, figure: str) -> Estimate:
        terms = figure_terms(figure, self._place)
        estimate, out_of = self._moments.estimate(terms), self._moments.total(terms[0].out_of)
        if figure not in IN_PERCENT:
            return dataclasses.replace(estimate, n=out_of)
        hits = sum(term.weight * self._moments.total(term.counts) for term in terms)
        by_game = self.games is not None and (figure in OUT_OF or self.rules.hands)
        return share(float(hits), out_of, estimate.stderr if by_game else None)

    @property
    def counts(self) -> list[dict[str, Any]]:
        """How many of the hands played ended each way."""
        totals = self._cells.reshape(*ENDING_SHAPE, -1).sum(axis=(0, -1))
        return [
            {"round": turn // 4 + 1, "seat": turn % 4 + 1, "alone": bool(alone), "tricks": tricks}
            | ({"lone_defence": bool(lone)} if "lone_defence" in self.rates else {})
            | {"hands": int(totals[lone, turn, alone, tricks])}
            for lone, turn, alone, tricks in np.argwhere(totals).tolist()
            if turn != NOBODY
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each figure: `measure`, `mean`, `stderr`, `low`, `high`, `n`."""
        return frame_of([{"measure": name, **vars(e)} for name, e in self.figures.items()])

    def _groups(self, keys: tuple[str, ...]) -> list[Group]:
        return breakdown(self._cells, self.rules, keys)

    def by(self, *keys: str | list[str]) -> "pd.DataFrame":
        """The rates split by one key or crossed by several: a row for each group and measure.

        The keys are `seat`, `round`, `turn`, `upcard`, `trumps`, `bowers`, `suit` and `alone`.
        """
        wanted = read_keys(keys)
        rows = [
            {**group.values, "measure": name, **vars(estimate)}
            for group in self._groups(wanted)
            for name, estimate in group.estimates.items()
        ]
        return frame_of(rows).reindex(columns=[*wanted, "measure", *vars(self.dealer_points)])

    def rows(self) -> "pd.DataFrame":
        """A row for each hand, as `--out` writes them. They are played again, or read."""
        return self._rows(None)

    def replay(self, hand: int) -> Replay:
        """The row with this number in its `hand` column, trick by trick."""

        number = read_count(hand, "the hand's number", self.hands - 1, least=0)
        return Replay(number, story_in(next(self._rows(number).itertuples()), self.rules))

    def turns(self) -> "pd.DataFrame":
        """A row for each bid, discard or card that was a choice, as `advise(file=...)` reads it."""
        return frame_of(turn_rows(self.rows().itertuples(), self.rules))

    def _assumptions(self) -> str:
        hands = plural(self.hands, "hands")
        size = hands if self.games is None else f"{plural(self.games, 'games')} ({hands})"
        return assumptions(self, size)

    def _sheet(self, symbols: bool) -> Sheet:
        groups = self._groups(self._by) if self._by else []
        return rates_sheet(self.figures, self._by, groups, self._assumptions())

    def plot(self, *keys: str | list[str]) -> "Figure":
        """The rates as a Figure, split by any keys given here or to `simulate`."""
        from .plot import plot_breakdown, plot_rates

        if by := read_keys(keys) or self._by:
            return plot_breakdown(self.rates, by, self._groups(by), self._assumptions())
        return plot_rates(self.rates, self._assumptions())

    def to_dict(self) -> dict[str, Any]:
        result = Result.to_dict(self) | {"hands": self.hands, "redeals": self.redeals}
        result |= {} if self.games is None else {"games": self.games}
        result |= Figures.to_dict(self) | {"counts": self.counts}
        if self._by:
            result["by"] = [
                {**group.values, "hands": group.hands}
                | {name: estimate.to_dict() for name, estimate in group.estimates.items()}
                for group in self._groups(self._by)
            ]
        return result
