"""The plot of `advise`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...display.figures import BLUE, GREY, WHISKERS, bars, in_percent, name_rows, new_figure, tidy
from ...display.sheet import PERCENT, POINTS
from ...model.cards import spelt
from .options import Option, Valuation
from .sheet import answers_finding, situation
from .telling import places_round
from .verdict import distinct_options, reasons_told, verdict

# From losing four to winning four: orange, through grey, to blue.
_SCORE_COLOURS = ("#7F3B08", "#D55E00", "#F6C28B", "#DDDDDD", "#A6D4F0", "#0072B2", "#08306B")
_ODD = ("#3B1A02", "#021530")  # for a loner's march that scores otherwise
_LEAST_LABELLED, _MOST_ANSWERS = 0.07, 60


def _outcomes(axes: Axes, options: list[Option]) -> None:
    left = np.zeros(len(options))
    for net in map(int, options[0].outcomes):
        colour = (
            _SCORE_COLOURS[3 + max(-3, min(net, 3))] if abs(net) in (0, 1, 2, 4) else _ODD[net > 0]
        )
        shares = np.array([option.outcomes[str(net)] for option in options])
        if shares.any():
            label = f"{net:+}" if net else "0"
            drawn = axes.barh(range(len(options)), shares, 0.62, left, color=colour, label=label)
            labels = [f"{share:.0%}" if share >= _LEAST_LABELLED else "" for share in shares]
            ink = "white" if abs(net) > 1 else "black"
            axes.bar_label(drawn, labels, label_type="center", fontsize=8, color=ink)
            left = left + shares
    axes.set_xlim(0, 1)
    in_percent(axes)
    tidy(axes)
    axes.tick_params(axis="y", length=0)
    axes.set_xlabel("How often your side nets each score")
    if left.any():
        axes.legend(
            ncols=len(options[0].outcomes),
            frameon=False,
            loc="lower left",
            bbox_to_anchor=(0, 1),
            handlelength=1,
            columnspacing=1,
        )


def _holdings(axes: Axes, valued: Valuation) -> None:
    cards, places = valued.telling_cards, places_round(valued.position)
    shares = np.array([[valued.holdings[str(card)][place] for card in cards] for place in places])
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), share in np.ndenumerate(shares):
        told, ink = f"{share:.0%}" if share else "", "white" if share > 0.55 else "black"
        axes.text(column, row, told, ha="center", va="center", fontsize=8, color=ink)
    axes.set_xticks(range(len(cards)), [card.symbol for card in cards])
    axes.set_yticks(range(len(places)), [*places.values()])
    axes.set_title("Where the moves put these cards", loc="left", fontsize=10)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def plot_advice(valued: Valuation, basis: str) -> Figure:
    names, options = zip(*distinct_options(valued, True), strict=True)
    caption = " ".join([situation(valued.position, True), *reasons_told(valued)[:1], basis])
    caption += WHISKERS
    heights = [
        1 + 0.42 * len(options),
        *[1.9] * bool(valued.position.contract and valued.telling_cards),
    ]
    figure = new_figure(verdict(valued, True), caption, 10, 1.3 + sum(heights))
    panels = figure.add_gridspec(len(heights), 2, height_ratios=heights)
    worth = figure.add_subplot(panels[0, 0])
    outcomes = figure.add_subplot(panels[0, 1], sharey=worth)
    outcomes.tick_params(labelleft=False)
    if len(heights) > 1:
        _holdings(figure.add_subplot(panels[1, :]), valued)
    close = (valued.best.option, *valued.too_close)
    colours = [BLUE if option.option in close else GREY for option in options]
    values, style = [o.win or o.points for o in options], PERCENT if valued.best.win else POINTS
    bars(worth, values, [style.number(value.mean) for value in values], colours)
    worth.set_xlabel(
        "Chance of winning the game" if valued.best.win else "Your side's points less theirs"
    )
    if valued.best.win:
        in_percent(worth)
    name_rows(worth, names)
    _outcomes(outcomes, list(options))
    return figure


def plot_answers(answers: Mapping[Any, Valuation], errors: Mapping[Any, str], basis: str) -> Figure:
    shown = list(answers.items())[:_MOST_ANSWERS]
    caption = basis + WHISKERS
    caption += f" Only the first {_MOST_ANSWERS} are drawn." * (len(answers) > len(shown))
    figure = new_figure(answers_finding(answers, errors), caption, 9, 1.9 + 0.3 * len(shown))
    axes, points = figure.subplots(), [valued.best.points for _, valued in shown]
    bars(axes, points, [POINTS.number(estimate.mean) for estimate in points])
    name_rows(
        axes,
        [
            f"{line}. {spelt(a.position.hand, True)}: {distinct_options(a, True)[0][0]}"
            for line, a in shown
        ],
    )
    axes.set_xlabel("Your side's points less theirs, with the best option")
    return figure
