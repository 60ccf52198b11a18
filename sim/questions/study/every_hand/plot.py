"""The plot of `study --by hand`: the whole range of a class, hand by hand."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ....display.figures import GREY, SERIES, literal, new_figure, tidy
from ....display.words import upper_first
from ..words import option_in_words, option_label
from .sheet import hands_note, strengths_of, weights_of
from .values import EveryHand

_STEPS, _FEW = 100, 300


def _lines(every: EveryHand) -> dict[str, float]:
    """At a bid, the shares of the hands that fall short of a call, and of a loner."""
    if every.hands.decision.position.contract or every.too_few:
        return {}
    best, weights = np.array(every.hands.options)[every.best], weights_of(every)
    below = {"Call": best == "pass", "Go alone": np.char.find(best, "alone") < 0}
    shares = {name: float(weights[short].sum()) for name, short in below.items()}
    return {name: share for name, share in shares.items() if 0.001 < share < 0.999}


def _draw(axes: Axes, every: EveryHand) -> None:
    hands, order = every.hands, np.argsort(strengths_of(every), kind="stable")
    weights = weights_of(every)[order]
    places = np.cumsum(weights) - weights / 2
    steps, worths = (places * _STEPS).astype(int), every.means[every.measure][order]
    base, *others = hands.options
    for at, name in [*enumerate(hands.options)][bool(others) :]:
        gains, colour = worths[:, at] - worths[:, 0] * bool(others), SERIES[(at - 1) % len(SERIES)]
        size, alpha = (14, 0.8) if len(every) < _FEW else (2, 0.12)
        axes.scatter(places, gains, size, colour, alpha=alpha, linewidths=0, rasterized=True)
        sums = [np.bincount(steps, weights * each) for each in (places, gains, 1)]
        seen = sums[2] > 0
        means = (each[seen] / sums[2][seen] for each in sums[:2])
        axes.plot(*means, color=colour, linewidth=2, label=literal(option_label(hands, name)))
    if others:
        axes.axhline(0, color=GREY, linewidth=1.2, label=base)
    for row, (name, share) in enumerate(_lines(every).items()):
        axes.axvline(share, color="black", linewidth=1, linestyle="--")
        told, side = f" {name} with the top {1 - share:.0%} ", "right" if share > 0.3 else "left"
        axes.text(
            share,
            0.97 - 0.07 * row,
            told,
            transform=axes.get_xaxis_transform(),
            ha=side,
            va="top",
            fontsize=9,
            bbox={"color": "white", "pad": 0, "alpha": 0.8},
            zorder=1.9,
        )
    scored = hands.decision.position.score
    over = f", over {option_in_words(hands, base)}" * bool(others)
    axes.set_ylabel(("Chance of winning" if scored else "Points a hand") + over)
    if scored:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlim(0, 1)
    tidy(axes, "y")


def plot_every_hand(valued: Sequence[tuple[str, EveryHand]], title: str, basis: str) -> Figure:
    """A panel for each table."""
    key = "Each dot is one hand, and the lines are the means of each hundredth of them."
    note = hands_note(valued[0][1]).partition(";")[0]
    figure = new_figure(title, f"{key} {note}. {basis}", 9, 2.2 + 3.6 * len(valued))
    panels = figure.subplots(len(valued), sharex=True, squeeze=False)[:, 0]
    for axes, (name, every) in zip(panels, valued, strict=True):
        _draw(axes, every)
        axes.set_title(literal(upper_first(name)) * (len(valued) > 1), loc="right", fontsize=10)
    panels[0].legend(frameon=False, loc="lower left", bbox_to_anchor=(0, 1), ncols=5, fontsize=9)
    options = valued[0][1].hands.options
    ranked = (
        "their worth"
        if len(options) == 1
        else "what a try gains"
        if "usual" in options
        else "what a call gains"
    )
    panels[-1].set_xlabel(f"The hands, as often as each arises, in order of {ranked}")
    return figure
