"""The plot of `solve`."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from ...display.figures import BLUE, GREY, name_rows, new_figure, tidy
from ...engine.game.order import TRICKS
from ...model.seats import seat_name
from .sheet import OPEN_HANDS, solution_finding
from .solving import SolvedDeal


def plot_solution(deals: Sequence[SolvedDeal]) -> Figure:
    figure = new_figure(solution_finding(deals), OPEN_HANDS, 7.5, 3.6)
    axes = figure.subplots()
    if len(deals) == 1:
        (solved,) = deals
        names, values = [card.symbol for card in solved.deal.choices], list(solved.leads.values())
        colours = [BLUE if tricks == solved.tricks else GREY for tricks in values]
        axes.set(xlabel="Makers' tricks", ylabel=f"Card played by {seat_name(solved.deal.seat)}")
        axes.set_xlim(0, TRICKS + 0.3)
    else:
        names, colours = [str(tricks) for tricks in range(TRICKS + 1)], [BLUE]
        values = [sum(str(solved.tricks) == name for solved in deals) for name in names]
        axes.set(xlabel="Deals", ylabel="Makers' tricks")
    axes.bar_label(axes.barh(range(len(values)), values, 0.62, color=colours), padding=3)
    name_rows(axes, names)
    tidy(axes)
    return figure
