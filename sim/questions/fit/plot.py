"""The plot of `fit`."""

import re

from matplotlib.figure import Figure

from ...display.figures import ORANGE, WHISKERS, bars, name_rows, new_figure
from ...policies.builtin import named_people
from .sheet import TRAIT_WORDS, Summary, fit_finding


def plot_fit(found: Summary, basis: str) -> Figure:
    """The leanings and habits, which share one scale."""
    keys = [key for key in found.values if not re.search("value|count|slip", key)]
    values, club = [found.values[key] for key in keys], named_people("club").values
    figure = new_figure(fit_finding(found), basis + WHISKERS, 8.5, 1.8 + 0.28 * len(keys))
    axes = figure.subplots()
    bars(axes, values, [""] * len(keys)).set_label("These people")
    axes.plot([club[key] for key in keys], range(len(keys)), "D", color=ORANGE, label="club")
    name_rows(axes, [TRAIT_WORDS[key] for key in keys])
    axes.set_xlabel("Leaning beyond the move's value, in log odds: +0.7 doubles the odds")
    axes.legend(frameon=False)
    return figure
