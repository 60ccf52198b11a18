"""The plot of `sweep`."""

from matplotlib.figure import Figure

from ...display.figures import BLUE, GREY, WHISKERS, literal, new_figure, tidy
from .sheet import Summary, sweep_finding


def plot_sweep(sweep: Summary, basis: str) -> Figure:
    figure = new_figure(sweep_finding(sweep), basis + WHISKERS, 8, 4.6)
    axes, values = figure.subplots(), sorted(sweep.points)
    means, margins = zip(
        *((sweep.points[v].mean, sweep.points[v].margin) for v in values), strict=True
    )
    axes.errorbar(values, means, margins, color=BLUE, marker="o", markersize=4, capsize=3)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.set(xlabel=sweep.key, ylabel=literal(f"Points a hand against {sweep.opponent}"))
    tidy(axes, "y")
    return figure
