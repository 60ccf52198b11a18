"""`tune` in words and grids."""

from collections.abc import Mapping
from typing import NamedTuple

from ...display.sheet import MARGINS, POINTS, Grid, Sheet
from ...results.estimate import Estimate


class Summary(NamedTuple):
    opponent: str
    start: Mapping[str, float]
    values: Mapping[str, float]
    figures: Mapping[str, Estimate]
    out: str | None


def tuning_finding(tuning: Summary) -> str:
    before, after, gain = (tuning.figures[name] for name in ("before", "after", "gain"))
    return (
        f"Against {tuning.opponent}, tuning gains {POINTS.with_margin(gain)} points a hand: "
        f"from {POINTS.mean(before)} to {POINTS.mean(after)}."
    )


def tuning_sheet(tuning: Summary, basis: str) -> Sheet:
    rows = [[key, f"{tuning.start[key]:g}", f"{now:zg}"] for key, now in tuning.values.items()]
    notes = [MARGINS + basis]
    notes += [f"The new count is in {tuning.out}."] if tuning.out else []
    return Sheet("", tuning_finding(tuning), [Grid(["Key", "Before", "After"], rows)], notes)
