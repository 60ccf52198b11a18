"""Setting a sheet as terminal text. Whatever a user named stays text."""

import io

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..model.errors import printable
from .sheet import Grid, Sheet

_WIDTH = 100
_RULE = box.Box("    \n    \n -  \n    \n    \n    \n    \n    \n", ascii=True)


def shows_symbols(console: Console) -> bool:
    return console.is_terminal and console.encoding.startswith("utf")


def plain(words: str, console: Console, style: str = "") -> Text:
    if not console.encoding.startswith("utf"):
        words = words.replace("±", "+/-")
    return Text(printable(words), style=style)


def _ruled(grid: Grid, console: Console) -> Table:
    ruled = Table(box=_RULE, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for place, heading in enumerate(grid.header):
        justify = "left" if place < grid.labels else "right"
        ruled.add_column(plain(heading, console), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in grid.rows:
        ruled.add_row(*(plain(cell, console) for cell in row))
    return ruled


def print_sheet(page: Sheet, console: Console, wrapped: bool = False) -> None:
    reasons = ((reason, "") for reason in page.reasons)
    for words, style in ((page.subject, ""), (page.finding, "bold"), *reasons):
        if words:
            console.print(
                plain(words, console, style), soft_wrap=not (wrapped or console.is_terminal)
            )
    for grid in page.grids:
        console.print()
        console.print(_ruled(grid, console))
    if page.grids and page.parts:
        console.print()
    for part in page.parts:
        print_sheet(part, console)
        console.print()
    if page.notes and not page.parts:
        console.print()
    for note in page.notes:
        console.print(plain(note, console, "dim"), soft_wrap=not (wrapped or console.is_terminal))


def as_text(page: Sheet) -> str:
    text = io.StringIO()
    console = Console(file=text, width=_WIDTH, force_terminal=False, force_jupyter=False)
    print_sheet(page, console)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
