"""The function behind `equity`."""

import functools
from typing import Any

from ...model.parse.numbers import read_count, read_seed
from ...model.parse.rules import RulesLike
from ...policies.lineup import Lineup
from ...policies.parse import Policies
from ...policies.sides import TableLike
from ...results.chances import chances_for
from ...results.result import finished
from ...results.tally import DEFAULT_HANDS
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from .result import Equity


def equity(
    hands: float | str | None = None,
    *,
    table: TableLike = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Equity:
    """The chance of winning from each score, from how hands (a million unless given) score."""
    count = read_count(DEFAULT_HANDS if hands is None else hands, "the number of hands")
    seed = read_seed(seed)
    lineup = Lineup.read(rules, bidder, player, table=table)
    with Runner.open(threads, progress, stop, client) as runner:
        result = functools.partial(Equity, lineup, seed)
        return finished(result(chances_for(lineup, count, seed, runner, result)), runner)
