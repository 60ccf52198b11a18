"""`tune`: fitting every number in a point count, with CMA-ES."""

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.block import Array
from ..engine.contracts import CONTRACTS, EVERY_CONTRACT, duplicate_points, play_contracts
from ..model.errors import EuchreError, needs_extra
from ..model.numbers import read_count, read_seed
from ..model.rules import RulesLike, read_rules
from ..model.texts import PathLike, named
from ..policies.builtin import DEFAULT_BIDDER, DEFAULT_PLAYER
from ..policies.choosing import OnePolicy, read_bidder, read_count_file, read_player
from ..policies.point_count import LARGEST_VALUE, PointCount
from ..policies.policy import Bidder
from ..policies.table import Table
from ..records.output import check_output, replacing
from ..run.chunks import Runner
from ..run.progress import Progress
from .estimate import Estimate
from .matches import Side, duplicate_tables, lead_terms
from .result import Result, frame_of
from .sweeps import fresh_seed
from .tally import Size, tally

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_DEALS, MOST_DEALS, DEFAULT_GENERATIONS = 1_000_000, 100_000_000, 120
_SHARES = 8  # each generation is scored on one of this many parts of the deals
_FIRST_STEP = 0.1  # of the most valuable card
_WHOLE_TOPS = range(6, 13)  # what the most valuable card may count, for adding up at the table
_MOST_PASSES = 6


class Scorer:
    """Scores point counts against one opponent, from deals whose every contract is played once."""

    def __init__(self, table: Table, deals: int, seed: int, runner: Runner) -> None:
        self._table, self._seed, self._quiet = table, seed, runner.quiet
        self._points = np.empty((deals, CONTRACTS), np.int8)

        def play(first: int, count: int) -> Array:
            points = np.empty((count, CONTRACTS), np.int8)
            with table.block(seed) as block:
                play_contracts(block, first, np.full(count, EVERY_CONTRACT), points)
            return points

        def store(done: int, points: Array) -> int:
            self._points[done : done + len(points)] = points
            return done + len(points)

        runner.whole(play, store, 0, range(deals), "deals")
        self._points.flags.writeable = False  # so that a cluster is sent them once

    def leads(self, counts: list[PointCount], share: int | None = None) -> list[float]:
        """Each count's net points a hand, on all of the deals or on one share of them."""
        size = len(self._points) if share is None else max(len(self._points) // _SHARES, 1)
        first = (share or 0) * size % (len(self._points) // size * size)

        def score(place: int, _: int) -> list[float]:
            bidders = [counts[place].bidder(), self._table.bidders[1]] * 2
            with Table(self._table.rules, bidders, self._table.players).block(self._seed) as block:
                return [
                    duplicate_points(block, first, self._points[first : first + size]) / (2 * size)
                ]

        return self._quiet.whole(
            score, list.__add__, [], range(len(counts)), "counts", 1, even=True
        )


def _top_card(count: PointCount) -> float:
    cards = (
        value
        for key, value in count.values.items()
        if not key.startswith(("call", "alone", "bonus"))
    )
    return max(map(abs, cards), default=0) or 1


def _with_values(count: PointCount, values: Array) -> PointCount:
    within = np.clip(values, -LARGEST_VALUE, LARGEST_VALUE).round(3).tolist()
    return PointCount(count.name, dict(zip(count.values, within, strict=True)))


def _evolve(
    cma: Any, count: PointCount, scorer: Scorer, generations: int, seed: int, progress: bool
) -> PointCount:
    rng, top = np.random.default_rng(seed), _top_card(count)
    options = {"verbose": -9, "seed": np.nan, "randn": lambda *shape: rng.standard_normal(shape)}
    search = cma.CMAEvolutionStrategy(list(count.values.values()), _FIRST_STEP * top, options)
    with Progress(generations, "generations", progress) as bar:
        for generation in range(generations):
            candidates = search.ask()
            leads = scorer.leads([_with_values(count, values) for values in candidates], generation)
            search.tell(candidates, [-lead for lead in leads])
            bar.advance(1)
    # Only the ratios between the numbers matter, so the file keeps the scale that it came with.
    return _with_values(count, search.mean * top / _top_card(_with_values(count, search.mean)))


def _best_of(counts: list[PointCount], scorer: Scorer) -> PointCount:
    return counts[int(np.argmax(scorer.leads(counts)))]


def _in_whole_numbers(count: PointCount, scorer: Scorer, progress: bool) -> PointCount:
    """Round at the best small scale, then move one number by one for as long as that gains."""
    values = np.array(list(count.values.values())) / _top_card(count)
    best = _best_of([_with_values(count, np.rint(values * top)) for top in _WHOLE_TOPS], scorer)
    (lead,) = scorer.leads([best])
    with Progress(_MOST_PASSES * len(values), "numbers", progress) as bar:
        for _ in range(_MOST_PASSES):
            before = best
            for key in count.values:
                near = [best.with_value(key, best.values[key] + step) for step in (-1, 1)]
                for candidate, its_lead in zip(near, scorer.leads(near), strict=True):
                    if its_lead > lead:
                        best, lead = candidate, its_lead
                bar.advance(1)
            if best is before:
                break
    return best


class Tuning(Result):
    """The result of `tune`. `before`, `after` and `gain` are in points a hand, on fresh deals."""

    def __init__(
        self,
        table: Table,
        seed: int,
        start: PointCount,
        tuned: PointCount,
        figures: dict[str, Estimate],
        out: str | None,
    ) -> None:
        super().__init__(table, seed, False)
        self._start, self.values, self.out, self.figures = start, dict(tuned.values), out, figures
        self.before, self.after, self.gain = figures["before"], figures["after"], figures["gain"]
        self.bidder: Bidder = tuned.bidder()

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each `key`, with its value `before` and `after`."""
        was = self._start.values
        return frame_of(
            [{"key": key, "before": was[key], "after": now} for key, now in self.values.items()]
        )

    def to_dict(self) -> dict[str, Any]:
        figures = {name: figure.to_dict() for name, figure in self.figures.items()}
        return super().to_dict() | figures | {"out": self.out, "values": self.values}


def _check_new_file(file: PathLike, out: PathLike) -> None:
    if check_output(out, [".toml"]) == Path(file).expanduser().resolve():
        raise EuchreError(f"{named(out)} is the file being tuned: give --out another name.")


def _load_cma() -> Any:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            import cma
    except ImportError:
        raise needs_extra("tune", "Tuning") from None
    return cma


def tune(
    file: PathLike,
    *,
    against: OnePolicy | None = None,
    out: PathLike | None = None,
    whole: bool = False,
    by_seat: bool = False,
    deals: float | str | None = None,
    generations: int | str | None = None,
    player: OnePolicy | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
    client: Any = None,
) -> Tuning:
    """Fit every number in a point count against a bidder, and measure the gain on fresh deals.

    `whole` rounds to small whole numbers, and `by_seat` gives each seat its own marks. The result's
    `.bidder` is the new count, which is also written to `out` if that is given.
    """
    given, house = read_count_file(file), read_rules(rules)
    start = given.by_seat() if by_seat else given
    stored = read_count(
        DEFAULT_DEALS if deals is None else deals, "the number of deals", MOST_DEALS
    )
    rounds = read_count(
        DEFAULT_GENERATIONS if generations is None else generations, "the generations", 100_000
    )
    seed = read_seed(seed)
    plays = read_player(player or DEFAULT_PLAYER)
    opponent, cma = Side(read_bidder(against or DEFAULT_BIDDER), plays), _load_cma()
    if out is not None:
        _check_new_file(file, out)

    tables = duplicate_tables(Side(start.bidder(), plays), opponent, house)
    with Runner.open(threads, progress, client) as runner:
        scorer = Scorer(tables[0], stored, seed, runner)
        tuned = _best_of([start, _evolve(cma, start, scorer, rounds, seed, progress)], scorer)
        tuned = _in_whole_numbers(tuned, scorer, progress) if whole else tuned
        tuned = PointCount(named(Path(out).name) if out else f"{start.name} tuned", tuned.values)

        both = tables + duplicate_tables(Side(tuned.bidder(), plays), opponent, house)
        run = tally(both, Size(stored, "hands"), fresh_seed(seed), runner)
    if run.interrupted:
        raise KeyboardInterrupt
    terms = {
        "before": lead_terms(0),
        "after": lead_terms(2),
        "gain": lead_terms(2) + lead_terms(0, -1),
    }
    figures = {name: run.total.moments.estimate(terms[name]) for name in terms}
    if out is not None:
        flags = " --whole" * whole + " --by-seat" * by_seat
        command = (
            f"euchre-sim tune {start.name} --against {opponent.bidder.name} --player {plays.name} "
            f"--rules {house} -n {stored} --generations {rounds} --seed {seed}{flags}"
        )
        with replacing(out, [".toml"]) as draft:
            draft.write_text(tuned.as_toml(f"Made by: {command}"), encoding="utf-8")
    return Tuning(tables[0], seed, start, tuned, figures, os.fspath(out) if out else None)
