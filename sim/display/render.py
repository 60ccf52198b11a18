"""Setting a sheet as terminal text or HTML. Whatever a user named stays text in each."""

import html
import io

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..analysis.result import Result
from ..model.errors import printable
from . import advice_sheets, count_sheets, grid_sheets, match_sheets, rate_sheets  # noqa: F401  (they register their sheets)
from .sheet import Grid, Sheet, sheet

_WIDTH = 100
_RULE = box.Box("    \n    \n -  \n    \n    \n    \n    \n    \n", ascii=True)


def shows_symbols(console: Console) -> bool:
    return console.is_terminal and console.encoding.startswith("utf")


def _text(words: str, console: Console, style: str = "") -> Text:
    if not console.encoding.startswith("utf"):
        words = words.replace("±", "+/-")
    return Text(printable(words), style=style)


def _table(grid: Grid, console: Console) -> Table:
    table = Table(box=_RULE, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for place, heading in enumerate(grid.header):
        justify = "left" if place < grid.labels else "right"
        table.add_column(_text(heading, console), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in grid.rows:
        table.add_row(*(_text(cell, console) for cell in row))
    return table


def print_sheet(page: Sheet, console: Console) -> None:
    for words, style in ((page.subject, ""), (page.finding, "bold")):
        if words:
            console.print(_text(words, console, style), soft_wrap=not console.is_terminal)
    for grid in page.grids:
        console.print()
        console.print(_table(grid, console))
    if page.notes:
        console.print()
    for note in page.notes:
        console.print(_text(note, console, "dim"), soft_wrap=not console.is_terminal)


def as_text(result: Result) -> str:
    text = io.StringIO()
    console = Console(file=text, width=_WIDTH, force_terminal=False, force_jupyter=False)
    print_sheet(sheet(result), console)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def _html_row(cells: list[str], tag: str, labels: int) -> str:
    def cell(place: int, words: str) -> str:
        side = "left" if place < labels else "right"
        return f'<{tag} style="text-align:{side}">{html.escape(printable(words))}</{tag}>'

    return f"<tr>{''.join(cell(place, words) for place, words in enumerate(cells))}</tr>"


def sheet_as_html(page: Sheet) -> str:
    def paragraph(words: str, tag: str) -> str:
        return f"<p><{tag}>{html.escape(printable(words))}</{tag}></p>" if words else ""

    parts = [paragraph(page.subject, "span"), paragraph(page.finding, "strong")]
    for grid in page.grids:
        head = _html_row([*grid.header], "th", grid.labels)
        body = "".join(_html_row([*row], "td", grid.labels) for row in grid.rows)
        parts.append(f"<table><thead>{head}</thead><tbody>{body}</tbody></table>")
    return f"<div>{''.join([*parts, *(paragraph(note, 'small') for note in page.notes)])}</div>"


def as_html(result: Result) -> str:
    return sheet_as_html(sheet(result, True))
