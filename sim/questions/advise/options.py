"""An advisor's answer: each option, what it is worth, and what tends to come of it."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...engine.game.laws import same_team
from ...engine.game.order import NOBODY, TRICKS
from ...model.bids import Bid
from ...model.cards import Card
from ...model.order import Move
from ...model.position import Position
from ...model.rules import Rules
from ...results.estimate import Estimate, chance
from ...results.measures import ENDINGS, measure, net_scores
from .holdings import telling_cards
from .reasons.reason import Reason
from .trials import Trials
from .why import Why

FATES = ("euchred", "made", "march")
ALL_FATES = (*(f"{side}_{fate}" for side in ("we", "they") for fate in FATES), "thrown_in")
_LIKELY = 0.5
_ENOUGH_TO_TELL = 200  # deals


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
    donation: bool = False  # a call that expects to be euchred, to keep them from a loner

    def to_dict(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if value is not None}
        fields["same_as"] = list(self.same_as)
        return {k: v.to_dict() if isinstance(v, Estimate) else v for k, v in fields.items()}


@dataclasses.dataclass(frozen=True)
class Check:
    """The same question at another table."""

    table: str
    bidder: str
    best: str
    behind_best: Estimate  # how far the advised option is behind there
    close: bool  # whether another option is too close to the best there to call
    home: bool  # whether it is the table that was asked about

    @property
    def changes(self) -> bool:
        return self.behind_best.low > 0

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"behind_best": self.behind_best.to_dict(), "changes": self.changes}


def option_columns(option: Option) -> dict[str, Any]:
    """Its estimates, for a row of a frame."""
    row: dict[str, Any] = {}
    for name, value in vars(option).items():
        if isinstance(value, Estimate):
            row |= {name: value.mean, f"{name}_stderr": value.stderr}
            row |= {f"{name}_low": value.low, f"{name}_high": value.high}
    return row


def too_close_among(options: Sequence[Option]) -> list[str]:
    return [other.option for other in options[1:] if not other.behind_best.low > 0]


def net_points(position: Position) -> Array:
    """The asking team's points less the other's, by ending."""
    return measure("dealer_points", position.rules) * (-1 if position.seat % 2 else 1)


def _fate(turn: int, tricks: int, euchred: int, seat: int) -> str:
    if turn == NOBODY:
        return "thrown_in"
    side = "we" if same_team(turn, seat - 1) else "they"
    return f"{side}_{FATES[(not euchred) + (tricks == TRICKS)]}"


def fates_by_ending(seat: int, rules: Rules) -> Array:
    endings = zip(ENDINGS, measure("euchre", rules), strict=True)
    return np.array([_fate(end.turn, end.tricks, euchred, seat) for end, euchred in endings])


def options_from(
    position: Position, equals: Sequence[Sequence[Move | str]], trials: Trials
) -> list[Option]:
    """Best first. Cards that are the same in effect share their figures."""
    points, layouts, options = net_points(position), max(trials.layouts, 1), []
    fates = fates_by_ending(position.seat, position.rules)
    for place in trials.ranking():
        counts = trials.endings[place]
        win = trials.value("win", place) if trials.measure == "win" else None
        figures = (
            trials.value("points", place),
            win and chance(win.mean, win.stderr, win.n),
            trials.behind_best(place),
            {
                str(net): int(counts[points == net].sum()) / layouts
                for net in net_scores(position.rules)
            },
            {fate: int(counts[fates == fate].sum()) / layouts for fate in ALL_FATES},
        )
        for move in reversed(equals[place]):
            others = tuple(str(other) for other in reversed(equals[place]) if other != move)
            options.append(Option(str(move), *figures, others))
    return with_donations(position, options) if trials.measure == "win" else options


def with_donations(position: Position, options: list[Option]) -> list[Option]:
    """A hopeless call is only a mistake, unless it is near the best or their loner would win."""
    passing = next((option for option in options if option.option == "pass"), None)
    if position.question != "bid" or passing is None or position.score is None:
        return options
    their_loner, theirs = position.rules.lone_march, position.score[1]
    feared = theirs + 2 < position.rules.target <= theirs + their_loner
    calls = {str(move) for move in position.moves() if isinstance(move, Bid) and not move.alone}

    def donates(option: Option) -> bool:
        gives_up = option.fates["we_euchred"] > _LIKELY and option.points.mean < passing.points.mean
        blocks = passing.outcomes[str(-their_loner)] > 0 and their_loner > 2
        worth_a_thought = feared or option.behind_best.low <= 0
        return option.option in calls and gives_up and blocks and worth_a_thought

    return [dataclasses.replace(option, donation=donates(option)) for option in options]


@dataclasses.dataclass
class Valuation:
    """A position's options, best first."""

    position: Position
    options: list[Option]
    softened: list[int]
    holdings: dict[str, dict[str, float]]
    usual: str
    skimmed: bool = False  # the cards after a forgotten one were read only for their voids
    asked_about: str | None = None
    why: list[Why] = dataclasses.field(default_factory=list)
    reason: Reason | None = None
    robust: list[Check] = dataclasses.field(default_factory=list)

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def by_score(self) -> bool:
        return self.best.win is not None

    @property
    def rivals(self) -> list[Option]:
        """Those that are not the best in effect, the nearest first. A donation's is the pass."""
        others = [each for each in self.options[1:] if each.option not in self.best.same_as]
        return sorted(others, key=lambda each: self.best.donation and each.option != "pass")

    @property
    def against(self) -> Option:
        """The rival that was asked about, or for a swap keeping the hand, or else the nearest."""
        usual = "pass" if self.position.question == "swap" else None
        return min(self.rivals, key=lambda o: (o.option != self.asked_about, o.option != usual))

    @property
    def telling_cards(self) -> list[Card]:
        return telling_cards(self.position, self.holdings) if self.deals >= _ENOUGH_TO_TELL else []

    @property
    def measure(self) -> str:
        return "win" if self.by_score else "points"

    @property
    def deals(self) -> int:
        return self.best.points.n

    @property
    def too_close(self) -> list[str]:
        return too_close_among(self.options)
