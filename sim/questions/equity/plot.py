"""The plot of `equity`."""

import numpy as np
from matplotlib.figure import Figure

from ...display.figures import new_figure
from ...display.heat_maps import LOSS_TO_GAIN, label_cells
from .sheet import ByScore, equity_finding, equity_notes

_MOST_LABELLED_SCORES = 15


def plot_equity(wins: ByScore, basis: str) -> Figure:
    scores = range(max(wins)[0] + 1)
    figure = new_figure(equity_finding(wins), equity_notes(wins, basis)[0], 10.5, 5.4)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, dealing in zip(panels, (True, False), strict=True):
        chances = 100 * np.array(
            [[wins[us, them, dealing].mean for them in scores] for us in scores]
        )
        image = axes.imshow(chances, LOSS_TO_GAIN, vmin=0, vmax=100, origin="lower")
        if len(scores) <= _MOST_LABELLED_SCORES:
            label_cells(
                axes, [[f"{x:.0f}" for x in row] for row in chances], abs(chances - 50) > 38, 9
            )
            axes.set(xticks=scores, yticks=scores)
        axes.set(title="We deal" if dealing else "They deal", xlabel="Their score")
    panels[0].set_ylabel("Our score")
    figure.colorbar(image, ax=panels, label="Our chance of winning (%)", shrink=0.8)
    return figure
