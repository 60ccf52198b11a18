"""Plots of `simulate` and `compare`."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from ...display import figures
from ...display.figures import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    WHISKERS,
    bars,
    name_rows,
    new_figure,
    plot,
)
from ...display.sheet import NAMES, PERCENT, assumptions, style_of
from ..compare.question import Comparison
from .breakdown import KEYS, Group
from .result import SHARES, Simulation
from .sheet import (
    BREAKDOWN_RATES,
    comparison_assumptions,
    comparison_finding,
    rates_finding,
    size_of,
    value_name,
)

_AXES = {"share": "of hands dealt"}
_LEAST_SHARE_IN_TITLE = 0.001
_MOST_GROUPS = 60


def _group_name(group: Group) -> str:
    return ", ".join(value_name(key, value) for key, value in group.values.items())


def _in_words(group: Group) -> str:
    values = group.values.items()
    return ", ".join(KEYS[key].phrase.format(value_name(key, value)) for key, value in values)


def _breakdown_finding(run: Simulation, groups: Sequence[Group]) -> str:
    common = [
        group
        for group in groups
        if group.estimates["euchre"].n and group.estimates["share"].mean >= _LEAST_SHARE_IN_TITLE
    ]
    if len(common) < 2:
        return rates_finding(run)
    ranked = sorted(common, key=lambda group: group.estimates["euchre"].mean)
    low, high = (
        f"{PERCENT.number(group.estimates['euchre'].mean)} for {_in_words(group)}"
        for group in (ranked[0], ranked[-1])
    )
    return f"The euchre rate runs from {low} to {high}."


def plot_breakdown(run: Simulation, keys: tuple[str, ...]) -> Figure:
    groups, heading = run._groups(keys), " and ".join(KEYS[key].heading for key in keys)
    caption = assumptions(run, size_of(run)) + WHISKERS
    title = _breakdown_finding(run, groups)
    if len(groups) > _MOST_GROUPS:
        caption += f" Only the {_MOST_GROUPS} commonest of {len(groups):,} groups are drawn."
        commonest = sorted(range(len(groups)), key=lambda g: -groups[g].hands)[:_MOST_GROUPS]
        groups = [groups[place] for place in sorted(commonest)]
    figure = new_figure(title, caption, 10, 2.2 + 0.3 * len(groups))
    panels = figure.subplots(1, len(BREAKDOWN_RATES), sharey=True)
    for axes, rate, colour in zip(panels, BREAKDOWN_RATES, (GREY, RED, BLUE, GREEN), strict=True):
        estimates = [group.estimates[rate] for group in groups]
        bars(axes, estimates, [PERCENT.number(e.mean) for e in estimates], colour)
        figures.in_percent(axes)
        axes.set_title(NAMES[rate], loc="left", fontsize=10)
        axes.set_xlabel(_AXES.get(rate, "of these calls"))
    name_rows(panels[0], [_group_name(group) for group in groups])
    panels[0].set_ylabel(heading.capitalize())
    return figure


_OVER = "Share of hands dealt (thrown in, stuck), of loners, or of hands played"


@plot.register
def _simulation(run: Simulation) -> Figure:
    if run._by:
        return plot_breakdown(run, run._by)
    figure = new_figure(rates_finding(run), assumptions(run, size_of(run)) + WHISKERS, 8.5, 4.2)
    axes = figure.subplots()
    bars(axes, [*run.rates.values()], [PERCENT.number(rate.mean) for rate in run.rates.values()])
    name_rows(axes, [NAMES[rate] for rate in run.rates])
    figures.in_percent(axes)
    axes.set_xlabel(_OVER)
    return figure


@plot.register
def _comparison(comparison: Comparison) -> Figure:
    shares = [name for name in comparison.difference.figures if name in SHARES]
    caption = comparison_assumptions(comparison) + WHISKERS
    figure = new_figure(comparison_finding(comparison), caption, 10, 1.9 + 0.48 * len(shares))
    both, gaps = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    drawn = []
    for run, colour, offset in zip(comparison.variants, (BLUE, ORANGE), (-0.2, 0.2), strict=True):
        rates = [run.figures[name] for name in shares]
        drawn.append(
            bars(both, rates, [PERCENT.number(e.mean) for e in rates], colour, offset, 0.4)
        )
    names = [str(run.rules) for run in comparison.variants]
    both.legend(drawn, names, frameon=False, loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    both.set_xlabel(_OVER, fontsize=9)
    name_rows(both, [NAMES[name] for name in shares])
    differences = [comparison.difference.figures[name] for name in shares]
    bars(
        gaps,
        differences,
        [*map(style_of("euchre", True).fitting(differences).mean, differences)],
        GREY,
    )
    gaps.set_xlabel("First less second, on the same deals", fontsize=9)
    gaps.tick_params(axis="y", length=0)
    for axes in (both, gaps):
        figures.in_percent(axes)
    return figure
