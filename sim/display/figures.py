"""The style that all plots share."""

import io
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from ..model.errors import printable
from ..model.parse.texts import PathLike
from ..records.output import PLOT_SUFFIXES, replacing
from .sheet import Interval

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, TEAL, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
SERIES = (BLUE, ORANGE, TEAL, RED)
GREY, RULE = "#555555", "#E4E4E4"
WHISKERS = " Whiskers are 95% intervals."
DPI = 130
_TITLE_LETTERS_PER_INCH, _CAPTION_LETTERS_PER_INCH = 9.5, 15


class Picture(Figure):
    """A Figure that shows in a notebook without pyplot, and so leaves no global state."""

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.savefig(image, format="png", dpi=100)
        return image.getvalue()


def literal(words: str) -> str:
    """Words that matplotlib will not take for mathematics."""
    return printable(words).replace("$", r"\$")


def new_figure(title: str, caption: str, width: float, height: float) -> Figure:
    figure = Picture(figsize=(width, height), dpi=DPI, layout="constrained")
    title = textwrap.fill(literal(title), int(width * _TITLE_LETTERS_PER_INCH))
    caption = textwrap.fill(literal(caption), int(width * _CAPTION_LETTERS_PER_INCH))
    figure.suptitle(title, x=0.012, ha="left", fontsize=12, fontweight="bold")
    figure.supxlabel(caption, x=0.012, ha="left", fontsize=8, color=GREY)
    return figure


def tidy(axes: Axes, grid: Any = "x") -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis=grid, color=RULE)
    axes.set_axisbelow(True)


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), [literal(name) for name in names])
    axes.set_ylim(max(len(names), 1) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def in_percent(axes: Axes) -> None:
    axes.xaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:z.6g}%"))
    axes.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])


def bars(
    axes: Axes,
    estimates: Sequence[Interval],
    labels: Sequence[str],
    colour: str | Sequence[str] = BLUE,
    offset: float = 0.0,
    thickness: float = 0.62,
) -> Any:
    """A level bar for each estimate, with its 95% interval and its value."""
    known = [(e.mean, e.low, e.high) if e.n else (0, 0, 0) for e in estimates]
    drawn = axes.barh(
        [row + offset for row in range(len(known))],
        [mean for mean, _, _ in known],
        thickness,
        xerr=[[max(m - low, 0) for m, low, _ in known], [max(high - m, 0) for m, _, high in known]],
        color=colour,
        error_kw={"elinewidth": 1, "capsize": 2},
    )
    if known:
        axes.bar_label(drawn, list(labels), padding=3, fontsize=8.5)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.use_sticky_edges = all(mean >= 0 for mean, _, _ in known)
    axes.margins(x=0.28)
    tidy(axes)
    return drawn


def save_figure(figure: Figure, path: PathLike) -> None:
    with replacing(path, PLOT_SUFFIXES) as draft:
        figure.savefig(draft, format=Path(path).suffix[1:].lower())
