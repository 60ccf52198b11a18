"""The function behind `sweep`."""

from collections.abc import Iterable
from typing import Any

from ...model.parse.numbers import fresh_seed, read_seed, read_values
from ...model.parse.rules import RulesLike, read_rules
from ...model.parse.texts import PathLike
from ...policies.builtin import DEFAULT_BIDDER, DEFAULT_PLAYER
from ...policies.parse import OnePolicy, read_count_file, read_player
from ...policies.sides import Side, SideLike, TableLike, one_side, read_side
from ...results.estimate import Estimate
from ...results.result import finished
from ...results.tally import DEFAULT_HANDS, Size
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from ..match.pairings import Pairing, duplicate_lineups, play_pairing
from .result import Sweep


def sweep(
    file: PathLike,
    key: str,
    values: str | Iterable[float],
    *,
    against: SideLike | None = None,
    deals: float | str | None = None,
    table: TableLike = None,
    player: OnePolicy | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Sweep:
    """Match a point count against an opponent with each value of one key, on the same deals.

    `file` is a TOML file or a built-in count. `values` is a list, or a text such as `"12:18:0.5"`.
    """
    count, key = read_count_file(file), key.strip().lower().replace("-", "_")
    counts = {value: count.with_value(key, value) for value in read_values(values)}
    size, house = Size.read(deals, None, DEFAULT_HANDS, "deals"), read_rules(rules)
    seed, (against, player) = read_seed(seed), one_side(table, against, player)
    plays = read_player(player or DEFAULT_PLAYER)
    opponent = read_side(against or DEFAULT_BIDDER, None, player)
    lineup = duplicate_lineups(Side(count.bidder(), plays), opponent, house)[0]

    points: dict[float, Estimate] = {}

    def so_far(_: Pairing) -> Sweep | None:
        return Sweep(lineup, seed, key, dict(points), None) if points else None

    def played(value: float, deals_seed: int, runner: Runner) -> Estimate | None:
        side = Side(counts[value].bidder(), plays)
        pairing = play_pairing(side, opponent, house, size, deals_seed, runner, so_far)
        return None if pairing.partial else pairing.points

    with Runner.open(threads, progress, stop, client) as runner:
        for value in counts:
            if (estimate := played(value, seed, runner)) is None:
                break
            points[value] = estimate
        if not points:
            runner.halt()
        best = max(points, key=lambda value: points[value].mean)
        fresh = played(best, fresh_seed(seed), runner) if len(points) == len(counts) else None
        return finished(Sweep(lineup, seed, key, points, fresh), runner)
