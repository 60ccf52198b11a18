"""Plots of `match` and `solve`."""

from matplotlib.figure import Figure

from ...display import figures
from ...display.figures import BLUE, GREY, WHISKERS, bars, name_rows, new_figure, plot
from ...display.sheet import PERCENT, POINTS
from ...engine.game.laws import TRICKS
from ...model.bids import seat_name
from ..solve.question import Solution
from .question import Match
from .sheet import OPEN_HANDS, leads, match_assumptions, match_finding, solution_finding, standings


@plot.register
def _match(match: Match) -> Figure:
    order = list(standings(match))
    ranked = sorted(leads(match), key=lambda lead: (order.index(lead[0]), order.index(lead[1])))
    caption = match_assumptions(match) + WHISKERS
    caption += " open sees every hand: it is a bound." * any(
        s.endswith("+open") for s in match.sides
    )
    figure = new_figure(match_finding(match), caption, 9, 2 + 0.34 * len(ranked))
    axes, *others = figure.subplots(1, 2 if match.win else 1, sharey=True, squeeze=False)[0]
    points = [pairing.points for *_, pairing in ranked]
    bars(axes, points, [*map(POINTS.mean, points)], [BLUE if e.low > 0 else GREY for e in points])
    name_rows(axes, [f"{first} over {second}" for first, second, _ in ranked])
    axes.set_xlabel("Lead, in points a hand")
    for panel in others:
        wins = [pairing.win for *_, pairing in ranked if pairing.win]
        bars(panel, wins, [*map(PERCENT.mean, wins)])
        panel.axvline(0.5, color=GREY, linestyle=":")
        figures.in_percent(panel)
        panel.set_xlabel("Games won")
    return figure


@plot.register
def _solution(solution: Solution) -> Figure:
    figure = new_figure(solution_finding(solution), OPEN_HANDS, 7.5, 3.6)
    axes = figure.subplots()
    if len(solution.deals) == 1:
        (solved,) = solution.deals
        names, values = [card.symbol for card in solved.deal.choices], list(solved.leads.values())
        colours = [BLUE if tricks == solved.tricks else GREY for tricks in values]
        axes.set(xlabel="Makers' tricks", ylabel=f"Card played by {seat_name(solved.deal.seat)}")
        axes.set_xlim(0, TRICKS + 0.3)
    else:
        names, colours = [str(tricks) for tricks in range(TRICKS + 1)], [BLUE]
        values = [sum(str(solved.tricks) == name for solved in solution.deals) for name in names]
        axes.set(xlabel="Deals", ylabel="Makers' tricks")
    axes.bar_label(axes.barh(range(len(values)), values, 0.62, color=colours), padding=3)
    name_rows(axes, names)
    figures.tidy(axes)
    return figure
