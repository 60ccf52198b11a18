"""The plot of `simulate`."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from ...display.figures import (
    BLUE,
    GREY,
    RED,
    TEAL,
    WHISKERS,
    bars,
    in_percent,
    name_rows,
    new_figure,
)
from ...display.sheet import PERCENT
from ...results.estimate import Estimate
from .breakdown import KEYS, Group
from .sheet import BREAKDOWN_RATES, NAMES, rates_finding, value_name

_AXES = {"share": "of hands dealt"}
_LEAST_SHARE_IN_TITLE = 0.001
_MOST_GROUPS = 60


def _group_name(group: Group) -> str:
    return ", ".join(value_name(key, value) for key, value in group.values.items())


def _in_words(group: Group) -> str:
    values = group.values.items()
    return ", ".join(KEYS[key].phrase.format(value_name(key, value)) for key, value in values)


def _breakdown_finding(rates: Mapping[str, Estimate], groups: Sequence[Group]) -> str:
    common = [
        group
        for group in groups
        if group.estimates["euchre"].n and group.estimates["share"].mean >= _LEAST_SHARE_IN_TITLE
    ]
    if len(common) < 2:
        return rates_finding(rates)
    ranked = sorted(common, key=lambda group: group.estimates["euchre"].mean)
    low, high = (
        f"{PERCENT.number(group.estimates['euchre'].mean)} for {_in_words(group)}"
        for group in (ranked[0], ranked[-1])
    )
    return f"The euchre rate runs from {low} to {high}."


def plot_breakdown(
    rates: Mapping[str, Estimate], keys: Sequence[str], groups: Sequence[Group], basis: str
) -> Figure:
    heading = " and ".join(KEYS[key].heading for key in keys)
    caption = basis + WHISKERS
    title = _breakdown_finding(rates, groups)
    if len(groups) > _MOST_GROUPS:
        caption += f" Only the {_MOST_GROUPS} commonest of {len(groups):,} groups are drawn."
        commonest = sorted(range(len(groups)), key=lambda g: -groups[g].hands)[:_MOST_GROUPS]
        groups = [groups[place] for place in sorted(commonest)]
    figure = new_figure(title, caption, 10, 2.2 + 0.3 * len(groups))
    panels = figure.subplots(1, len(BREAKDOWN_RATES), sharey=True)
    for axes, rate, colour in zip(panels, BREAKDOWN_RATES, (GREY, RED, BLUE, TEAL), strict=True):
        estimates = [group.estimates[rate] for group in groups]
        bars(axes, estimates, [PERCENT.number(e.mean) for e in estimates], colour)
        in_percent(axes)
        axes.set_title(NAMES[rate], loc="left", fontsize=10)
        axes.set_xlabel(_AXES.get(rate, "of these calls"))
    name_rows(panels[0], [_group_name(group) for group in groups])
    panels[0].set_ylabel(heading.capitalize())
    return figure


RATES_AXIS = "Share of hands dealt (thrown in, stuck), of loners, or of hands played"


def plot_rates(rates: Mapping[str, Estimate], basis: str) -> Figure:
    figure = new_figure(rates_finding(rates), basis + WHISKERS, 8.5, 4.2)
    axes = figure.subplots()
    bars(axes, [*rates.values()], [PERCENT.number(rate.mean) for rate in rates.values()])
    name_rows(axes, [NAMES[rate] for rate in rates])
    in_percent(axes)
    axes.set_xlabel(RATES_AXIS)
    return figure
