"""The plot of `advise`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..analysis.advice import NET_SCORES, Advice, Option
from . import figures
from .advice_sheets import advice_assumptions, advice_finding, distinct_options, situation
from .figures import BLUE, GREY, bars, name_rows, new_figure, plot
from .sheet import POINTS

# From losing four to winning four: orange, through grey, to blue.
_SCORE_COLOURS = ("#7F3B08", "#D55E00", "#F6C28B", "#DDDDDD", "#A6D4F0", "#0072B2", "#08306B")
_LEAST_LABELLED = 0.07


def _outcomes(axes: Axes, options: list[Option]) -> None:
    left = np.zeros(len(options))
    for net, colour in zip(NET_SCORES, _SCORE_COLOURS, strict=True):
        shares = np.array([option.outcomes[str(net)] for option in options])
        if shares.any():
            label = f"{net:+}" if net else "0"
            drawn = axes.barh(range(len(options)), shares, 0.62, left, color=colour, label=label)
            labels = [f"{share:.0%}" if share >= _LEAST_LABELLED else "" for share in shares]
            ink = "white" if abs(net) > 1 else "black"
            axes.bar_label(drawn, labels, label_type="center", fontsize=8, color=ink)
            left = left + shares
    axes.set_xlim(0, 1)
    figures.in_percent(axes)
    figures.tidy(axes)
    axes.tick_params(axis="y", length=0)
    axes.set_xlabel("How often your side nets each score")
    if left.any():
        axes.legend(
            ncols=len(NET_SCORES),
            frameon=False,
            loc="lower left",
            bbox_to_anchor=(0, 1),
            handlelength=1,
            columnspacing=1,
        )


@plot.register
def _advice(advice: Advice) -> Figure:
    names, options = zip(*distinct_options(advice, True), strict=True)
    caption = f"{situation(advice._position, True)} {advice_assumptions(advice)}"
    caption += " Whiskers are 95% intervals."
    figure = new_figure(advice_finding(advice, True), caption, 10, 2.2 + 0.42 * len(options))
    worth, outcomes = figure.subplots(1, 2, sharey=True)
    close = (advice.best.option, *advice.too_close)
    colours = [BLUE if option.option in close else GREY for option in options]
    points = [option.points for option in options]
    bars(worth, points, [POINTS.number(estimate.mean) for estimate in points], colours)
    worth.set_xlabel("Your side's points less theirs")
    name_rows(worth, names)
    _outcomes(outcomes, list(options))
    return figure
