"""The plot of `tournament`."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from ...display.figures import (
    BLUE,
    GREY,
    ORANGE,
    WHISKERS,
    bars,
    in_percent,
    literal,
    name_rows,
    new_figure,
    tidy,
)
from ...display.sheet import PERCENT
from .sheet import tournament_finding
from .standings import Standings

_MOST_ROWS = 24


def _draw_lengths(axes: Axes, found: Standings, best: str) -> None:
    lines = {"Duplicate": found.by_rounds, "Other cards at each table": found.ordinary_by_rounds}
    for (name, line), colour in zip(lines.items(), (BLUE, ORANGE), strict=True):
        lows, highs = ([getattr(e, end) for e in line.values()] for end in ("low", "high"))
        axes.fill_between([*line], lows, highs, color=colour, alpha=0.25)
        axes.plot([*line], [e.mean for e in line.values()], "o-", color=colour, label=name)
    axes.axvline(found.rounds, color=GREY, linestyle=":")
    axes.set(xscale="log", ylim=(0, 1.02), ylabel=literal(f"First is {best[:30]}"))
    axes.set_xlabel("Rounds in the event (dotted: one night)")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if found.ordinary_by_rounds:
        axes.legend(frameon=False)
    tidy(axes, "y")


def plot_tournament(found: Standings, basis: str) -> Figure:
    shown = sorted(found.entrants, key=lambda each: each.rank.mean)[:_MOST_ROWS]
    heights = [0.7 + 0.3 * len(shown), *[3] * bool(found.best)]
    figure = new_figure(tournament_finding(found), basis + WHISKERS, 8, 1.3 + sum(heights))
    top, *bottom = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    bars(top, [each.first for each in shown], [PERCENT.mean(each.first) for each in shown])
    name_rows(
        top, [each.side[:30] + f", each of {each.count}" * (each.count > 1) for each in shown]
    )
    top.set_xlabel("Nights won")
    in_percent(top)
    if found.best:
        _draw_lengths(bottom[0], found, found.best.side)
    return figure
