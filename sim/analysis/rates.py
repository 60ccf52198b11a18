"""`simulate`: how often makers are euchred, march or go alone."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ..engine.laws import NOBODY
from ..model.errors import EuchreError
from ..model.numbers import read_count, read_seed
from ..model.rules import RulesLike
from ..model.texts import PathLike
from ..policies.choosing import Policies
from ..policies.table import Table
from ..records.dataset import DATASET_SUFFIX, Dataset
from ..records.output import replacing
from ..records.replay import story_in, turn_rows
from ..run.chunks import Folded, Runner
from .breakdown import Group, breakdown, read_keys
from .estimate import UNIT, Estimate, Term, share
from .listing import replayed_rows, tally_to_csv
from .measures import ENDINGS, OUT_OF
from .result import Result, finished, frame_of
from .tally import Size, Tally, tally

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from ..display.replays import Replay

DEFAULT_HANDS = 1_000_000
RowSource: TypeAlias = Callable[[int | None], "pd.DataFrame"]  # one hand's row, or all of them
# Every figure of a run, as the ratio of two of the tally's columns. None stands for the row count.
FIGURES: dict[str, tuple[str, str | None]] = {
    **{rate: (rate, out_of) for rate, out_of in OUT_OF.items()},
    "dealer_points": ("dealer_points", "hands"),
}
GAME_FIGURES: dict[str, tuple[str, str | None]] = {
    "hands_per_game": ("hands", None),
    "first_dealer_wins": ("first_dealer_wins", None),
    "team_wins": ("team_wins", None),
}
SHARES = (*OUT_OF, "first_dealer_wins", "team_wins")


def figure_term(figure: str, table: int, weight: int = 1) -> Term:
    counts, out_of = (FIGURES | GAME_FIGURES)[figure]
    return Term((table, counts), (table, out_of) if out_of else UNIT, weight)


def replaying(table: Table, seed: int, run: Folded[Tally], size: Size, runner: Runner) -> RowSource:
    return functools.partial(replayed_rows, table, Size(run.done, size.unit), seed, runner)


class Figures:
    """The rates and other figures of a run, or the differences between two runs'."""

    def __init__(self, figures: dict[str, Estimate]) -> None:
        self.figures = figures
        self.rates = {rate: figures[rate] for rate in OUT_OF}
        self.dealer_points = figures["dealer_points"]
        self.hands_per_game = figures.get("hands_per_game")
        self.first_dealer_wins = figures.get("first_dealer_wins")
        self.team_wins = figures.get("team_wins")

    def to_dict(self) -> dict[str, Any]:
        figures = {name: estimate.to_dict() for name, estimate in self.figures.items()}
        return {"rates": {rate: figures.pop(rate) for rate in OUT_OF}, **figures}


class Simulation(Result, Figures):
    """The result of `simulate`. The figures about games are None for a run of hands."""

    def __init__(
        self,
        table: Table,
        seed: int,
        run: Folded[Tally],
        unit: str,
        rows: RowSource,
        place: int = 0,
        by: tuple[str, ...] = (),
    ) -> None:
        Result.__init__(self, table, seed, run.interrupted)
        self._moments, self._cells, self._place = run.total.moments, run.total.cells[place], place
        self._rows, self._by = rows, by
        self.games = run.done if unit == "games" else None
        self.hands = self._moments.total((place, "hands"))
        self.redeals = self._moments.total((place, "redeal"))
        names = FIGURES if self.games is None else FIGURES | GAME_FIGURES
        Figures.__init__(self, {name: self._estimate(name) for name in names})

    def _estimate(self, figure: str) -> Estimate:
        term = figure_term(figure, self._place)
        estimate, out_of = self._moments.estimate([term]), self._moments.total(term.out_of)
        if figure not in SHARES:
            return dataclasses.replace(estimate, n=out_of)
        by_game = self.games is not None and figure in OUT_OF
        return share(self._moments.total(term.counts), out_of, estimate.stderr if by_game else None)

    @property
    def counts(self) -> list[dict[str, Any]]:
        """How many of the hands played ended each way."""
        totals = self._cells.reshape(len(ENDINGS), -1).sum(axis=1).tolist()
        return [
            {"round": turn // 4 + 1, "seat": turn % 4 + 1, "alone": bool(alone), "tricks": tricks}
            | {"hands": hands}
            for (turn, alone, tricks), hands in zip(ENDINGS, totals, strict=True)
            if hands and turn != NOBODY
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

    def replay(self, hand: int) -> "Replay":
        """The row with this number in its `hand` column, trick by trick."""
        from ..display.replays import Replay

        number = read_count(hand, "the hand's number", self.hands - 1, least=0)
        return Replay(number, story_in(next(self._rows(number).itertuples()), self.rules))

    def turns(self) -> "pd.DataFrame":
        """A row for each bid, discard or card that was a choice, as `advise(file=...)` reads it."""
        return frame_of(turn_rows(self.rows().itertuples(), self.rules))

    def plot(self, *keys: str | list[str]) -> "Figure":
        """The rates as a Figure, split by any keys given here or to `simulate`."""
        from ..display.rate_plots import plot_breakdown

        return plot_breakdown(self, read_keys(keys)) if read_keys(keys) else super().plot()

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


def simulate(
    hands: float | str | None = None,
    *,
    games: float | str | None = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    by: str | list[str] | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
    client: Any = None,
) -> Simulation:
    """Play a number of hands (a million unless given) or of whole games, and count the results.

    `by` adds a breakdown to the printed result. `out` gets a row for each hand: it is a CSV file,
    or a folder ending in `.parquet`, which `resume` goes on with.
    """
    size, keys = Size.read(hands, games, DEFAULT_HANDS), read_keys([by] if by else [])
    given = {"size"} if (hands, games) != (None, None) else set()
    given, seed = given | ({"seed"} if seed is not None else set()), read_seed(seed)
    table = Table.read(rules, bidder, player)
    to_dataset = out is not None and Path(out).suffix.lower() == DATASET_SUFFIX
    if resume and not to_dataset:
        raise EuchreError("Only a dataset can be resumed: give --out DIR.parquet.")

    with Runner.open(threads, progress, client) as runner, contextlib.ExitStack() as files:
        if out is not None and to_dataset:
            from . import datasets

            dataset = datasets.open_dataset(out, table, size, seed, resume, given)
            (seed, size, _), run = (
                datasets.stored_run(dataset),
                datasets.fill_dataset(dataset, table, runner),
            )
        elif out is not None:
            draft = files.enter_context(replacing(out, (".csv", DATASET_SUFFIX)))
            file = files.enter_context(draft.open("w", encoding="utf-8", newline=""))
            run = tally_to_csv(table, size, seed, runner, file)
        else:
            run = tally([table], size, seed, runner)
        rows = replaying(table, seed, run, size, runner.local)
        return finished(Simulation(table, seed, run, size.unit, rows, by=keys))


def load(path: PathLike) -> Simulation:
    """The result of the run that wrote a dataset. It is `partial` if the run is unfinished."""
    from . import datasets

    dataset = Dataset.read(path)
    seed, size, run = datasets.stored_run(dataset)
    rows = functools.partial(datasets.stored_rows, dataset)
    result = Simulation(datasets.stored_table(dataset), seed, run, size.unit, rows)
    result.caveats = [*map(str, dataset.settings.get("caveats") or [])]
    return result
