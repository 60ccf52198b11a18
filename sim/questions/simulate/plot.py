"""The plot of `simulate`."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...display.figures import (
    BLUE,
    GREY,
    ORANGE,
    RED,
    TEAL,
    WHISKERS,
    bars,
    in_percent,
    literal,
    name_rows,
    new_figure,
)
from ...display.sheet import PERCENT
from ...model.formulas import Formula
from ...model.programs import Sort
from ...results.estimate import Estimate
from ...results.groups import FEWEST_TO_TELL
from .breakdown import Group
from .keys import Key
from .sheet import BREAKDOWN_RATES, NAMES, class_finding, group_labels, measure_style
from .sieve import Sieve

_AXES = {"share": "of hands dealt"}
_LEAST_SHARE_IN_TITLE = 0.001
MOST_DRAWN = 60


def _in_words(keys: Sequence[Key], group: Group) -> str:
    return ", ".join(key.phrase.format(key.label(group.values[key.name])) for key in keys)


def _breakdown_finding(rates: Mapping[str, Estimate], sieve: Sieve, groups: Sequence[Group]) -> str:
    """Of the first of the user's measures, or else of euchres."""
    name, style, values = (
        "The makers' euchre rate",
        PERCENT,
        [g.estimates["euchre"] for g in groups],
    )
    for formula in sieve.measures[:1]:
        name, style = f"The mean of {formula.name}", measure_style(formula)
        values = [group.measures[formula.name] for group in groups]
    least = max(FEWEST_TO_TELL, _LEAST_SHARE_IN_TITLE * sum(group.hands for group in groups))
    common = sorted((value.mean, place) for place, value in enumerate(values) if value.n >= least)
    if len(common) < 2:
        return class_finding(rates, sieve)
    low, high = (
        f"{style.number(mean)} for {_in_words(sieve.keys, groups[place])}"
        for mean, place in (common[0], common[-1])
    )
    return f"{name} runs from {low} to {high}."


def plot_breakdown(
    rates: Mapping[str, Estimate], sieve: Sieve, groups: Sequence[Group], basis: str
) -> Figure:
    caption, title = basis + WHISKERS, _breakdown_finding(rates, sieve, groups)
    if len(groups) > MOST_DRAWN:
        caption += f" Only the {MOST_DRAWN} commonest of {len(groups):,} groups are drawn."
        commonest = sorted(range(len(groups)), key=lambda g: -groups[g].hands)[:MOST_DRAWN]
        groups = [groups[place] for place in sorted(commonest)]
    width = 10 + 2 * len(sieve.measures)
    figure = new_figure(title, caption, width, 2.2 + 0.3 * len(groups))
    panels = figure.subplots(1, len(BREAKDOWN_RATES) + len(sieve.measures), sharey=True)
    for axes, rate, colour in zip(panels, BREAKDOWN_RATES, (GREY, RED, BLUE, TEAL), strict=False):
        estimates = [group.estimates[rate] for group in groups]
        bars(axes, estimates, [PERCENT.number(e.mean) for e in estimates], colour)
        in_percent(axes)
        axes.set_title(NAMES[rate], loc="left", fontsize=10)
        axes.set_xlabel(_AXES.get(rate, "of these calls"))
    for axes, formula in zip(panels[len(BREAKDOWN_RATES) :], sieve.measures, strict=True):
        draw_measure(axes, formula, [group.measures[formula.name] for group in groups])
    name_rows(panels[0], [", ".join(group_labels(sieve.keys, group)) for group in groups])
    panels[0].set_ylabel(literal(" and ".join(key.heading for key in sieve.keys)))
    return figure


def draw_measure(
    axes: Axes, formula: Formula, means: Sequence[Estimate], colour: Any = ORANGE
) -> None:
    bars(axes, means, [measure_style(formula).number(e.mean) for e in means], colour)
    axes.set_title(literal(formula.name), loc="left", fontsize=10)
    if formula.sort is Sort.TRUTH:
        in_percent(axes)


RATES_AXIS = "Share of hands dealt (thrown in, stuck), of loners, or of hands played"


def plot_rates(
    rates: Mapping[str, Estimate], measures: Mapping[str, Estimate], sieve: Sieve, basis: str
) -> Figure:
    heights = [3, *[0.3] * len(measures)]
    figure = new_figure(
        class_finding(rates, sieve), basis + WHISKERS, 8.5, 4.2 + 0.9 * len(measures)
    )
    axes, *own = figure.subplots(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    bars(axes, [*rates.values()], [PERCENT.number(rate.mean) for rate in rates.values()])
    name_rows(axes, [NAMES[rate] for rate in rates])
    in_percent(axes)
    axes.set_xlabel(RATES_AXIS)
    for panel, formula in zip(own, sieve.measures, strict=True):
        draw_measure(panel, formula, [measures[formula.name]])
        name_rows(panel, [""])
    return figure
