"""The plot of `equity`."""

import math

import numpy as np
from matplotlib.figure import Figure

from ...display.figures import new_figure
from ...display.heat_maps import LOSS_TO_GAIN, label_cells
from .sheet import ByScore, equity_finding, equity_notes

_MOST_LABELLED_SCORES = 15


def plot_equity(shown: ByScore, basis: str) -> Figure:
    rows, columns = shown.along(0), shown.along(1)
    figure = new_figure(equity_finding(shown), equity_notes(shown, basis)[0], 10.5, 5.4)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, dealing in zip(panels, (True, False), strict=True):
        chances = 100 * np.array([[shown.wins[r, c, dealing].mean for c in columns] for r in rows])
        image = axes.imshow(chances, LOSS_TO_GAIN, vmin=0, vmax=100, origin="lower", aspect="auto")
        step = math.ceil(len(rows) / _MOST_LABELLED_SCORES)
        if step == 1:
            labels = [[f"{x:.0f}" for x in row] for row in chances]
            label_cells(axes, labels, abs(chances - 50) > 38, 7 if shown.by_hands else 9)
        axes.set_yticks(range(0, len(rows), step), map(str, rows[::step]))
        axes.set_xticks(range(0, len(columns), step), map(str, columns[::step]))
        axes.set_title("We deal" if dealing else "They deal")
        axes.set_xlabel("Our lead" if shown.by_hands else "Their score")
    panels[0].set_ylabel("Hands to play" if shown.by_hands else "Our score")
    figure.colorbar(image, ax=panels, label="Our chance of winning (%)", shrink=0.8)
    return figure
