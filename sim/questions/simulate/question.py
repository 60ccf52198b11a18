"""`simulate`: how often makers are euchred, march or go alone."""

import contextlib
import functools
from pathlib import Path
from typing import Any

from ...model.errors import EuchreError
from ...model.numbers import read_seed
from ...model.rules import RulesLike
from ...model.texts import PathLike
from ...policies.choosing import Policies
from ...policies.lineup import Table
from ...records.dataset import DATASET_SUFFIX, Dataset
from ...records.output import replacing
from ...results.result import finished
from ...results.tally import Size, tally
from ...run.chunks import Runner
from .breakdown import read_keys
from .listing import tally_to_csv
from .result import Simulation, replaying

DEFAULT_HANDS = 1_000_000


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
            seed, size, _ = datasets.stored_run(dataset)
            run = datasets.fill_dataset(dataset, table, runner)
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
