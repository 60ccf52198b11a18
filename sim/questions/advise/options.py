"""An advisor's answer: each option, what it is worth, and what tends to come of it."""

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...engine.game.block import Array
from ...engine.game.laws import NOBODY, TO_MAKE, TRICKS, same_team
from ...model.position import Move, Position
from ...policies.lineup import Table
from ...results.estimate import Estimate, chance
from ...results.measures import ENDINGS, NET_SCORES, measure
from ...results.result import Result, frame_of
from .trials import Trials

if TYPE_CHECKING:
    import pandas as pd

FATES = ("euchred", "made", "march")
_ALL_FATES = (*(f"{side}_{fate}" for side in ("we", "they") for fate in FATES), "thrown_in")


@dataclasses.dataclass(frozen=True)
class Option:
    """One legal option. The shares in `outcomes`, and those in `fates`, each add up to 1."""

    option: str
    points: Estimate
    win: Estimate | None  # the chance of winning the game, given a score
    behind_best: Estimate
    outcomes: dict[str, float]  # by net score
    fates: dict[str, float]  # by whose call it was and how it went, such as `we_euchred`
    same_as: tuple[str, ...]  # cards that are this one in effect

    def to_dict(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if value is not None}
        fields["same_as"] = list(self.same_as)
        return {k: v.to_dict() if isinstance(v, Estimate) else v for k, v in fields.items()}


@dataclasses.dataclass(frozen=True)
class Check:
    """The same question at a table of other bidders."""

    bidder: str
    best: str
    behind_best: Estimate  # how far the advised option is behind there

    @property
    def changes(self) -> bool:
        return self.behind_best.low > 0

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"behind_best": self.behind_best.to_dict(), "changes": self.changes}


def net_points(position: Position) -> Array:
    """The asking team's points less the other's, by ending."""
    return measure("dealer_points", position.rules) * (-1 if position.seat % 2 else 1)


def _fate(turn: int, tricks: int, seat: int) -> str:
    if turn == NOBODY:
        return "thrown_in"
    side = "we" if same_team(turn, seat - 1) else "they"
    return f"{side}_{FATES[(tricks >= TO_MAKE) + (tricks == TRICKS)]}"


def options_from(
    position: Position, equals: Sequence[Sequence[Move]], trials: Trials
) -> list[Option]:
    """Best first. Cards that are the same in effect share their figures."""
    points, layouts, options = net_points(position), max(trials.layouts, 1), []
    fates = np.array([_fate(turn, tricks, position.seat) for turn, _, tricks in ENDINGS])
    for place in trials.ranking():
        counts, win = trials.endings[place], trials.value("win", place) if position.score else None
        figures = (
            trials.value("points", place),
            win and chance(win.mean, win.stderr, win.n),
            trials.behind_best(place),
            {str(net): int(counts[points == net].sum()) / layouts for net in NET_SCORES},
            {fate: int(counts[fates == fate].sum()) / layouts for fate in _ALL_FATES},
        )
        for move in reversed(equals[place]):
            others = tuple(str(other) for other in reversed(equals[place]) if other != move)
            options.append(Option(str(move), *figures, others))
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
        size: dict[str, Any],
        partial: bool,
    ) -> None:
        super().__init__(table, seed, partial)
        self._position, self._size = position, size
        self.options, self.best = options, options[0]
        self.question, self.deals = position.question, self.best.points.n
        self.too_close = [other.option for other in options[1:] if not other.behind_best.low > 0]
        self.softened = [seat for seat in (1, 2, 3, 4) if softened >> seat - 1 & 1]
        self.robust: list[Check] = []

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each option, best first."""
        return frame_of(self._rows())

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for option in self.options:
            row: dict[str, Any] = {"option": option.option, "best": option is self.best}
            for name, value in vars(option).items():
                if isinstance(value, Estimate):
                    row |= {name: value.mean, f"{name}_stderr": value.stderr}
                    row |= {f"{name}_low": value.low, f"{name}_high": value.high}
            row |= {
                "too_close": option.option in self.too_close,
                "same_as": " ".join(option.same_as),
            }
            row |= {f"best_with_{check.bidder}": check.best for check in self.robust}
            rows.append(row | option.fates | {"softened": bool(self.softened), "n": self.deals})
        return rows

    def markdown(self) -> str:
        """The answer as Markdown for a forum, with the command that gives it again."""
        from ...display.markdown import advice_as_markdown

        return advice_as_markdown(self)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "position": self._position.keywords(),
            "question": self.question,
            "deals": self.deals,
            "effective_deals": self.deals,  # layouts are drawn exactly, so none is down-weighted
            "softened": self.softened,
            "options": [option.to_dict() for option in self.options],
            "too_close": self.too_close,
            "robust": [check.to_dict() for check in self.robust],
        }
