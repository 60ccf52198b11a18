"""`sweep`: how one number in a point count changes its results."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ...model.numbers import fresh_seed, read_seed, read_values
from ...model.rules import RulesLike, read_rules
from ...model.texts import PathLike
from ...policies.builtin import DEFAULT_BIDDER, DEFAULT_PLAYER
from ...policies.choosing import OnePolicy, read_count_file, read_player
from ...policies.lineup import Table
from ...results.estimate import Estimate
from ...results.result import Result, finished, frame_of
from ...results.tally import Size
from ...run.chunks import Runner
from ..match.question import Side, SideLike, duplicate_tables, play_pairing, read_side
from ..simulate.question import DEFAULT_HANDS

if TYPE_CHECKING:
    import pandas as pd


class Sweep(Result):
    """The result of `sweep`: `points` by value, and the `best` value's points on `fresh` deals."""

    def __init__(
        self,
        table: Table,
        seed: int,
        key: str,
        points: dict[float, Estimate],
        fresh: Estimate | None,
    ) -> None:
        super().__init__(table, seed, fresh is None)
        self.key, self.points, self.fresh = key, points, fresh
        self.best = max(points, key=lambda value: points[value].mean)

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each `value`, with its net points a hand."""
        return frame_of([{"key": self.key, "value": v, **vars(e)} for v, e in self.points.items()])

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "key": self.key,
            "values": [{"value": value, "points": e.to_dict()} for value, e in self.points.items()],
            "best": self.best,
            "fresh": self.fresh and self.fresh.to_dict(),
        }


def sweep(
    file: PathLike,
    key: str,
    values: str | Iterable[float],
    *,
    against: SideLike | None = None,
    deals: float | str | None = None,
    player: OnePolicy | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
    client: Any = None,
) -> Sweep:
    """Match a point count against an opponent with each value of one key, on the same deals.

    `file` is a TOML file or a built-in count. `values` is a list, or a text such as `"12:18:0.5"`.
    """
    count, key = read_count_file(file), key.strip().lower().replace("-", "_")
    counts = {value: count.with_value(key, value) for value in read_values(values)}
    size, house = Size.read(deals, None, DEFAULT_HANDS, "deals"), read_rules(rules)
    seed = read_seed(seed)
    plays = read_player(player or DEFAULT_PLAYER)
    opponent = read_side(against or DEFAULT_BIDDER, None, player)
    table = duplicate_tables(Side(count.bidder(), plays), opponent, house)[0]

    def played(value: float, deals_seed: int, runner: Runner) -> Estimate | None:
        side = Side(counts[value].bidder(), plays)
        pairing = play_pairing(side, opponent, house, size, deals_seed, runner)
        return None if pairing.partial else pairing.points

    points: dict[float, Estimate] = {}
    with Runner.open(threads, progress, client) as runner:
        for value in counts:
            if (estimate := played(value, seed, runner)) is None:
                break
            points[value] = estimate
        if not points:
            raise KeyboardInterrupt
        best = max(points, key=lambda value: points[value].mean)
        fresh = played(best, fresh_seed(seed), runner) if len(points) == len(counts) else None
    return finished(Sweep(table, seed, key, points, fresh))
