"""The plot of `match`."""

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
from ...display.sheet import PERCENT, POINTS
from ...results.estimate import clear_of_zero
from .differences import Difference
from .pairings import Pairing
from .sheet import leads, match_finding, moment_told, short_names, standings, worth_showing


def _plot_differences(
    sides: Sequence[str], pairing: Pairing, shown: Sequence[Difference], basis: str
) -> Figure:
    first, second = short_names(sides)
    caption = f"Each deal is credited to the first choice on which the sides differ. {basis}"
    figure = new_figure(
        match_finding(sides, [pairing]), caption + WHISKERS, 10, 2.3 + 0.5 * len(shown)
    )
    parts, worths = figure.subplots(1, 2, sharey=True)
    colours = [
        GREY if not clear_of_zero(d.lead) else BLUE if d.lead.mean > 0 else ORANGE for d in shown
    ]
    bars(parts, [d.lead for d in shown], [POINTS.number(d.lead.mean, 3) for d in shown], colours)
    bars(worths, [d.worth for d in shown], [POINTS.number(d.worth.mean) for d in shown], colours)
    told = [f"{first} {d._parts.first}; {second} {d._parts.second}" for d in shown]
    name_rows(parts, [""] * len(shown))
    labels = [
        f"{literal(moment_told(d))}:\n{literal(moves)}"
        for d, moves in zip(shown, told, strict=True)
    ]
    parts.set_yticklabels(labels, fontsize=9)
    parts.set_xlabel(literal(f"Points a hand, for {first}"))
    parts.locator_params(axis="x", nbins=4)
    worths.set_xlabel("Points each time")
    worths.tick_params(axis="y", length=0)
    return figure


def plot_match(
    sides: Sequence[str], pairings: Sequence[Pairing], differences: Sequence[Difference], basis: str
) -> Figure:
    if shown := worth_showing(differences):
        return _plot_differences(sides, pairings[0], shown, basis)
    order = list(standings(sides, pairings))
    ranked = sorted(
        leads(sides, pairings), key=lambda lead: (order.index(lead[0]), order.index(lead[1]))
    )
    caption = basis + WHISKERS
    caption += " open sees every hand: it is a bound." * any(s.endswith("+open") for s in sides)
    figure = new_figure(match_finding(sides, pairings), caption, 9, 2 + 0.34 * len(ranked))
    axes, *others = figure.subplots(1, 2 if pairings[0].win else 1, sharey=True, squeeze=False)[0]
    points = [pairing.points for *_, pairing in ranked]
    bars(axes, points, [*map(POINTS.mean, points)], [BLUE if e.low > 0 else GREY for e in points])
    name_rows(axes, [f"{first} over {second}" for first, second, _ in ranked])
    axes.set_xlabel("Lead, in points a hand")
    for panel in others:
        wins = [pairing.win for *_, pairing in ranked if pairing.win]
        bars(panel, wins, [*map(PERCENT.mean, wins)])
        panel.axvline(0.5, color=GREY, linestyle=":")
        in_percent(panel)
        panel.set_xlabel("Games won")
    return figure
