"""`equity`: the chance of winning the game from each score."""

import itertools
from typing import TYPE_CHECKING, Any

from ...model.numbers import read_count, read_score, read_seed
from ...model.rules import RulesLike
from ...policies.choosing import Policies
from ...policies.lineup import Table
from ...results.chances import Chances
from ...results.estimate import Estimate
from ...results.result import Result, finished, frame_of
from ...run.chunks import Runner
from ..simulate.question import DEFAULT_HANDS

if TYPE_CHECKING:
    import pandas as pd


class Equity(Result):
    """The result of `equity`. "Us" is team 1, the first and third people named."""

    def __init__(self, table: Table, seed: int, chances: Chances) -> None:
        super().__init__(table, seed, chances.partial)
        self.hands, self._chances = chances.hands, chances

    def chance(self, us: int, them: int, *, dealing: bool) -> Estimate:
        """Our chance of winning from a score, when the next hand is ours to deal or theirs."""
        score = read_score((us, them), self.rules.target)
        return self._chances.estimate(score, [0, 2] if dealing else [1, 3])

    def _entries(self) -> list[tuple[dict[str, Any], Estimate]]:
        scores = range(self.rules.target)
        return [
            ({"us": us, "them": them, "dealing": dealing}, self.chance(us, them, dealing=dealing))
            for dealing, us, them in itertools.product((True, False), scores, scores)
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each score (`us`, `them`), `dealing` and not."""
        return frame_of([state | vars(win) for state, win in self._entries()])

    def to_dict(self) -> dict[str, Any]:
        chances = [state | {"win": win.to_dict()} for state, win in self._entries()]
        return super().to_dict() | {"hands": self.hands, "chances": chances}


def equity(
    hands: float | str | None = None,
    *,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
    client: Any = None,
) -> Equity:
    """The chance of winning from each score, from how hands (a million unless given) score."""
    count = read_count(DEFAULT_HANDS if hands is None else hands, "the number of hands")
    seed = read_seed(seed)
    table = Table.read(rules, bidder, player)
    with Runner.open(threads, progress, client) as runner:
        return finished(Equity(table, seed, Chances(table, count, seed, runner)))
