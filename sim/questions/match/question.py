"""`match`: which side is stronger, with the luck of the cards taken out."""

import dataclasses
import itertools
import os
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ...model.errors import EuchreError, quoted
from ...model.numbers import read_seed
from ...model.rules import Rules, RulesLike, read_rules
from ...policies.builtin import DEFAULT_BIDDER, DEFAULT_PLAYER, PLAYERS
from ...policies.choosing import OnePolicy, read_bidder, read_player
from ...policies.lineup import Table
from ...policies.policy import Bidder, Player
from ...results.estimate import UNIT, Estimate, Term, normal, share
from ...results.result import Result, finished, frame_of
from ...results.tally import Size, tally
from ...run.chunks import Runner
from ..simulate.question import DEFAULT_HANDS

if TYPE_CHECKING:
    import pandas as pd

SideLike: TypeAlias = OnePolicy | tuple[OnePolicy, OnePolicy]
_HALF = Fraction(1, 2)


class Side(NamedTuple):
    bidder: Bidder
    player: Player

    @property
    def name(self) -> str:
        return f"{self.bidder.name}+{self.player.name}"


def read_side(given: SideLike, bidder: OnePolicy | None, player: OnePolicy | None) -> Side:
    """`BIDDER`, `BIDDER+PLAYER`, a pair, or a player alone. What is left out is as given here."""
    parts: list[Any] = list(given) if isinstance(given, tuple | list) else [given]
    if isinstance(given, str) and not os.path.isfile(given.partition(".py:")[0]):  # noqa: PTH113
        parts = [part.strip() for part in given.split("+")]
    only_plays = str(parts[0]).lower().partition(":")[0] in set(PLAYERS) - {"random"}
    if len(parts) == 1 and (only_plays or isinstance(given, Player)):
        parts = ["", *parts]
    if len(parts) > 2 or not any(parts):
        raise EuchreError(f"A side is BIDDER or BIDDER+PLAYER, not {quoted(given)}.")
    its_bidder, its_player = [*parts, ""][:2]
    return Side(
        read_bidder(its_bidder or bidder or DEFAULT_BIDDER),
        read_player(its_player or player or DEFAULT_PLAYER),
    )


@dataclasses.dataclass(frozen=True)
class Pairing:
    """Two sides' result, from the first one's point of view."""

    first: str
    second: str
    points: Estimate
    win: Estimate | None
    partial: bool

    def reversed(self) -> "Pairing":
        win = self.win and Estimate(
            1 - self.win.mean, self.win.stderr, 1 - self.win.high, 1 - self.win.low, self.win.n
        )
        points = normal(-self.points.mean, self.points.stderr, self.points.n)
        return Pairing(self.second, self.first, points, win, self.partial)

    def figures(self) -> dict[str, Estimate]:
        return {"points": self.points} | ({"win": self.win} if self.win else {})


def duplicate_tables(first: Side, second: Side, rules: Rules) -> list[Table]:
    """The first side is team 1 at the first table, and team 2 at the second."""
    return [
        Table(rules, [a.bidder, b.bidder] * 2, [a.player, b.player] * 2)
        for a, b in ((first, second), (second, first))
    ]


def lead_terms(first_table: int, sign: int = 1) -> list[Term]:
    """The first side's net points a hand, over a pair of `duplicate_tables`."""
    weights = {first_table: sign * _HALF, first_table + 1: -sign * _HALF}
    return [Term((table, "team_points"), (table, "hands"), weights[table]) for table in weights]


def play_pairing(
    first: Side, second: Side, rules: Rules, size: Size, seed: int, runner: Runner
) -> Pairing:
    run = tally(duplicate_tables(first, second, rules), size, seed, runner)
    moments, win = run.total.moments, None
    points = moments.estimate(lead_terms(0))
    if size.unit == "games":
        lead = moments.estimate(
            [Term((0, "team_wins"), UNIT, _HALF), Term((1, "team_wins"), UNIT, -_HALF)]
        )
        wins = moments.total((0, "team_wins")) + run.done - moments.total((1, "team_wins"))
        win = dataclasses.replace(share(wins, 2 * run.done, lead.stderr), n=run.done)
        if lead.stderr == 0 and lead.mean == 0:  # every pair of games was split
            win = normal(0.5, 0.0, run.done)
    return Pairing(first.name, second.name, points, win, run.interrupted)


class Match(Result):
    """The result of `match`. `points` and `win` are the first side's against the second."""

    def __init__(
        self, table: Table, seed: int, sides: Sequence[Side], pairings: list[Pairing]
    ) -> None:
        super().__init__(table, seed, pairings[-1].partial)
        tables = (Table(table.rules, [side.bidder] * 4, [side.player] * 4) for side in sides)
        self.caveats = [*dict.fromkeys(caveat for each in tables for caveat in each.caveats)]
        self.sides, self.pairings = [side.name for side in sides], pairings
        self.points, self.win = pairings[0].points, pairings[0].win

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each `side` against each `opponent` after it, and each measure."""
        return frame_of(
            [
                {"side": pairing.first, "opponent": pairing.second, "measure": name, **vars(figure)}
                for pairing in self.pairings
                for name, figure in pairing.figures().items()
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        def figures(pairing: Pairing) -> dict[str, Any]:
            return {name: figure.to_dict() for name, figure in pairing.figures().items()}

        pairings = [{"side": p.first, "opponent": p.second} | figures(p) for p in self.pairings]
        return super().to_dict() | {
            "sides": self.sides,
            **figures(self.pairings[0]),
            "pairings": pairings,
        }


def match(
    *sides: SideLike,
    deals: float | str | None = None,
    games: float | str | None = None,
    bidder: OnePolicy | None = None,
    player: OnePolicy | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
    client: Any = None,
) -> Match:
    """Play each deal or game twice with the sides swapped. More than two sides play a round robin.

    A side is a bidder, a text such as `"points+basic"`, or a (bidder, player) pair. `bidder` and
    `player` fill in what a side leaves out.
    """
    if len(sides) < 2:
        raise EuchreError("A match needs two sides or more, such as: points guide.")
    size, house = Size.read(deals, games, DEFAULT_HANDS, "deals"), read_rules(rules)
    seed = read_seed(seed)
    entrants, pairings = [read_side(side, bidder, player) for side in sides], []
    with Runner.open(threads, progress, client) as runner:
        for first, second in itertools.combinations(entrants, 2):
            pairings.append(play_pairing(first, second, house, size, seed, runner))
            if pairings[-1].partial:
                break
    table = duplicate_tables(entrants[0], entrants[1], house)[0]
    return finished(Match(table, seed, entrants, pairings))
