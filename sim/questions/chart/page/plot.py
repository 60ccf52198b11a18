"""The page, set for one side of paper."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ....display.figures import DPI, GREY, Picture, literal
from .marks import Column
from .sheet import PAGE_SUBJECT, PAGE_TERMS, page_parts, page_rows, page_steps, seat_heads

# In inches. What is drawn fits both Letter and A4.
_WIDTH, _HEIGHT, _LEFT, _LABEL, _ROW, _GAP = 8.27, 11, 0.45, 0.92, 0.188, 0.1
_GRID = 6.44  # all the columns, and the gaps between their parts
_PASS, _MAYBE, _CALL, _ALONE = "#F3F3F3", "#DCEEF9", "#A6D4F0", "#F0B45A"  # apart in grey, too


def _width(columns: int) -> float:
    return (_GRID - (columns - 1) // 4 * _GAP) / columns


def _across(column: int, width: float) -> float:
    return _LEFT + _LABEL + column * width + column // 4 * _GAP


def _shade(words: str) -> str:
    plain = {"ALONE": _ALONE, "call": _CALL, ".": _PASS}
    return plain.get(words.split()[0], _MAYBE)


def _row(axes: Axes, down: float, words: Sequence[str], shaded: bool) -> None:
    label, *cells = words
    width = _width(len(cells))
    axes.text(_LEFT, down, label, va="center", fontsize=8.5 if shaded else 7.5)
    for column, cell in enumerate(cells):
        corner = _across(column, width) + 0.015, down - _ROW / 2 + 0.012
        fill = _shade(cell) if shaded else "white"
        edge = "none" if shaded else "#CCCCCC"
        axes.add_patch(Rectangle(corner, width - 0.03, _ROW - 0.024, fc=fill, ec=edge, lw=0.5))
        middle = _across(column, width) + width / 2
        axes.text(middle, down, cell.replace(".", "·"), ha="center", va="center", fontsize=8)


def _paragraph(axes: Axes, down: float, words: str, size: float, colour: str = "black") -> float:
    lines = textwrap.wrap(literal(words), int(1000 / size))
    axes.text(_LEFT, down, "\n".join(lines), va="top", fontsize=size, color=colour)
    return down + len(lines) * size / 58 + 0.03


def plot_page(columns: Sequence[Column], finding: str, basis: str) -> Figure:
    figure = Picture(figsize=(_WIDTH, _HEIGHT), dpi=DPI)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(_HEIGHT, 0))
    axes.set_axis_off()
    figure.suptitle(PAGE_SUBJECT, x=_LEFT / _WIDTH, y=0.968, ha="left", size=14, weight="bold")
    down = 0.65
    for number, step in enumerate(page_steps(columns), 1):
        down = _paragraph(axes, down, f"{number}. {step}", 8.3)
    width = _width(len(columns))
    for part, (name, own) in enumerate(page_parts(columns).items()):
        middle = _across(4 * part, width) + len(own) * width / 2
        axes.text(middle, down + 0.17, name, ha="center", fontsize=9.5, fontweight="bold")
    for column, head in enumerate(seat_heads(columns)):
        axes.text(_across(column, width) + width / 2, down + 0.34, head, ha="center", fontsize=8)
    holdings, exceptions = page_rows(columns)
    down, length = down + 0.25, 0
    for row in holdings:
        down += _ROW + 0.05 * (len(row[0]) != length)
        length = len(row[0])
        _row(axes, down, row, shaded=True)
    down += 0.08
    for row in exceptions:
        down += _ROW
        _row(axes, down, row, shaded=False)
    down = _paragraph(axes, down + 0.18, finding, 8.3)
    _paragraph(axes, down, f"{PAGE_TERMS} {basis}", 6.5, GREY)
    return figure
