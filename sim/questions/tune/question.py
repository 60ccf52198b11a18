"""The function behind `tune`."""

import os
from pathlib import Path
from typing import Any

from ...model.errors import needs_extra
from ...model.parse.numbers import fresh_seed, read_count, read_seed
from ...model.parse.rules import RulesLike, read_rules
from ...model.parse.texts import PathLike, named
from ...policies.bidding.point_count import PointCount
from ...policies.builtin import DEFAULT_BIDDER, DEFAULT_PLAYER
from ...policies.parse import OnePolicy, read_bidder, read_count_file, read_player
from ...policies.sides import Side, TableLike, one_side
from ...records.output import check_output, refuse_overlap, replacing
from ...results.tally import Size, tally
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from ..match.pairings import duplicate_lineups, lead_terms
from .result import Tuning
from .search import Scorer, best_of, evolve, in_whole_numbers

_DEFAULT_DEALS, _MOST_DEALS, DEFAULT_GENERATIONS = 1_000_000, 100_000_000, 120


def _load_cma() -> Any:
    try:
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
    table: TableLike = None,
    player: OnePolicy | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Tuning:
    """Fit every number in a point count against a bidder, and measure the gain on fresh deals.

    `whole` rounds to small whole numbers, and `by_seat` gives each seat its own marks. The result's
    `.bidder` is the new count, which is also written to `out` if that is given.
    """
    given, house = read_count_file(file), read_rules(rules)
    start = given.by_seat() if by_seat else given
    stored = read_count(
        _DEFAULT_DEALS if deals is None else deals, "the number of deals", _MOST_DEALS
    )
    rounds = read_count(
        DEFAULT_GENERATIONS if generations is None else generations, "the generations", 100_000
    )
    seed, (against, player) = read_seed(seed), one_side(table, against, player)
    plays = read_player(player or DEFAULT_PLAYER)
    opponent, cma = Side(read_bidder(against or DEFAULT_BIDDER), plays), _load_cma()
    if out is not None:
        refuse_overlap([check_output(out, [".toml"])], [file])

    lineups = duplicate_lineups(Side(start.bidder(), plays), opponent, house)
    with Runner.open(threads, progress, stop, client) as runner:
        scorer = Scorer(lineups[0], stored, seed, runner)
        tuned = best_of([start, evolve(cma, start, scorer, rounds, seed, runner.progress)], scorer)
        tuned = in_whole_numbers(tuned, scorer, runner.progress) if whole else tuned
        tuned = PointCount(named(Path(out).name) if out else f"{start.name} tuned", tuned.values)

        both = lineups + duplicate_lineups(Side(tuned.bidder(), plays), opponent, house)
        run = tally(both, Size(stored, "hands"), fresh_seed(seed), runner)
    if run.interrupted:
        runner.halt()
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
    return Tuning(lineups[0], seed, start, tuned, figures, os.fspath(out) if out else None)
