"""Setting a sheet as terminal text or HTML. Whatever a user named stays text in each."""

import base64
import html
import io

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..model.errors import printable
from .sheet import Grid, Sheet
from .sheet import sheet as sheet

_WIDTH = 100
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.2rem 0.7rem; border-bottom: 1px solid #ddd }
img, svg { max-width: 100% }
pre { background: #f5f5f5; padding: 0.8rem; overflow-x: auto }
"""
_RULE = box.Box("    \n    \n -  \n    \n    \n    \n    \n    \n", ascii=True)


def shows_symbols(console: Console) -> bool:
    return console.is_terminal and console.encoding.startswith("utf")


def plain(words: str, console: Console, style: str = "") -> Text:
    if not console.encoding.startswith("utf"):
        words = words.replace("±", "+/-")
    return Text(printable(words), style=style)


def _table(grid: Grid, console: Console) -> Table:
    table = Table(box=_RULE, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for place, heading in enumerate(grid.header):
        justify = "left" if place < grid.labels else "right"
        table.add_column(plain(heading, console), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in grid.rows:
        table.add_row(*(plain(cell, console) for cell in row))
    return table


def print_sheet(page: Sheet, console: Console, wrapped: bool = False) -> None:
    for words, style in ((page.subject, ""), (page.finding, "bold")):
        if words:
            console.print(
                plain(words, console, style), soft_wrap=not (wrapped or console.is_terminal)
            )
    for grid in page.grids:
        console.print()
        console.print(_table(grid, console))
    for part in page.parts:
        print_sheet(part, console)
        console.print()
    if page.notes and not page.parts:
        console.print()
    for note in page.notes:
        console.print(plain(note, console, "dim"), soft_wrap=not (wrapped or console.is_terminal))


def as_text(result: object) -> str:
    text = io.StringIO()
    console = Console(file=text, width=_WIDTH, force_terminal=False, force_jupyter=False)
    print_sheet(sheet(result), console)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def _html_row(cells: list[str], tag: str, labels: int) -> str:
    def cell(place: int, words: str) -> str:
        side = "left" if place < labels else "right"
        return f'<{tag} style="text-align:{side}">{html.escape(printable(words))}</{tag}>'

    return f"<tr>{''.join(cell(place, words) for place, words in enumerate(cells))}</tr>"


def text_tag(tag: str, words: str) -> str:
    return f"<{tag}>{html.escape(printable(words))}</{tag}>"


def image_tag(png: bytes, told: str) -> str:
    return f'<img alt="{told}" src="data:image/png;base64,{base64.b64encode(png).decode()}">'


def sheet_as_html(page: Sheet) -> str:
    def paragraph(words: str, tag: str) -> str:
        return f"<p>{text_tag(tag, words)}</p>" if words else ""

    parts = [page.picture, paragraph(page.subject, "span"), paragraph(page.finding, "strong")]
    for grid in page.grids:
        head = _html_row([*grid.header], "th", grid.labels)
        body = "".join(_html_row([*row], "td", grid.labels) for row in grid.rows)
        parts.append(f"<table><thead>{head}</thead><tbody>{body}</tbody></table>")
    parts += map(sheet_as_html, page.parts)
    return f"<div>{''.join([*parts, *(paragraph(note, 'small') for note in page.notes)])}</div>"


def as_html(result: object) -> str:
    return sheet_as_html(sheet(result, True))


def as_page(title: str, body: str) -> str:
    """A whole HTML page that needs no other file. `body` is HTML, and `title` is text."""
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{text_tag('title', title)}<style>{_STYLE}</style></head>\n"
        f"<body>\n{body}\n</body></html>\n"
    )
