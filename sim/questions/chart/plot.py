"""The heat maps of `chart`, and its page for printing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from ...display.figures import new_figure
from ...display.heat_maps import LOSS_TO_GAIN, label_cells
from ...results.estimate import clear_of_zero
from ..study.decision import BID_CHOICES
from .cells import Cell, ChartTurn
from .sheet import (
    chart_finding,
    chart_layout,
    chart_subject,
    holdings_told,
    marks_told,
    row_heading,
)

_PASS_CALL_ALONE = ListedColormap(["#F3F3F3", "#A6D4F0", "#F0B45A"])  # apart in grey, too
_LETTER_PAGE = (8.5, 11)


class _Unit(NamedTuple):
    name: str
    scale: int
    full_colour: float


def _unit(chart: ChartTurn) -> _Unit:
    return _Unit("percent of a game", 100, 12) if chart.score else _Unit("points a hand", 1, 1.5)


def _kinds_on_axes(axes: Axes, down: Sequence[str], across: Sequence[tuple[int, int]]) -> None:
    axes.set_yticks(range(len(down)), down, fontsize=9)
    axes.set_xticks(range(len(across)), [f"{aces}\n{suits}" for aces, suits in across], fontsize=9)
    axes.xaxis.tick_top()
    names = "side aces\nsuits held"
    axes.annotate(
        names, (0, 1), (-3, 3.5), "axes fraction", "offset points", ha="right", va="bottom", size=9
    )
    axes.set_xticks(np.arange(len(across) + 1) - 0.5, minor=True)
    axes.set_yticks(np.arange(len(down) + 1) - 0.5, minor=True)
    axes.grid(which="minor", color="white", linewidth=2)
    axes.tick_params(which="minor", length=0)
    axes.set_axisbelow("line")
    for place in range(1, len(down)):
        if len(down[place]) != len(down[place - 1]):
            axes.axhline(place - 0.5, color="black", linewidth=0.7)
    for place in range(1, len(across)):
        if across[place][0] != across[place - 1][0]:
            axes.axvline(place - 0.5, color="black", linewidth=0.7)


def _figure(value: float, sign: str = "") -> str:
    return f"{value:{sign}z.{int(abs(value) < 9.95)}f}"


def _mark(cell: Cell) -> str:
    return rf"$^\mathbf{{{cell.split.feature.mark}}}$" if cell.split else ""


def _gap_label(cell: Cell | None, measure: str, scale: int) -> str:
    if cell is None:
        return ""
    gap = cell.estimates[measure]
    turns_on_a_pass = cell.split and "pass" in (cell.split.having, cell.split.lacking)
    mark = _mark(cell) if turns_on_a_pass == (measure == "call_over_pass") else ""
    return _figure(gap.mean * scale, "+") + (mark or "?" * (not clear_of_zero(gap)))


def plot_chart(chart: ChartTurn, basis: str) -> Figure:
    down, across, cells = chart_layout(chart)
    caption = (
        f"{holdings_told(chart)} ? marks a 95% interval that includes 0. {marks_told(chart)}{basis}"
    )
    figure = new_figure(
        f"{chart_subject(chart)}. {chart_finding(chart)}", caption, 11.5, 3 + 0.22 * len(down)
    )
    if not cells:
        return figure
    panels, (unit, scale, limit) = figure.subplots(1, 2, sharey=True), _unit(chart)
    measures = {
        "call_over_pass": "Calling, over passing",
        "alone_over_call": "Going alone, over calling",
    }
    for axes, (measure, title) in zip(panels, measures.items(), strict=True):
        gaps = np.array(
            [[c.estimates[measure].mean * scale if c else np.nan for c in row] for row in cells]
        )
        image = axes.imshow(gaps, LOSS_TO_GAIN, vmin=-limit, vmax=limit, aspect="auto")
        label_cells(
            axes,
            [[_gap_label(c, measure, scale) for c in row] for row in cells],
            abs(gaps) > 0.8 * limit,
            8,
        )
        _kinds_on_axes(axes, down, across)
        axes.set_title(title, fontweight="bold", fontsize=11)
    panels[0].set_ylabel(f"{row_heading(chart)} held")
    figure.colorbar(image, ax=panels, label=unit.capitalize(), shrink=0.5, extend="both")
    return figure


def _verdict_label(cell: Cell | None, scale: int) -> str:
    if cell is None or cell.too_few:
        return "too few" if cell else ""
    lead = min(abs(cell.gap(other).mean) for other in BID_CHOICES if other != cell.best)
    word = cell.best if cell.best == "pass" else cell.best.capitalize()
    return f"{word} {'?' if cell.too_close else _figure(lead * scale)}{_mark(cell)}"


def chart_page(chart: ChartTurn, basis: str) -> Figure:
    down, across, cells = chart_layout(chart)
    unit, scale, _ = _unit(chart)
    key = f"The best choice, and its lead over the next best in {unit}; ? is too close to call."
    title = f"{chart_subject(chart)}. {chart_finding(chart)}"
    figure = new_figure(
        title, f"{key} {marks_told(chart)}{holdings_told(chart)} {basis}", *_LETTER_PAGE
    )
    figure.set_layout_engine("constrained", w_pad=0.35, h_pad=0.2)
    if cells:
        axes = figure.subplots()
        best = np.array(
            [
                [BID_CHOICES.index(c.best) if c and not c.too_few else np.nan for c in row]
                for row in cells
            ]
        )
        axes.imshow(best, _PASS_CALL_ALONE, vmin=0, vmax=2, aspect="auto")
        label_cells(axes, [[_verdict_label(c, scale) for c in row] for row in cells], best < 0, 7.5)
        _kinds_on_axes(axes, down, across)
        axes.set_ylabel(f"{row_heading(chart)} held")
    return figure
