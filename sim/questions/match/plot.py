"""The plot of `match`."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from ...display.figures import BLUE, GREY, WHISKERS, bars, in_percent, name_rows, new_figure
from ...display.sheet import PERCENT, POINTS
from .pairings import Pairing
from .sheet import leads, match_finding, standings


def plot_match(sides: Sequence[str], pairings: Sequence[Pairing], basis: str) -> Figure:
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
