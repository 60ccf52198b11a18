"""The plot of `compare`."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from ...display.figures import BLUE, GREY, ORANGE, WHISKERS, bars, in_percent, name_rows, new_figure
from ...display.sheet import PERCENT
from ...results.estimate import Estimate
from ..simulate.figures import IN_PERCENT
from ..simulate.plot import RATES_AXIS
from ..simulate.sheet import NAMES, style_of
from .sheet import Variant, comparison_finding


def plot_comparison(
    variants: Sequence[Variant], difference: Mapping[str, Estimate], basis: str
) -> Figure:
    shares = [name for name in difference if name in IN_PERCENT]
    caption = basis + WHISKERS
    figure = new_figure(
        comparison_finding(variants, difference), caption, 10, 1.9 + 0.48 * len(shares)
    )
    both, gaps = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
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
        gaps,
        differences,
        [*map(style_of("euchre", True).fitting(differences).mean, differences)],
        GREY,
    )
    gaps.set_xlabel("First less second, on the same deals", fontsize=9)
    gaps.tick_params(axis="y", length=0)
    for axes in (both, gaps):
        in_percent(axes)
    return figure
