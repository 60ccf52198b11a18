"""Sheets as Markdown, for a report or to paste into a forum."""

import re

from ..model.errors import printable
from .sheet import Sheet


def _escaped(words: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", printable(words))


def as_markdown(page: Sheet) -> str:
    parts = [_escaped(page.subject), page.finding and f"**{_escaped(page.finding)}**"]
    parts += map(_escaped, page.reasons)
    for grid in page.grids:
        sides = [":--" if place < grid.labels else "--:" for place in range(len(grid.header))]
        rows = [[*map(_escaped, grid.header)], sides, *([*map(_escaped, row)] for row in grid.rows)]
        parts.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return "\n\n".join(
        part for part in (*parts, *map(as_markdown, page.parts), *map(_escaped, page.notes)) if part
    )
