"""The plot of `compare`."""

from collections.abc import Sequence

from matplotlib.figure import Figure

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
)
from ...display.sheet import PERCENT
from ..simulate.figures import IN_PERCENT
from ..simulate.plot import MOST_DRAWN, RATES_AXIS
from ..simulate.sheet import NAMES, group_labels, measure_style, style_of
from ..simulate.sieve import Sieve
from .sheet import Variant, comparison_finding, pairing_told


def _plot_own(title: str, difference: Variant, sieve: Sieve, caption: str, label: str) -> Figure:
    """The user's measures, or else three of the rates, in all and in each group."""
    groups = sorted(difference.groups, key=lambda group: -group.hands)[:MOST_DRAWN]
    groups = [group for group in difference.groups if group in groups]
    means = [difference.measures, *(group.measures for group in groups)]
    panels = [
        (f.name, measure_style(f, True), [each[f.name] for each in means]) for f in sieve.measures
    ] or [
        (NAMES[n], style_of(n, True), [difference.figures[n], *(g.estimates[n] for g in groups)])
        for n in ("euchre", "march", "dealer_points")
    ]
    figure = new_figure(title, caption, max(10, 2 * len(panels)), 2.8 + 0.3 * len(groups))
    drawn = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (name, style, gaps) in zip(drawn, panels, strict=True):
        bars(axes, gaps, [*map(style.fitting(gaps).mean, gaps)], GREY)
        axes.set_title(literal(name), loc="left", fontsize=10)
        axes.set_xlabel(label, fontsize=9)
        if style.unit:
            in_percent(axes)
    name_rows(drawn[0], ["All", *(", ".join(group_labels(sieve.keys, each)) for each in groups)])
    drawn[0].set_ylabel(literal(" and ".join(key.heading for key in sieve.keys)))
    return figure


def plot_comparison(variants: Sequence[Variant], gaps: Variant, sieve: Sieve, basis: str) -> Figure:
    difference, caption = gaps.figures, basis + WHISKERS
    label = f"First less second{pairing_told(variants)}"
    if gaps.groups or gaps.measures:
        return _plot_own(comparison_finding(variants, difference), gaps, sieve, caption, label)
    shares = [name for name in difference if name in IN_PERCENT]
    figure = new_figure(
        comparison_finding(variants, difference), caption, 10, 1.9 + 0.48 * len(shares)
    )
    both, apart = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    drawn = []
    for run, colour, offset in zip(variants, (BLUE, ORANGE), (-0.2, 0.2), strict=True):
        rates = [run.figures[name] for name in shares]
        drawn.append(
            bars(both, rates, [PERCENT.number(e.mean) for e in rates], colour, offset, 0.4)
        )
    names = [str(run.rules) for run in variants]
    both.legend(drawn, names, frameon=False, loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    both.set_xlabel(RATES_AXIS, fontsize=9)
    name_rows(both, [NAMES[name] for name in shares])
    differences = [difference[name] for name in shares]
    bars(
        apart,
        differences,
        [*map(style_of("euchre", True).fitting(differences).mean, differences)],
        GREY,
    )
    apart.set_xlabel(label, fontsize=9)
    apart.tick_params(axis="y", length=0)
    for axes in (both, apart):
        in_percent(axes)
    return figure
