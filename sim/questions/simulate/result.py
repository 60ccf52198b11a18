"""The result of a run of hands or games: its rates, their breakdowns and its rows."""

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ...display.sheet import Sheet, plural
from ...engine.game.endings import ENDING_SHAPE
from ...engine.game.order import NOBODY
from ...model.errors import EuchreError
from ...model.formulas import Formulas
from ...model.parse.numbers import read_count
from ...policies.lineup import Lineup
from ...records.replay import story_in, turn_rows
from ...results.estimate import Estimate, share
from ...results.measures import OUT_OF
from ...results.result import Result, assumptions, frame_of
from ...results.tally import Size, Tally
from ...run.chunks import Folded, Runner
from .breakdown import Group, breakdown, overall_means, sifted_groups, with_measures
from .columns import with_fields
from .figures import IN_PERCENT, Figures, figure_terms, figures_under
from .keys import Key, read_keys
from .listing import replayed_rows
from .replay import Replay
from .sheet import class_told, rates_sheet
from .sieve import Sieve, check_unit, sifted_tally

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


RowSource: TypeAlias = Callable[[int | None], "pd.DataFrame"]  # one hand's row, or all of them


@dataclasses.dataclass(frozen=True)
class Rerun:
    """A run that can be played again from its seed."""

    lineup: Lineup
    sieve: Sieve
    size: Size
    seed: int
    runner: Runner

    def __call__(self, hand: int | None) -> "pd.DataFrame":
        return replayed_rows(self.lineup, self.sieve, self.size, self.seed, self.runner, hand)

    def groups(self, keys: tuple[Key, ...]) -> list[Group]:
        sieve, hands = dataclasses.replace(self.sieve, keys=keys), self.size.count
        check_unit(self.size, sieve, self.lineup)
        run = sifted_tally([self.lineup], sieve, hands, self.seed, self.runner)
        if run.interrupted:
            self.runner.halt()
        return sifted_groups(run.total.sifted, sieve, hands, self.lineup.rules, 0)


class Simulation(Result, Figures):
    """The result of `simulate`. The figures about games are None for a run of hands.

    `hands` were dealt, and every other figure is of those that were `kept`.
    """

    def __init__(
        self,
        lineup: Lineup,
        seed: int,
        run: Folded[Tally],
        unit: str,
        rows: RowSource,
        place: int = 0,
        sieve: Sieve = Sieve(),  # noqa: B008 (it cannot change)
    ) -> None:
        Result.__init__(self, lineup, seed, run.interrupted)
        self._moments, self._cells, self._place = run.total.moments, run.total.cells[place], place
        self._rows, self._sieve, self._sifted = rows, sieve, run.total.sifted
        self.games = run.done if unit == "games" else None
        self.kept = self._moments.total((place, "hands"))
        self.hands = run.done if sieve.where else self.kept
        self.share = share(self.kept, self.hands)
        self.redeals = self._moments.total((place, "redeal"))
        names = figures_under(unit, self.rules)
        means = overall_means(self._sifted, sieve, self.hands, place)
        Figures.__init__(self, {name: self._estimate(name) for name in names}, means)

    def _estimate(self, figure: str) -> Estimate:
        terms = figure_terms(figure, self._place)
        estimate = self._moments.estimate(terms, self.kept if self._sieve.where else None)
        out_of = self._moments.total(terms[0].out_of)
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
        figures = with_measures(self.figures, self.measures)
        return frame_of([{"measure": name, **vars(e)} for name, e in figures.items()])

    def _groups(self, keys: tuple[Key, ...]) -> list[Group]:
        if keys and keys is self._sieve.keys and self._sifted.keys:
            return sifted_groups(self._sifted, self._sieve, self.hands, self.rules, self._place)
        if not (keys and self.measures or any(key.formula for key in keys)):
            return breakdown(self._cells, self.hands, self.rules, keys)
        if not isinstance(self._rows, Rerun):
            raise EuchreError("A dataset is split by expressions through .rows(fields=True).")
        return self._rows.groups(keys)

    def _keys(self, given: tuple[Formulas, ...]) -> tuple[Key, ...]:
        """The run's own, where none or the same are given."""
        keys, own = read_keys(*given), self._sieve.keys
        texts = all(isinstance(each, str) for each in given)
        return (
            own if not keys or texts and [k.name for k in keys] == [k.name for k in own] else keys
        )

    def by(self, *keys: Formulas) -> "pd.DataFrame":
        """The rates split by one key or crossed by several: a row for each group and measure.

        The keys are `seat`, `round`, `turn`, `upcard`, `trumps`, `bowers`, `suit` and `alone`, or
        expressions or functions, for which the run is played again.
        """
        wanted = self._keys(keys)
        rows = [row for group in self._groups(wanted) for row in group.rows()]
        names = [key.name for key in wanted]
        return frame_of(rows).reindex(columns=[*names, "measure", *vars(self.dealer_points)])

    def rows(self, fields: bool = False) -> "pd.DataFrame":
        """A row for each hand kept, as `--out` writes them. They are played again, or read.

        `fields` adds a column for each name that an expression can use.
        """
        return with_fields(self._rows(None), self._lineup) if fields else self._rows(None)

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
        return assumptions(self, size + class_told(self._sieve, self._lineup))

    def _sheet(self, symbols: bool) -> Sheet:
        keys = self._sieve.keys
        groups, kept = self._groups(keys) if keys else [], self.share if self._sieve.where else None
        return rates_sheet(
            self.figures, self.measures, self._sieve, kept, groups, self._assumptions()
        )

    def plot(self, *keys: Formulas) -> "Figure":
        """The rates as a Figure, split by any keys given here or to `simulate`."""
        from .plot import plot_breakdown, plot_rates

        if by := self._keys(keys):
            sieve = dataclasses.replace(self._sieve, keys=by)
            return plot_breakdown(self.rates, sieve, self._groups(by), self._assumptions())
        return plot_rates(self.rates, self.measures, self._sieve, self._assumptions())

    def to_dict(self) -> dict[str, Any]:
        result = Result.to_dict(self) | {"hands": self.hands, "redeals": self.redeals}
        result |= {} if self.games is None else {"games": self.games}
        result |= {"where": self._sieve.where and self._sieve.where.name, "kept": self.kept}
        result |= {"share": self.share.to_dict()}
        result |= self._lineup.fixed.to_dict() if self._lineup.fixed else {}
        result |= Figures.to_dict(self) | {"counts": self.counts}
        if self._sieve.keys:
            result["by"] = [group.to_dict() for group in self._groups(self._sieve.keys)]
        return result
