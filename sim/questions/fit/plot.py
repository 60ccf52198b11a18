"""The plot of `fit`."""

import re

from matplotlib.figure import Figure

from ...display.figures import (
    GREY,
    ORANGE,
    RED,
    TEAL,
    WHISKERS,
    bars,
    literal,
    name_rows,
    new_figure,
)
from ...policies.builtin import named_people
from .sheet import TRAIT_WORDS, Summary, fit_finding


def plot_fit(found: Summary, basis: str) -> Figure:
    """The leanings and habits, which share one scale."""
    keys = [key for key in found.values if not re.search("value|count|slip", key)]
    values, club = [found.values[key] for key in keys], named_people("club").values
    figure = new_figure(fit_finding(found), basis + WHISKERS, 8.5, 1.8 + 0.28 * len(keys))
    axes = figure.subplots()
    bars(axes, values, [""] * len(keys)).set_label("These people")
    marks = {each.name: [each.values[key].mean for key in keys] for each in found.people[:6]}
    marks = marks or {"club": [club[key] for key in keys]}
    for (name, means), shape, colour in zip(
        marks.items(), "Dos^vP", (ORANGE, TEAL, RED, GREY, "black", "purple"), strict=False
    ):
        axes.plot(means, range(len(keys)), shape, color=colour, label=f" {literal(name[:30])}")
    name_rows(axes, [TRAIT_WORDS[key] for key in keys])
    axes.set_xlabel("Leaning beyond the move's value, in log odds: +0.7 doubles the odds")
    axes.legend(frameon=False)
    return figure
