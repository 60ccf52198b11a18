"""The function behind `simulate`."""

import contextlib
import functools
from pathlib import Path
from typing import Any

from ...model.errors import EuchreError
from ...model.formulas import FormulaLike, Formulas
from ...model.parse.fixed import read_fixed
from ...model.parse.numbers import read_seed
from ...model.parse.rules import RulesLike, read_rules
from ...model.parse.texts import PathLike
from ...policies.lineup import Lineup
from ...policies.parse import Policies
from ...policies.sides import TableLike
from ...records.dataset import DATASET_SUFFIX, Dataset
from ...records.locks import locked
from ...records.output import replacing
from ...results.result import finished
from ...results.tally import DEFAULT_HANDS, Size, Tally, tally
from ...run.chunks import Folded, Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from .listing import tally_to_csv
from .result import Rerun, Simulation
from .sieve import Sieve, check_unit, sifted_tally


def simulate(
    hands: float | str | None = None,
    *,
    games: float | str | None = None,
    table: TableLike = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    by: Formulas = None,
    where: FormulaLike | None = None,
    measure: Formulas = None,
    give: Any = None,
    up: str | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Simulation:
    """Play a number of hands (a million unless given) or of whole games, and count the results.

    `where` keeps some of the hands, `measure` names further things to average, and `by` adds a
    breakdown. Each is an expression over the finished hand, or a function of it. `give` (seats to
    cards) and `up` fix cards before the rest are dealt.

    `out` gets a row for each hand that is kept: it is a CSV file, or a folder ending in `.parquet`,
    which `resume` goes on with.
    """
    size, sieve = Size.read(hands, games, DEFAULT_HANDS), Sieve.read(where, measure, by or None)
    given = {"size"} if (hands, games) != (None, None) else set()
    given, seed_used = given | ({"seed"} if seed is not None else set()), read_seed(seed)
    house = read_rules(rules)
    lineup = Lineup.read(house, bidder, player, read_fixed(give, up, house), table)
    to_dataset = out is not None and Path(out).suffix.lower() == DATASET_SUFFIX
    check_unit(size, sieve, lineup)
    if to_dataset and (sieve.formulas or lineup.fixed):
        raise EuchreError(
            "A dataset holds every hand, freely dealt: write FILE.csv, or leave out --where, "
            "--measure, --give, --up and expressions."
        )
    if resume and not to_dataset:
        raise EuchreError("Only a dataset can be resumed: give --out DIR.parquet.")

    with Runner.open(threads, progress, stop, client) as runner, contextlib.ExitStack() as files:

        def result(run: Folded[Tally]) -> Simulation:
            again = Rerun(lineup, sieve, Size(run.done, size.unit), seed_used, runner.afterwards())
            return Simulation(lineup, seed_used, run, size.unit, again, sieve=sieve)

        if out is not None and to_dataset:
            from . import datasets

            files.enter_context(locked(out))
            dataset, began = datasets.open_dataset(out, lineup, size, seed_used, resume, given)
            if began is None:
                return load(out)
            lineup, (seed_used, size, _) = began, datasets.stored_run(dataset)
            run = datasets.fill_dataset(dataset, lineup, runner, result)
        elif out is not None:
            draft = files.enter_context(replacing(out, (".csv", DATASET_SUFFIX)))
            file = files.enter_context(draft.open("w", encoding="utf-8", newline=""))
            run = tally_to_csv(lineup, sieve, size, seed_used, runner, file, result)
        elif sieve.formulas:
            run = sifted_tally([lineup], sieve, size.count, seed_used, runner, result)
        else:
            run = tally([lineup], size, seed_used, runner, result)
        return finished(result(run), runner)


def load(path: PathLike) -> Simulation:
    """The result of the run that wrote a dataset. It is `partial` if the run is unfinished."""
    from . import datasets

    dataset = Dataset.read(path)
    seed, size, run = datasets.stored_run(dataset)
    datasets.check_parts(dataset, size)
    rows = functools.partial(datasets.stored_rows, dataset)
    result = Simulation(datasets.stored_lineup(dataset), seed, run, size.unit, rows)
    result.caveats = [*map(str, dataset.settings.get("caveats") or [])]
    return result
