"""`sweep` and `tune` in words and tables."""

from ...display.sheet import MARGINS, POINTS, Grid, Sheet, assumptions, plural, sheet
from ..tune.question import Tuning
from .question import Sweep


def sweep_finding(sweep: Sweep) -> str:
    fresh = (
        f": {POINTS.with_margin(sweep.fresh)} points a hand on fresh deals" if sweep.fresh else ""
    )
    return f"Against {sweep.bidders[1]}, {sweep.key} does best at {sweep.best:g}{fresh}."


def sweep_assumptions(sweep: Sweep) -> str:
    return assumptions(
        sweep,
        f"The same {plural(sweep.points[sweep.best].n, 'deals')} for each value, played both ways",
    )


@sheet.register
def _sweep(sweep: Sweep, symbols: bool = False) -> Sheet:
    style = POINTS.fitting(sweep.points.values())
    rows = [[f"{value:g}", style.with_margin(points)] for value, points in sweep.points.items()]
    notes = [MARGINS + sweep_assumptions(sweep)]
    return Sheet("", sweep_finding(sweep), [Grid([sweep.key, "Points a hand"], rows)], notes)


def tuning_finding(tuning: Tuning) -> str:
    return (
        f"Against {tuning.bidders[1]}, tuning gains {POINTS.with_margin(tuning.gain)} points a "
        f"hand: from {POINTS.mean(tuning.before)} to {POINTS.mean(tuning.after)}."
    )


def tuning_assumptions(tuning: Tuning) -> str:
    return assumptions(
        tuning, f"Measured on {plural(tuning.gain.n, 'fresh deals')}, played both ways"
    )


@sheet.register
def _tuning(tuning: Tuning, symbols: bool = False) -> Sheet:
    rows = [
        [key, f"{tuning._start.values[key]:g}", f"{now:zg}"] for key, now in tuning.values.items()
    ]
    notes = [MARGINS + tuning_assumptions(tuning)]
    notes += [f"The new count is in {tuning.out}."] if tuning.out else []
    return Sheet("", tuning_finding(tuning), [Grid(["Key", "Before", "After"], rows)], notes)
