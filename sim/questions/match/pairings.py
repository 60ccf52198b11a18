"""Two sides playing every deal both ways."""

import dataclasses
import functools
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ...model.rules import Rules
from ...policies.lineup import Lineup
from ...policies.sides import Side
from ...results.estimate import Estimate, Term, normal, share
from ...results.tally import Size, Tally, tally
from ...run.chunks import Folded, Runner
from ..simulate.figures import figure_terms

_HALF = Fraction(1, 2)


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


def duplicate_lineups(first: Side, second: Side, rules: Rules) -> list[Lineup]:
    """The first side is team 1 in the first lineup, and team 2 in the second."""
    return [
        Lineup(rules, [a.bidder, b.bidder] * 2, [a.player, b.player] * 2)
        for a, b in ((first, second), (second, first))
    ]


def lead_terms(first_lineup: int, sign: int = 1) -> list[Term]:
    """The first side's net points a hand, over a pair of `duplicate_lineups`."""
    weights = {first_lineup: sign * _HALF, first_lineup + 1: -sign * _HALF}
    return [Term((lineup, "team_points"), (lineup, "hands"), weights[lineup]) for lineup in weights]


def _pairing(first: Side, second: Side, size: Size, run: Folded[Tally]) -> Pairing:
    moments, win = run.total.moments, None
    points = moments.estimate(lead_terms(0))
    if size.unit == "games":
        terms = figure_terms("team_wins", 0) + figure_terms("team_wins", 1, -1)
        lead = moments.estimate(term._replace(weight=term.weight * _HALF) for term in terms)
        wins = run.done + float(sum(term.weight * moments.total(term.counts) for term in terms))
        win = dataclasses.replace(share(wins, 2 * run.done, lead.stderr), n=run.done)
        if lead.stderr == 0 and lead.mean == 0:  # every pair of games was split
            win = normal(0.5, 0.0, run.done)
    return Pairing(first.name, second.name, points, win, run.interrupted)


def play_pairing(
    first: Side,
    second: Side,
    rules: Rules,
    size: Size,
    seed: int,
    runner: Runner,
    so_far: Callable[[Pairing], Any],
) -> Pairing:
    pairing, lineups = (
        functools.partial(_pairing, first, second, size),
        duplicate_lineups(first, second, rules),
    )
    return pairing(tally(lineups, size, seed, runner, lambda run: so_far(pairing(run))))
