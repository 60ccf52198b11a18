"""`sweep` in words and grids."""

from collections.abc import Mapping
from typing import NamedTuple

from ...display.sheet import MARGINS, POINTS, Grid, Sheet
from ...results.estimate import Estimate


class Summary(NamedTuple):
    key: str
    opponent: str
    points: Mapping[float, Estimate]
    best: float
    fresh: Estimate | None


def sweep_finding(sweep: Summary) -> str:
    fresh = (
        f": {POINTS.with_margin(sweep.fresh)} points a hand on fresh deals" if sweep.fresh else ""
    )
    return f"Against {sweep.opponent}, {sweep.key} does best at {sweep.best:g}{fresh}."


def sweep_sheet(sweep: Summary, basis: str) -> Sheet:
    style = POINTS.fitting(sweep.points.values())
    rows = [[f"{value:g}", style.with_margin(points)] for value, points in sweep.points.items()]
    notes = [MARGINS + basis]
    return Sheet("", sweep_finding(sweep), [Grid([sweep.key, "Points a hand"], rows)], notes)
