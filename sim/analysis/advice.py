"""`advise`: what each legal option is worth."""

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.block import Array
from ..engine.laws import NOBODY, TO_MAKE, TRICKS, same_team
from ..model.cards import CardsLike, spelt
from ..model.errors import EuchreError
from ..model.numbers import read_count, read_precision, read_seed, read_threads
from ..model.position import Move, Position, read_position
from ..model.rules import RulesLike, read_rules
from ..policies.choosing import Policies
from ..policies.table import Table
from ..run.chunks import Runner
from .estimate import Estimate
from .measures import ENDINGS, measure
from .result import Result, finished, frame_of
from .trials import Experiment, Trials

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_PRECISION, FINEST_PRECISION = 0.01, 0.0001
NET_SCORES = (-4, -2, -1, 0, 1, 2, 4)
FATES = ("euchred", "made", "march")


@dataclasses.dataclass(frozen=True)
class Option:
    """One legal option. The shares in `outcomes`, and those in `fates`, each add up to 1."""

    option: str
    points: Estimate
    behind_best: Estimate
    outcomes: dict[str, float]  # by net score
    fates: dict[str, float]  # by whose call it was and how it went, such as `we_euchred`
    same_as: tuple[str, ...]  # cards that are this one in effect

    def to_dict(self) -> dict[str, Any]:
        fields = vars(self) | {"same_as": list(self.same_as)}
        return {k: v.to_dict() if isinstance(v, Estimate) else v for k, v in fields.items()}


def _net_points(position: Position) -> Array:
    """The asking team's points less the other's, by ending."""
    return measure("dealer_points", position.rules) * (-1 if position.seat % 2 else 1)


def _fate(turn: int, tricks: int, seat: int) -> str:
    if turn == NOBODY:
        return "thrown_in"
    side = "we" if same_team(turn, seat - 1) else "they"
    return f"{side}_{FATES[(tricks >= TO_MAKE) + (tricks == TRICKS)]}"


def _options(position: Position, equals: list[list[Move]], trials: Trials, by: str) -> list[Option]:
    points = _net_points(position)
    fates = np.array([_fate(turn, tricks, position.seat) for turn, _, tricks in ENDINGS])
    fate_names = [f"{side}_{fate}" for side in ("we", "they") for fate in FATES] + ["thrown_in"]
    options, layouts = [], max(trials.layouts, 1)
    for place in sorted(range(len(equals)), key=lambda p: -trials.moments.total((by, p))):
        counts = trials.endings[place]
        options += [
            Option(
                str(move),
                trials.value("points", place),
                trials.behind_best(by, place),
                {str(net): int(counts[points == net].sum()) / layouts for net in NET_SCORES},
                {fate: int(counts[fates == fate].sum()) / layouts for fate in fate_names},
                tuple(str(other) for other in equals[place] if other != move),
            )
            for move in equals[place]
        ]
    return options


class Advice(Result):
    """The result of `advise`: `options`, best first, and those that are `too_close` to call."""

    def __init__(
        self,
        table: Table,
        seed: int,
        position: Position,
        options: list[Option],
        softened: int,
        partial: bool,
    ) -> None:
        super().__init__(table, seed, partial)
        self._position, self.options, self.best = position, options, options[0]
        self.question = position.question
        self.deals = self.best.points.n
        self.too_close = [other.option for other in options[1:] if not other.behind_best.low > 0]
        self.softened = [seat for seat in (1, 2, 3, 4) if softened >> seat - 1 & 1]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each option, best first."""
        return frame_of([self._row(option) for option in self.options])

    def _row(self, option: Option) -> dict[str, Any]:
        row: dict[str, Any] = {"option": option.option}
        for name, value in vars(option).items():
            if isinstance(value, Estimate):
                row |= {name: value.mean, f"{name}_stderr": value.stderr}
                row |= {f"{name}_low": value.low, f"{name}_high": value.high}
        row |= {"too_close": option.option in self.too_close, "same_as": " ".join(option.same_as)}
        return row | option.fates | {"n": self.deals}

    def to_dict(self) -> dict[str, Any]:
        position = self._position
        return super().to_dict() | {
            "hand": spelt(position.hand),
            "up": str(position.up),
            "seat": position.seat,
            "bids": " ".join(map(str, position.bids)),
            "discard": position.discard and str(position.discard),
            "played": spelt(position.played),
            "question": self.question,
            "deals": self.deals,
            "effective_deals": self.deals,  # layouts are drawn exactly, so none is down-weighted
            "softened": self.softened,
            "options": [option.to_dict() for option in self.options],
            "too_close": self.too_close,
        }


def advise(
    hand: CardsLike,
    up: str,
    seat: int | str,
    *,
    round: int | str | None = None,
    bids: str | Iterable[str] | None = None,
    discard: str | None = None,
    played: CardsLike | None = None,
    deals: float | str | None = None,
    precision: float | str | None = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
) -> Advice:
    """Value every legal option on the same deals, the hidden cards drawn to fit what was seen.

    `hand` is the five cards dealt. Without `bids`, everyone before this turn has passed. The run
    is `deals` long, or long enough that each option's gap to the best is known to `precision`.
    """
    position = read_position(
        hand, up, seat, read_rules(rules), round=round, bids=bids, discard=discard, played=played
    )
    if deals is not None and precision is not None:
        raise EuchreError("Give a number of deals (-n) or a --precision, not both.")
    layouts = None if deals is None else read_count(deals, "the number of deals")
    precision = read_precision(
        DEFAULT_PRECISION if precision is None else precision, FINEST_PRECISION
    )
    seed, runner = read_seed(seed), Runner(read_threads(threads), progress)
    table = Table.read(position.rules, bidder, player)

    equals, values = position.equals(), {"points": _net_points(position)}
    experiment = Experiment(position, [moves[-1] for moves in equals], values, table, seed, runner)
    trials = experiment.run(layouts) if layouts else experiment.run_to(precision)
    options = _options(position, equals, trials, experiment.measure)
    softened = experiment.belief.softened
    return finished(Advice(table, seed, position, options, softened, trials.partial))
