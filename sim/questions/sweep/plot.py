"""Plots of `sweep` and `tune`."""

from matplotlib.figure import Figure

from ...display.figures import (
    BLUE,
    GREY,
    WHISKERS,
    bars,
    literal,
    name_rows,
    new_figure,
    plot,
    tidy,
)
from ...display.sheet import POINTS
from ..tune.question import Tuning
from .question import Sweep
from .sheet import sweep_assumptions, sweep_finding, tuning_assumptions, tuning_finding


@plot.register
def _sweep(sweep: Sweep) -> Figure:
    figure = new_figure(sweep_finding(sweep), sweep_assumptions(sweep) + WHISKERS, 8, 4.6)
    axes, values = figure.subplots(), sorted(sweep.points)
    means, margins = zip(
        *((sweep.points[v].mean, sweep.points[v].margin) for v in values), strict=True
    )
    axes.errorbar(values, means, margins, color=BLUE, marker="o", markersize=4, capsize=3)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.set(xlabel=sweep.key, ylabel=literal(f"Points a hand against {sweep.bidders[1]}"))
    tidy(axes, "y")
    return figure


@plot.register
def _tuning(tuning: Tuning) -> Figure:
    figure = new_figure(tuning_finding(tuning), tuning_assumptions(tuning) + WHISKERS, 8, 3.2)
    axes, figures = figure.subplots(), list(tuning.figures.values())
    bars(axes, figures, [*map(POINTS.mean, figures)], (GREY, GREY, BLUE))
    name_rows(axes, [name.capitalize() for name in tuning.figures])
    axes.set_xlabel(literal(f"Points a hand against {tuning.bidders[1]}"))
    return figure
