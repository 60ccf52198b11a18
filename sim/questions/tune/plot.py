"""The plot of `tune`."""

from matplotlib.figure import Figure

from ...display.figures import BLUE, GREY, WHISKERS, bars, literal, name_rows, new_figure
from ...display.sheet import POINTS
from .sheet import Summary, tuning_finding


def plot_tuning(tuning: Summary, basis: str) -> Figure:
    figure = new_figure(tuning_finding(tuning), basis + WHISKERS, 8, 3.2)
    axes, figures = figure.subplots(), list(tuning.figures.values())
    bars(axes, figures, [*map(POINTS.mean, figures)], (GREY, GREY, BLUE))
    name_rows(axes, [name.capitalize() for name in tuning.figures])
    axes.set_xlabel(literal(f"Points a hand against {tuning.opponent}"))
    return figure
