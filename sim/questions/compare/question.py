"""`compare`: what a change of house rules does, on the same deals."""

from typing import TYPE_CHECKING, Any

from ...model.numbers import read_seed
from ...model.rules import RulesLike, read_rules
from ...policies.choosing import Policies, read_bidders, read_players
from ...policies.lineup import Table
from ...results.result import Result, finished, frame_of
from ...results.tally import Size, Tally, tally
from ...run.chunks import Folded, Runner
from ..simulate.question import DEFAULT_HANDS
from ..simulate.result import Figures, Simulation, figure_term, replaying

if TYPE_CHECKING:
    import pandas as pd


class Comparison(Result):
    """The result of `compare`. `rules` is the first variant's."""

    def __init__(
        self, tables: list[Table], seed: int, run: Folded[Tally], size: Size, runner: Runner
    ) -> None:
        super().__init__(tables[0], seed, run.interrupted)
        self.caveats = [caveat for table in tables for caveat in table.caveats]
        self.variants = tuple(
            Simulation(
                table, seed, run, size.unit, replaying(table, seed, run, size, runner), place
            )
            for place, table in enumerate(tables)
        )
        self.difference = Figures(
            {
                name: run.total.moments.estimate([figure_term(name, 0), figure_term(name, 1, -1)])
                for name in self.variants[0].figures
            }
        )

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each measure under each `variant`: `first`, `second` and `difference`."""
        first, second = self.variants
        parts: list[tuple[str, str, Figures]] = [
            ("first", str(first.rules), first),
            ("second", str(second.rules), second),
            ("difference", f"{first.rules} less {second.rules}", self.difference),
        ]
        return frame_of(
            [
                {"measure": name, "variant": variant, "rules": rules, **vars(part.figures[name])}
                for name in first.figures
                for variant, rules, part in parts
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "variants": [variant.to_dict() for variant in self.variants],
            "difference": self.difference.to_dict(),
        }


def compare(
    first: RulesLike,
    second: RulesLike,
    hands: float | str | None = None,
    *,
    games: float | str | None = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
    client: Any = None,
) -> Comparison:
    """Play the same deals (a million unless given) or games under two sets of rules.

    `rules` holds house rules common to both, to which each variant's words or file are added.
    """
    size, common = Size.read(hands, games, DEFAULT_HANDS), read_rules(rules)
    seed = read_seed(seed)
    variants = [read_rules(variant, common) for variant in (first, second)]
    bidders, players = read_bidders(bidder), read_players(player)
    tables = [Table(variant, bidders, players) for variant in variants]
    with Runner.open(threads, progress, client) as runner:
        run = tally(tables, size, seed, runner)
    return finished(Comparison(tables, seed, run, size, runner.local))
